//! Every number that steers the search of crosses. None can make an answer wrong, only slower or unproven.
//!
//! The amounts of work are estimates. The rest are judgements: round numbers whose neighbours were not tried.

use unlit_core::control::Work;

/// One path of a mending cannot be interrupted. It takes a step for each cell and for every two lines, which at these
/// sizes is some hundredths of a second.
pub const MOST_CELLS: usize = 1 << 17;
pub const MOST_LINES: usize = 1 << 13;
/// The effort of the first round. Each later one has twice as much.
pub const FIRST_EFFORT: Work = Work::micros(200.0);
/// The proof starts once a round's effort is this share of its estimate, which leaves out the mending.
pub const WARM_UP: f64 = 1.0 / 16.0;
/// The most choices of the columns' totals to try for one choice of the rows', in a proof and outside one.
pub const MOST_GUESSES: usize = 1 << 20;
pub const HASTY_GUESSES: usize = 8;
/// How often a guess is mended afresh, in the hope of meeting its bound.
pub const MENDING_TRIES: u64 = 3;
/// The most lines that are paired up exactly, which takes some milliseconds.
pub const MOST_PAIRED: usize = 24;
/// The programme may have to run for many choices of rows, so it is not used if one run takes longer than this.
pub const LONGEST_PROGRAMME: Work = Work::millis(100.0);
/// One state of the programme, for one count of one cell.
pub const STATE: Work = Work::nanos(1.0);
/// Making one guess, and pricing one count of one cell.
pub const GUESS: Work = Work::nanos(100.0);
pub const CELL: Work = Work::nanos(5.0);
