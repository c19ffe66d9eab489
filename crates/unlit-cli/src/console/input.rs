//! A file or standard input.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use super::relay::Relay;
use super::{Stdout, interrupt};
use crate::failure::Failure;

/// A source of bytes that lets finished results out before it waits for more.
pub struct Input {
    /// What messages call it.
    pub name: String,
    source: Box<dyn Read + Send>,
    is_relayed: bool,
}

impl Input {
    fn new(name: &str, source: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), source: Box::new(source), is_relayed: false }
    }

    #[cfg(unix)]
    fn from_system(name: &str, source: impl Read + std::os::fd::AsFd + Send + 'static) -> Self {
        match super::wide_file::WideFile::of(&source) {
            Some(file) => Self::new(name, file),
            None => Self::new(name, source),
        }
    }

    #[cfg(not(unix))]
    fn from_system(name: &str, source: impl Read + Send + 'static) -> Self {
        Self::new(name, source)
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let name = Self::name_of(path);
        if Self::is_stdin(path) {
            return Ok(Self::from_system(&name, io::stdin()));
        }
        // Opening a named pipe waits for its writer.
        match waiting(|| File::open(path)) {
            Ok(file) => Ok(Self::from_system(&name, file)),
            Err(error) if name.contains('/') && name.chars().all(|c| "Xx-01/".contains(c)) => {
                Err(Failure::new(format!("cannot read {name}: {error}; a board itself goes after --board")))
            }
            Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
        }
    }

    /// Text that was given as an argument.
    pub fn inline(name: &str, text: &str) -> Self {
        Self::new(name, io::Cursor::new(text.to_owned()))
    }

    /// Makes Ctrl-C end a wait with an error, and not end the process: for a job that writes only at its end.
    pub fn interruptible(self) -> Self {
        Self { source: Box::new(Relay::new(self.source)), is_relayed: true, ..self }
    }

    /// Every refill flushes the output, so the buffer is large.
    pub fn buffered(self) -> BufReader<Self> {
        BufReader::with_capacity(1 << 16, self)
    }

    /// What messages call the input at this path.
    pub fn name_of(path: &Path) -> String {
        match Self::is_stdin(path) {
            true => "standard input".to_owned(),
            false => path.display().to_string().replace(char::is_control, "\u{FFFD}"),
        }
    }

    pub fn is_stdin(path: &Path) -> bool {
        path == Path::new("-")
    }

    /// Whether reading standard input would wait for the user to type.
    pub fn is_keyboard() -> bool {
        io::stdin().is_terminal()
    }
}

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.is_relayed { self.source.read(bytes) } else { waiting(|| self.source.read(bytes)) }
    }
}

fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    Stdout::flush_quietly();
    interrupt::while_waiting(wait)
}
