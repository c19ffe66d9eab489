//! Rules applied to one shape.

use super::{Board, Controls, Error, Goal, Pattern, Rules, Shape};
use crate::packed::Digits;

/// Valid rules on a known shape: the one definition of what each button does.
///
/// A pattern stays a list of steps, so a puzzle is small however large its board.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub rules: Rules,
    pub shape: Shape,
    /// 1 if play under [`Order::Alternate`](super::Order) resumes with a dark button, and otherwise 0.
    pub first_turn: usize,
    pub(super) steps: Vec<(isize, isize)>,
    /// For a graph, both directions of every edge as cell indices, sorted.
    arcs: Vec<(u32, u32)>,
}

/// A press adds `amount`, which is not 0, to the cell with index `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effect {
    pub cell: usize,
    pub amount: u8,
}

impl Effect {
    /// Takes the effect back so many times, fewer than `states`.
    pub fn undo(self, board: &mut Digits, times: u8, states: u8) {
        let amount = u16::from(states - times) * u16::from(self.amount) % u16::from(states);
        board.add(self.cell, amount as u8, states);
    }
}

impl Puzzle {
    pub fn new(rules: &Rules, shape: &Shape) -> Result<Self, Error> {
        rules.validate_parts()?;
        rules.validate_on(shape)?;
        let mut arcs = Vec::new();
        if let Controls::Graph(edges) = &rules.controls {
            let indices = edges.iter().map(|&(a, b)| (a as u32 - 1, b as u32 - 1));
            arcs.extend(indices.flat_map(|(a, b)| [(a, b), (b, a)]));
            arcs.sort_unstable();
        }
        let steps = rules.pattern().map(Pattern::steps).unwrap_or_default();
        Ok(Self { rules: rules.clone(), shape: shape.clone(), first_turn: 0, steps, arcs })
    }

    /// The puzzle that `board` poses under `rules`.
    pub fn for_board(rules: &Rules, board: &Board) -> Result<Self, Error> {
        let puzzle = Self::new(rules, board.shape())?;
        puzzle.admit(board)?;
        Ok(puzzle)
    }

    /// Checks the states of a board that has this puzzle's shape.
    pub fn admit(&self, board: &Board) -> Result<(), Error> {
        let states = self.states();
        let fault = board.digits().first_reaching(states);
        fault.map_or(Ok(()), |(cell, state)| Err(Error::BoardState { cell: cell + 1, state, states }))
    }

    pub fn cells(&self) -> usize {
        self.shape.cells()
    }

    pub fn buttons(&self) -> usize {
        self.rules.buttons(&self.shape)
    }

    pub fn states(&self) -> u8 {
        self.rules.states
    }

    pub fn press_cost(&self, button: usize) -> u32 {
        self.rules.wiring().and_then(|buttons| buttons[button].cost).unwrap_or(self.rules.press_cost)
    }

    /// The cost of a press, if it is the same for every button.
    pub fn uniform_cost(&self) -> Option<u32> {
        let Some(buttons @ [_, ..]) = self.rules.wiring() else { return Some(self.rules.press_cost) };
        let first = self.press_cost(0);
        (1..buttons.len()).all(|button| self.press_cost(button) == first).then_some(first)
    }

    /// No press costs less than this.
    pub fn least_press_cost(&self) -> u32 {
        let least = || (0..self.buttons()).map(|button| self.press_cost(button)).min();
        self.uniform_cost().or_else(least).unwrap_or(0)
    }

    /// The cost of pressing each button so many times.
    pub fn cost_of(&self, presses: &Digits) -> u64 {
        let each = |(button, times)| u64::from(self.press_cost(button)) * u64::from(times);
        match self.uniform_cost() {
            Some(cost) => u64::from(cost) * presses.sum(),
            None => presses.nonzero().map(each).sum(),
        }
    }

    /// Replaces `effects` with what a press of `button` does, in order of cell.
    pub fn effects(&self, button: usize, effects: &mut Vec<Effect>) {
        let once = |cell| Effect { cell, amount: 1 };
        effects.clear();
        match &self.rules.controls {
            Controls::Wiring(buttons) => {
                let changes = buttons[button].changes.iter().filter(|&&(_, amount)| amount != 0);
                effects.extend(changes.map(|&(cell, amount)| Effect { cell: cell - 1, amount }));
            }
            Controls::Graph(_) => {
                let first = self.arcs.partition_point(|&(from, _)| (from as usize) < button);
                let arcs = self.arcs[first..].iter().take_while(|&&(from, _)| from as usize == button);
                effects.extend(arcs.map(|&(_, to)| to as usize).chain([button]).map(once));
            }
            Controls::Pattern(Pattern::RowColumn) => {
                let (row, column) = self.shape.place_of(button);
                effects
                    .extend((0..self.shape.rows()).filter_map(|y| self.shape.cell_at(y, column)).map(once));
                effects
                    .extend((0..self.shape.columns()).filter_map(|x| self.shape.cell_at(row, x)).map(once));
            }
            Controls::Pattern(pattern) => {
                let (place, is_hex) = (self.shape.place_of(button), matches!(pattern, Pattern::Hex));
                let reach = |&step| if is_hex { self.hex_step(place, step) } else { self.step(place, step) };
                effects.extend(self.steps.iter().filter_map(reach).map(once));
            }
        }
        effects.sort_unstable();
        effects.dedup();
    }

    /// No press changes more cells than this.
    pub fn most_effects(&self) -> usize {
        match &self.rules.controls {
            Controls::Pattern(Pattern::RowColumn) => self.shape.rows() + self.shape.columns() - 1,
            Controls::Pattern(_) => self.steps.len(),
            Controls::Wiring(buttons) => buttons.iter().map(|button| button.changes.len()).max().unwrap_or(0),
            Controls::Graph(_) => {
                1 + self.arcs.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0)
            }
        }
    }

    /// The effects of every button, for puzzles small enough to list them.
    pub fn all_effects(&self) -> Vec<Vec<Effect>> {
        let effects_of = |button| {
            let mut effects = Vec::new();
            self.effects(button, &mut effects);
            effects
        };
        (0..self.buttons()).map(effects_of).collect()
    }

    /// The cost and the effects of every press, and then of every hold.
    pub fn all_moves(&self) -> Vec<(u32, Vec<Effect>)> {
        let presses =
            self.all_effects().into_iter().enumerate().map(|(i, press)| (self.press_cost(i), press));
        let holds = |cost| (0..self.cells()).map(move |cell| (cost, vec![Effect { cell, amount: 1 }]));
        presses.chain(self.rules.hold_cost.into_iter().flat_map(holds)).collect()
    }

    /// The board of this shape with a state for each cell.
    pub fn board(&self, states: Digits) -> Board {
        Board::from_digits(self.shape.clone(), states).expect("a state for each cell")
    }

    /// A solved board, with 0 wherever the goal leaves a choice: it is what a dark board lacks.
    pub fn goal_states(&self) -> Digits {
        self.gap(self.board(Digits::zeros(self.cells())))
    }

    /// The state in which a cell must end, or `None` if it is free. With [`Goal::Same`] it is 0, and the
    /// caller allows for adding one number to every cell.
    #[inline]
    pub fn wanted(&self, cell: usize) -> Option<u8> {
        match &self.rules.goal {
            Goal::Off | Goal::Same => Some(0),
            Goal::On => Some(1),
            Goal::Drawn(drawing) => drawing.states[cell],
        }
    }

    /// Whether cells in these states meet the goal.
    pub fn is_solved(&self, states: &[u8]) -> bool {
        match self.rules.goal {
            Goal::Same => states.iter().all(|&state| state == states[0]),
            _ => {
                (0..).zip(states).all(|(cell, &state)| self.wanted(cell).is_none_or(|wanted| wanted == state))
            }
        }
    }

    /// What the moves must add to each cell: wanted minus present state, and 0 at a free cell.
    pub fn gap(&self, board: Board) -> Digits {
        let states = u16::from(self.states());
        match (board.into_digits(), &self.rules.goal) {
            (lights, Goal::Off | Goal::Same) if states == 2 => lights,
            (Digits::Bits(mut lights), Goal::On) if states == 2 => {
                lights.invert();
                lights.into()
            }
            (present, _) => {
                let gap = |state, wanted| ((u16::from(wanted) + states - u16::from(state)) % states) as u8;
                let cells = present.iter().enumerate();
                cells.map(|(cell, state)| self.wanted(cell).map_or(0, |wanted| gap(state, wanted))).collect()
            }
        }
    }

    #[inline]
    fn step(&self, (row, column): (usize, usize), (down, right): (isize, isize)) -> Option<usize> {
        let along = |at: usize, by: isize, side: usize, wraps: bool| match at.checked_add_signed(by) {
            Some(to) if to < side => Some(to),
            _ => wraps.then(|| (at as i64 + by as i64).rem_euclid(side as i64) as usize),
        };
        self.shape.cell_at(
            along(row, down, self.shape.rows(), self.rules.wrap.is_vertical())?,
            along(column, right, self.shape.columns(), self.rules.wrap.is_horizontal())?,
        )
    }

    /// Centred, a cell lies `2 * column - row length` half cells from the middle.
    fn hex_step(&self, (row, column): (usize, usize), (down, right): (isize, isize)) -> Option<usize> {
        let to_row = row.checked_add_signed(down)?;
        let widening = self.shape.row_len(to_row) as isize - self.shape.row_len(row) as isize;
        self.shape.cell_at(to_row, column.checked_add_signed((right + widening) / 2)?)
    }
}
