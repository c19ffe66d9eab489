//! Millions of small two-state boards, each in a word: the same ones that a plain run gives.

use super::{Dice, Error};
use unlit_core::Limits;
use unlit_core::control::Control;
use unlit_core::model::{Class, Play, Puzzle, Target};
use unlit_core::packed::{Affine, Digits};

/// A bit for every board of this many cells takes 32 MiB.
const MAX_CELLS: usize = 28;
/// The fewest boards that pay for the tables, and the draws between two writes.
pub(super) const WORTHWHILE: u64 = 100;
const DRAWS: usize = 8192;

/// Makes boards as words, with the first cell in the lowest bit.
pub struct Bulk<'a> {
    /// How many boards are still to come. There are at least so many.
    count: u64,
    dice: &'a mut Dice,
    words: Vec<u32>,
    limits: Limits<'a>,
    /// From random bits to a board.
    boards: Affine<u32>,
    /// A bit for each board that has come out.
    seen: Vec<u32>,
}

impl<'a> Bulk<'a> {
    pub(super) fn new(puzzle: &Puzzle, count: u64, dice: &'a mut Dice, limits: &Limits<'a>) -> Option<Self> {
        let Class {
            play: Play::Presses | Play::Holds(_) | Play::Fewest,
            target: Target::Fixed,
            pricing: _,
            reach: _,
            locks: _,
        } = puzzle.class
        else {
            return None;
        };
        let cells = puzzle.cells();
        if puzzle.states() != 2 || cells > MAX_CELLS || !(1..=32).contains(&puzzle.buttons()) {
            return None;
        }
        let board = |bits: u32| {
            let bit = |at| (bits >> at & 1) as u8;
            let states: Digits = match puzzle.hold_cost() {
                Some(_) => (0..cells).map(bit).collect(),
                None => puzzle.board_solved_by(&(0..puzzle.buttons()).map(bit).collect()).into_digits(),
            };
            states.nonzero().map(|(cell, _)| 1 << cell).sum()
        };
        ((1 << cells) / 8 <= limits.memory).then(|| Self {
            boards: Affine::new(board),
            count,
            dice,
            words: vec![0; DRAWS],
            limits: *limits,
            seen: vec![0; (1usize << cells).div_ceil(32)],
        })
    }

    /// The next few thousand boards, or `None` after the last.
    pub fn next_words(&mut self) -> Result<Option<&[u32]>, Error> {
        if self.count == 0 {
            return Ok(None);
        }
        Control::new(&self.limits).check()?;
        let wanted = self.count.min(self.draw() as u64);
        self.count -= wanted;
        Ok(Some(&self.words[..wanted as usize]))
    }

    /// Draws a board for each word, moves the new ones to the front, and counts those.
    fn draw(&mut self) -> usize {
        let words = &mut self.words;
        words.iter_mut().for_each(|word| *word = self.boards.get(self.dice.word()));
        // With no branch to mispredict, the processor fetches many words of `seen` at once.
        let mut kept = 0;
        for drawn in 0..words.len() {
            let board = words[drawn];
            let (seen, bit) = (&mut self.seen[board as usize / 32], 1 << (board % 32));
            words[kept] = board;
            kept += usize::from(*seen & bit == 0);
            *seen |= bit;
        }
        kept
    }
}
