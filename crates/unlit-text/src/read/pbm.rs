//! Netpbm's bitmaps: P1 in digits, and P4 in bytes whose first pixel is the highest bit. 1 is on.

use fearless_simd::{Level, dispatch};

use super::context::Context;
use crate::notation::raster::{NarrowRows, mirror_bytes};
use crate::notation::source::Input;
use crate::notation::tokens::solid_from;
use crate::notation::{Entry, ReadError};
use unlit_core::packed::Bits;
use unlit_core::{Board, Shape};

/// Whether the `P` at `at` starts one of Netpbm's magic numbers, and not a name such as `P1 easy`.
pub(super) fn starts_at(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    if !matches!(input.byte_at(at + 1)?, Some(b'1'..=b'6')) {
        return Ok(false);
    }
    let next = solid_from(input, at + 2)?;
    Ok(match input.byte_at(next)? {
        None | Some(b'#') => true,
        Some(b'-') => input.byte_at(next + 1)?.is_some_and(|byte| byte.is_ascii_digit()),
        Some(byte) => byte.is_ascii_digit() && next > at + 2,
    })
}

fn skip_gap(input: &mut Input) -> Result<Option<u8>, ReadError> {
    while input.skip_space()? == Some(b'#') {
        input.skip_line()?;
    }
    input.byte_at(0)
}

pub(super) fn read(
    input: &mut Input,
    context: &mut Context,
    is_plain_file: bool,
) -> Result<Option<Entry>, ReadError> {
    if skip_gap(input)?.is_none() {
        return Ok(None);
    }
    context.start(input)?;
    let is_plain = input.has_at(0, "P1")?;
    if !is_plain && !input.has_at(0, "P4")? {
        let line = input.find(0, [b'\n', b'\r'])?;
        let are_pixels = input.buffered()[..line].iter().all(|byte| b"01 \t".contains(byte));
        let is_other_kind = input.has_at(0, "P")? && starts_at(input, 0)?;
        return match context.boards {
            0 => Err(input.error(0, "expected P1 or P4, the start of a black and white bitmap")),
            // Any text may follow plain pixels, but more digits suggest a wrong size.
            _ if is_plain_file && !are_pixels && !is_other_kind => {
                context.note(format_args!("the text after the bitmap, from line {}, is ignored", input.line));
                Ok(None)
            }
            _ => {
                Err(input.error(0, "expected another bitmap or the end, as the one above has all its pixels"))
            }
        };
    }
    let has_crlf = input.has_at(2, "\r\n")?;
    input.consume(2);
    let (columns, rows) = (read_side(input, "the width")?, read_side(input, "the height")?);
    let shape = Shape::rectangle(rows, columns);
    shape.validate().map_err(|error| context.mark.error(error))?;
    if !is_plain && has_crlf && input.has_at(0, "\r\n")? {
        return Err(input.error(0, "a P4 bitmap is binary, but this one was saved as text, with CRLF"));
    }
    let lights = if is_plain { read_plain(input, shape.cells())? } else { read_raw(input, &shape)? };
    if lights.len() < shape.cells() {
        let message = format!(
            "the bitmap is {columns} wide and {rows} high, but ends after {} of its pixels",
            lights.len()
        );
        return Err(context.mark.error(message));
    }
    context.entry(Board::from_digits(shape, lights.into())?, None).map(Some)
}

fn read_side(input: &mut Input, what: &str) -> Result<usize, ReadError> {
    skip_gap(input)?;
    let end = input.run_from(0, |byte| byte.is_ascii_digit())?;
    let side = match String::from_utf8_lossy(&input.buffered()[..end]).parse() {
        Ok(side) => side,
        Err(_) if end > 0 => return Err(input.error(0, format!("{what} is too large"))),
        Err(_) => return Err(input.expected(&format!("{what} of the bitmap"))),
    };
    input.consume(end);
    Ok(side)
}

fn read_plain(input: &mut Input, cells: usize) -> Result<Bits, ReadError> {
    let mut lights = Bits::default();
    while lights.len() < cells && skip_gap(input)?.is_some() {
        let (wanted, mut word, mut count, mut used) = ((cells - lights.len()).min(64), 0, 0, 0);
        for &byte in input.buffered() {
            if count == wanted || byte | 1 != b'1' && byte != b' ' {
                break;
            }
            word |= u64::from(byte & 1) << count;
            (count, used) = (count + usize::from(byte != b' '), used + 1);
        }
        if count == 0 {
            return Err(input.expected("0 or 1"));
        }
        lights.push_word(word, count);
        input.consume(used);
    }
    Ok(lights)
}

/// Reads as much of the raster as there is. Memory grows with the bytes that arrive, whatever the header says.
fn read_raw(input: &mut Input, shape: &Shape) -> Result<Bits, ReadError> {
    // As in Netpbm's own programs, the end of a comment will do for the one character of white space.
    let end = if input.byte_at(0)? == Some(b'#') { input.find(0, [b'\n', b'\r'])? } else { 0 };
    match input.byte_at(end)? {
        Some(b' ' | b'\t'..=b'\r') => input.consume_text(end + 1),
        _ => return Err(input.expected("one character of white space and then the pixels")),
    }
    let mut lights = Bits::default();
    let (mut left_in_row, narrow) = (shape.columns(), NarrowRows::new(shape.columns()));
    while lights.len() < shape.cells() && input.byte_at(0)?.is_some() {
        let mut bytes = input.buffered();
        lights.reserve_up_to(8 * bytes.len(), shape.cells());
        dispatch!(Level::new(), _ => while !bytes.is_empty() && lights.len() < shape.cells() {
            if let Some(narrow) = narrow.as_ref().filter(|_| left_in_row == shape.columns()) {
                // One row is left for the step below, which finds the end.
                while let Some(&word) = bytes.first_chunk()
                    && bytes.len() > narrow.bytes
                    && lights.len() + narrow.cells < shape.cells()
                {
                    lights.push_word(narrow.squeeze(word), narrow.cells);
                    bytes = &bytes[narrow.bytes..];
                }
            }
            let (piece, rest) = bytes.split_at(bytes.len().min(left_in_row.div_ceil(8)));
            let count = left_in_row.min(8 * piece.len());
            append(&mut lights, piece, count);
            left_in_row = if count == left_in_row { shape.columns() } else { left_in_row - count };
            bytes = rest;
        });
        input.consume_lines(input.buffered().len() - bytes.len(), 0);
    }
    Ok(lights)
}

/// Appends the first `count` pixels of `bytes`, which has no whole byte to spare.
#[inline(always)]
fn append(lights: &mut Bits, bytes: &[u8], count: usize) {
    let (words, rest) = bytes.split_at(count / 64 * 8);
    lights.push_words(words.as_chunks().0.iter().map(|&word| mirror_bytes(u64::from_le_bytes(word))));
    let last = rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    lights.push_word(mirror_bytes(last) & ((1 << (count % 64)) - 1), count % 64);
}
