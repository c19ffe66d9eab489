//! Watches a search for the user: the progress line, `--verbose`, and the decision to stop.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anstream::AutoStream;
use terminal_size::terminal_size_of;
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
    line: String,
}

impl Monitor {
    pub fn new(verbose: bool) -> Self {
        Self { verbose, shown: Mutex::default() }
    }

    pub fn is_verbose(&self) -> bool {
        self.verbose
    }

    /// The hook. It stops the work on Ctrl-C, or when nobody reads the results any more.
    pub fn report(&self, progress: &Progress) -> ControlFlow<()> {
        let is_heard = Stdout::keep_fresh();
        let mut shown = self.shown();
        if self.verbose && !progress.method.is_empty() && shown.method != progress.method {
            shown.method = progress.method;
            shown.erase();
            note(format_args!("{:.3} s: {}", progress.elapsed.as_secs_f64(), progress.method));
        }
        if progress.elapsed > QUIET {
            shown.draw(describe(progress));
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
        self.draw(String::new());
    }

    /// Replaces the progress line. It stops short of the edge, so that an echoed `^C` cannot make it wrap.
    fn draw(&mut self, line: String) {
        if line == self.line {
            return;
        }
        self.line = line;
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if let Some((width, _)) = terminal_size_of(io::stderr()).filter(|_| !is_dumb) {
            let text = format!("\r{:.*}\x1b[K", usize::from(width.0).saturating_sub(3), self.line);
            let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
        }
    }
}

fn describe(progress: &Progress) -> String {
    let parts = [
        Some(roughly(progress.elapsed)),
        progress.cost.map(|cost| format!("best {cost}")),
        (progress.lower_bound > 0).then(|| format!("par at least {}", progress.lower_bound)),
        progress.time_left.map(|time| format!("about {} left", roughly(time))),
    ];
    let method = if progress.method.is_empty() { "several boards at once" } else { progress.method };
    format!("{}: {method}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// In the largest unit of which there are at least two.
fn roughly(time: Duration) -> String {
    let units = [(31_557_600, "years"), (86_400, "days"), (3600, "h"), (60, "min")];
    let (length, unit) = units.into_iter().find(|unit| time.as_secs() >= 2 * unit.0).unwrap_or((1, "s"));
    format!("{} {unit}", time.as_secs() / length)
}
