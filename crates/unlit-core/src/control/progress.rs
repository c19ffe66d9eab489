//! Reports of how the work is going.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_millis(20);

pub(super) type Hook<'a> = &'a (dyn Fn(&Progress) -> ControlFlow<()> + Sync);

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

/// Gathers the news of a job from its threads, and tells a hook now and then. Times count from the job's start.
pub(super) struct Reporter<'a> {
    hook: Hook<'a>,
    report: Mutex<Report>,
}

#[derive(Default)]
struct Report {
    progress: Progress,
    method_started: Duration,
    due: Duration,
}

impl<'a> Reporter<'a> {
    pub fn new(hook: Hook<'a>) -> Self {
        Self { hook, report: Mutex::default() }
    }

    /// Calls the hook if a report is due and no other thread is making it, and passes on its reply.
    pub fn tell(&self, now: Duration) -> ControlFlow<()> {
        match self.report.try_lock() {
            Ok(mut report) if now >= report.due => {
                report.due = now + REPORT_EVERY;
                report.progress.elapsed = now;
                (self.hook)(&report.progress)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    /// A new method makes a report due at once.
    pub fn begin(&self, method: &'static str, now: Duration) {
        if let Ok(mut report) = self.report.lock() {
            report.progress.method = method;
            report.progress.time_left = None;
            report.method_started = now;
            report.due = Duration::ZERO;
        }
    }

    pub fn advance(&self, done: f64, now: Duration) {
        if let Ok(mut report) = self.report.lock() {
            let spent = now.saturating_sub(report.method_started).as_secs_f64();
            report.progress.time_left = Duration::try_from_secs_f64(spent * (1.0 - done) / done).ok();
        }
    }

    pub fn publish(&self, cost: Option<u64>, lower_bound: u64) {
        if let Ok(mut report) = self.report.lock() {
            report.progress.cost = cost;
            report.progress.lower_bound = lower_bound;
        }
    }
}
