//! Netpbm's bitmaps, P1 and P4.

use std::io::{self, Write};

use fearless_simd::{Level, dispatch};

use crate::notation::raster::{NarrowRows, mirror_bytes};
use unlit_core::Shape;
use unlit_core::packed::Bits;

/// The specification's longest line of P1.
const PLAIN_LINE: usize = 70;

/// Writes a bit for each cell of a rectangle, as P1 if `is_plain` and otherwise as P4.
pub(crate) fn write(out: &mut dyn Write, shape: &Shape, lights: &Bits, is_plain: bool) -> io::Result<()> {
    debug_assert!(shape.is_rectangle() && lights.len() == shape.cells());
    let (columns, simd) = (shape.columns(), Level::new());
    let mut bytes = format!("P{}\n{columns} {}\n", if is_plain { 1 } else { 4 }, shape.rows()).into_bytes();
    let piece = if is_plain { PLAIN_LINE } else { 1 << 18 };
    let written = match NarrowRows::new(columns).filter(|_| !is_plain) {
        Some(narrow) => write_narrow(out, &mut bytes, lights, &narrow)?,
        None => 0,
    };
    for row in (written..shape.cells()).step_by(columns) {
        for column in (0..columns).step_by(piece) {
            let (start, count) = (row + column, piece.min(columns - column));
            if is_plain {
                bytes.extend((start..start + count).map(|cell| b'0' + u8::from(lights.get(cell))));
                bytes.push(b'\n');
            } else {
                dispatch!(simd, _ => push_raw(&mut bytes, lights.words(), start, count));
            }
            if bytes.len() >= 1 << 16 {
                out.write_all(&bytes)?;
                bytes.clear();
            }
        }
    }
    out.write_all(&bytes)
}

/// Writes what is in `bytes`, and then all but the last few rows. Returns the number of their cells.
fn write_narrow(
    out: &mut dyn Write,
    bytes: &mut Vec<u8>,
    lights: &Bits,
    narrow: &NarrowRows,
) -> io::Result<usize> {
    const STEPS_AT_ONCE: usize = 1 << 13;
    out.write_all(bytes)?;
    // Each step loads two words, so the last word is left out.
    let (words, steps) = (lights.words(), lights.len().saturating_sub(128) / narrow.cells);
    for first in (0..steps).step_by(STEPS_AT_ONCE) {
        let count = STEPS_AT_ONCE.min(steps - first);
        bytes.resize(count * narrow.bytes + 8, 0);
        for step in 0..count {
            let start = (first + step) * narrow.cells;
            let pair = u128::from(words[start / 64]) | u128::from(words[start / 64 + 1]) << 64;
            bytes[step * narrow.bytes..][..8].copy_from_slice(&narrow.spread((pair >> (start % 64)) as u64));
        }
        out.write_all(&bytes[..count * narrow.bytes])?;
    }
    bytes.clear();
    Ok(steps * narrow.cells)
}

/// Appends `count` bits from bit `start`, and zeros to fill the last byte.
#[inline(always)]
fn push_raw(bytes: &mut Vec<u8>, words: &[u64], start: usize, count: usize) {
    let (words, shift, before) = (&words[start / 64..], start % 64, bytes.len());
    let join = |low: u64, high: u64| low >> shift | high << 1 << (63 - shift);
    bytes.resize(before + count.div_ceil(64) * 8, 0);
    let Some((last, whole)) = bytes[before..].as_chunks_mut::<8>().0.split_last_mut() else { return };
    for ((out, &low), &high) in whole.iter_mut().zip(words).zip(&words[1..]) {
        *out = mirror_bytes(join(low, high)).to_le_bytes();
    }
    let word = join(words[whole.len()], words.get(whole.len() + 1).copied().unwrap_or(0));
    *last = mirror_bytes(word & u64::MAX >> (count.wrapping_neg() % 64)).to_le_bytes();
    bytes.truncate(before + count.div_ceil(8));
}
