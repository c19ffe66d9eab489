//! Telling the formats apart, and naming the files that are none of them.

use super::{aoc, ecu, flip, pbm};
use crate::notation::source::Input;
use crate::notation::tokens::{solid_from, string_end};
use crate::notation::{Format, ReadError};

const SPREADSHEET: &str = "save the board's cells as CSV, or copy and paste them";
const PICTURE: &str =
    "give it to a program that reads pictures, or convert it to a PBM bitmap with a pixel for each cell";
const ARRAY: &str = "print the array, or save it as CSV";
const PACKED: &str = "unpack it first";
const DOCUMENT: &str = "copy the board's rows out of it as plain text";

/// How a file starts, what it then is, and what to do.
const FOREIGN: [(&[u8], &str, &str); 23] = [
    (b"PK\x03\x04", "a spreadsheet, or another zip file in binary", SPREADSHEET),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet, or another binary file of Microsoft Office", SPREADSHEET),
    (b"%PDF-", "a PDF document", DOCUMENT),
    (b"{\\rtf", "an RTF document", DOCUMENT),
    (b"<?xml", "XML", DOCUMENT),
    (b"<!DOCTYPE", "HTML or XML", DOCUMENT),
    (b"<!doctype", "HTML or XML", DOCUMENT),
    (b"\x89PNG", "a PNG picture", PICTURE),
    (b"\xFF\xD8\xFF", "a JPEG picture", PICTURE),
    (b"GIF87a", "a GIF picture", PICTURE),
    (b"GIF89a", "a GIF picture", PICTURE),
    (b"II*\0", "a TIFF picture", "save it as PNG"),
    (b"MM\0*", "a TIFF picture", "save it as PNG"),
    (b"\x93NUMPY", "a binary NumPy array", ARRAY),
    (b"MATLAB 5.0 MAT", "a binary MATLAB file", ARRAY),
    (b"\x89HDF", "a binary HDF5 file", ARRAY),
    (b"\x80\x04\x95", "a binary Python pickle", ARRAY),
    (b"\x80\x05\x95", "a binary Python pickle", ARRAY),
    (b"SQLite format 3\0", "a binary SQLite database", ARRAY),
    (b"bplist0", "a binary property list", "convert it to JSON"),
    (b"\x1F\x8B", "a binary gzip file", PACKED),
    (b"\xFD7zXZ", "a binary xz file", PACKED),
    (b"\x28\xB5\x2F\xFD", "a binary zstd file", PACKED),
];

/// Looks at the start of the input, which is at byte `at`, and consumes nothing.
pub(super) fn detect(input: &mut Input, at: usize) -> Result<Format, ReadError> {
    Ok(match input.byte_at(at)? {
        Some(b'{') if is_topcoder(input, at)? => Format::TopCoder,
        Some(b'[') if aoc::starts_at(input, at)? => Format::Aoc,
        Some(b'[' | b'{') if is_json(input, at)? => Format::Json,
        Some(b'P') if pbm::starts_at(input, at)? => Format::Pbm,
        _ if flip::is_next(input)? => Format::Flip,
        _ if ecu::is_next(input)? => Format::Ecu,
        _ => Format::Grid,
    })
}

/// Whether the brace at `at` opens a list of strings and not a JSON object.
pub(super) fn is_topcoder(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    let at = solid_from(input, at + 1)?;
    if input.byte_at(at)? != Some(b'"') {
        return Ok(false);
    }
    let end = string_end(input, at)?;
    let after = solid_from(input, end)?;
    Ok(input.byte_at(after)? != Some(b':'))
}

/// Whether the bracket at `at` opens JSON, and not a name such as `[Easy]` or a row such as `[1, 0]`.
fn is_json(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    let first = solid_from(input, at + 1)?;
    Ok(matches!(input.byte_at(first)?, None | Some(b'"' | b'[' | b'{')))
}

/// Refuses an input that starts, at byte `at`, like a file of some other program.
pub(super) fn refuse_foreign(input: &mut Input, at: usize) -> Result<(), ReadError> {
    for (start, what, mend) in FOREIGN {
        if input.has_at(at, start)? {
            return Err(input.error(at, format!("expected a board, but this is {what}; {mend}")));
        }
    }
    Ok(())
}
