//! The tokens of a list.

use crate::notation::line::is_blank;

/// Longer marks come first.
const MARKS: [&str; 11] = ["-->", "->", "=>", ":=", ":", "=", "→", "⇒", "⟶", "↦", "➔"];

/// These join two vertices. They are a part of a word, though they contain a mark.
const DOUBLE_ARROWS: [&str; 3] = ["<-->", "<->", "<=>"];

/// Words that do a mark's job, as in "lever 1 toggles lamps 2 and 3".
const VERBS: [&str; 6] = ["toggles", "flips", "changes", "controls", "affects", "switches"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Word,
    Space,
    Comma,
    Mark,
    Open,
    Close,
    Stop,
}

/// The token at the start of `rest`, and its length.
pub(super) fn token(rest: &str) -> (Token, usize) {
    if let Some(sign) = sign(rest) {
        return sign;
    }
    if let Some(quote @ ('"' | '\'')) = rest.chars().next()
        && let Some(inside) = rest[1..].find(quote)
    {
        return (Token::Word, inside + 2);
    }
    let mut length = 0;
    while let Some(next) = rest[length..].chars().next().filter(|_| sign(&rest[length..]).is_none()) {
        let arrow = DOUBLE_ARROWS.iter().find(|arrow| next == '<' && rest[length..].starts_with(*arrow));
        length += arrow.map_or(next.len_utf8(), |arrow| arrow.len());
    }
    let is_verb = VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(&rest[..length]));
    (if is_verb { Token::Mark } else { Token::Word }, length)
}

/// The token at the start of `rest`, unless that is a word.
fn sign(rest: &str) -> Option<(Token, usize)> {
    let first = rest.chars().next()?;
    let token = match first {
        _ if first.is_ascii_alphanumeric() => return None,
        ',' | '，' | '、' => Token::Comma,
        ';' | '|' => Token::Stop,
        '(' | '[' | '{' => Token::Open,
        ')' | ']' | '}' => Token::Close,
        _ if is_blank(first) => Token::Space,
        _ => return MARKS.iter().find(|mark| rest.starts_with(*mark)).map(|mark| (Token::Mark, mark.len())),
    };
    Some((token, first.len_utf8()))
}

pub(super) fn unquote(word: &str) -> &str {
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(word)
}
