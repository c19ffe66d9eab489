//! A board as equations in whole numbers that are never negative, with order set aside.

use crate::search::boards::Mechanism;
use unlit_core::Ends;

/// Each row asks that the columns, each taken some number of times, add up to what it needs.
///
/// There is a row for each cell. The first columns are moves, and the rest are free helpers.
pub(crate) struct Programme {
    pub(super) needs: Vec<i64>,
    pub(super) columns: Vec<Column>,
    /// The step of each column that is a move.
    pub(super) steps: Vec<usize>,
    /// If the programme leaves out some solutions, none of those costs less than this.
    pub(super) horizon: Option<u64>,
    /// Whether its solutions can be played in any order, so that their costs are worth reporting.
    pub(super) is_playable: bool,
}

pub(super) struct Column {
    /// Rows, ascending, each with an amount that is not 0.
    pub entries: Vec<(usize, i64)>,
    pub cost: u32,
}

impl Programme {
    /// For counters. Each useful move brings a cell nearer to its goal, so no column can be taken for ever.
    pub fn of_counters(mechanism: &Mechanism, board: &[u32]) -> Self {
        let lack = |cell: usize| Some(i64::from(mechanism.goal[cell]?) - i64::from(board[cell]));
        let is_useful = |&step: &usize| {
            let mut lacks =
                mechanism.steps[step].changes.iter().filter_map(|at| Some((lack(at.cell)?, at.amount)));
            lacks.clone().next().is_some() && lacks.all(|(lack, amount)| lack >= amount.into())
        };
        Self::of_steps(mechanism, board, (0..mechanism.steps.len()).filter(is_useful).collect())
    }

    /// For cells that stop, with a column for each press and hold. It is for [`Self::net`], in which a column may also
    /// be taken a negative number of times.
    pub fn of_presses(mechanism: &Mechanism, board: &[u32]) -> Self {
        let forwards = (0..mechanism.steps.len()).filter(|&step| !mechanism.steps[step].is_reverse());
        Self::of_steps(mechanism, board, forwards.collect())
    }

    /// For cells that stop or come round. A shortest solution has fewer moves than there are positions, and one more
    /// row says so, which keeps every column from being taken for ever.
    pub fn of_moves(mechanism: &Mechanism, board: &[u32]) -> Self {
        let mut programme = Self::of_steps(mechanism, board, (0..mechanism.steps.len()).collect());
        if mechanism.ends == Ends::Wrap {
            programme.let_cells_come_round(mechanism);
        }
        let costs = || mechanism.steps.iter().map(|step| u64::from(step.cost));
        let most = (1 << 61) / costs().max().unwrap_or(0).max(1);
        let turns = 2 * mechanism.exits.len() as u64;
        let positions = mechanism.sizes.iter().fold(turns, |count, &size| count.saturating_mul(size.into()));
        programme.horizon = (positions > most).then(|| most * costs().min().unwrap_or(0));
        programme.limit_sum(0..mechanism.steps.len(), positions.min(most) as i64);
        programme
    }

    fn of_steps(mechanism: &Mechanism, board: &[u32], steps: Vec<usize>) -> Self {
        let wanted = |cell: usize| if mechanism.is_goal_same { Some(0) } else { mechanism.goal[cell] };
        let need = |cell: usize| wanted(cell).map_or(0, |wanted| i64::from(wanted) - i64::from(board[cell]));
        let column = |&step: &usize| {
            let step = &mechanism.steps[step];
            let mut entries = Vec::from_iter(step.changes.iter().map(|at| (at.cell, at.amount.into())));
            entries.retain(|&(cell, _)| wanted(cell).is_some());
            Column { entries, cost: step.cost }
        };
        let (needs, columns) = ((0..board.len()).map(need).collect(), steps.iter().map(column).collect());
        let mut programme =
            Self { needs, columns, steps, horizon: None, is_playable: mechanism.ends == Ends::Wrap };
        if mechanism.is_goal_same {
            let common_state = programme.columns.len();
            programme
                .columns
                .push(Column { entries: (0..board.len()).map(|cell| (cell, -1)).collect(), cost: 0 });
            programme.limit_sum(common_state..common_state + 1, mechanism.highest_common_state().into());
        }
        programme
    }

    /// Takes each cell's row modulo its size, with a column for how often it comes round. All amounts are then
    /// positive, so that number is never negative.
    fn let_cells_come_round(&mut self, mechanism: &Mechanism) {
        let size = |row: usize| mechanism.sizes.get(row).map(|&size| i64::from(size));
        for column in &mut self.columns {
            for (row, amount) in &mut column.entries {
                *amount = size(*row).map_or(*amount, |size| amount.rem_euclid(size));
            }
            column.entries.retain(|&(_, amount)| amount != 0);
        }
        for (row, &size) in mechanism.sizes.iter().enumerate() {
            self.needs[row] = self.needs[row].rem_euclid(size.into());
            self.columns.push(Column { entries: vec![(row, -i64::from(size))], cost: 0 });
        }
    }

    /// Adds a row, and a column for its slack, so that these columns are taken at most so often in all.
    fn limit_sum(&mut self, columns: std::ops::Range<usize>, most: i64) {
        let row = self.needs.len();
        self.needs.push(most);
        self.columns[columns].iter_mut().for_each(|column| column.entries.push((row, 1)));
        self.columns.push(Column { entries: vec![(row, 1)], cost: 0 });
    }

    pub(super) fn rows(&self) -> usize {
        self.needs.len()
    }
}
