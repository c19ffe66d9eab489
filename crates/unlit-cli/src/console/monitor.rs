//! Watches a search for the user: the progress line, `--verbose`, and the decision to stop.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use unlit::Progress;

use super::{Stdout, interrupt, note};

/// Work that is over sooner than this shows no progress line.
const QUIET: Duration = Duration::from_millis(300);

/// The other end of the library's progress hook.
pub struct Monitor {
    verbose: bool,
    shown: Mutex<Shown>,
}

#[derive(Default)]
struct Shown {
    method: &'static str,
    line: Option<ProgressBar>,
}

impl Monitor {
    pub fn new(verbose: bool) -> Self {
        Self { verbose, shown: Mutex::default() }
    }

    /// The hook. It stops the work on Ctrl-C, or when nobody reads the results any more.
    pub fn report(&self, progress: &Progress) -> ControlFlow<()> {
        let is_heard = Stdout::keep_fresh();
        let mut shown = self.shown();
        if self.verbose && shown.method != progress.method {
            shown.method = progress.method;
            shown.erase();
            note(format_args!("{:.3} s: {}", progress.elapsed.as_secs_f64(), progress.method));
        }
        if progress.elapsed > QUIET {
            shown.line.get_or_insert_with(new_line).set_message(describe(progress));
        }
        if is_heard && !interrupt::is_requested() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Ends the watch on one job, before its result is written.
    pub fn finish(&self) {
        let mut shown = self.shown();
        shown.erase();
        shown.method = "";
        Stdout::keep_fresh();
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shown {
    fn erase(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}

/// It draws nothing unless standard error is a terminal.
fn new_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style)
}

fn describe(progress: &Progress) -> String {
    let parts = [
        Some(format!("{:.0} s", progress.elapsed.as_secs_f64())),
        progress.cost.map(|cost| format!("best {cost}")),
        (progress.lower_bound > 0).then(|| format!("par at least {}", progress.lower_bound)),
        progress.time_left.map(|time| format!("about {} left", HumanDuration(time))),
    ];
    format!("{}: {}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "), progress.method)
}
