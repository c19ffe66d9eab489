//! Every number that steers the search of lines. None can make an answer wrong, only slower.
//!
//! *Estimate* and *judgement* mean what they do in the tuning of codes.

use unlit_core::control::Work;

/// Adding a slab: a fixed part, and a part for each vector. Both are estimates.
pub const ADD_CALL: Work = Work::nanos(8.0);
pub const ADD_VECTOR: Work = Work::nanos(1.0);
/// Estimates: starting a table and its search, and filling one of its costs.
pub const TABLE_SETUP: Work = Work::micros(1.0);
pub const CHARGE: Work = Work::nanos(4.0);
/// Settling a leaf takes about as long as this many additions. An estimate.
pub const ADDITIONS_PER_LEAF: f64 = 100.0;

/// An estimate of a search follows this many branches at each depth, in this many rotations of this many cases.
/// All are judgements.
pub const SAMPLED_BRANCHES: usize = 128;
pub const ROTATIONS_SAMPLED: usize = 3;
pub const CASES_SAMPLED: u64 = 4;
/// The ceiling for a partial proof is chosen by this many estimates. A judgement.
pub const BISECTIONS: u32 = 10;
/// No partial proof is planned until the effort is this many times that of an estimate. A judgement.
pub const EFFORT_PER_SAMPLE: f64 = 20.0;

/// Tasks that start from the same ceiling, and the most cases in one task. Both are judgements.
pub const TASKS_AT_ONCE: u64 = 64;
pub const MOST_CASES_PER_TASK: u64 = 256;

/// A tabu run takes at most this many steps for each row. A judgement.
pub const STEPS_PER_ROW: usize = 20;
/// A changed row rests for a random time, of up to one step for this many rows. A judgement.
pub const ROWS_PER_TENURE: usize = 4;
