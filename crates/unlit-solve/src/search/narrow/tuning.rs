//! The values that steer the narrow searches. None of them decides whether an answer is right.
//!
//! Each says how it was chosen. An *estimate* was set by reasoning and rough trials, with no sweep over its
//! range behind it.

use unlit_core::control::{Bytes, Work};

// What things cost. All are estimates for one core with AVX2.

/// Setting up one table, for each number of presses, whatever its size.
pub(super) const TABLE_SETUP_WORK: Work = Work::nanos(400.0);
/// One byte of a two-state table, which vectors fill.
pub(super) const VECTOR_BYTE_WORK: Work = Work::nanos(0.08);
/// One tile of any other table, for each number of presses.
pub(super) const TILE_WORK: Work = Work::nanos(1.5);
/// Making one child of one node of a beam.
pub(super) const CHILD_WORK: Work = Work::nanos(15.0);
/// Moving one node to another shard.
pub(super) const DEAL_WORK: Work = Work::nanos(20.0);
/// What one turn keeps besides its tables: its transitions and its shares of cost.
pub(super) const TURN_BYTES: Bytes = Bytes(400);

// The choice of an order and of a round.

/// An order along rows or columns gives strips with short seams, and so better bounds. A greedy order replaces
/// it only at this many quarters of its width. An estimate.
pub(super) const GREEDY_WIDTH_QUARTERS: u32 = 3;
/// A board is long if it has this many turns for each open cell. An estimate.
pub(super) const LONG_BOARD_TURNS: f64 = 8.0;
/// On a long board a beam seldom ends in a proof, so the programme may take this many rounds' work. Squares get
/// no such credit: a random 12x12 with holds is proven many times sooner by a beam.
pub(super) const LONG_BOARD_CREDIT: f64 = 4.0;

// The programme.

/// The states that are filled together from one shuffle: at most this many, so that the shuffle stays in the
/// first-level cache, and otherwise this many times the root of the table's size, so that it is cheap to make.
pub(super) const MOST_BLOCK_STATES: usize = 4096;
pub(super) const BLOCK_ROOTS: usize = 16;
/// The entries of a two-state table that a thread fills between two checks of the limits. An estimate.
pub(super) const CHUNK_ENTRIES: usize = 1 << 19;
/// A leg has one way across for this many states of a table, and at most so many ways. Crossing it then takes
/// a small part of the time that its tables took. Estimates.
pub(super) const STATES_PER_CROSSING: f64 = 256.0;
pub(super) const MOST_CROSSINGS: u32 = 1 << 18;

// Bounds from strips. All are estimates.

/// Into how many parts a typical move's cost is cut for sharing: few where entries are bytes, so that a dozen
/// moves still fit one, and more where they are wider.
pub(super) const BYTE_SCALE: u64 = 20;
pub(super) const WIDE_SCALE: u64 = 60;
/// Bytes serve while a hold costs at most this many typical moves.
pub(super) const DEAREST_BYTE_HOLD: u64 = 3;
/// How many buttons are sampled to find the typical cost.
pub(super) const COST_SAMPLES: usize = 256;
/// The first and the last change to a share, as parts of a typical move's cost.
pub(super) const FIRST_STRIDE: f32 = 0.2;
pub(super) const LAST_STRIDE: f32 = 0.02;
/// How much of a share's last change carries over to the next.
pub(super) const MOMENTUM: f32 = 0.5;
/// The passes of tuning that the choice of strips must leave time for, the fewest that are worth starting, and
/// the most that help.
pub(super) const WANTED_TUNINGS: f64 = 8.0;
pub(super) const FEWEST_TUNINGS: f64 = 3.0;
pub(super) const MOST_TUNINGS: f64 = 100.0;
/// Strips with so few states cannot be made much cheaper, so they may take a whole round for one pass.
pub(super) const TINY_STRIP_STATES: usize = 1024;
/// Strips with fewer entries in all their tables do not repay waking other threads.
pub(super) const THREADED_STRIP_ENTRIES: usize = 1 << 19;

// The beam. All are estimates.

/// The nodes in a shard: so few that they are merged within the second-level cache.
pub(super) const SHARD_NODES: usize = 4096;
pub(super) const MOST_SHARDS: usize = 1024;
/// How many turns ahead a deal looks for bits that will stay as they are.
pub(super) const DEAL_LOOKAHEAD: usize = 64;
/// The children that a thread makes between two checks of the limits.
pub(super) const CHILDREN_PER_CHECK: usize = 1 << 15;
/// About how many of the nodes that a beam keeps are in the sample that places its cut.
pub(super) const CUT_SAMPLES: usize = 128;

// Regions. All are estimates.

/// A region whose buttons have more links than this takes too long to list, and could hardly be narrow.
pub(super) const MOST_REGION_LINKS: usize = 1 << 15;
/// The regions that are solved at once. It is fixed, so that answers do not depend on the threads.
pub(super) const REGIONS_AT_ONCE: usize = 16;
/// Into how many parts a cost is cut for sharing among regions.
pub(super) const REGION_SCALE: u64 = 20;

/// The work of the first round of a count of ties, and its growth. Both are judgements: a small board fits the
/// first round, and the rounds before the last add a third.
pub(super) const FIRST_TIE_ROUND: Work = Work::millis(2.0);
pub(super) const TIE_ROUND_GROWTH: f64 = 4.0;
