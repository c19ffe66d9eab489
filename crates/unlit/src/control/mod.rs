//! Limits on the work for one board, and reports of how it is going.

pub(crate) mod system;
mod units;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use fearless_simd::Level;
pub(crate) use units::{Bytes, Work};
use web_time::Instant;

use crate::Limit;

type Hook<'a> = &'a (dyn Fn(&Progress) -> ControlFlow<()> + Sync);

/// How hard to work on a board. By default there is no time limit, and 4 GiB of memory (1 GiB on 32-bit
/// targets).
///
/// ```
/// use std::{ops::ControlFlow, time::Duration};
/// use unlit::{Limits, Progress};
///
/// let good_enough = |progress: &Progress| match progress.cost {
///     Some(cost) if cost <= 300 => ControlFlow::Break(()),
///     _ => ControlFlow::Continue(()),
/// };
/// let limits = Limits::default().with_time(Duration::from_secs(5)).with_progress(&good_enough);
/// ```
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub(crate) time: Option<Duration>,
    pub(crate) memory: u64,
    /// What this board may take while others are at work beside it. Asking for more cancels the work, and does not
    /// steer it to another method, so that the answer never depends on the company.
    pub(crate) memory_share: u64,
    pub(crate) any: bool,
    pub(crate) any_repair: bool,
    /// How many ties to list, if they are to be counted.
    pub(crate) ties: Option<usize>,
    /// Whether an obstacle names its suspects, even if no ties are counted.
    pub(crate) suspects: bool,
    pub(crate) simd: Level,
    hook: Option<Hook<'a>>,
}

impl Default for Limits<'_> {
    fn default() -> Self {
        let memory = if usize::BITS < 64 { 1 << 30 } else { 4 << 30 };
        Self {
            time: None,
            memory,
            memory_share: u64::MAX,
            any: false,
            any_repair: false,
            ties: None,
            suspects: true,
            simd: Level::new(),
            hook: None,
        }
    }
}

impl<'a> Limits<'a> {
    /// Stops after this long with the best that was found.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Uses only methods that fit in this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes.min(isize::MAX as u64), ..self }
    }

    /// Takes the first solution or repair found, with no search for a cheaper one.
    #[must_use]
    pub fn with_any_solution(self) -> Self {
        Self { any: true, any_repair: true, ties: None, ..self }
    }

    /// Takes the first repair found for an unsolvable board, with no search for a smaller one.
    #[must_use]
    pub fn with_any_repair(self) -> Self {
        Self { any_repair: true, ..self }
    }

    /// Also counts the cheapest solutions, or else the smallest repairs, and lists the first `listed` of them.
    /// See [`Ties`](crate::Ties). Solving is then an error under an order rule, with reverses, or for the goal
    /// [`Fewest`](crate::Goal::Fewest). This and [`with_any_solution`](Self::with_any_solution) undo each other.
    #[must_use]
    pub fn with_ties(self, listed: usize) -> Self {
        Self { ties: Some(listed), any: false, ..self }
    }

    /// Calls `hook` when a method starts and about every 20 ms while it runs, from any thread but never from
    /// two at once. `Break` ends the work with the best that was found.
    #[must_use]
    pub fn with_progress(self, hook: &'a (dyn Fn(&Progress) -> ControlFlow<()> + Sync)) -> Self {
        Self { hook: Some(hook), ..self }
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// How the work on a board is going.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The method at work, in words that are for people and may change.
    pub method: &'static str,
    /// The cost of the best solution so far.
    pub cost: Option<u64>,
    /// No solution costs less than this.
    pub lower_bound: u64,
    /// The time spent on this board.
    pub elapsed: Duration,
    /// How much longer the method should take, where it can tell.
    pub time_left: Option<Duration>,
}

/// The limits of one running job, shared by its threads.
///
/// Methods call [`check`](Self::check) every few milliseconds and pass its error up. They may plan from the
/// limits but not from the clock or the number of threads, so that a proven answer is always the same one.
pub(crate) struct Control<'a> {
    pub limits: Limits<'a>,
    started: Instant,
    stopped: OnceLock<Limit>,
    /// Why some work was left undone, although the job went on.
    shortfall: Mutex<Option<Limit>>,
    /// The nanoseconds before the time limit at which work stops.
    margin: AtomicU64,
    report: Mutex<Report>,
}

#[derive(Default)]
struct Report {
    progress: Progress,
    method_started: Duration,
    due: Duration,
}

const REPORT_EVERY: Duration = Duration::from_millis(20);
const CHECK_EVERY: Work = Work::millis(1.0);
/// A system that refuses less than this would soon end the process anyway.
const WORTH_A_TRIAL: Bytes = Bytes(16 << 20);
/// The items that [`Control::filled`] writes between checks: a few milliseconds' worth.
const FILLED_AT_ONCE: usize = 1 << 20;

impl<'a> Control<'a> {
    pub fn new(limits: &Limits<'a>) -> Self {
        let (stopped, shortfall, margin, report) = Default::default();
        Self { limits: *limits, started: Instant::now(), stopped, shortfall, margin, report }
    }

    /// A control for a small job inside this one: the same clock, other limits, and no hook.
    pub fn within(&self, limits: Limits<'a>) -> Self {
        Self { started: self.started, ..Self::new(&Limits { hook: None, ..limits }) }
    }

    /// The effort of the longest round of a search that is not the main job, and must end by itself.
    pub fn patience(&self) -> Work {
        Work::from(self.limits.time.unwrap_or(Duration::from_secs(10))) / 16.0
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn simd(&self) -> Level {
        self.limits.simd
    }

    /// Whether to keep going. It reads the clock, so it belongs outside inner loops.
    pub fn check(&self) -> Result<(), Limit> {
        let elapsed = self.started.elapsed();
        let margin = Duration::from_nanos(self.margin.load(Ordering::Relaxed));
        if self.limits.time.is_some_and(|time| elapsed + margin >= time) {
            self.stopped.get_or_init(|| Limit::Time);
        }
        if let Some(hook) = self.limits.hook
            && let Ok(mut report) = self.report.try_lock()
            && elapsed >= report.due
        {
            report.due = elapsed + REPORT_EVERY;
            report.progress.elapsed = elapsed;
            if hook(&report.progress).is_break() {
                self.stopped.get_or_init(|| Limit::Cancelled);
            }
        }
        self.stopped.get().map_or(Ok(()), |&limit| Err(limit))
    }

    /// A cheap way to [`check`](Self::check) from an inner loop.
    pub fn pace(&self) -> Pace<'_> {
        Pace { control: self, spent: Work::ZERO }
    }

    /// Whether a method may hold this many bytes at once.
    pub fn afford(&self, bytes: Bytes) -> Result<(), Limit> {
        if bytes > self.memory() {
            return Err(self.refuse(bytes));
        }
        if bytes.0 > self.limits.memory_share {
            return Err(*self.stopped.get_or_init(|| Limit::Cancelled));
        }
        Ok(())
    }

    /// Like [`afford`](Self::afford), but it also asks the system for the memory and gives it straight back. It is
    /// for a method that is about to make many allocations, and could not stop cleanly if one of them failed.
    pub fn secure(&self, bytes: Bytes) -> Result<(), Limit> {
        self.afford(bytes)?;
        if bytes >= WORTH_A_TRIAL {
            // Without this, the compiler could drop the allocation as unused.
            std::hint::black_box(self.reserve::<u8>(bytes.0 as usize)?);
        }
        Ok(())
    }

    fn refuse(&self, bytes: Bytes) -> Limit {
        let limit = Limit::Memory { needed: bytes.0 };
        self.give_up(limit);
        limit
    }

    /// Records that some work was left undone because of `limit`. Of several, the smallest lack of memory is kept,
    /// as the easiest to mend.
    pub fn give_up(&self, limit: Limit) {
        let size = |limit: &Limit| if let Limit::Memory { needed } = *limit { needed } else { u64::MAX };
        let mut shortfall = self.shortfall.lock().unwrap_or_else(PoisonError::into_inner);
        *shortfall = shortfall.iter().copied().chain([limit]).min_by_key(size);
    }

    /// What to blame for an answer that is not proven: whatever stopped the job, or else whatever it gave up for.
    pub fn limit_met(&self) -> Option<Limit> {
        self.stopped.get().copied().or(*self.shortfall.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The most that a method may hold at once.
    pub fn memory(&self) -> Bytes {
        Bytes(self.limits.memory)
    }

    /// An empty vector with room for `len` items, unless the limit or the system refuses the memory.
    pub fn reserve<T>(&self, len: usize) -> Result<Vec<T>, Limit> {
        let bytes = Bytes::of::<T>(len);
        self.afford(bytes)?;
        let mut items = Vec::new();
        items.try_reserve_exact(len).map_err(|_| self.refuse(bytes))?;
        Ok(items)
    }

    /// Like `vec![value; len]`, but it respects both limits and survives a failed allocation.
    pub fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Limit> {
        let mut items = self.reserve(len)?;
        while len - items.len() > FILLED_AT_ONCE {
            items.resize(items.len() + FILLED_AT_ONCE, value.clone());
            self.check()?;
        }
        items.resize(len, value);
        Ok(items)
    }

    /// Stops work early enough to give back this many bytes within the time limit, at about 10 GB a second.
    pub fn leave_time_to_free(&self, bytes: Bytes) {
        self.margin.fetch_max(bytes.0 / 10, Ordering::Relaxed);
    }

    /// Names the method that starts now, and tells the hook.
    pub fn begin(&self, method: &'static str) {
        if self.limits.hook.is_some() {
            self.update(|report| {
                report.progress.method = method;
                report.progress.time_left = None;
                report.method_started = self.started.elapsed();
                report.due = Duration::ZERO;
            });
            // A request to stop is remembered for the next check.
            let _ = self.check();
        }
    }

    /// Says that the method has done this fraction of its work, and checks whether to keep going.
    pub fn advance(&self, done: f64) -> Result<(), Limit> {
        self.update(|report| {
            let spent = (self.started.elapsed() - report.method_started).as_secs_f64();
            report.progress.time_left = Duration::try_from_secs_f64(spent * (1.0 - done) / done).ok();
        });
        self.check()
    }

    /// Publishes the cost of the best solution so far and the bound proven so far.
    pub fn publish(&self, cost: Option<u64>, lower_bound: u64) {
        self.update(|report| (report.progress.cost, report.progress.lower_bound) = (cost, lower_bound));
    }

    fn update(&self, change: impl FnOnce(&mut Report)) {
        if self.limits.hook.is_some()
            && let Ok(mut report) = self.report.lock()
        {
            change(&mut report);
        }
    }
}

/// Checks the limits after about every millisecond of work.
pub(crate) struct Pace<'a> {
    control: &'a Control<'a>,
    spent: Work,
}

impl Pace<'_> {
    /// Counts work that was done or is about to be.
    #[inline]
    pub fn spend(&mut self, work: Work) -> Result<(), Limit> {
        self.spent += work;
        if self.spent < CHECK_EVERY {
            return Ok(());
        }
        self.spent = Work::ZERO;
        self.control.check()
    }
}

/// The value in `slot`, made now if it is missing. Work that a limit cut short is not kept.
pub(crate) fn kept<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Limit>) -> Result<&T, Limit> {
    match slot.get() {
        Some(value) => Ok(value),
        None => make().map(|value| slot.get_or_init(|| value)),
    }
}
