//! The ECU contest's format.

use std::io::Write;

use super::WriteError;
use unlit_core::{Board, Shape};

const SIDE: usize = 5;

/// Writes a board below the `count`, if it is the first, and otherwise below a blank line.
pub(super) fn write(out: &mut dyn Write, board: &Board, count: Option<u64>) -> Result<(), WriteError> {
    if *board.shape() != Shape::rectangle(SIDE, SIDE) {
        return Err(WriteError::Unfit(format!("ecu boards are 5x5, not {}", board.shape())));
    }
    let lights = board.digits().to_bits().words()[0];
    let mut text = [b'\n'; 1 + SIDE * (SIDE + 1)];
    for cell in 0..SIDE * SIDE {
        text[1 + cell + cell / SIDE] = if lights >> cell & 1 == 1 { b'X' } else { b'-' };
    }
    count.map_or(Ok(()), |count| write!(out, "{count}"))?;
    Ok(out.write_all(&text)?)
}
