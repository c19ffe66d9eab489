//! A file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use unlit::batch::Arriving;
use unlit_core::words::plain;

use super::failure::Failure;
use super::relay::Relay;
use super::{Stdout, interrupt};

/// A source of bytes that lets finished results out before it waits for more.
pub struct Input {
    /// What messages call it.
    pub name: String,
    source: Box<dyn Read + Send>,
    supply: Supply,
}

/// Whether a source can keep its reader waiting.
enum Supply {
    /// A regular file or an argument, which cannot.
    AtHand,
    /// A pipe or a terminal, about which the system can be asked.
    #[cfg(unix)]
    Polled(std::os::fd::OwnedFd),
    Unknown,
    /// The waiting is done on another thread.
    Relayed,
}

impl Input {
    fn new(name: &str, source: impl Read + Send + 'static, supply: Supply) -> Self {
        Self { name: name.to_owned(), source: Box::new(source), supply }
    }

    #[cfg(unix)]
    fn from_system(name: &str, source: impl Read + std::os::fd::AsFd + Send + 'static) -> Self {
        if let Some(file) = super::wide_file::WideFile::of(&source) {
            return Self::new(name, file, Supply::AtHand);
        }
        let supply = source.as_fd().try_clone_to_owned().map_or(Supply::Unknown, Supply::Polled);
        Self::new(name, source, supply)
    }

    #[cfg(not(unix))]
    fn from_system(name: &str, source: impl Read + Send + 'static) -> Self {
        Self::new(name, source, Supply::Unknown)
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
        Self::new(name, io::Cursor::new(text.to_owned()), Supply::AtHand)
    }

    /// Makes Ctrl-C end a wait with an error, and not end the process: for a job that writes only at its end.
    pub fn interruptible(self) -> Self {
        match self.supply {
            Supply::AtHand => self,
            _ => Self { source: Box::new(Relay::new(self.source)), supply: Supply::Relayed, ..self },
        }
    }

    /// The first `count` bytes, which can then be read again. A shorter line of text is not waited on.
    pub fn peek(&mut self, count: usize) -> io::Result<Vec<u8>> {
        // All that has arrived is taken at once, since the reader looks ahead only in what it is given with a board.
        let (mut start, mut filled) = (vec![0; count.max(1 << 16)], 0);
        while filled < count && !(start[..filled].is_ascii() && start[..filled].contains(&b'\n')) {
            match self.read(&mut start[filled..])? {
                // A terminal reports the end only once.
                0 => {
                    self.source = Box::new(io::empty());
                    break;
                }
                more => filled += more,
            }
        }
        start.truncate(filled);
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        self.source = Box::new(io::Cursor::new(start.clone()).chain(rest));
        start.truncate(count);
        Ok(start)
    }

    /// What messages call the input at this path.
    pub fn name_of(path: &Path) -> String {
        match Self::is_stdin(path) {
            true => "standard input".to_owned(),
            false => plain(&path.to_string_lossy()),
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
        match self.supply {
            Supply::AtHand | Supply::Relayed if interrupt::is_requested() => {
                Err(io::Error::other("interrupted"))
            }
            Supply::AtHand | Supply::Relayed => self.source.read(bytes),
            _ => waiting(|| self.source.read(bytes)),
        }
    }
}

impl Arriving for Input {
    fn is_ready(&self) -> bool {
        match &self.supply {
            Supply::AtHand => true,
            #[cfg(unix)]
            Supply::Polled(source) => {
                use rustix::event::{PollFd, PollFlags, Timespec, poll};

                poll(&mut [PollFd::new(source, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
            }
            Supply::Unknown | Supply::Relayed => false,
        }
    }
}

fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    Stdout::flush_quietly();
    interrupt::while_waiting(wait)
}
