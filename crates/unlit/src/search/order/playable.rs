//! Every board of a small puzzle that can be solved in a legal order, found by playing backwards from the goal.

use crate::control::Control;
use crate::model::Puzzle;
use crate::packed::Digits;
use crate::search::Best;
use crate::{Board, Limit};

/// This many boards are listed in about a tenth of a second.
const MAX_BOARDS: u32 = 1 << 18;

/// The boards as numbers, with a digit for each cell.
pub(crate) struct Playable(Vec<u32>);

impl Playable {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        let boards = u32::from(puzzle.states()).checked_pow(puzzle.cells() as u32);
        let boards = boards.filter(|&boards| boards <= MAX_BOARDS).ok_or(Limit::BEYOND_ANY_MEMORY)?;
        control.afford(24 * u64::from(boards))?;
        let (states, effects) = (u32::from(puzzle.states()), puzzle.all_effects());
        let places: Vec<u32> = (0..puzzle.cells() as u32).map(|cell| states.pow(cell)).collect();

        // Whether a board can be finished on an even turn and on an odd one.
        let mut can_finish = vec![[false; 2]; boards as usize];
        let is_solved = |&board: &u32| puzzle.is_solved(&digits(puzzle, board).collect::<Vec<_>>());
        let mut open: Vec<_> =
            (0..boards).filter(is_solved).flat_map(|board| [(board, 0), (board, 1)]).collect();
        open.iter().for_each(|&(board, turn)| can_finish[board as usize][turn] = true);
        let mut pace = control.pace();
        while let Some((board, turn)) = open.pop() {
            pace.spend(20.0 * effects.len() as f64)?;
            let (now, turn): (Vec<u8>, _) = (digits(puzzle, board).collect(), 1 - turn);
            for (button, effects) in effects.iter().enumerate() {
                let before = effects.iter().fold(board, |board, effect| {
                    let (state, amount) = (u32::from(now[effect.cell]), u32::from(effect.amount));
                    let borrowed = if state < amount { states } else { 0 };
                    board + borrowed * places[effect.cell] - amount * places[effect.cell]
                });
                let was_lit = !(before / places[button]).is_multiple_of(states);
                if puzzle.rules.order.allows(was_lit, turn)
                    && !std::mem::replace(&mut can_finish[before as usize][turn], true)
                {
                    open.push((before, turn));
                }
            }
        }
        Ok(Self((0..boards).filter(|&board| can_finish[board as usize][puzzle.first_turn]).collect()))
    }

    /// The fewest holds that make `board` playable.
    pub fn repair(&self, puzzle: &Puzzle, board: &Board) -> Best {
        let (states, present): (_, Vec<u8>) = (puzzle.states(), board.states().collect());
        let holds_to = |target| {
            let pairs = digits(puzzle, target).zip(&present);
            pairs.map(move |(to, &from)| if to >= from { to - from } else { states - from + to })
        };
        let nearest = self.0.iter().min_by_key(|&&target| holds_to(target).map(u32::from).sum::<u32>());
        let word: Digits = holds_to(*nearest.expect("the goal is playable")).collect();
        Best { cost: word.sum(), bound: word.sum(), word }
    }
}

fn digits(puzzle: &Puzzle, board: u32) -> impl Iterator<Item = u8> {
    let states = u32::from(puzzle.states());
    let shifted = std::iter::successors(Some(board), move |rest| Some(rest / states));
    shifted.take(puzzle.cells()).map(move |rest| (rest % states) as u8)
}
