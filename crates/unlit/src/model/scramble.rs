//! From presses to the board that they solve.

use super::{Board, Pattern, Puzzle, Wrap};
use crate::packed::{Bits, Digits, word_at};

impl Puzzle {
    /// The board that these presses take to the goal, with 0 wherever the goal leaves a choice.
    pub fn board_solved_by(&self, presses: &Digits) -> Board {
        let mut board = self.goal_states();
        match (&mut board, presses) {
            (Digits::Bits(lights), Digits::Bits(presses)) if self.is_shifts() => {
                self.toggle_by_rows(lights, presses)
            }
            _ if self.rules.pattern() == Some(&Pattern::RowColumn) => self.undo_by_lines(&mut board, presses),
            _ => {
                let (states, mut effects) = (self.states(), Vec::new());
                for (button, times) in presses.nonzero() {
                    self.effects(button, &mut effects);
                    effects.iter().for_each(|effect| effect.undo(&mut board, times, states));
                }
            }
        }
        self.board(board)
    }

    /// A cell feels every press in its row and its column, and its own only once.
    fn undo_by_lines(&self, board: &mut Digits, presses: &Digits) {
        let (mut rows, mut columns) = (vec![0; self.shape.rows()], vec![0; self.shape.columns()]);
        for (button, times) in presses.nonzero() {
            let (row, column) = self.shape.place_of(button);
            rows[row] += u64::from(times);
            columns[column] += u64::from(times);
        }
        let states = self.states();
        for (cell, own) in presses.iter().enumerate() {
            let (row, column) = self.shape.place_of(cell);
            let felt = (rows[row] + columns[column] - u64::from(own)) % u64::from(states);
            board.add(cell, states - felt as u8, states);
        }
    }

    /// Whether all presses together toggle one shifted copy of themselves for each step of the pattern.
    fn is_shifts(&self) -> bool {
        self.states() == 2
            && self.shape.is_rectangle()
            && self.rules.wrap == Wrap::None
            && !matches!(self.rules.pattern(), None | Some(Pattern::Hex | Pattern::RowColumn))
    }

    fn toggle_by_rows(&self, lights: &mut Bits, presses: &Bits) {
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        for (row, &(down, right)) in (0..rows).flat_map(|row| self.steps.iter().map(move |step| (row, step)))
        {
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
    use crate::testing::{random_board_on, random_rules};
    use crate::verify::Replay;
    use crate::{Move, Order, Rules, Shape};

    #[track_caller]
    fn check(rng: &mut fastrand::Rng, rules: &Rules) {
        let puzzle = Puzzle::new(rules, rules.shape().unwrap()).unwrap();
        let presses: Digits = (0..puzzle.buttons()).map(|_| rng.u8(..rules.states())).collect();
        let mut replay = Replay::new(rules, puzzle.board_solved_by(&presses)).unwrap();
        presses.numbers().for_each(|button| replay.play(Move::Press(button)).unwrap());
        assert!(replay.finish().is_ok(), "{rules:?}");
    }

    #[test]
    fn the_presses_solve_their_board() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let rules = random_rules(rng, 1 << 30).with_order(Order::Any);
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
