//! Small parts of messages.

use std::fmt;

/// How many characters of a user's text a message repeats.
const MAX_QUOTED: usize = 40;

/// Replaces the characters that would command a terminal, reorder its text or break XML.
pub fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// A user's text with only [`printable`] characters.
pub fn plain(text: &str) -> String {
    text.chars().map(printable).collect()
}

/// A user's text, clipped and escaped for a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `1 board`, `2 boards`.
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
