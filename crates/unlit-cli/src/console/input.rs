//! A file or standard input.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use super::{Stdout, interrupt};
use crate::failure::Failure;

/// A source of bytes that lets finished results out before it waits for more.
pub struct Input {
    /// What messages call it.
    pub name: String,
    source: Box<dyn Read + Send>,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if Self::is_stdin(path) {
            return Ok(Self { name: "standard input".to_owned(), source: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        // Opening a named pipe waits for its writer.
        match waiting(|| File::open(path)) {
            Ok(file) => Ok(Self { name, source: Box::new(file) }),
            Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
        }
    }

    /// Text that was given as an argument.
    pub fn inline(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), source: Box::new(io::Cursor::new(text.to_owned())) }
    }

    /// Every refill flushes the output, so the buffer is large.
    pub fn buffered(self) -> BufReader<Self> {
        BufReader::with_capacity(1 << 16, self)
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
        waiting(|| self.source.read(bytes))
    }
}

fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    Stdout::flush_quietly();
    interrupt::while_waiting(wait)
}
