//! What a batch asks of a job, and what it tells the caller.

use std::io::{self, Read};

use super::express::Run;
use unlit_core::{Limit, Limits};
use unlit_solve::Solver;
use unlit_text::notation::{Entry, Format};
use unlit_text::read::Stride;
use unlit_text::write::{Caption, WriteError};
use unlit_text::{Diagnostic, ReadError};

/// What a batch holds for each puzzle: a board, or the kit for a machine of counters.
pub trait Item: Clone + Send + Sync {
    /// What items under the same rules share.
    type Shared: Send + Sync;

    /// How many cells it holds.
    fn cells(&self) -> usize;
}

impl Item for Entry {
    type Shared = Solver;

    fn cells(&self) -> usize {
        self.board.shape().cells()
    }
}

/// What is done with each board of a batch.
pub trait Job<I: Item = Entry>: Sync {
    /// What comes with each board, such as an answer to check.
    type Extra: Send + Sync;
    /// What the work on a board hands to its report.
    type Outcome: Send;

    /// Hears the format of an input, before its first board.
    fn begin(&mut self, _format: Format) {}

    /// Works on a board, on any thread. An outcome that is not final may be thrown away and made again.
    fn work(
        &self,
        item: I,
        extra: &Self::Extra,
        shared: &I::Shared,
        limits: &Limits,
    ) -> Result<Attempt<Self::Outcome>, BatchError>;

    /// Takes each board's outcome, in the order of the input.
    fn report(&mut self, outcome: Self::Outcome, listener: Listener) -> Result<(), BatchError>;

    /// Does both for the first boards of a run, if it has a faster way, and says how far it got.
    fn express(&mut self, _run: &Run, _solver: &Solver, _limits: &Limits) -> Result<Stride, BatchError> {
        Ok(Stride::default())
    }
}

/// The result of [`Job::work`].
#[derive(Debug)]
pub struct Attempt<T> {
    /// What was found.
    pub outcome: T,
    /// Whether more time and memory would change nothing.
    pub is_final: bool,
}

impl<T> Attempt<T> {
    /// The same attempt, with more made of its outcome.
    pub fn map<U>(self, make: impl FnOnce(T) -> U) -> Attempt<U> {
        Attempt { outcome: make(self.outcome), is_final: self.is_final }
    }
}

/// A source of bytes that may keep its reader waiting.
pub trait Arriving: Read {
    /// Whether a read is sure to return at once.
    fn is_ready(&self) -> bool;
}

impl Arriving for &[u8] {
    fn is_ready(&self) -> bool {
        true
    }
}

/// Hears what happens beside the output, in order with it.
pub type Listener<'a> = &'a dyn Fn(Event);

/// What a [`Listener`] hears.
#[derive(Debug)]
pub enum Event {
    /// The work that the progress hook was told about is over, and results come next.
    WorkEnded,
    /// The input could be read in another way. A batch gets each kind once.
    Note(Diagnostic),
    /// The answer just written, to the board that starts on this line, needs a word more.
    Remark(u64, Remark),
}

/// What the user should know about an answer, and cannot see in it.
#[derive(Debug)]
pub enum Remark {
    /// This limit came before any answer.
    Unknown(Limit),
    /// The cost is not proven least, and the output does not say so.
    Unproven(Caption),
    /// How many cheapest solutions there are, in words, and the limit that ended their count.
    Ties(String, Option<Limit>),
    /// The drawing does not fit its room.
    NoRoom,
    /// There is no solution for a bitmap to show.
    NoBitmap,
}

/// Why a batch ended early. The boards before the cause have been reported.
#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    /// The boards could not be read.
    #[error(transparent)]
    Boards(ReadError),
    /// The answers to check could not be read.
    #[error(transparent)]
    Answers(ReadError),
    /// A board does not fit the job.
    #[error(transparent)]
    Puzzle(#[from] unlit_core::Error),
    /// A result could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The progress hook asked to stop.
    #[error("the batch was cancelled")]
    Cancelled,
}

impl From<io::Error> for BatchError {
    fn from(error: io::Error) -> Self {
        Self::Write(error.into())
    }
}

/// How the boards of a job came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Boards with no solution, or answers that are wrong.
    pub negative: u64,
    /// Solutions that are not proven cheapest.
    pub unproven: u64,
    /// Boards that a limit left without an answer, or answers without a verdict.
    pub unknown: u64,
}
