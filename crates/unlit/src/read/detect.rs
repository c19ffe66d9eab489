//! Telling the formats apart.

use super::{aoc, ecu, flip, json, pbm, topcoder};
use crate::notation::source::Input;
use crate::notation::{Format, ReadError};

/// Looks at the start of the input, which is at byte `at`, and consumes nothing.
pub(super) fn detect(input: &mut Input, at: usize) -> Result<Format, ReadError> {
    Ok(match input.byte_at(at)? {
        Some(b'{') if topcoder::starts_at(input, at)? => Format::TopCoder,
        Some(b'[') if aoc::starts_at(input, at)? => Format::Aoc,
        Some(b'[' | b'{') if json::starts_at(input, at)? => Format::Json,
        Some(b'P') if pbm::starts_at(input, at)? => Format::Pbm,
        _ if flip::is_next(input)? => Format::Flip,
        _ if ecu::is_next(input)? => Format::Ecu,
        _ => Format::Grid,
    })
}
