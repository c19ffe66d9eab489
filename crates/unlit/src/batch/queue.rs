//! The boards that have been read and not yet reported.
//!
//! Quick boards are worked on side by side, one to a thread. A slow board is better off alone, with all threads
//! and all the memory. Nothing tells the two apart beforehand, so the last board that went alone decides how
//! the next ones are tried.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::express::Run;
use super::round::{PATIENCE, Round, is_cancelled};
use super::{Arriving, Attempt, BatchError, Event, Job, Listener};
use unlit_core::{Limits, parallel};
use unlit_solve::Solver;
use unlit_solve::solver::Solvers;
use unlit_text::Diagnostic;
use unlit_text::notation::{Entry, Format};
use unlit_text::read::{Chunk, Stride};

/// Runs a job over the boards of one input after another.
///
/// ```
/// use unlit::batch::{Batch, Solve};
/// use unlit::format::{Options, Output};
/// use unlit_text::write::Printer;
///
/// let printer = |format| Printer::new(Output::Moves, format);
/// let mut job = Solve::new(Vec::new(), &printer);
/// let mut batch = Batch::new(unlit::Limits::default());
/// batch.run(&mut job, "XXX/\nXX-/\n".as_bytes(), &Options::default(), &|_| {})?;
/// assert_eq!(job.finish()?, b"1 2\n1 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    /// For each board. Their progress hook can also stop the whole batch.
    limits: Limits<'a>,
    is_serial: bool,
    solvers: Solvers,
    /// Those that have been given, since each input repeats the notes on the options.
    notes: Vec<Diagnostic>,
}

impl<'a> Batch<'a> {
    /// A batch in which each board has these limits.
    pub fn new(limits: Limits<'a>) -> Self {
        Self { limits, is_serial: false, solvers: Solvers::default(), notes: Vec::new() }
    }

    /// Searches one board at a time, so that the progress hook hears of every method.
    #[must_use]
    pub fn one_at_a_time(self) -> Self {
        Self { is_serial: true, ..self }
    }
}

/// The queue is emptied when it has this many boards or cells, or stems from this much text.
const MOST_BOARDS: usize = 1 << 13;
const MOST_CELLS: usize = 1 << 22;
const MOST_BYTES: u64 = 1 << 22;

/// The notes that are remembered.
const MOST_NOTES: usize = 16;

/// A larger board always goes alone: it is solved in place, and its answer is written as it is made.
pub(super) const LARGE_BOARD: usize = 1 << 20;

/// A batch that is over sooner never starts the threads, which would take about as long.
const WARM_UP: Duration = Duration::from_millis(1);

/// It is shared by the loop that fills it and by the [`Tap`]s under that loop's readers, which empty it.
pub(super) struct Queue<'q, 'a, J: Job> {
    state: RefCell<State<'q, 'a, J>>,
    /// The bytes that have come through the taps, and how many had when the queue was last empty.
    arrived: Cell<u64>,
    answered: Cell<u64>,
    /// Why a tap could not empty the queue. Its reader can only pass on an `io::Error`.
    failure: Cell<Option<BatchError>>,
}

struct State<'q, 'a, J: Job> {
    batch: &'q mut Batch<'a>,
    job: &'q mut J,
    listener: Listener<'q>,
    slots: VecDeque<Slot<J>>,
    cells: usize,
    /// The time that boards have taken alone, and whether the last of them was quick.
    spent: Duration,
    is_quick: bool,
}

pub(super) enum Slot<J: Job> {
    Waiting(Task<J>),
    /// Too large to try side by side, or tried in vain.
    Demanding(Task<J>),
    Done(J::Outcome),
}

pub(super) struct Task<J: Job> {
    entry: Entry,
    extra: J::Extra,
    solver: Arc<Solver>,
}

impl<J: Job> Slot<J> {
    fn new(task: Task<J>) -> Self {
        if task.entry.board.shape().cells() > LARGE_BOARD {
            Self::Demanding(task)
        } else {
            Self::Waiting(task)
        }
    }

    /// A board that fails in any way is left to meet its limit or its error alone.
    fn tried(self, job: &J, round: &Round) -> Self {
        match self {
            Self::Waiting(task) if !round.is_over() => {
                match job.work(task.entry.clone(), &task.extra, &task.solver, &round.limits) {
                    Ok(Attempt { outcome, is_final: true }) => Self::Done(outcome),
                    _ => Self::Demanding(task),
                }
            }
            other => other,
        }
    }
}

impl<J: Job> Queue<'_, '_, J> {
    pub fn push_entry(&self, entry: Entry, extra: J::Extra) -> Result<(), BatchError> {
        let solver = Arc::clone(self.state.borrow_mut().batch.solvers.get(&entry.rules)?);
        self.push(entry, extra, solver)
    }

    /// Reads each chunk on some thread. Quick boards are tried there and then, so that their memory never passes
    /// between threads, which costs as much as solving them.
    pub fn read(&self, chunks: Vec<Chunk>, extra: fn() -> J::Extra) -> Vec<Option<(Stride, Vec<Slot<J>>)>> {
        let state = self.state.borrow();
        let (job, solvers, is_crowded) = (&*state.job, &state.batch.solvers, state.suits_crowds());
        let read = Round::run(&state.batch.limits, chunks.len(), |round| {
            parallel::map(chunks, |chunk| {
                let mut solvers = solvers.clone();
                chunk.read(|entry| {
                    let solver = Arc::clone(solvers.get(&entry.rules).ok()?);
                    let slot = Slot::new(Task { entry, extra: extra(), solver });
                    Some(if is_crowded { slot.tried(job, round) } else { slot })
                })
            })
        });
        (state.listener)(Event::WorkEnded);
        read
    }

    /// Reports these boards, after all earlier ones.
    pub fn finish(&self, slots: impl Iterator<Item = Slot<J>>) -> Result<(), BatchError> {
        self.state.borrow_mut().slots.extend(slots);
        self.drain()
    }

    /// Lets `take` do the job for the boards that come next.
    pub fn express(
        &self,
        run: &Run,
        take: impl FnOnce(&mut J, &Run, &Solver, &Limits) -> Result<Stride, BatchError>,
    ) -> Result<Stride, BatchError> {
        self.drain()?;
        let state = &mut *self.state.borrow_mut();
        let Batch { solvers, limits, .. } = state.batch;
        let stride = take(state.job, run, solvers.get(run.rules)?, limits)?;
        state.go_on()?;
        Ok(stride)
    }
}

impl<'q, 'a, J: Job> Queue<'q, 'a, J> {
    /// Lets `feed` fill a queue. The boards before a fault in the input are still reported.
    pub fn serve(
        batch: &'q mut Batch<'a>,
        job: &'q mut J,
        listener: Listener<'q>,
        feed: impl FnOnce(&Self) -> Result<(), BatchError>,
    ) -> Result<(), BatchError> {
        let slots = VecDeque::new();
        let state = State { batch, job, listener, slots, cells: 0, spent: Duration::ZERO, is_quick: false };
        let (arrived, answered, failure) = Default::default();
        let queue = Self { state: RefCell::new(state), arrived, answered, failure };
        let fed = feed(&queue);
        queue.failure.take().map_or_else(|| queue.drain().and(fed), Err)
    }

    pub fn push(&self, entry: Entry, extra: J::Extra, solver: Arc<Solver>) -> Result<(), BatchError> {
        let mut state = self.state.borrow_mut();
        let cells = entry.board.shape().cells();
        state.slots.push_back(Slot::new(Task { entry, extra, solver }));
        state.cells += cells;
        let is_full = cells > LARGE_BOARD || state.slots.len() >= MOST_BOARDS || state.cells >= MOST_CELLS;
        drop(state);
        if is_full { self.drain() } else { Ok(()) }
    }

    /// Reports every board. After an error the rest are dropped.
    pub fn drain(&self) -> Result<(), BatchError> {
        let mut state = self.state.borrow_mut();
        let drained = state.drain();
        state.slots.clear();
        state.cells = 0;
        self.answered.set(self.arrived.get());
        drained
    }

    /// Gives the job to `step`, once all earlier boards are reported.
    pub fn in_turn<T>(&self, step: impl FnOnce(&mut J) -> Result<T, BatchError>) -> Result<T, BatchError> {
        self.drain()?;
        step(self.state.borrow_mut().job)
    }

    /// Tells the job the format of the next input.
    pub fn begin(&self, format: Format) -> Result<(), BatchError> {
        self.in_turn(|job| {
            job.begin(format);
            Ok(())
        })
    }

    pub fn note(&self, notes: Vec<Diagnostic>) -> Result<(), BatchError> {
        self.drain()?;
        let state = &mut *self.state.borrow_mut();
        for note in notes {
            if !state.batch.notes.contains(&note) {
                state.batch.notes.extend((state.batch.notes.len() < MOST_NOTES).then(|| note.clone()));
                (state.listener)(Event::Note(note));
            }
        }
        Ok(())
    }

    /// How many bytes have been read from all inputs.
    pub fn arrived(&self) -> u64 {
        self.arrived.get()
    }

    pub fn tap<R>(&self, input: R) -> Tap<'_, 'q, 'a, R, J> {
        Tap { queue: self, input }
    }
}

impl<J: Job> State<'_, '_, J> {
    fn suits_crowds(&self) -> bool {
        self.is_quick && self.spent > WARM_UP && !self.batch.is_serial
    }

    fn drain(&mut self) -> Result<(), BatchError> {
        loop {
            let is_crowd = self.slots.len() > 1 && matches!(self.slots.front(), Some(Slot::Waiting(_)));
            if is_crowd && self.suits_crowds() {
                self.side_by_side();
            } else if let Some(slot) = self.slots.pop_front() {
                let outcome = match slot {
                    Slot::Waiting(task) | Slot::Demanding(task) => self.alone(task)?,
                    Slot::Done(outcome) => outcome,
                };
                self.job.report(outcome, self.listener)?;
            } else {
                return Ok(());
            }
            while let Some(Slot::Done(_)) = self.slots.front() {
                if let Some(Slot::Done(outcome)) = self.slots.pop_front() {
                    self.job.report(outcome, self.listener)?;
                }
            }
            self.go_on()?;
        }
    }

    fn alone(&mut self, Task { entry, extra, solver }: Task<J>) -> Result<J::Outcome, BatchError> {
        let started = Instant::now();
        let attempt = self.job.work(entry, &extra, &solver, &self.batch.limits);
        (self.listener)(Event::WorkEnded);
        let Attempt { outcome, is_final } = attempt?;
        self.spent += started.elapsed();
        self.is_quick = is_final && started.elapsed() < PATIENCE / 4;
        Ok(outcome)
    }

    fn side_by_side(&mut self) {
        let (job, slots) = (&*self.job, &mut self.slots);
        Round::run(&self.batch.limits, slots.len(), |round| {
            *slots = parallel::map(slots.drain(..), |slot| slot.tried(job, round)).into();
        });
        (self.listener)(Event::WorkEnded);
    }

    fn go_on(&self) -> Result<(), BatchError> {
        if is_cancelled(&self.batch.limits) { Err(BatchError::Cancelled) } else { Ok(()) }
    }
}

/// An input that empties the queue before it waits. Whoever sends the boards may be waiting for their answers.
pub(super) struct Tap<'t, 'q, 'a, R, J: Job> {
    queue: &'t Queue<'q, 'a, J>,
    input: R,
}

impl<R: Arriving, J: Job> Read for Tap<'_, '_, '_, R, J> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Queue { arrived, answered, failure, .. } = self.queue;
        let is_due = arrived.get() - answered.get() >= MOST_BYTES || !self.input.is_ready();
        if is_due && let Err(error) = self.queue.drain() {
            failure.set(Some(error));
            return Err(io::Error::other("the batch has ended"));
        }
        let count = self.input.read(bytes)?;
        arrived.set(arrived.get() + count as u64);
        Ok(count)
    }
}
