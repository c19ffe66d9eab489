//! Every board of a small puzzle that can be solved in a legal order, found by playing backwards from the goal.

use super::tuning::{MOST_PLAYABLE_BOARDS, PLAYABLE_BOARD_BYTES};
use crate::search::Best;
use crate::search::backward::{Backward, Numbering};
use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Board, Limit};

pub(crate) struct Playable {
    numbering: Numbering,
    /// Ascending.
    boards: Vec<u32>,
}

impl Playable {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        let numbering = Numbering::new(puzzle, MOST_PLAYABLE_BOARDS).ok_or(Limit::BEYOND_ANY_MEMORY)?;
        control.afford(PLAYABLE_BOARD_BYTES.times(numbering.boards as usize))?;
        // Costs do not decide what is playable, and without them no par can outgrow the search.
        let presses = puzzle.all_effects().into_iter().map(|effects| (0, effects)).collect();
        let mut boards = Vec::new();
        Backward::new(puzzle, &numbering, presses).run(control, |board, _| boards.push(board))?;
        boards.sort_unstable();
        Ok(Self { numbering, boards })
    }

    /// The fewest holds that make `board` playable.
    pub fn repair(&self, puzzle: &Puzzle, board: &Board) -> Best {
        let states = puzzle.states();
        let present: Vec<u8> = board.digits().iter().collect();
        let holds_to = |target| {
            let pairs = self.numbering.states(target).zip(&present);
            pairs.map(move |(to, &from)| if to >= from { to - from } else { states - from + to })
        };
        let nearest = self.boards.iter().min_by_key(|&&target| holds_to(target).map(u32::from).sum::<u32>());
        let word: Digits = holds_to(*nearest.expect("the goal is playable")).collect();
        Best { cost: word.sum(), bound: word.sum(), word }
    }
}
