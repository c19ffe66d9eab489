//! The standard streams, input files, the progress line and Ctrl-C.

mod failure;
mod input;
pub mod interrupt;
mod monitor;
mod relay;
mod stdout;
#[cfg(unix)]
mod wide_file;

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;

pub use failure::{Failure, flag};
pub use input::Input;
pub use monitor::Monitor;
pub use stdout::Stdout;

/// Writes a note to standard error, after the results that came before it.
pub fn note(text: impl Display) {
    let style = AnsiColor::Cyan.on_default().bold();
    tell(format_args!("{style}note:{style:#} {text}"));
}

/// Writes a line to standard error, in colour only where that is wanted.
pub fn tell(text: impl Display) {
    Stdout::flush_quietly();
    // If standard error is broken, there is nowhere left to say so.
    let _ = interrupt::while_writing(|| anstream::stderr().write_all(format!("{text}\n").as_bytes()));
}
