//! A job at work: its clock, and whether and why it must stop.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use fearless_simd::Level;
use web_time::Instant;

use super::limits::Limits;
use super::progress::Reporter;
use super::units::{Bytes, Work};
use crate::{Answer, Limit};

/// The limits of one running job, shared by its threads.
///
/// Methods call [`check`](Self::check) every few milliseconds and pass its error up. They may plan from the
/// limits but not from the clock or the number of threads, so that a proven answer is always the same one.
pub struct Control<'a> {
    pub limits: Limits<'a>,
    started: Instant,
    stopped: OnceLock<Limit>,
    /// Why some work was left undone, although the job went on.
    shortfall: Mutex<Option<Limit>>,
    /// The nanoseconds before the time limit at which work stops.
    margin: AtomicU64,
    reporter: Option<Reporter<'a>>,
    listener: Option<&'a (dyn Fn(Answer) + Sync)>,
}

impl<'a> Control<'a> {
    pub fn new(limits: &Limits<'a>) -> Self {
        Self {
            limits: *limits,
            started: Instant::now(),
            stopped: OnceLock::new(),
            shortfall: Mutex::default(),
            margin: AtomicU64::new(0),
            reporter: limits.hook.map(Reporter::new),
            listener: None,
        }
    }

    /// Gives `listener` the answers that are [handed over](Self::hand_over). Nothing has checked them.
    #[must_use]
    pub fn with_listener(self, listener: &'a (dyn Fn(Answer) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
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
            self.stop(Limit::Time);
        }
        if self.reporter.as_ref().is_some_and(|reporter| reporter.tell(elapsed).is_break()) {
            self.stop(Limit::Cancelled);
        }
        self.stopped.get().map_or(Ok(()), |&limit| Err(limit))
    }

    /// Ends the job, and returns the first reason that was given for that.
    pub(super) fn stop(&self, limit: Limit) -> Limit {
        *self.stopped.get_or_init(|| limit)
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

    /// Stops work early enough to give back this many bytes within the time limit, at about 10 GB a second.
    pub fn leave_time_to_free(&self, bytes: Bytes) {
        self.margin.fetch_max(bytes.0 / 10, Ordering::Relaxed);
    }

    /// Names the method that starts now, and tells the hook.
    pub fn begin(&self, method: &'static str) {
        if let Some(reporter) = &self.reporter {
            reporter.begin(method, self.elapsed());
            // A request to stop is remembered for the next check.
            let _ = self.check();
        }
    }

    /// Says that the method has done this fraction of its work, and checks whether to keep going.
    pub fn advance(&self, done: f64) -> Result<(), Limit> {
        if let Some(reporter) = &self.reporter {
            reporter.advance(done, self.elapsed());
        }
        self.check()
    }

    /// Passes on the best answer so far, while the work goes on. It is made only if someone listens.
    pub fn hand_over(&self, answer: impl FnOnce() -> Option<Answer>) {
        if let Some(listener) = self.listener
            && let Some(answer) = answer()
        {
            listener(answer);
        }
    }

    /// Publishes the cost of the best solution so far and the bound proven so far.
    pub fn publish(&self, cost: Option<u64>, lower_bound: u64) {
        if let Some(reporter) = &self.reporter {
            reporter.publish(cost, lower_bound);
        }
    }
}
