//! The values that steer the search with holds. None of them decides whether an answer is right.
//!
//! Each says how it was chosen. An *estimate* was set by reasoning and rough trials, with no sweep over its
//! range behind it.

use unlit_core::control::Work;

// Rounds.

/// The first round is about what a 6x6 board needs. An estimate.
pub(super) const FIRST_ROUND: Work = Work::micros(250.0);
/// Each round has this many times the work of the last, so that all before it take half as long. An estimate.
pub(super) const ROUND_GROWTH: f64 = 3.0;

// The descent.

/// Later passes find next to nothing. An estimate.
pub(super) const DESCENT_PASSES: usize = 3;
/// The first pass makes only presses that save this many fifths of a hold for each cell that they reach, so that
/// a poor press does not spoil a better one beside it. An estimate.
pub(super) const FIRST_PASS_FIFTHS: u64 = 2;
/// The most effects that a descent looks at when any answer will do: about a tenth of a second. An estimate.
pub(super) const HASTY_LOOKS: usize = 1 << 23;
/// The descent looks only near held cells while that leaves out all but one button in so many. An estimate.
pub(super) const SPARSE_BUTTONS: usize = 8;

// The answer by algebra.

/// From this size on, a descent takes long enough that a quick reduction should come first. An estimate.
pub(super) const MANY_CELLS: usize = 1 << 20;
/// The work of a reduction for each link: this for each button along a side of the board, and never less than
/// the second, which keeps it from boards that a few rounds prove. Estimates.
pub(super) const ALGEBRA_SIDE_WORK: Work = Work::nanos(1.0);
pub(super) const ALGEBRA_LEAST_WORK: Work = Work::micros(5.0);
/// The reduction runs once it takes no more than so many of the present round. An estimate.
pub(super) const ALGEBRA_ROUNDS: f64 = 16.0;

// The search as a code.

/// The most buttons and cells for which rows over all of them are quick to work with. An estimate.
pub(super) const MOST_CODE_MOVES: usize = 4096;
/// Where there can be a beam, it has rounds up to this long to succeed alone. An estimate.
pub(super) const LEAST_CODE_ROUND: Work = Work::millis(50.0);
/// A hold is dear if it costs this many presses. An estimate.
pub(super) const DEAR_HOLD: u64 = 8;
