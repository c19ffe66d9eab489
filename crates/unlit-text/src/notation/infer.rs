//! What a board of one or two symbols tells about them.
//!
//! A symbol cannot be judged alone: `⬜` is off beside `💡`, and `#` is off beside an `O` that the user calls on.

use super::error::quote;
use super::layout::token::{self, bare, is_one_symbol, normal};
use super::layout::{Fault, Tokens};
use super::symbols::{Cell, Symbols};

/// Bulbs, bright colours and ticks.
const BRIGHT: &str = "💡🟨🟡🟧🟠🟥🔴🟩🟢🟦🔵🟪🟣🌕🌝🌞☀⭐🌟✨🔥🔆🔶🔸💛🧡❤💚💙💜✅☑☒✓✔█▓";

/// What is off beside anything: empty boxes, crosses and dots.
const DULL: &str = "☐🌑🌚❌✗✘░·⋅・";

/// Black and white, either of which may be the lit one of the two.
const NEUTRAL: &str = "⬛⬜⚫⚪◼◻◾◽▪▫🔲🔳🖤🤍";

/// The initials of on and off.
const INITIALS: [[&str; 2]; 2] = [["T", "F"], ["Y", "N"]];

/// What the user should hear about the symbols of a board.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// The symbol had the state that the user gave to another, and now has the opposite one.
    Turned(String, Cell),
    /// The board is all this symbol, which keeps that same state.
    Alone(String, Cell),
    /// The board has two symbols, and both have this state.
    Alike([String; 2], Cell),
}

/// A symbol of a board, and where it first stands.
struct Kind<'a> {
    symbol: String,
    at: &'a str,
    cell: Cell,
}

/// Teaches `symbols` what the board shows. If `is_either_way`, it does not matter which symbol is on.
pub(crate) fn infer<'a>(
    symbols: &mut Symbols,
    rows: &Tokens<'a>,
    is_either_way: bool,
) -> Result<Option<Remark>, Fault<'a>> {
    if symbols.states != 2 || symbols.names.is_some() {
        return Ok(None);
    }
    match &kinds(symbols, rows)[..] {
        [only] => Ok(infer_one(symbols, only, is_either_way)),
        [one, other] if one.cell.is_valid() && other.cell.is_valid() => Ok(part_known(symbols, one, other)),
        [known, unknown] | [unknown, known] if known.cell.is_valid() => {
            let cell = match known.cell {
                _ if !is_new(unknown) => return Ok(None),
                Cell::OFF if known.symbol.is_empty() || BRIGHT.contains(&unknown.symbol) => Cell::ON,
                Cell::ON if DULL.contains(&unknown.symbol) || is_neutral_beside(unknown, known) => Cell::OFF,
                _ if is_either_way || is_given(symbols, known) => opposite(known.cell),
                _ => return Ok(None),
            };
            symbols.define(&unknown.symbol, cell);
            Ok(None)
        }
        [one, other] if is_new(one) && is_new(other) => {
            let (on, off) = match (is_on_beside(one, other), is_on_beside(other, one)) {
                (true, _) => (one, other),
                _ if is_either_way || is_on_beside(other, one) => (other, one),
                _ => return Err(Fault::new(one.at, which_is_on(symbols, &one.symbol, &other.symbol))),
            };
            symbols.define(&on.symbol, Cell::ON);
            symbols.define(&off.symbol, Cell::OFF);
            Ok(None)
        }
        _ => Ok(None),
    }
}

/// The first three kinds of symbol, holes aside.
fn kinds<'a>(symbols: &Symbols, rows: &Tokens<'a>) -> Vec<Kind<'a>> {
    let mut kinds: Vec<Kind> = Vec::new();
    for &at in rows.iter().flatten() {
        let (symbol, cell) = (normal(bare(at)), symbols.of_field(at));
        if cell != Cell::HOLE && cell != Cell::FREE && kinds.iter().all(|kind| kind.symbol != symbol) {
            kinds.push(Kind { symbol: symbol.into_owned(), at, cell });
        }
        if kinds.len() > 2 {
            break;
        }
    }
    kinds
}

fn infer_one(symbols: &mut Symbols, only: &Kind, is_either_way: bool) -> Option<Remark> {
    if is_new(only) {
        match &only.symbol {
            symbol if BRIGHT.contains(symbol) => symbols.define(symbol, Cell::ON),
            symbol if DULL.contains(symbol) || is_either_way => symbols.define(symbol, Cell::OFF),
            _ => {}
        }
        return None;
    }
    let is_in_doubt = only.cell <= Cell::ON
        && is_one_symbol(&only.symbol)
        && !is_given(symbols, only)
        && !symbols.given(only.cell).is_empty()
        && symbols.given(opposite(only.cell)).is_empty();
    (is_in_doubt && !is_either_way).then(|| Remark::Alone(only.symbol.clone(), only.cell))
}

fn part_known(symbols: &mut Symbols, one: &Kind, other: &Kind) -> Option<Remark> {
    if one.cell != other.cell || !is_one_symbol(&one.symbol) || !is_one_symbol(&other.symbol) {
        return None;
    }
    let turned = match (is_given(symbols, one), is_given(symbols, other)) {
        (true, true) => return None,
        (false, false) => return Some(Remark::Alike([one.symbol.clone(), other.symbol.clone()], one.cell)),
        (true, false) => other,
        (false, true) => one,
    };
    symbols.define(&turned.symbol, opposite(turned.cell));
    Some(Remark::Turned(turned.symbol.clone(), opposite(turned.cell)))
}

/// Whether a symbol has no meaning yet and could be given one. A digit that is too high is a mistake.
fn is_new(kind: &Kind) -> bool {
    kind.cell > Cell::TOO_HIGH
        && is_one_symbol(&kind.symbol)
        && !kind.symbol.starts_with(|first: char| {
            first.is_control() || first.is_whitespace() || "[](){},;|/\"?\u{FFFD}".contains(first)
        })
}

fn is_given(symbols: &Symbols, kind: &Kind) -> bool {
    token::symbols(symbols.given(kind.cell)).any(|symbol| normal(symbol) == kind.symbol)
}

fn is_neutral_beside(kind: &Kind, other: &Kind) -> bool {
    NEUTRAL.contains(&kind.symbol) && !NEUTRAL.contains(&other.symbol)
}

fn is_on_beside(kind: &Kind, other: &Kind) -> bool {
    let are_initials = |[on, off]: [&str; 2]| {
        on.eq_ignore_ascii_case(&kind.symbol) && off.eq_ignore_ascii_case(&other.symbol)
    };
    BRIGHT.contains(&kind.symbol) && (DULL.contains(&other.symbol) || NEUTRAL.contains(&other.symbol))
        || INITIALS.into_iter().any(are_initials)
}

pub(crate) fn opposite(cell: Cell) -> Cell {
    if cell == Cell::ON { Cell::OFF } else { Cell::ON }
}

fn which_is_on(symbols: &Symbols, one: &str, other: &str) -> String {
    let choice = |on, off| format!("{} {}", symbols.spelling.set("on", on), symbols.spelling.set("off", off));
    format!(
        "the board is drawn with {} and {}; say which is on, with {} or with {}",
        quote(one),
        quote(other),
        choice(one, other),
        choice(other, one)
    )
}
