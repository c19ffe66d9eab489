//! Boards in source code, and as programs print them: a declaration, a literal, and [`wrappers`] around it.
//!
//! One grammar serves all languages. Code is read and not run, so whatever else it does is refused by name.

mod array;
mod cursor;
mod parser;
mod typed;
mod wrappers;

pub(crate) use array::transposed;
pub(crate) use cursor::{Cursor, Nesting};
pub(crate) use parser::Parser;
pub(crate) use typed::Typed;

use super::token::{self, is_among};
use super::{Expected, Grid, Parsed, row};
use crate::notation::symbols::Symbols;

/// The boards of an expression that is all of a text. There is at least one.
pub(crate) fn grids<'a>(text: &'a str, expected: Expected) -> Parsed<'a, Vec<Grid<'a>>> {
    let mut parser = Parser::new(text, expected);
    let grids = parser.statement(&text[..0])?;
    parser.finish()?;
    Ok(grids)
}

/// Whether a line has the start of a literal, or leaves open a bracket in which one may start.
pub(crate) fn starts(line: &str, symbols: &Symbols) -> bool {
    let (declared, value) = declaration(line);
    if !declared.is_empty() && token::is_quoted(value) && line[..line.len() - value.len()].contains('=') {
        let first = value.trim_start_matches(['"', '\'', '`']).split(['"', '\'', '`', '/', '\\', ';']).next();
        let cells = row::cells(first.unwrap_or_default(), symbols);
        let is_open = ["\"\"\"", "'''", "`"].contains(&value.trim_end_matches('\\'));
        return is_open || cells.len() > 1 && cells.iter().all(|cell| symbols.resembles_cell(cell));
    }
    value.match_indices(['[', '{', '(']).any(|(at, open)| {
        let (before, inside) = (&value[..at], value[at + 1..].trim_start_matches([' ', '|', '\t']));
        let is_call = before.ends_with(|last: char| last.is_alphanumeric() || "]>!".contains(last));
        let is_first = before.trim_start_matches(['\'', '#']).is_empty();
        let list = &inside[..inside.find([']', '}', ')', '[', '{', '(']).unwrap_or(inside.len())];
        let mut items = row::words(list, symbols).take(4);
        let is_item = |word: &str| {
            let mut parts = token::bare(word).split(['/', ';']).flat_map(|part| row::cells(part, symbols));
            parts.all(|cell| symbols.resembles_cell(cell) || token::is_one_symbol(cell) && word.len() <= 3)
        };
        let cells = items.clone().take_while(|word| is_item(word)).count();
        match inside.chars().next() {
            // A block of statements opens after a space, and a smile after a colon.
            _ if Cursor::new(inside).is_at_end() => {
                is_first || is_call || open == "[" || before.ends_with(['(', '['])
            }
            Some('[' | '{' | '(') => is_first || is_call || open != "(",
            Some('"' | '\'') if open != "(" => is_first || cells > 0,
            _ if is_object(&value[at..]) => is_first,
            _ if open == "(" => {
                cells > 2 && (is_call || is_first)
                    || is_call
                        && items
                            .next()
                            .is_some_and(|word| token::is_quoted(word) && word.len() > 4 && cells > 0)
            }
            _ => {
                cells > 1 && (!is_call || cells > 2 || list.contains([' ', ';']) && !list.contains(','))
                    || is_first && list.is_empty() && at + 2 < value.len()
            }
        }
    })
}

/// Whether a text starts with an object, or a list of them, in JSON or in a language like it.
pub(crate) fn is_object(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.take("[");
    cursor.skip_space();
    cursor.take("{") && {
        cursor.skip_space();
        (cursor.string().is_ok_and(|key| key.is_some()) || !cursor.name().is_empty())
            && cursor.take(":")
            && !cursor.take(":")
    }
}

/// Splits a statement into what it declares, such as `int a[3][3]` or `Level 1`, and its value.
pub(crate) fn declaration(statement: &str) -> (&str, &str) {
    let text = statement.trim_start();
    if let Some(value) = ["export default ", "return "].iter().find_map(|start| text.strip_prefix(start)) {
        return (&text[..text.len() - value.len()], value.trim_start());
    }
    let (mut depth, mut equals, mut colon) = (0, None, None);
    let is_name = text.starts_with(|first: char| first.is_alphabetic() || "$_@".contains(first));
    for (at, mark) in text.char_indices().take_while(|&(at, _)| is_name && at < LONGEST_DECLARATION) {
        let (before, after) = (text[..at].trim_end(), &text[at + mark.len_utf8()..]);
        match mark {
            '=' if depth == 0
                && !after.starts_with('=')
                && !before.ends_with(['=', '*', '&', '<', '.', '-']) =>
            {
                equals = Some((before.trim_end_matches(':'), after));
            }
            '<' if after.starts_with('-') => equals = Some((before, &after[1..])),
            ':' if depth == 0 && !before.ends_with(':') && !after.starts_with([':', '=']) => {
                colon = Some((before, after))
            }
            ' ' if after.starts_with("is ") && equals.is_none() => colon = Some((before, &after[2..])),
            // C++ can do without the equals sign.
            '{' if before.contains('>') && equals.is_none() && !before.ends_with('>') => {
                equals = Some((before, &text[at..]));
                break;
            }
            '[' if equals.is_none() => depth += 1,
            ']' if depth > 0 => depth -= 1,
            ';' if depth > 0 => {}
            _ if mark.is_alphanumeric() || " \t_$@.,:<>&*#'".contains(mark) => {}
            '-' if equals.is_none() || before.ends_with('<') => {}
            _ => break,
        }
    }
    equals.or(colon).map_or((&text[..0], text), |(declared, value)| {
        (declared.trim_end(), value.trim_start_matches([' ', '\t']))
    })
}

/// The most bytes before a literal.
const LONGEST_DECLARATION: usize = 200;

/// The variable that a declaration names.
pub(crate) fn variable(declared: &str) -> &str {
    let is_name = |character: char| character.is_alphanumeric() || character == '_';
    let mut words = declared.split(|character| !is_name(character)).filter(|word| !word.is_empty());
    let is_keyword = |word: &&str| is_among(word, &["let", "const", "var", "val", "mut"]);
    match declared.contains(':') && words.clone().any(|word| is_keyword(&word)) {
        true => words.by_ref().skip_while(|word| !is_keyword(word)).find(|word| !is_keyword(word)),
        false => {
            let mut head = declared.trim_end();
            while let Some((rest, _)) = head.strip_suffix(']').and_then(|head| head.rsplit_once('[')) {
                head = rest.trim_end();
            }
            head.rsplit(|character| !is_name(character)).next()
        }
    }
    .unwrap_or_default()
}
