//! The guide under end stops and in a walk. It takes the greater of two bounds.
//!
//! - Where cells stop, the presses of each button, less its reverses, often have just one possible value. Whatever
//!   is still lacking of those must be paid for.
//! - The tables of [`Regions`].

use super::best_first::{Ahead, Guide};
use super::mechanism::{Mechanism, Turn};
use super::regions::Regions;
use super::tuning::{CELL_WORK, LOOKUP_WORK};
use unlit_core::control::{Bytes, Work};

/// The boards that the tables look at.
///
/// Tables are sharp where each step changes one cell. So where a walk's presses change several, they look at another
/// mechanism with the same steps, in which each press changes one dial that counts it. Each solution of the puzzle
/// in free order is then a board of those dials, and the walk must clear one of them.
pub(crate) struct Views<'a> {
    /// The mechanism that the tables are for.
    pub mechanism: &'a Mechanism,
    /// The dials at the start for each free solution, or `None` if the tables look at the board itself.
    pub dials: Option<&'a [Vec<u32>]>,
}

pub(crate) struct Estimate<'a> {
    mechanism: &'a Mechanism,
    /// How often each step must be made, if that is fixed but for pairs of a press and its reverse.
    needed: Option<&'a [u64]>,
    tables: Option<(&'a Regions, &'a Views<'a>)>,
    /// The step that undoes each, if there is one.
    opposites: Vec<Option<usize>>,

    // What follows is about the position at which the guide stands.
    last_step: Option<usize>,
    lacking: Vec<u64>,
    lacking_cost: u64,
    /// The cells of each view, and its number for each table.
    boards: Vec<u32>,
    numbers: Vec<u32>,
    scratch: Vec<u32>,
}

impl<'a> Estimate<'a> {
    pub fn new(
        mechanism: &'a Mechanism,
        needed: Option<&'a [u64]>,
        tables: Option<(&'a Regions, &'a Views<'a>)>,
    ) -> Self {
        let mut opposites = vec![None; mechanism.steps.len()];
        for (press, reverse) in
            (0..opposites.len()).filter_map(|press| Some((press, mechanism.reverse_of(press)?)))
        {
            (opposites[press], opposites[reverse]) = (Some(reverse), Some(press));
        }
        let (lacking, boards, numbers, scratch) = Default::default();
        Self {
            mechanism,
            needed,
            tables,
            opposites,
            last_step: None,
            lacking,
            lacking_cost: 0,
            boards,
            numbers,
            scratch,
        }
    }

    /// A step that is not lacking must be undone.
    fn lacking_after(&self, step: usize) -> Option<u64> {
        let cost = u64::from(self.mechanism.steps[step].cost);
        match self.lacking.get(step) {
            None => Some(0),
            Some(0) => self.opposites[step].map(|_| self.lacking_cost + cost),
            Some(_) => Some(self.lacking_cost - cost),
        }
    }

    fn tables_after(&mut self, step: usize, turn: Turn) -> Option<u64> {
        let Some((regions, Views { mechanism, .. })) = self.tables else { return Some(0) };
        let bound = |(board, numbers): (&[u32], &[u32])| {
            self.scratch.clear();
            self.scratch.extend_from_slice(numbers);
            for change in &mechanism.steps[step].changes {
                regions.shift(
                    &mut self.scratch,
                    change.cell,
                    board[change.cell],
                    mechanism.after(board, change, 1)?,
                );
            }
            regions.bound(&self.scratch, turn)
        };
        self.boards
            .chunks(mechanism.cells())
            .zip(self.numbers.chunks(regions.tables()))
            .filter_map(bound)
            .min()
    }
}

impl Guide for Estimate<'_> {
    fn is_exact(&self) -> bool {
        true
    }

    fn work(&self) -> Work {
        let exits = &self.mechanism.exits;
        let steps = exits.iter().map(Vec::len).sum::<usize>().div_ceil(exits.len());
        let each_view = |(regions, views): (&Regions, &Views)| {
            let view = CELL_WORK.times(views.mechanism.cells()) + LOOKUP_WORK.times(steps * regions.tables());
            view.times(views.dials.map_or(1, <[_]>::len))
        };
        LOOKUP_WORK.times(steps) + self.tables.map_or(Work::ZERO, each_view)
    }

    fn bytes(&self) -> Bytes {
        self.tables.map_or(Bytes(0), |(regions, _)| regions.bytes())
    }

    fn stand_at(&mut self, board: &[u32], path: impl Iterator<Item = usize> + Clone) {
        self.last_step = path.clone().next();
        if let Some(needed) = self.needed {
            needed.clone_into(&mut self.lacking);
            for step in path.clone() {
                match (self.lacking[step], self.opposites[step]) {
                    (0, Some(opposite)) => self.lacking[opposite] += 1,
                    _ => self.lacking[step] -= 1,
                }
            }
            let costs = self.lacking.iter().zip(&self.mechanism.steps);
            self.lacking_cost = costs.map(|(times, step)| times * u64::from(step.cost)).sum();
        }
        let Some((regions, Views { mechanism, dials })) = self.tables else { return };
        self.boards.clear();
        match dials {
            None => self.boards.extend_from_slice(board),
            Some(dials) => {
                self.boards.extend(dials.iter().flatten());
                for dials in self.boards.chunks_mut(mechanism.cells()) {
                    path.clone().for_each(|step| mechanism.play(dials, step, 1));
                }
            }
        }
        self.numbers.clear();
        self.numbers.resize(self.boards.len() / mechanism.cells() * regions.tables(), 0);
        for (board, numbers) in
            self.boards.chunks(mechanism.cells()).zip(self.numbers.chunks_mut(regions.tables()))
        {
            board.iter().enumerate().for_each(|(cell, &state)| regions.shift(numbers, cell, 0, state));
        }
    }

    /// Of steps that are as good, one that is nearer to the goal goes first, and then one that keeps to its button.
    fn after(&mut self, step: usize, turn: Turn) -> Option<Ahead> {
        let cost = self.lacking_after(step)?.max(self.tables_after(step, turn)?);
        Some(Ahead { cost, rank: (cost.min(1 << 30) as u32) << 1 | u32::from(self.last_step != Some(step)) })
    }
}
