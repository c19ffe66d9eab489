//! Chasing the lights, as every tutorial teaches it.
//!
//! Where a button changes just one light in the row above its own, each row can be mended from below, and all that
//! is wrong gets swept into the last row. Presses in the top row, chased down in turn, change that last row by an
//! amount that does not depend on the board. So a table can say which of them clear it. On the classic board:
//!
//! ```text
//! Last row  Top row
//! 11100     2
//! 11011     3
//! 10110     5
//! ```
//!
//! A *fault* here is how far a light is past its goal, modulo the number of states.

use unlit_core::model::{Class, Effect, Play, Pricing, Puzzle, Target};
use unlit_core::{Board, Move};

/// The most lines for which a list of every last row is easier to use than sums are, and the most if there are no sums.
const SHORT_LIST: usize = 16;
const LONG_LIST: usize = 256;

pub(super) struct Chase {
    effects: Vec<Vec<Effect>>,
    goal: Vec<u8>,
    width: usize,
    states: u8,
    pricing: Pricing,
}

/// What to press in the top row, for any last row that a solvable board can leave.
pub(super) enum Table {
    /// A line for every such row, with the fewest presses for it.
    List(Vec<Cure>),
    /// Lines to add up. Each has a fault of 1 at its first wrong light, where no other line has any.
    Sums(Vec<Cure>),
}

/// How far to advance each top button, for these faults in the last row.
#[derive(Clone)]
pub(super) struct Cure {
    pub faults: Vec<u8>,
    pub presses: Vec<u8>,
}

impl Chase {
    /// The chase for a puzzle, if it has one.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let Class { play: Play::Presses, target: Target::Fixed, pricing, reach: _, locks: _ } = puzzle.class
        else {
            return None;
        };
        let (shape, width) = (&puzzle.shape, puzzle.shape.columns());
        if !shape.is_rectangle() || shape.rows() < 2 || !puzzle.buttons_sit_on_cells() {
            return None;
        }
        let effects = puzzle.all_effects();
        let mends_the_light_above = |button: usize| {
            let above = effects[button].iter().filter(|effect| effect.cell / width < button / width);
            above.eq([&Effect { cell: button - width, amount: 1 }])
        };
        let can_be_chased = (width..puzzle.cells()).all(mends_the_light_above);
        let goal = puzzle.goal_states().into_bytes();
        can_be_chased.then_some(Self { effects, goal, width, states: puzzle.states(), pricing })
    }

    pub fn faults(&self, board: &Board) -> Vec<u8> {
        board
            .digits()
            .iter()
            .zip(&self.goal)
            .map(|(state, &goal)| self.add(state, self.states - 1, goal))
            .collect()
    }

    /// The states of a last row with these faults.
    pub fn last_row(&self, faults: &[u8]) -> Vec<u8> {
        let goal = &self.goal[self.goal.len() - self.width..];
        goal.iter().zip(faults).map(|(&goal, &fault)| self.add(goal, 1, fault)).collect()
    }

    /// The fewest moves that advance the first buttons by these counts.
    pub fn moves(&self, counts: &[u8]) -> Vec<Move> {
        let turn = |(button, &count): (usize, &u8)| {
            let fewest = self.pricing.moves_for(count, self.states);
            let step = if fewest < count { Move::Reverse(button) } else { Move::Press(button) };
            std::iter::repeat_n(step, fewest.into())
        };
        (1..).zip(counts).flat_map(turn).collect()
    }

    /// The moves that mend every row but the last, and the faults that are left in that.
    pub fn down(&self, mut faults: Vec<u8>) -> (Vec<Move>, Vec<u8>) {
        let mut counts = vec![0; faults.len()];
        for (button, count) in counts.iter_mut().enumerate().skip(self.width) {
            *count = self.negate(faults[button - self.width]);
            self.press(&mut faults, button, *count);
        }
        (self.moves(&counts), faults.split_off(faults.len() - self.width))
    }

    /// The table for these rules. With a composite number of states, a wide board may have none.
    pub fn table(&self) -> Option<Table> {
        let single = |button| {
            let (mut faults, mut presses) = (vec![0; self.goal.len()], vec![0; self.width]);
            // The press cures whatever is left by taking it back.
            self.press(&mut faults, button, self.states - 1);
            presses[button] = 1;
            Cure { faults: self.down(faults).1, presses }
        };
        let singles: Vec<_> = (0..self.width).map(single).collect();
        let list = |most| self.list(&singles, most).map(Table::List);
        list(SHORT_LIST).or_else(|| self.sums(singles.clone()).map(Table::Sums)).or_else(|| list(LONG_LIST))
    }

    /// The top row that a table gives for the faults of a solvable board.
    pub fn look_up(&self, table: &Table, faults: &[u8]) -> Vec<u8> {
        let mut sum = self.no_cure();
        match table {
            Table::List(cures) => {
                sum = cures.iter().find(|cure| cure.faults == faults).cloned().unwrap_or(sum);
            }
            Table::Sums(cures) => {
                for cure in cures {
                    let first = cure.faults.iter().position(|&fault| fault != 0).expect("a line has a fault");
                    self.add_cure(&mut sum, faults[first], cure);
                }
            }
        }
        sum.presses
    }

    /// Every last row that has a cure, by breadth-first search, unless there are more than `most`.
    fn list(&self, singles: &[Cure], most: usize) -> Option<Vec<Cure>> {
        let turns = match self.pricing {
            Pricing::OneWay => vec![1],
            Pricing::TwoWay => vec![1, self.states - 1],
        };
        let (mut found, mut visited) = (vec![self.no_cure()], 0);
        while let Some(cure) = found.get(visited).cloned() {
            for (single, &turn) in
                singles.iter().flat_map(|single| turns.iter().map(move |turn| (single, turn)))
            {
                let mut next = cure.clone();
                self.add_cure(&mut next, turn, single);
                if found.iter().all(|known| known.faults != next.faults) {
                    found.push(next);
                }
            }
            if found.len() > most {
                return None;
            }
            visited += 1;
        }
        found.sort_by(|a, b| a.faults.cmp(&b.faults));
        Some(found.split_off(1))
    }

    /// Gauss-Jordan elimination, unless it meets a column in which no fault can be divided by.
    fn sums(&self, mut rest: Vec<Cure>) -> Option<Vec<Cure>> {
        let inverse = |fault| (1..self.states).find(|&times| self.add(0, times, fault) == 1);
        let mut lines: Vec<Cure> = Vec::new();
        for column in 0..self.width {
            if rest.iter().all(|cure| cure.faults[column] == 0) {
                continue;
            }
            let (index, times) = rest
                .iter()
                .enumerate()
                .find_map(|(index, cure)| Some((index, inverse(cure.faults[column])?)))?;
            let mut line = self.no_cure();
            self.add_cure(&mut line, times, &rest.remove(index));
            for other in rest.iter_mut().chain(&mut lines) {
                self.add_cure(other, self.negate(other.faults[column]), &line);
            }
            lines.push(line);
        }
        Some(lines)
    }

    fn press(&self, faults: &mut [u8], button: usize, times: u8) {
        for &Effect { cell, amount } in &self.effects[button] {
            faults[cell] = self.add(faults[cell], times, amount);
        }
    }

    fn no_cure(&self) -> Cure {
        Cure { faults: vec![0; self.width], presses: vec![0; self.width] }
    }

    fn add_cure(&self, sum: &mut Cure, times: u8, cure: &Cure) {
        let sums = sum.faults.iter_mut().chain(&mut sum.presses);
        for (sum, &term) in sums.zip(cure.faults.iter().chain(&cure.presses)) {
            *sum = self.add(*sum, times, term);
        }
    }

    fn add(&self, sum: u8, times: u8, term: u8) -> u8 {
        ((u16::from(sum) + u16::from(times) * u16::from(term)) % u16::from(self.states)) as u8
    }

    fn negate(&self, fault: u8) -> u8 {
        (self.states - fault) % self.states
    }
}
