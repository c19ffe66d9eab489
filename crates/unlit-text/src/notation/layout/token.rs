//! The ways to spell one cell.

use std::borrow::Cow;

use either::Either;
use unicode_segmentation::UnicodeSegmentation;

/// The symbols of a word as a reader sees them: an emoji with its modifiers is one.
pub(crate) fn symbols(word: &str) -> impl Iterator<Item = &str> + Clone {
    match word.is_ascii() {
        true => Either::Left(word.split_inclusive(|_| true)),
        false => Either::Right(word.graphemes(true)),
    }
}

pub(crate) fn is_one_symbol(token: &str) -> bool {
    token.len() == 1 || !token.is_ascii() && token.graphemes(true).nth(1).is_none()
}

/// A token without the differences that cannot be seen or mean nothing: emoji selectors, keycaps and full width.
pub(crate) fn normal(token: &str) -> Cow<'_, str> {
    let plain = |character: char| match character {
        '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}' => None,
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        _ => Some(character),
    };
    match token.is_ascii() || token.chars().all(|character| plain(character) == Some(character)) {
        true => token.into(),
        false => token.chars().filter_map(plain).collect(),
    }
}

/// What is inside the quotes or the box around a cell: `"X"`, `'X'`, `[X]` or `[ ]`.
pub fn bare(token: &str) -> &str {
    match token.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] | [b'`', .., b'`'] | [b'$', .., b'$'] => {
            token[1..token.len() - 1].trim()
        }
        [b'[', .., b']'] | [b'(', .., b')'] => token[1..token.len() - 1].trim(),
        _ => token,
    }
}

pub(crate) fn is_quoted(token: &str) -> bool {
    token.starts_with(['"', '\'', '`'])
}

/// A whole number as programs write it: `7`, `-7.`, `7.00`, `7E+00`, `7L` or `7u8`, but not `07`.
pub(crate) fn number(token: &str) -> Option<i64> {
    const TYPES: [&str; 14] =
        ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64", "L", "f", "u", "n"];
    /// Below this, a float holds every whole number.
    const EXACT: f64 = (1u64 << 53) as f64;

    let size = token.strip_prefix(['+', '-', '−']).unwrap_or(token);
    if !matches!(size.as_bytes(), [b'0'..=b'9', ..]) || matches!(size.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let value = size.parse().ok().or_else(|| {
        let size = TYPES.iter().find_map(|suffix| size.strip_suffix(suffix)).unwrap_or(size);
        // A cell's own comma is a decimal one, as any other would have ended it.
        let value = decimal(&size.replace(',', "."))?;
        (value.fract() == 0.0 && value < EXACT).then_some(value as i64)
    })?;
    Some(if token.starts_with(['-', '−']) { -value } else { value })
}

/// A number that may have a sign, a point and an exponent. It is exact if it is whole and below 2^53. The standard
/// parser rounds every other one exactly too, with tables that the page would have to download.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let size = digits.strip_prefix(['+', '-']).unwrap_or(digits);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    if !is_digits(&[whole, fraction].concat()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let value =
        whole.bytes().chain(fraction.bytes()).fold(0.0, |sum, digit| 10.0 * sum + f64::from(digit - b'0'));
    let shift = exponent.parse::<i32>().ok()?.saturating_sub(fraction.len() as i32).clamp(-308, 308);
    let value = if shift < 0 { value / 10f64.powi(-shift) } else { value * 10f64.powi(shift) };
    Some(if digits.starts_with('-') { -value } else { value })
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a program printed this in place of rows or columns.
pub(crate) fn is_elision(token: &str) -> bool {
    matches!(token, ".." | "..." | "…" | "⋮" | "⋯" | "⋱" | r"\dots" | r"\cdots" | r"\vdots" | r"\ldots")
}

/// Takes off the quotes that a spreadsheet puts around one value.
#[inline]
pub(crate) fn unquote(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(text)
}

/// The words of a name or a key, parted by anything but letters and where a capital follows a small letter.
pub(crate) fn name_words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|character: char| !character.is_alphabetic());
        let mut is_after_small = false;
        let end = rest.find(|letter: char| {
            let is_end = !letter.is_alphabetic() || is_after_small && letter.is_uppercase();
            is_after_small = letter.is_lowercase();
            is_end
        });
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// Whether a word is one of these, in any case.
pub(crate) fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::decimal;

    #[test]
    fn decimals_agree_with_the_standard_parser() {
        let texts = "7 -7. +.5 0.25 1200e-2 1.2E+01 3.000000000000000000e+00 9007199254740991.0 . - e3 1e 1.2.3 --1 .-1";
        for text in texts.split(' ') {
            assert_eq!(decimal(text), text.parse().ok(), "{text}");
        }
    }
}
