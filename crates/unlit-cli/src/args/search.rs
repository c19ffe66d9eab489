//! A command at work: its limits, and what the user hears along the way.

use std::cell::Cell;

use unlit::batch::{Batch, Event, Remark, Tally};
use unlit::{Limit, Limits};
use unlit_core::control::system::available_memory;

use crate::console::{Monitor, interrupt, note};
use crate::{Failure, Status};

/// What a command needs in order to search.
pub struct Search<'a> {
    /// The limits, with a progress hook that calls `monitor`.
    pub limits: Limits<'a>,
    /// To be told when each job ends.
    pub monitor: &'a Monitor,
    /// The memory limit in bytes.
    pub memory: u64,
    takes_any: bool,
    has_noted_any: Cell<bool>,
}

/// Where boards come from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// The input with this name.
    Input(&'a str),
    /// The board with this name, which comes from no text and so has no line.
    Board(&'a str),
}

impl Search<'_> {
    /// Sets up Ctrl-C and the progress line, and runs `work` under them.
    pub fn run<T>(
        limits: Limits,
        memory: Option<u64>,
        is_verbose: bool,
        work: impl FnOnce(Search) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        interrupt::listen();
        let (monitor, memory) = (Monitor::new(is_verbose), memory.unwrap_or_else(available_memory));
        let hook = |progress: &_| monitor.report(progress);
        let limits = limits.with_memory(memory).with_progress(&hook);
        work(Search { limits, monitor: &monitor, memory, takes_any: false, has_noted_any: Cell::new(false) })
    }

    /// The same for a command that has no options for limits, as it solves nothing.
    pub fn run_unlimited<T>(work: impl FnOnce(Search) -> Result<T, Failure>) -> Result<T, Failure> {
        Self::run(Limits::default(), None, false, work)
    }

    /// Takes the first solution found.
    pub fn with_any_solution(self) -> Self {
        Self { limits: self.limits.with_any_solution(), takes_any: true, ..self }
    }

    pub fn batch(&self) -> Batch<'_> {
        let batch = Batch::new(self.limits);
        if self.monitor.is_verbose() { batch.one_at_a_time() } else { batch }
    }

    /// Tells the user what happened in a batch.
    pub fn announce(&self, event: Event, origin: Origin) {
        match (event, origin) {
            (Event::WorkEnded, _) => self.monitor.finish(),
            (Event::Note(text), Origin::Input(name) | Origin::Board(name)) => {
                note(format_args!("{name}: {text}"))
            }
            (Event::Remark(line, remark), _) => match (self.word(remark), origin) {
                (Some(text), Origin::Input(name)) => note(format_args!("{name}, line {line}: {text}")),
                (Some(text), Origin::Board(name)) => note(format_args!("{name}: {text}")),
                (None, _) => {}
            },
        }
    }

    fn word(&self, remark: Remark) -> Option<String> {
        Some(match remark {
            Remark::Unknown(limit) => format!("no answer: {}", explain(limit)),
            Remark::Ties(count, None) => count.to_lowercase(),
            Remark::Ties(count, Some(limit)) => format!("{}: {}", count.to_lowercase(), explain(limit)),
            Remark::NoRoom => {
                "the drawing does not fit this terminal; send it to a file, or use --output pbm or svg"
                    .to_owned()
            }
            Remark::NoBitmap => "the board has no solution, so it gets no bitmap".to_owned(),
            Remark::Unproven(caption) if !self.takes_any => caption.to_string(),
            Remark::Unproven(_) if self.has_noted_any.replace(true) => return None,
            Remark::Unproven(_) => "with --any, this cost and later ones are not proven least".to_owned(),
        })
    }

    /// The exit status for a batch that came out so.
    pub fn status(&self, Tally { negative, unproven, unknown }: Tally) -> Status {
        if unknown > 0 || unproven > 0 && !self.takes_any {
            Status::Limited
        } else if negative > 0 {
            Status::Negative
        } else {
            Status::Success
        }
    }
}

/// A limit that was met, and the option that moves it.
pub fn explain(limit: Limit) -> String {
    match limit {
        Limit::Time => format!("{limit}; see --time-limit"),
        Limit::Memory { needed, .. } if needed < u64::MAX => format!("{limit}; see --memory-limit"),
        _ => limit.to_string(),
    }
}
