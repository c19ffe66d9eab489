//! What a figure marks on each cell.

use std::collections::BTreeMap;

use super::Figure;
use crate::write::words::times;
use unlit_core::packed::Digits;
use unlit_core::{Move, Run};

/// A cell that is pressed more often than this shows a count in place of its turns.
const MOST_TURNS: usize = 3;

/// What is marked on one cell.
#[derive(Clone, Copy, Default)]
pub(in crate::write) struct Marks<'a> {
    pub presses: u64,
    /// The turns of those presses, if order matters and there is room for them.
    pub turns: &'a [usize],
    pub reverses: u64,
    pub is_locked: bool,
    pub is_left: bool,
    pub holds: u64,
    pub weight: u8,
    pub repairs: u8,
}

/// What a list of moves does with one button, and with the cell of the same number.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub presses: u64,
    pub reverses: u64,
    holds: u64,
    /// The places of the presses in the list, if those say all there is to say.
    turns: Vec<usize>,
}

impl Tally {
    pub fn of(runs: &[Run], is_ordered: bool) -> BTreeMap<usize, Self> {
        let has_turns =
            is_ordered && runs.iter().all(|run| matches!(run, Run { step: Move::Press(_), times: 1 }));
        let mut tallies = BTreeMap::<usize, Self>::new();
        for (turn, run) in (1..).zip(runs) {
            let (Move::Press(number) | Move::Reverse(number) | Move::Hold(number)) = run.step;
            let tally = tallies.entry(number - 1).or_default();
            match run.step {
                Move::Press(_) => tally.presses += run.times,
                Move::Reverse(_) => tally.reverses += run.times,
                Move::Hold(_) => tally.holds += run.times,
            }
            tally.turns.extend(has_turns.then_some(turn));
        }
        tallies
    }

    /// How often a move of this one's kind is made.
    pub fn of_kind(&self, step: Move) -> u64 {
        match step {
            Move::Press(_) => self.presses,
            Move::Reverse(_) => self.reverses,
            Move::Hold(_) => self.holds,
        }
    }
}

/// A kind of mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::write) enum Mark {
    Press,
    Hold,
    Weight,
    Repair,
    Lock,
    /// A light that is left on.
    Left,
}

impl Figure<'_> {
    /// The marks on the cell with this index.
    pub(in crate::write) fn marks(&self, cell: usize) -> Marks<'_> {
        let at = |digits: &Digits| if cell < digits.len() { digits.get(cell) } else { 0 };
        static NOTHING: Tally = Tally { presses: 0, reverses: 0, holds: 0, turns: Vec::new() };
        let tally = self.tallies.get(&cell).unwrap_or(&NOTHING);
        let mut marks = Marks { holds: tally.holds.max(at(&self.holds).into()), ..Marks::default() };
        if self.buttons_sit_on_cells() {
            marks.presses = tally.presses.max(at(&self.presses).into());
            marks.turns = if tally.turns.len() <= MOST_TURNS { &tally.turns } else { &[] };
            marks.reverses = tally.reverses.max(at(&self.reverses).into());
            marks.is_locked = self.is_locked(cell);
        }
        if let Some(solution) = self.solution() {
            marks.is_left = at(&solution.left) > 0;
        }
        if let Some(obstacle) = self.obstacle() {
            marks.weight = obstacle.witness.as_ref().map_or(0, at) / self.factor;
            marks.repairs = at(&obstacle.repair);
        }
        marks
    }

    /// Whether the button with this index is locked by number or as a tile.
    pub(super) fn is_locked(&self, button: usize) -> bool {
        let tile = self.rules.tiles().and_then(|tiles| tiles.at(button));
        self.rules.locked().binary_search(&(button + 1)).is_ok() || tile.is_some_and(|tile| tile.is_locked)
    }
}

impl Marks<'_> {
    pub fn is_pressed(&self) -> bool {
        self.presses > 0 || self.reverses > 0
    }

    /// What a press mark adds to its cell: `2,5` for turns, `×3` for repeats, and `r` for backwards.
    pub fn press_label(&self) -> String {
        match self.turns {
            [] if self.reverses > 0 && self.presses > 0 => format!("×{},r×{}", self.presses, self.reverses),
            [] if self.reverses > 0 => format!("r{}", times(self.reverses)),
            [] => times(self.presses),
            turns => turns.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
        }
    }
}
