//! Writes small two-state boards in bulk. Each cell has its own byte of a board's text, so the text is an
//! affine function of the board, which we learn from the ordinary writer.

use std::io::{self, Write};

use unlit_core::packed::{Affine, Bits};
use unlit_core::{Board, Shape};

/// The longest text of a board.
const ROOM: usize = 32;

#[derive(Debug)]
pub(super) struct Stamp {
    texts: Affine<[u8; ROOM]>,
    len: usize,
    buffer: Vec<u8>,
}

impl Stamp {
    /// A stamp for what `text` gives, if that is short enough.
    pub fn new(text: impl Fn(u32) -> Vec<u8>) -> Option<Self> {
        let len = Some(text(0).len()).filter(|&len| len <= ROOM)?;
        let texts = Affine::new(|lights| {
            let mut padded = [0; ROOM];
            padded[..len].copy_from_slice(&text(lights));
            padded
        });
        Some(Self { texts, len, buffer: Vec::new() })
    }

    pub fn write(&mut self, out: &mut dyn Write, boards: &[u32]) -> io::Result<()> {
        self.buffer.resize(boards.len() * self.len + ROOM, 0);
        for (index, &board) in boards.iter().enumerate() {
            self.buffer[index * self.len..][..ROOM].copy_from_slice(&self.texts.get(board));
        }
        out.write_all(&self.buffer[..boards.len() * self.len])
    }
}

/// The board that has a bit of `lights` for each cell.
pub(super) fn unpack(shape: &Shape, lights: u32) -> Board {
    let lights = Bits::from_words(vec![lights.into()], shape.cells());
    Board::from_digits(shape.clone(), lights.into()).expect("a state for each cell")
}
