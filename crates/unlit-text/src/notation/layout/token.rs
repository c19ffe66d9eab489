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
    symbols(token).take(2).count() == 1
}

/// A token without the differences that cannot be seen or mean nothing: emoji selectors, keycaps and full width.
pub(crate) fn normal(token: &str) -> Cow<'_, str> {
    let plain = |character: char| match character {
        '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}' => None,
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        _ => Some(character),
    };
    match token.chars().all(|character| plain(character) == Some(character)) {
        true => token.into(),
        false => token.chars().filter_map(plain).collect(),
    }
}

/// What is inside the quotes or the box around a cell: `"X"`, `'X'`, `[X]` or `[ ]`.
pub fn bare(token: &str) -> &str {
    const WRAPPERS: [(&str, &str); 6] =
        [("\"", "\""), ("'", "'"), ("[", "]"), ("(", ")"), ("`", "`"), ("$", "$")];
    let inside = WRAPPERS.iter().find_map(|(open, close)| token.strip_prefix(open)?.strip_suffix(close));
    inside.map_or(token, str::trim)
}

/// A whole number as programs write it: `7`, `7.`, `7.00`, `7E+00`, `7L` or `7u8`, but not `07`.
pub fn number(token: &str) -> Option<u64> {
    const TYPES: [&str; 14] =
        ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64", "L", "f", "u", "n"];
    if !token.starts_with(|first: char| first.is_ascii_digit() || first == '+' || first == '-') {
        return None;
    }
    let text = TYPES.iter().find_map(|suffix| token.strip_suffix(suffix)).unwrap_or(token);
    if matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..] | [b'.', ..]) {
        return None;
    }
    // A cell's own comma is a decimal one, as any other would have ended it.
    let value: f64 = text.replace(',', ".").parse().ok()?;
    (value >= 0.0 && (value.fract() == 0.0 || value > u64::MAX as f64)).then_some(value as u64)
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Takes off the quotes that a spreadsheet puts around one value.
#[inline]
pub(crate) fn unquote(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(text)
}
