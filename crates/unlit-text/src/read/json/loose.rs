//! Objects as Python and JavaScript write them, turned into JSON line for line.

use crate::notation::error::quote;
use crate::notation::layout::code::Cursor;
use crate::notation::layout::token::decimal;
use crate::notation::layout::{Fault, Parsed};

/// Quotes keys, and drops comments and last commas. What is wrong with the result is left for serde to say.
pub(super) fn to_json(text: &str) -> Parsed<'_, String> {
    let (mut cursor, mut json) = (Cursor::new(text), String::new());
    loop {
        let before = cursor.rest;
        cursor.skip_space();
        let skipped = before[..before.len() - cursor.rest.len()].chars();
        json.extend(skipped.map(|mark| if mark == '\n' { mark } else { ' ' }));
        let (at, mut ahead) = (cursor.rest, cursor);
        match at.chars().next() {
            None => return Ok(json.trim().to_owned()),
            Some(',' | ';') if ahead.advance(1) == "," && is_closing(ahead) || ahead.is_at_end() => {
                cursor = ahead
            }
            Some('(' | ')') => json.push(if cursor.advance(1) == "(" { '[' } else { ']' }),
            Some('[' | ']' | '{' | '}' | ',' | ':') => json.push_str(cursor.advance(1)),
            Some('"') => json.push_str(cursor.string()?.unwrap_or_default()),
            Some('\'' | '`') => {
                let string = cursor.string()?.ok_or_else(|| unknown(at))?;
                let inside = string[1..string.len() - 1].replace("\\'", "'").replace("\\n", "\n");
                json.push_str(&serde_json::Value::from(inside).to_string());
            }
            Some(_) => {
                let word = cursor.advance(
                    at.find(|mark: char| !mark.is_alphanumeric() && !"_$.+-".contains(mark))
                        .unwrap_or(at.len()),
                );
                match word {
                    _ if !word.is_empty() && cursor.rest.trim_start().starts_with(':') => {
                        json.extend(["\"", word, "\""])
                    }
                    "true" | "false" | "True" | "False" => json.push_str(&word.to_ascii_lowercase()),
                    "null" | "None" | "nil" | "undefined" => json.push_str("null"),
                    _ if decimal(word).is_some() => json.push_str(word.trim_end_matches('.')),
                    _ => return Err(unknown(if word.is_empty() { at } else { word })),
                }
            }
        }
    }
}

fn is_closing(mut cursor: Cursor) -> bool {
    cursor.skip_space();
    cursor.rest.starts_with([']', '}', ')'])
}

fn unknown(at: &str) -> Fault<'_> {
    Fault::new(
        at,
        format!("expected a value, found {}; code is not run", quote(at.lines().next().unwrap_or(at))),
    )
}
