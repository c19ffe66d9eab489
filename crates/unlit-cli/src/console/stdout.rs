//! Standard output: buffered for bulk, and flushed whenever the next result may be slow to come.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::interrupt::while_writing;

/// How long a result may wait in the buffer while the work goes on.
const PATIENCE: Duration = Duration::from_millis(50);

/// A handle to the one buffer. It is shared so that whatever is about to wait can flush it first.
#[derive(Clone, Copy)]
pub struct Stdout;

struct Buffer {
    writer: BufWriter<Unbuffered>,
    flushed: Instant,
    /// Why a flush failed when there was nobody to tell. The next write reports it.
    error: Option<io::Error>,
}

struct Unbuffered(io::Stdout);

static BUFFER: OnceLock<Mutex<Buffer>> = OnceLock::new();

fn buffer() -> MutexGuard<'static, Buffer> {
    let buffer = BUFFER.get_or_init(|| {
        let writer = BufWriter::with_capacity(1 << 16, Unbuffered(io::stdout()));
        Mutex::new(Buffer { writer, flushed: Instant::now(), error: None })
    });
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stdout {
    pub fn is_terminal() -> bool {
        io::stdout().is_terminal()
    }

    /// Whether to use colour, by the conventions of `NO_COLOR` and `CLICOLOR_FORCE`.
    pub fn wants_color() -> bool {
        anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi
    }

    /// The terminal's width in characters, if this is a terminal that tells it.
    pub fn width() -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
    }

    /// Flushes, and says whether the output still works. An error is kept for the next write. It never
    /// allocates, so it works when memory has run out.
    pub fn flush_quietly() -> bool {
        BUFFER.get().is_none() || buffer().flush_if(true)
    }

    /// Like [`flush_quietly`](Self::flush_quietly), but cheap enough to call for every board.
    pub fn keep_fresh() -> bool {
        let mut buffer = buffer();
        let is_stale = buffer.flushed.elapsed() > PATIENCE;
        buffer.flush_if(is_stale)
    }
}

impl Buffer {
    fn flush_if(&mut self, is_due: bool) -> bool {
        if is_due && self.error.is_none() {
            self.error = self.writer.flush().err();
            self.flushed = Instant::now();
        }
        self.error.is_none()
    }

    fn checked(&mut self) -> io::Result<&mut BufWriter<Unbuffered>> {
        self.error.take().map_or(Ok(&mut self.writer), Err)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        buffer().checked()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        buffer().checked()?.flush()
    }
}

impl Write for Unbuffered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        while_writing(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        while_writing(|| self.0.flush())
    }
}
