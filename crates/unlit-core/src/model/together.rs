//! What many presses do together, without a visit to each button's cells where the pattern allows.

use super::{Board, Locks, Pattern, Puzzle, Reach, Wrap};
use crate::packed::{Bits, Digits, word_at};

impl Puzzle {
    /// Advances each button by its count, which is below the number of states. Locks are the caller's concern.
    pub fn press_all(&self, board: &mut Digits, presses: &Digits) {
        match (self.class.reach, board, presses) {
            (Reach::Plus(_) | Reach::Stencil, Digits::Bits(lights), Digits::Bits(presses))
                if self.is_shifts() =>
            {
                self.toggle_by_rows(lights, presses)
            }
            (Reach::RowColumn, board, _) => self.press_crosses(board, presses),
            (Reach::Lines, board, _) => self.press_lines(board, presses),
            (Reach::Plus(_) | Reach::Stencil | Reach::Listed, board, _) => {
                let (states, mut effects) = (self.states(), Vec::new());
                for (button, times) in presses.nonzero() {
                    self.unlocked_effects(button, &mut effects);
                    effects.iter().for_each(|effect| effect.undo(board, states - times, states));
                }
            }
        }
    }

    /// The board that these presses take to the goal, with 0 wherever the goal leaves a choice. Presses of
    /// locked buttons are left out.
    pub fn board_solved_by(&self, presses: &Digits) -> Board {
        let (mut board, states) = (self.goal_states(), self.states());
        if states == 2 && self.class.locks == Locks::None {
            self.press_all(&mut board, presses);
        } else {
            let undo =
                |(button, times)| if times == 0 || self.is_locked(button) { 0 } else { states - times };
            self.press_all(&mut board, &presses.iter().enumerate().map(undo).collect());
        }
        self.board(board)
    }

    /// The first button whose press changes the sum of the states, each times its weight.
    pub fn first_to_change(&self, weights: &Digits) -> Option<usize> {
        let states = self.states();
        match self.class.reach {
            // Reaching is mutual, so what a button adds to the sum is what the weights, pressed, add to its cell.
            Reach::Plus(_) | Reach::RowColumn => {
                let mut sums = Digits::zeros(self.cells());
                self.press_all(&mut sums, weights);
                sums.nonzero().map(|(button, _)| button).find(|&button| !self.is_locked(button))
            }
            Reach::Stencil | Reach::Lines | Reach::Listed => {
                let mut effects = Vec::new();
                (0..self.buttons()).find(|&button| {
                    self.effects(button, &mut effects);
                    let terms =
                        effects.iter().map(|at| u64::from(weights.get(at.cell)) * u64::from(at.amount));
                    !terms.sum::<u64>().is_multiple_of(states.into())
                })
            }
        }
    }

    /// A cell feels every press in its row and its column, and its own only once.
    fn press_crosses(&self, board: &mut Digits, presses: &Digits) {
        let (mut rows, mut columns) = (vec![0; self.shape.rows()], vec![0; self.shape.columns()]);
        for (button, times) in presses.nonzero() {
            let (row, column) = self.shape.place_of(button);
            rows[row] += u64::from(times);
            columns[column] += u64::from(times);
        }
        self.add_to_each(board, |cell, row, column| {
            rows[row] + columns[column] - u64::from(presses.get(cell))
        });
    }

    fn press_lines(&self, board: &mut Digits, presses: &Digits) {
        let times = |line| u64::from(presses.get(line));
        self.add_to_each(board, |_, row, column| times(row) + times(self.shape.rows() + column));
    }

    /// Adds to each cell an amount that follows from its index, row and column.
    fn add_to_each(&self, board: &mut Digits, amount: impl Fn(usize, usize, usize) -> u64) {
        let states = self.states();
        for (cell, row, column) in self.shape.places() {
            board.add(cell, (amount(cell, row, column) % u64::from(states)) as u8, states);
        }
    }

    /// Whether all presses of a stencil together toggle one shifted copy of themselves for each step.
    fn is_shifts(&self) -> bool {
        self.states() == 2
            && self.shape.is_rectangle()
            && self.rules.wrap == Wrap::None
            && self.rules.pattern() != Some(&Pattern::Hex)
    }

    fn toggle_by_rows(&self, lights: &mut Bits, presses: &Bits) {
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        let steps = self.steps.iter().filter(|&&step| !(self.rules.no_self && step == (0, 0)));
        for (row, &(down, right)) in (0..rows).flat_map(|row| steps.clone().map(move |step| (row, step))) {
            let Some(to_row) = row.checked_add_signed(down).filter(|&to| to < rows) else { continue };
            let from = row * columns + right.min(0).unsigned_abs();
            let to = to_row * columns + right.max(0).unsigned_abs();
            let len = columns.saturating_sub(right.unsigned_abs());
            for at in (0..len).step_by(64) {
                let word = word_at(lights.words(), to + at) ^ word_at(presses.words(), from + at);
                lights.write_word(to + at, (len - at).min(64), word);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{random_board_on, random_rules_of_any_kind};
    use crate::verify::Replay;
    use crate::{Move, Order, Rules, Shape};

    #[track_caller]
    fn check(rng: &mut fastrand::Rng, rules: &Rules) {
        let puzzle = Puzzle::new(rules, rules.shape().unwrap()).unwrap();
        let presses: Digits = (0..puzzle.buttons()).map(|_| rng.u8(..puzzle.states())).collect();
        let mut replay = Replay::new(rules, puzzle.board_solved_by(&presses)).unwrap();
        let pressable = presses.numbers().filter(|button| !puzzle.is_locked(button - 1));
        pressable.for_each(|button| replay.play(Move::Press(button)).unwrap());
        assert!(puzzle.is_solved(&Vec::from_iter(replay.board().digits().iter())), "{rules:?}");
    }

    #[test]
    fn the_presses_solve_their_board() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let rules = random_rules_of_any_kind(rng, 1 << 30).with_order(Order::Any);
            check(rng, &rules);
        }
        for columns in [1, 2, 3, 63, 64, 65, 130] {
            let drawn = Pattern::Drawn(random_board_on(rng, &Shape::rectangle(5, 7), 2));
            for (rows, pattern) in (1..).zip([Pattern::Knight, Pattern::Plus, Pattern::King, drawn]) {
                check(rng, &Rules::grid(rows, columns).with_pattern(pattern));
            }
        }
    }
}
