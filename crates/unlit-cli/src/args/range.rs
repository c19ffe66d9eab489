//! Ranges of pars and of sizes.

use std::ops::RangeInclusive;

use unlit::format::Options;

/// `7`, or `5..8` with both ends included.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match [least, most.strip_prefix('=').unwrap_or(most)].map(|end| end.trim().parse()) {
        [Ok(least), Ok(most)] if least <= most => Ok(least..=most),
        [Ok(least), Ok(most)] => Err(format!("the range is empty; did you mean {most}..{least}?")),
        _ => Err("expected a whole number, or two as in 5..8".to_owned()),
    }
}

/// The rows and columns of the squares of `2..9`, or of the rectangles of `2..9x3..5`, by rows first.
pub fn parse_sizes(text: &str) -> Result<impl Iterator<Item = (u64, u64)> + use<>, String> {
    let (rows, columns) = match text.split_once(['x', 'X', '×']) {
        Some((rows, columns)) => (parse_range(rows)?, Some(parse_range(columns)?)),
        None => (parse_range(text)?, None),
    };
    // The least and the greatest are tried first, so that a mistake is not met after hours.
    for end in [RangeInclusive::start, RangeInclusive::end] {
        let size = format!("{}x{}", end(&rows), end(columns.as_ref().unwrap_or(&rows)));
        Options::default().set("size", &size).map_err(|why| why.to_string())?;
    }
    Ok(rows.flat_map(move |rows| columns.clone().unwrap_or(rows..=rows).map(move |columns| (rows, columns))))
}
