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
/// Tuning the prices at one transition, for each number of presses: a fixed part, a part for each pattern of a window,
/// and a part for each tile.
pub(super) const PRICED_SETUP_WORK: Work = Work::nanos(1250.0);
pub(super) const PATTERN_WORK: Work = Work::nanos(14.0);
pub(super) const PRICED_TILE_WORK: Work = Work::nanos(6.4);
/// Making one child of one node of a beam.
pub(super) const CHILD_WORK: Work = Work::nanos(15.0);
/// Moving one node to another shard.
pub(super) const DEAL_WORK: Work = Work::nanos(20.0);
/// What one turn keeps besides its tables: its transitions and its shares of cost.
pub(super) const TURN_BYTES: Bytes = Bytes(800);

// The choice of an order and of a round.

/// An order along rows or columns gives strips with short seams, and so better bounds. A greedy order replaces
/// it only at this many quarters of its width. An estimate.
pub(super) const GREEDY_WIDTH_QUARTERS: u32 = 3;
/// A board is long if it has this many turns for each open cell. An estimate.
pub(super) const LONG_BOARD_TURNS: f64 = 8.0;
/// On a long board whose bound is far off, a beam seldom ends in a proof, so the programme may take this many rounds'
/// work. Squares get no such credit: a random 12x12 with holds is proven many times sooner by a beam.
pub(super) const LONG_BOARD_CREDIT: f64 = 32.0;

// The programme.

/// The states that are filled together from one shuffle: at most this many, so that the shuffle stays in the
/// first-level cache, and otherwise this many times the root of the table's size, so that it is cheap to make.
pub(super) const MOST_BLOCK_STATES: usize = 4096;
pub(super) const BLOCK_ROOTS: usize = 16;
/// The entries of a two-state table that a thread fills between two checks of the limits. An estimate.
pub(super) const CHUNK_ENTRIES: usize = 1 << 19;
/// A leg has one way across for this many states of a table, and at most so many ways. Crossing it then takes
/// a small part of the time that its tables took. Estimates.
pub(super) const STATES_PER_CROSSING: f64 = 200.0;
pub(super) const MOST_CROSSINGS: u32 = 1 << 18;

// Bounds from strips.

/// Into how many parts a typical move's cost is cut. Over a hundred moves still fit an entry. An estimate.
pub(super) const FINEST_SCALE: u64 = 480;
/// The part of a round that the strips may take. It does better than 0.5 on squares with holds.
pub(super) const STRIPS_SHARE: f64 = 0.7;
/// The most lanes that strips share.
pub(super) const MOST_OVERLAP: usize = 6;
/// What is left of a seam's loss for each overlap as wide as a button's reach. On a random 24x24 with holds, a seam
/// with an overlap of 0 to 4 lanes loses 10, 6.1, 3.5, 2.1 and 1.3.
pub(super) const LOSS_PER_REACH: f64 = 0.35;
/// How much worse a plan is for having no prices, and for having no beam. Estimates.
pub(super) const UNTUNED_LOSS: f64 = 2.0;
pub(super) const NO_BEAM_LOSS: f64 = 3.0;
/// How many buttons are sampled to find their reach.
pub(super) const REACH_SAMPLES: usize = 64;
/// The fewest sweeps of tuning that are worth starting, and the most that repay their work.
pub(super) const FEWEST_SWEEPS: f64 = 4.0;
pub(super) const MOST_SWEEPS: f64 = 16.0;
/// The temperature of the first sweep and of the last, in typical moves. On squares of side 17 to 20 with holds at 2 to
/// 10, values from 0.1 to 0.3 and from 0.05 to 0.15 move the bound by about 1.
pub(super) const FIRST_TEMPERATURE: f32 = 0.25;
pub(super) const LAST_TEMPERATURE: f32 = 0.05;
/// Prices ignore how much a pattern is worse than the best beyond this, and stop at that. Both are in typical moves,
/// and on the same squares more of either gains nothing.
pub(super) const POOR_PATTERN: u16 = 3;
pub(super) const HIGHEST_PRICE: i16 = 10;
/// Strips with so few states cannot be made much cheaper, so they may take a whole round for one pass. An estimate.
pub(super) const TINY_STRIP_STATES: usize = 1024;
/// Strips with fewer states do not repay waking other threads at each turn. An estimate.
pub(super) const THREADED_STRIP_STATES: usize = 1 << 13;

// The beam. All are estimates.

/// The part of the beams' work that they use where no proof is in sight.
pub(super) const BOUND_SHARE: f64 = 0.6;
/// The part that goes into a narrow one for an answer.
pub(super) const ANSWER_SHARE: f64 = 0.2;
/// It gets all if the bound is more typical moves than this below the best cost.
pub(super) const HOPELESS_GAP: u64 = 20;
/// One turn of a beam below a ceiling may have this many times an even share of the nodes that it has left.
pub(super) const CROWDING: usize = 24;
/// Such a beam proves little once it has to drop a node, so it may overrun its work by this factor.
pub(super) const HEADROOM: f64 = 2.0;
/// The work of a beam is taken to grow by no more than the second of these when its ceiling rises. If it grows by
/// less than the first, the ceiling rises faster.
pub(super) const LEAST_GROWTH: f64 = 2.0;
pub(super) const MOST_GROWTH: f64 = 4.0;
/// Beams that should end in a proof may take this many times their work.
pub(super) const PROOF_CREDIT: f64 = 8.0;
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
