//! A lattice that may hold the board.

use crate::lattice::{Lattice, Site};

pub(super) struct Proposal {
    pub lattice: Lattice,
    /// The sites at which something like a cell was seen, in order.
    pub seen: Vec<Site>,
    /// Whether cells of one state run together, with nothing between them.
    pub is_seamless: bool,
    /// A cheap estimate of its worth, which decides what is looked at first.
    pub promise: f32,
}

impl Proposal {
    pub fn has_seen(&self, site: Site) -> bool {
        self.seen.binary_search(&site).is_ok()
    }
}

/// The worth of a flawless board with so many cells and this area. Players frame the board, so it is large; and
/// four alike things in a square may be chance, while twenty-five are not.
pub(super) fn prominence(cells: usize, area: f32) -> f32 {
    area.sqrt() * cells as f32 / (cells as f32 + 8.0)
}
