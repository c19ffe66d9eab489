//! Reading on another thread, since a blocked read cannot be called off but a wait for its result can.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::interrupt;

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

/// The bytes of a source, until Ctrl-C makes reading fail.
pub struct Relay {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: VecDeque<u8>,
}

impl Relay {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        let (sender, pieces) = sync_channel(1);
        let mut source = BufReader::with_capacity(1 << 16, source);
        std::thread::spawn(move || {
            loop {
                let piece = source.fill_buf().map(<[u8]>::to_vec);
                let length = piece.as_ref().map_or(0, Vec::len);
                source.consume(length);
                if sender.send(piece).is_err() || length == 0 {
                    break;
                }
            }
        });
        Self { pieces, piece: VecDeque::new() }
    }
}

impl Read for Relay {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while self.piece.is_empty() {
            if interrupt::is_requested() {
                return Err(io::Error::other("interrupted"));
            }
            match self.pieces.recv_timeout(POLL) {
                Ok(piece) => self.piece = piece?.into(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.piece.read(bytes)
    }
}
