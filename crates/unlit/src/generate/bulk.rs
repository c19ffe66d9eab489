//! Millions of small two-state boards, each in a word: the same ones that a plain run gives.

use std::io::Write;

use super::{Dice, Error};
use crate::control::Control;
use crate::model::{Class, Play, Puzzle, Target};
use crate::packed::{Affine, Digits};
use crate::write::BoardWriter;
use crate::{Limits, Shape};

/// A bit for every board of this many cells takes 32 MiB.
const MAX_CELLS: usize = 28;
/// The fewest boards that pay for the tables, and the draws between two writes.
pub(super) const WORTHWHILE: u64 = 100;
const DRAWS: usize = 8192;

pub(super) struct Bulk<'a> {
    shape: Shape,
    limits: Limits<'a>,
    /// From random bits to a board.
    boards: Affine<u32>,
    /// A bit for each board that has come out.
    seen: Vec<u32>,
}

impl<'a> Bulk<'a> {
    pub fn new(puzzle: &Puzzle, limits: &Limits<'a>) -> Option<Self> {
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
            shape: puzzle.shape.clone(),
            limits: *limits,
            seen: vec![0; (1usize << cells).div_ceil(32)],
        })
    }

    /// Writes `count` boards. There must be so many.
    pub fn write(
        mut self,
        mut count: u64,
        dice: &mut Dice,
        writer: &mut BoardWriter<impl Write>,
    ) -> Result<(), Error> {
        let mut words = vec![0; DRAWS];
        while count > 0 {
            Control::new(&self.limits).check()?;
            let boards = self.draw(&mut words, dice);
            let wanted = count.min(boards.len() as u64);
            writer.write_words(&self.shape, &boards[..wanted as usize])?;
            count -= wanted;
        }
        Ok(())
    }

    /// Draws a board for each word, and keeps the new ones.
    fn draw<'w>(&mut self, words: &'w mut [u32], dice: &mut Dice) -> &'w [u32] {
        words.iter_mut().for_each(|word| *word = self.boards.get(dice.word()));
        // With no branch to mispredict, the processor fetches many words of `seen` at once.
        let mut kept = 0;
        for drawn in 0..words.len() {
            let board = words[drawn];
            let (seen, bit) = (&mut self.seen[board as usize / 32], 1 << (board % 32));
            words[kept] = board;
            kept += usize::from(*seen & bit == 0);
            *seen |= bit;
        }
        &words[..kept]
    }
}
