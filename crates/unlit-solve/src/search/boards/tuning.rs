//! The values that steer the search over boards. None of them decides whether an answer is right.
//!
//! An *estimate* was set by reasoning and rough trials, with no sweep over its range behind it.

use unlit_core::control::{Bytes, Work};

// What things cost. All are estimates.

/// Listing one change of a move.
pub(super) const LISTING_WORK: Work = Work::nanos(50.0);
/// Taking one board from the frontier, and unpacking one of its cells.
pub(super) const BOARD_WORK: Work = Work::nanos(200.0);
pub(super) const CELL_WORK: Work = Work::nanos(4.0);
/// Looking up one table of a guide.
pub(super) const LOOKUP_WORK: Work = Work::nanos(10.0);
/// Taking a move back on a two-state board, or on one cell of any other.
pub(super) const UNDO_WORK: Work = Work::nanos(3.0);
/// Listing and sorting one position in the search back from the goal.
pub(super) const POSITION_WORK: Work = Work::nanos(20.0);
/// What is kept for a move besides its changes, and for a position in the search back from the goal.
pub(super) const STEP_BYTES: Bytes = Bytes(80);
pub(super) const POSITION_BYTES: Bytes = Bytes(12);

/// How much greedy passes weigh the way ahead, in percent of the way so far. Estimates.
pub(crate) const HASTY_WEIGHT: u64 = 1600;
pub(crate) const CAREFUL_WEIGHT: u64 = 300;
pub(crate) const FINE_WEIGHTS: [u64; 2] = [150, 120];

/// How many divisions into regions guide a search, and the positions in the tables of each. Every size is tried for
/// as long as the next takes to make. The second holds the halves of a 5x5 floor, and the last those of a 6x6. Four
/// divisions leave about a third of the positions that two leave to search, on random floors of both sizes.
pub(crate) const TABLE_SIZES: [(usize, usize); 5] =
    [(2, 1 << 13), (2, 1 << 19), (4, 1 << 19), (4, 1 << 22), (2, 1 << 25)];

/// How many partial orders are kept at each change of button, while presses are put in order.
pub(super) const BEAM_WIDTH: usize = 12;
/// An order with more runs than this is left to the search over boards.
pub(super) const MOST_RUNS: usize = 1 << 16;
/// Joining runs takes a replay for each pair, so a longer list stays as it is.
pub(super) const MOST_JOINED: usize = 200;
