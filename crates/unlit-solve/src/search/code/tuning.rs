//! Every number that steers the search of a code. None can make an answer wrong, only slower.
//!
//! Each says how it was chosen. An *estimate* was worked out from what the code does and
//! never timed alone, so it may be out by a few times. A *judgement* is a round number that works
//! on the benchmarks; its neighbours were not tried.

use std::ops::RangeInclusive;

use unlit_core::control::{Bytes, Work};

// The planner.

/// A proof starts once a round's effort is this share of its work. A judgement: the rounds then add about a tenth.
pub const WARM_UP: f64 = 1.0 / 64.0;
/// The part of a round's effort that disjoint sets get, on top of what decoding gets. A judgement.
pub const BOUND_SHARE: f64 = 0.5;
/// Estimates that take a count of words are not made to beat a proof as quick as this. A judgement.
pub const WORTH_ESTIMATING: Work = Work::millis(2.0);
/// A table that builds within this is expected to serve a batch of boards, and is charged for one. Both are judgements.
pub const QUICK_TABLE: Work = Work::millis(300.0);
pub const BOARDS_PER_QUICK_TABLE: f64 = 300.0;

// Descriptions of a code.

/// Past this many coordinates, listing each component's would take far more memory than the words do. A judgement.
pub const MAX_SPLIT_LEN: usize = 1 << 22;
/// The most coordinates for which a basis is turned into checks, or back. An estimate: it then takes about a second.
pub const MAX_DUAL_LEN: usize = 4096;
/// The given rows, their echelon form, and a working copy for each of two methods.
pub const COPIES_OF_ROWS: usize = 4;

// Small steps. All are estimates.

/// Reading or writing one digit of a word.
pub const DIGIT: Work = Work::nanos(2.0);
/// Considering one coordinate as a pivot.
pub const PIVOT: Work = Work::nanos(10.0);
/// Adding two words and weighing the sum: a fixed part, and a part for each byte and each pass over it.
pub const WORD_CALL: Work = Work::nanos(8.0);
pub const WORD_BYTE: Work = Work::nanos(1.0 / 16.0);
/// Storing in a large hash map, looking up there, and the memory of an entry with the map's slack.
pub const STORE: Work = Work::nanos(60.0);
pub const LOOK_UP: Work = Work::nanos(20.0);
pub const MAP_ENTRY: Bytes = Bytes(100);

// Walks and disjoint sets.

/// Shorter walks stay on one thread. A judgement.
pub const PARALLEL_WALK: Work = Work::millis(2.0);
/// A long walk is cut into at least 2^8 tasks, as they differ widely in size. A judgement.
pub const LOG_WALK_TASKS: u32 = 8;
/// Budgets are counted in at most this many units. A judgement.
pub const BUDGET_RESOLUTION: u64 = 64;
/// A budget moves by at least an eighth. A judgement.
pub const BUDGET_GROWTH_DIVISOR: u64 = 8;
/// One word of a screened walk, and one of those above the screen. Both are estimates.
pub const SCREENED_WORD: Work = Work::nanos(0.5);
pub const SCREENED_FORK: Work = Work::nanos(30.0);
/// A screen is made if the walk has this many words for each square of the rank. An estimate of where it pays.
pub const WORDS_PER_SKETCH: f64 = 4.0;
/// Half of a sketch is ones, give or take, so it rules out little once a good word may have this share. An estimate.
pub const SCREENED_DENSITY: f64 = 0.45;
/// Sets are added while their first walk takes at most this many times their echelon form. A judgement.
pub const FIRST_WALK_PER_SETUP: f64 = 16.0;
/// Coordinates that cost this many times the cheapest get information sets of their own. A judgement.
pub const DEAR_RATIO: u64 = 8;
/// An estimate of the whole proof gives up after this many walks, to stay quick itself. A judgement.
pub const MOST_WALKS_FORESEEN: usize = 256;

// Decoding. All are judgements, but for the estimates of work.

/// How many coordinates beyond the number of checks a draw from the checks may use.
pub const NEIGHBOURHOOD: usize = 192;
/// A draw from the checks takes this for each square of its coordinates.
pub const LOCAL_DRAW: Work = Work::nanos(40.0);
/// A draw from the basis is given this many times the work of its echelon form.
pub const DRAW_PER_SETUP: f64 = 6.0;
/// What a draw charges itself for each word of its transform.
pub const DRAW_TRANSFORM_WORD: Work = Work::nanos(0.25);
/// The most digits that a draw changes on its information set.
pub const DEEPEST_DRAW: u64 = 4;
/// Draws of one batch run side by side, from the same word.
pub const DRAWS_PER_BATCH: u64 = 16;

// Finding lines. All are judgements, tried on squares and strips of lines with two to six states.

/// Looking for lines takes about this many times the work of an echelon form.
pub const FINDING_PER_SETUP: f64 = 8.0;
/// The copies of the basis that are held while looking.
pub const COPIES_FOR_LINES: usize = 10;
/// Lines come out within a few passes, while other codes could creep on for long.
pub const MOST_SHORTENING_PASSES: usize = 10;
/// The share of their coordinates that two pairs of lines have in common, if they share one line.
pub const ABOUT_HALF: RangeInclusive<f64> = 0.35..=0.65;
/// The pairs of lines that are compared to guess at a single line, and the guesses that are tried.
pub const LINKED_PAIRS: usize = 6;
pub const LINE_GUESSES: usize = 4;
/// The most words that may fit in neither family, and the most combinations of those.
pub const MOST_STRAYS: usize = 40;
pub const MOST_CASES: f64 = (1u64 << 36) as f64;
/// With more combinations than this, other methods share the rounds.
pub const MOST_GRID_CASES: f64 = 16.0;

// The table, and meeting in the middle.

/// One syndrome in one pass. An estimate, for a table that is larger than the cache.
pub const TABLE_UPDATE: Work = Work::nanos(1.5);
/// Such a table takes 8 GiB and minutes. A judgement.
pub const MAX_TABLE_LEN: f64 = (1u32 << 30) as f64;
/// A larger store would be slow to free, which a time limit cannot interrupt. A judgement.
pub const MOST_STORED: f64 = 4e6;
/// Each meeting covers at least a sixteenth more cost than the last. A judgement.
pub const REACH_GROWTH_DIVISOR: u64 = 16;
/// An estimate: each meeting takes at least twice as long as the one before.
pub const ALL_MEETINGS_PER_LAST: f64 = 2.0;

// The transform.

/// A block has 2^8 to 2^16 gains: at least eight vectors, and at most eight times the first-level cache.
pub const BLOCK_BITS: RangeInclusive<u32> = 8..=16;
/// One word in lanes of 16 bits, and in wider ones. Both are estimates.
pub const NARROW_GAIN: Work = Work::nanos(0.15);
pub const WIDE_GAIN: Work = Work::nanos(0.4);
/// Estimates: starting a transform, finding a coordinate's column, and putting a column into a block.
pub const TRANSFORM_SETUP: Work = Work::micros(1.0);
pub const COLUMN: Work = Work::nanos(30.0);
pub const SCATTER: Work = Work::nanos(1.0);
/// A task lasts about a millisecond, so it has fewer blocks for each 2^13 columns. All are judgements.
pub const BLOCKS_PER_TASK: u64 = 64;
pub const COLUMNS_PER_TASK: usize = 1 << 13;
pub const TASKS_PER_REPORT: u64 = 256;
/// Columns are gathered in tasks of 2^16 coordinates, eight at a time. Both are judgements.
pub const LIMBS_PER_TASK: usize = 1 << 10;
pub const COLUMN_TASKS_AT_ONCE: usize = 8;

/// A list of the lightest words comes from a walk while there are no more than this. An estimate.
pub const MOST_WALKED_LIST: f64 = 4096.0;

// Folding.

/// One addition in one lane. An estimate.
pub const FOLD_ADDITION: Work = Work::nanos(0.03);
/// The words of one lane in a task, which then lasts a few milliseconds. A judgement.
pub const FOLDED_WORDS: f64 = 1e5;
pub const FOLDS_AT_ONCE: usize = 16;

// Parity classes.

/// Estimates: the fixed part of a search, one pair of assignments, and one pair of tiers.
pub const CLASSES_SETUP: Work = Work::millis(1.0);
pub const CLASS_PAIR: Work = Work::nanos(2.0);
pub const TIER_PAIR: Work = Work::nanos(500.0);
/// Of all pairs, about this many in `2^(d/2)` are tried. An estimate that takes gains to be normally distributed.
pub const PAIRS_TRIED: f64 = 0.05;
/// Such gains need shortlists of about `2^(0.275 d)`. The first try takes four times that, and at least 4096.
pub const SHORTLIST_EXPONENT: f64 = 0.275;
pub const SHORTLIST_MARGIN: f64 = 4.0;
pub const SHORTEST_SHORTLIST: usize = 4096;
/// How much longer the shortlists get when they prove too short. A judgement.
pub const SHORTLIST_GROWTH: usize = 8;
/// A shortlist that may hold this share of its class starts with no cut. A judgement.
pub const UNCUT_SHARE: f64 = 0.1;
/// An assignment while it is gathered, and later with all its filters. An estimate.
pub const SHORTLIST_ENTRY: Bytes = Bytes(56);
/// Every two tiers make a run, and sorting the runs cannot be interrupted. A judgement.
pub const MAX_TIERS: usize = 1500;
/// The side of a tile of pairs, with filters and without, and the tiles between checks. All are judgements.
pub const FILTERED_SIDE: usize = 8192;
pub const PLAIN_SIDE: usize = 128;
pub const TILES_PER_BATCH: usize = 1024;
/// A filter has 2^6 bits for each member, so it lets about one stranger in 64 pass. A judgement.
pub const LOG_BITS_PER_MEMBER: u32 = 6;
/// A region of a filter is 16 KiB, half of a first-level cache.
pub const LOG_REGION_BITS: u32 = 17;
/// The fewest keys that are worth a bucket of their own. A judgement.
pub const BUCKET_KEYS: usize = 96;
/// Testing one pair against a filter. An estimate.
pub const FILTER_TEST: Work = Work::nanos(1.0);

// Ties.

/// Making one edge of a trellis, with its look-ups in two hash tables. An estimate.
pub const TIE_EDGE: Work = Work::nanos(40.0);
/// A syndrome and its cost, in a hash table that may have just doubled, and in a queue.
pub const TIE_BALL_ENTRY: Bytes = Bytes(128);
/// The most information sets that a count walks. A judgement: choosing among more takes longer than it saves.
pub const MOST_TIE_SETS: usize = 128;
/// The longest method that stands in for a quicker one that ran out of memory. A judgement.
pub const TIE_FALLBACK: Work = Work::seconds(1.0);
