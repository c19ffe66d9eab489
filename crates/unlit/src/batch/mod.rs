//! Many boards: read, worked on and reported in order, on all threads and in bounded memory.
//!
//! ```text
//! input ─▶ Boards ─▶ Queue ─▶ Job::work, on any thread ─▶ Job::report, in order
//!             └────▶ Job::express, for small boards whose text repeats itself
//! ```
//!
//! A [`Job`] says what is to be done with a board. `boards` reads them, and `queue` gathers them for as long as more
//! input is at hand, so that a board that is typed is still answered at once. `express` is the same route
//! with a machine word for a board and a table for every step. Whichever way a board goes, the output is the same.

mod boards;
mod check;
mod express;
mod queue;
mod round;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

use self::boards::Boards;
pub use self::check::Check;
use self::express::Run;
use self::queue::Queue;
pub use self::solve::{Remark, Solve, Total};
use crate::notation::{Entry, Format, Note, Notes, ReadError};
use crate::read::Stride;
use crate::settings::Options;
use crate::solver::Solvers;
use crate::write::WriteError;
use crate::{Answer, Limits, Solver};

/// Runs a job over the boards of one input after another.
///
/// ```
/// use unlit::format::{Options, Output};
/// use unlit::frontend::{Batch, Printer, Solve};
///
/// let printer = |format| Printer::new(Output::Moves, format);
/// let mut job = Solve::new(Vec::new(), &printer);
/// let mut batch = Batch::new(unlit::Limits::default());
/// batch.run(&mut job, "XXX\n\nXX-\n".as_bytes(), &Options::default(), &|_| {})?;
/// assert_eq!(job.finish()?, b"1 2\n1 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    /// For each board. Their progress hook can also stop the whole batch.
    limits: Limits<'a>,
    is_serial: bool,
    solvers: Solvers,
    notes: Notes,
}

/// What is done with each board of a batch.
pub trait Job: Sync {
    /// What comes with each board, such as an answer to check.
    type Extra: Send + Sync;
    /// What the work on a board hands to its report.
    type Outcome: Send;

    /// Hears the format of an input, before its first board.
    fn begin(&mut self, _format: Format) {}

    /// Works on a board, on any thread. An outcome that is not final may be thrown away and made again.
    fn work(
        &self,
        entry: Entry,
        extra: &Self::Extra,
        solver: &Solver,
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

/// Whether an answer is all that these limits asked for.
pub fn is_final(answer: &Answer, limits: &Limits) -> bool {
    match answer {
        Answer::Optimal(solution) => solution.ties().is_none_or(|ties| ties.limit().is_none()),
        Answer::Feasible(_) => limits.any,
        Answer::Unsolvable(obstacle) => match obstacle.ties() {
            Some(ties) => ties.limit().is_none(),
            None => limits.any_repair || obstacle.is_repair_optimal(),
        },
        Answer::Unknown(_) => false,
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
    Note(Note),
    /// The answer just written, to the board that starts on this line, needs a word more.
    Remark(u64, Remark),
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
    Puzzle(#[from] crate::Error),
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

impl<'a> Batch<'a> {
    /// A batch in which each board has these limits.
    pub fn new(limits: Limits<'a>) -> Self {
        Self { limits, is_serial: false, solvers: Solvers::default(), notes: Notes::default() }
    }

    /// Searches one board at a time, so that the progress hook hears of every method.
    #[must_use]
    pub fn one_at_a_time(self) -> Self {
        Self { is_serial: true, ..self }
    }

    /// Does the job for every board of an input.
    pub fn run<J: Job<Extra = ()>>(
        &mut self,
        job: &mut J,
        input: impl Arriving,
        options: &Options,
        listener: Listener,
    ) -> Result<(), BatchError> {
        Queue::serve(self, job, listener, |queue| {
            let mut boards = Boards::new(input, options, queue)?;
            while let Some(entry) = boards.next(&mut |run| queue.express(run, J::express))? {
                queue.push(entry, ())?;
            }
            Ok(())
        })
    }

    /// Does the job for boards that come from no text.
    pub fn run_entries<J: Job<Extra = ()>>(
        &mut self,
        job: &mut J,
        entries: impl IntoIterator<Item = Entry>,
        listener: Listener,
    ) -> Result<(), BatchError> {
        Queue::serve(self, job, listener, |queue| {
            entries.into_iter().try_for_each(|entry| queue.push(entry, ()))
        })
    }
}
