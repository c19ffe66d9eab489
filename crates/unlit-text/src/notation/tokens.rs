//! JSON a token at a time, so that a board of any size streams, and whole values handed to serde.

use serde::de::{DeserializeOwned, IgnoredAny};

use super::source::{Input, Source};
use super::{MAX_DEPTH, Place, ReadError};

/// Parses a whole text.
pub(crate) fn parse_text<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    let bytes = text.trim_start_matches('\u{FEFF}').as_bytes();
    serde_json::from_slice(bytes).map_err(|error| {
        let (at, message) = locate(&error, bytes);
        let line_start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        Place::new(error.line().max(1) as u64, 0, &bytes[line_start..], at - line_start).error(message)
    })
}

/// Places an error at the value of `key`, in a text that is a valid object.
pub(crate) fn error_at_key(text: &str, key: &str, error: ReadError) -> ReadError {
    let input: &mut Input = &mut Source::new(text.as_bytes());
    match seek_key(input, key) {
        Ok(true) => input.here().claim(error),
        _ => error,
    }
}

/// Consumes an object up to the value of `key`, and says whether it has one.
pub(crate) fn seek_key(input: &mut Input, key: &str) -> Result<bool, ReadError> {
    let mut is_open = take(input, b'{')?;
    while is_open {
        let is_found = parse::<String>(input)? == key;
        if take(input, b':')? && is_found {
            return Ok(input.skip_space()?.is_some());
        }
        parse::<IgnoredAny>(input)?;
        is_open = has_more(input, b'}')?;
    }
    Ok(false)
}

/// Parses and consumes the next value, which is held in memory whole.
pub(crate) fn parse<T: DeserializeOwned>(input: &mut Input) -> Result<T, ReadError> {
    input.skip_space()?;
    let end = value_end(input, 0)?;
    let bytes = &input.buffered()[..end];
    let value = serde_json::from_slice(bytes).map_err(|error| locate(&error, bytes));
    input.consume_text(value.as_ref().map_or_else(|(at, _)| *at, |_| end));
    value.map_err(|(_, message)| input.error(0, message))
}

/// The offset of an error in the bytes parsed, and its message without the place.
pub(crate) fn locate(error: &serde_json::Error, bytes: &[u8]) -> (usize, String) {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let at = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    (at.min(bytes.len()), message.replace("EOF", "the input ends").chars().take(400).collect())
}

/// The offset after the value at `at`, judging by its brackets and quotes alone.
pub(crate) fn value_end(input: &mut Input, mut at: usize) -> Result<usize, ReadError> {
    let mut depth = 0;
    while let Some(byte) = input.byte_at(at)? {
        at = match byte {
            b'"' => string_end(input, at)?,
            b'[' | b'{' if depth == MAX_DEPTH => {
                input.consume_text(at);
                return Err(input.error(0, format!("JSON may be nested at most {MAX_DEPTH} deep")));
            }
            b'[' | b'{' => {
                depth += 1;
                at + 1
            }
            b']' | b'}' if depth > 0 => {
                depth -= 1;
                at + 1
            }
            _ if depth > 0 => at + 1,
            _ => input.run_from(at + 1, |byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))?,
        };
        if depth == 0 {
            break;
        }
    }
    Ok(at)
}

/// The offset after the string whose quote is at `at`, or the end of the input.
pub(crate) fn string_end(input: &mut Input, mut at: usize) -> Result<usize, ReadError> {
    loop {
        at = input.find(at + 1, [b'"', b'\\'])?;
        match input.byte_at(at)? {
            Some(b'\\') => at += 1,
            Some(_) => return Ok(at + 1),
            None => return Ok(at),
        }
    }
}

/// Consumes `byte` if it comes next.
#[inline]
pub(crate) fn take(input: &mut Input, byte: u8) -> Result<bool, ReadError> {
    let is_next = input.skip_space()? == Some(byte);
    input.consume(is_next.into());
    Ok(is_next)
}

/// After an item of a list, consumes a comma or the closing bracket, and says whether another item follows.
/// A comma may trail, as it does in most languages.
#[inline]
pub(crate) fn has_more(input: &mut Input, close: u8) -> Result<bool, ReadError> {
    match (take(input, b',')?, take(input, close)?) {
        (false, false) => Err(input.expected(&format!("',' or '{}'", char::from(close)))),
        (_, is_closed) => Ok(!is_closed),
    }
}

/// The offset of the first byte from `at` that is not white space.
pub(crate) fn solid_from(input: &mut Input, at: usize) -> Result<usize, ReadError> {
    input.run_from(at, |byte| byte.is_ascii_whitespace())
}
