//! What a figure marks on each cell.

use super::Figure;
use crate::write::words::times;
use unlit_core::packed::Digits;

/// A cell that is pressed more often than this shows a count in place of its turns.
const MOST_TURNS: usize = 3;

/// What is marked on one cell.
#[derive(Clone, Copy, Default)]
pub(in crate::write) struct Marks<'a> {
    pub presses: usize,
    /// The turns of those presses, if order matters and there is room for them.
    pub turns: &'a [usize],
    pub reverses: u8,
    pub is_locked: bool,
    pub is_left: bool,
    pub holds: u8,
    pub weight: u8,
    pub repairs: u8,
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
        let mut marks = Marks { holds: at(&self.holds), ..Marks::default() };
        if self.buttons_sit_on_cells() {
            let turns = self.turns.get(&cell).map_or(&[][..], Vec::as_slice);
            marks.presses = turns.len().max(at(&self.presses).into());
            marks.turns = if turns.len() <= MOST_TURNS { turns } else { &[] };
            marks.reverses = at(&self.reverses);
            marks.is_locked = self.rules.locked().binary_search(&(cell + 1)).is_ok();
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
}

impl Marks<'_> {
    pub fn is_pressed(&self) -> bool {
        self.presses > 0 || self.reverses > 0
    }

    /// What a press mark adds to its cell: `2,5` for turns, `×3` for repeats, and `r` for backwards.
    pub fn press_label(&self) -> String {
        match self.turns {
            [] if self.reverses > 0 => format!("r{}", times(self.reverses)),
            [] => times(self.presses),
            turns => turns.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
        }
    }
}
