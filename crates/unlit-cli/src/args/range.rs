//! Ranges of pars and of sizes.

use std::ops::RangeInclusive;

/// `7`, or `5..8` with both ends included.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match [least, most.strip_prefix('=').unwrap_or(most)].map(|end| end.trim().parse()) {
        [Ok(least), Ok(most)] if least <= most => Ok(least..=most),
        [Ok(least), Ok(most)] => Err(format!("the range is empty; did you mean {most}..{least}?")),
        _ => Err("expected a whole number, or two as in 5..8".to_owned()),
    }
}
