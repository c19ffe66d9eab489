//! The values that steer the dual bound. None of them decides whether a bound is true.
//!
//! They were chosen by rough trials on the tangled wiring and the graphs of the benchmark `wirings`.

use unlit_core::control::Work;

/// One link in one sweep: a fixed part, and a part for each pair of states. Both are estimates.
pub(super) const LINK_WORK: Work = Work::nanos(10.0);
pub(super) const PAIR_WORK: Work = Work::nanos(2.5);
/// Weighing one move of a check that a walk might add. An estimate.
pub(super) const TERM_WORK: Work = Work::nanos(4.0);

/// The temperatures at the start, while cuts are sought, and at the end, in typical moves.
pub(super) const FIRST_TEMPERATURE: f32 = 0.25;
pub(super) const CUT_TEMPERATURE: f32 = 0.018;
pub(super) const LAST_TEMPERATURE: f32 = 0.002;
/// Tuning takes no move to cost more typical ones than this, which keeps its sums precise.
pub(super) const DEAREST: f32 = 1000.0;
/// The bound is summed after at least so many sweeps, and at most so many times in a stage.
pub(super) const SWEEPS_PER_BOUND: usize = 16;

/// The sweeps in which the shares settle after the cuts have changed.
pub(super) const SWEEPS_PER_CUTTING: usize = 96;
/// A cut is added with this shortfall of chance, and dropped with this surplus.
pub(super) const LEAST_SHORTFALL: f32 = 0.15;
pub(super) const MOST_SURPLUS: f32 = 0.7;
/// A move with less doubt counts as sure.
pub(super) const LEAST_DOUBT: f32 = 0.003;
/// The most checks that a walk adds, and the most doubt by which it may miss the best one.
pub(super) const WALK_STEPS: usize = 12;
pub(super) const WALK_NOISE: f32 = 0.1;
/// The most moves in a cut, and the most links of all cuts for each link of the puzzle.
pub(super) const LONGEST_CUT: usize = 60;
pub(super) const CUT_LINKS: usize = 3;
