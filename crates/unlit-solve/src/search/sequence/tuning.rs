//! The values that steer the search under an order rule. None of them decides whether an answer is right.
//!
//! Each says how it was chosen. An *estimate* was set by reasoning and rough trials, with no sweep over its
//! range behind it.

use unlit_core::control::{Bytes, Work};

// What things cost. All are estimates.

/// Listing one effect of a button, or weighing one cell of a free solution.
pub(super) const LISTING_WORK: Work = Work::nanos(50.0);
/// Comparing one cell of a board with one target.
pub(super) const CELL_WORK: Work = Work::nanos(4.0);
/// Dividing presses into clusters, for each button.
pub(super) const SPLIT_WORK: Work = Work::nanos(60.0);
/// What is kept for a button besides its effects.
pub(super) const BUTTON_BYTES: Bytes = Bytes(64);
/// What a hash table takes for a cluster besides its key.
pub(super) const MEMO_BYTES: Bytes = Bytes(80);

// Rounds.

/// The first round is about what a 6x6 board needs. An estimate.
pub(super) const FIRST_ROUND: Work = Work::micros(200.0);
pub(super) const ROUND_GROWTH: f64 = 2.0;
/// The part of a round's work that the search over boards gets. It wins only on small puzzles, which need
/// little, and on those that have the rounds to themselves. An estimate.
pub(super) const BEST_FIRST_SHARE: f64 = 0.25;
/// It gets this much until it has an answer, where the presses are so many that laps may find none. An estimate.
pub(super) const FIRST_ANSWER_SHARE: f64 = 4.0;
/// The part that goes to finding a better answer by laps; a whole round's goes to raising the bound. An estimate.
pub(super) const DIVE_SHARE: f64 = 0.5;

// The search for laps.

/// The scheduler calls itself once for each press of a cluster, and this many calls fit the smallest stack that we run on.
pub(super) const MOST_DEPTH: usize = 1024;
/// With more presses than this, each trial of a lap takes too long. An estimate.
pub(super) const MOST_PRESSES: usize = 4096;
/// One set of presses may lead into this many dead ends, and one more for so much of a round's work. That is a few
/// hundredths of the round, so a hard set does not hide an easy one. Estimates.
pub(super) const LEAST_PATIENCE: u64 = 16;
pub(super) const WORK_PER_DEAD_END: Work = Work::micros(100.0);
/// A cluster of up to so many presses is tried in every way as soon as it is met. An estimate.
pub(super) const SMALL_CLUSTER: usize = 8;
