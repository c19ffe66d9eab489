//! From the tokens of a grid to its cells.
//!
//! A symbol cannot be judged alone: `⬜` is off beside `💡`, and `#` is off beside an `O` that the user calls on. So
//! the symbols of a board are first settled together. What they are found to mean holds for the rest of the input.

use super::error::{counted, quote};
use super::layout::token::{self, bare, is_digits, is_elision, is_one_symbol, normal, number};
use super::layout::{Fault, Grid, Parsed};
use super::rows::Rows;
use super::symbols::{Cell, Style, Symbols};
use crate::{Diagnostic, Kind};
use unlit_core::{Board, Goal, Pattern, Rules};

/// Bulbs, bright colours and ticks.
const BRIGHT: &str = "💡🟨🟡🟧🟠🟥🔴🟩🟢🟦🔵🟪🟣🌕🌝🌞☀⭐🌟✨🔥🔆🔶🔸💛🧡❤💚💙💜✅☑☒✓✔█▓";

/// What is off beside anything: empty boxes, crosses and dots.
const DULL: &str = "☐🌑🌚❌✗✘░·⋅・";

/// Black and white, either of which may be the lit one of the two.
const NEUTRAL: &str = "⬛⬜⚫⚪◼◻◾◽▪▫🔲🔳🖤🤍";

/// The initials of on and off.
const INITIALS: [[&str; 2]; 2] = [["t", "f"], ["y", "n"]];

/// More different tokens than this are numbers, or else a mistake.
const MOST_SPELLINGS: usize = 16;

/// One way in which a board spells a cell, and where it first does.
struct Spelling<'a> {
    symbol: String,
    at: &'a str,
}

/// The board that a grid draws under these rules, and the symbols that it is drawn with.
pub(crate) fn board<'a>(
    grid: &Grid<'a>,
    symbols: &mut Symbols,
    rules: Option<&Rules>,
) -> Parsed<'a, (Board, Style)> {
    let style = settle(grid, symbols, rules.is_some_and(|rules| *rules.goal() == Goal::Same))?;
    let (mut rows, mut cells) = (Rows::default(), Vec::new());
    for row in &grid.rows {
        cells.clear();
        for token in row {
            cells.push(cell(token, symbols)?);
        }
        rows.push(&cells).map_err(|why| Fault::new(row[0], why))?;
    }
    if let Some(rules) = rules.filter(|rules| !is_ragged(rules)) {
        check_widths(grid, rules)?;
    }
    Ok((rows.into_board().map_err(|error| Fault::new(grid.rows[0][0], error))?, style))
}

pub(crate) fn cell<'a>(token: &'a str, symbols: &Symbols) -> Parsed<'a, Cell> {
    Some(symbols.of(token))
        .filter(|cell| cell.is_known())
        .ok_or_else(|| Fault::of(token, symbols.explain(token)))
}

/// Whether the rows of a board may differ in length.
pub(crate) fn is_ragged(rules: &Rules) -> bool {
    match rules.shape() {
        Some(shape) => shape.short_row().is_some(),
        None => matches!(rules.pattern(), None | Some(Pattern::Hex)),
    }
}

fn check_widths<'a>(grid: &Grid<'a>, rules: &Rules) -> Parsed<'a, ()> {
    let stated = rules.shape().map(|shape| shape.columns());
    let width =
        stated.filter(|&width| grid.rows.iter().any(|row| row.len() == width)).unwrap_or(grid.rows[0].len());
    let Some(row) = grid.rows.iter().find(|row| row.len() != width) else { return Ok(()) };
    let (found, others) = (
        counted(row.len(), "cell"),
        if stated == Some(width) { "the rules need" } else { "the row above has" },
    );
    let why = Diagnostic::new(
        Kind::Mistake,
        format!("this row has {found}, but {others} {width}; write ~ where there is no cell"),
    );
    let is_hexagon = stated.is_none() && row.len() == width + 1;
    Err(Fault::of(row[0], if is_hexagon { why.with_fix("a hexagon", "pattern", "hex") } else { why }))
}

/// Teaches `symbols` what the grid shows. If `is_either_way`, it does not matter which symbol is on.
pub(crate) fn settle<'a>(grid: &Grid<'a>, symbols: &mut Symbols, is_either_way: bool) -> Parsed<'a, Style> {
    let spellings = spellings(grid, symbols);
    if symbols.modulus() == 2 && symbols.names.is_none() {
        take_opposite(&spellings, symbols);
        learn(&spellings, symbols, is_either_way)?;
    } else if let Some(dot) =
        spellings.iter().find(|dot| "·⋅".contains(&dot.symbol) && !dot.symbol.is_empty())
    {
        // Julia prints the zeros of a sparse matrix so.
        symbols.define(&dot.symbol, Cell::OFF);
    }
    spellings.iter().try_for_each(|spelling| cell(spelling.at, symbols).map(drop))?;
    let mut signs = [None; 2];
    for state in [Cell::OFF, Cell::ON] {
        let mut alike = spellings.iter().filter(|spelling| symbols.of(spelling.at) == state);
        let Some(first) = alike.next() else { continue };
        signs[state.0 as usize] = first.symbol.chars().next().filter(|_| is_one_symbol(&first.symbol));
        let is_other = |other: &&Spelling| {
            !other.symbol.eq_ignore_ascii_case(&first.symbol)
                && !(is_given(first, symbols) && is_given(other, symbols))
                && !(number(&first.symbol).is_some() && number(&other.symbol).is_some())
                && !(is_word(first) || is_word(other))
        };
        if let Some(other) = alike.find(is_other) {
            return Err(Fault::of(other.at, two_symbols(first, other, state)));
        }
    }
    Ok(symbols.style(signs[1], signs[0]))
}

/// The different spellings of the cells of a grid, holes aside.
fn spellings<'a>(grid: &Grid<'a>, symbols: &Symbols) -> Vec<Spelling<'a>> {
    let (mut tokens, mut spellings) = (Vec::new(), Vec::<Spelling>::new());
    for at in grid.tokens() {
        if tokens.len() == MOST_SPELLINGS {
            break;
        }
        if !tokens.contains(&at) {
            tokens.push(at);
            let symbol = normal(bare(at));
            let symbol = number(&symbol).map_or_else(|| symbol.into_owned(), |number| number.to_string());
            if !matches!(symbols.of(at), Cell::HOLE | Cell::FREE)
                && spellings.iter().all(|known| known.symbol != symbol)
            {
                spellings.push(Spelling { symbol, at });
            }
        }
    }
    spellings
}

/// Where the user gave only on or only off, the input's one other symbol is the opposite.
fn take_opposite(spellings: &[Spelling], symbols: &mut Symbols) {
    let Some(state) = symbols.awaited else { return };
    let others: Vec<_> = spellings.iter().filter(|spelling| !is_given(spelling, symbols)).collect();
    // A board of one digit is in digits, whatever symbol the user has for other boards.
    let is_in_digits = |other: &Spelling| {
        spellings.len() == 1
            && symbols.is_cell(other.at)
            && is_digits(&other.symbol)
            && !is_digits(symbols.given(state.opposite()))
    };
    match others[..] {
        [] => return,
        [other] if is_in_digits(other) => return,
        [other] if is_symbol(other) || number(&other.symbol).is_some() => {
            symbols.define(&other.symbol, state)
        }
        _ => {}
    }
    symbols.awaited = None;
}

/// Gives a meaning to the unknown symbols of a board that has at most two.
fn learn<'a>(spellings: &[Spelling<'a>], symbols: &mut Symbols, is_either_way: bool) -> Parsed<'a, ()> {
    let is_new = |spelling: &Spelling| {
        !symbols.is_cell(spelling.at) && is_symbol(spelling) && !is_digits(&spelling.symbol)
    };
    let is_in =
        |spelling: &Spelling, class: &str| !spelling.symbol.is_empty() && class.contains(&spelling.symbol);
    let initial = |spelling: &Spelling, state: usize| {
        INITIALS.iter().position(|pair| pair[state].eq_ignore_ascii_case(&spelling.symbol))
    };
    let is_on_beside = |one: &Spelling, other: &Spelling| {
        is_in(one, BRIGHT) && (is_in(other, DULL) || is_in(other, NEUTRAL))
            || initial(one, 0).is_some() && initial(one, 0) == initial(other, 1)
    };
    let lessons = match spellings {
        [only] if is_new(only) => match only {
            _ if is_in(only, BRIGHT) || initial(only, 0).is_some() => vec![(only, Cell::ON)],
            _ if is_in(only, DULL) || initial(only, 1).is_some() => vec![(only, Cell::OFF)],
            _ if is_either_way => vec![(only, Cell(symbols.learned[0].into()))],
            _ => Vec::new(),
        },
        [one, other] if is_new(one) && is_new(other) => {
            match (is_on_beside(one, other), is_on_beside(other, one)) {
                (true, _) => vec![(one, Cell::ON), (other, Cell::OFF)],
                (_, is_sure) if is_sure || is_either_way => vec![(one, Cell::OFF), (other, Cell::ON)],
                _ => return Err(Fault::of(one.at, which_is_on(one, other))),
            }
        }
        [known, new] | [new, known] if is_new(new) && symbols.of(known.at) <= Cell::ON => {
            let state = symbols.of(known.at);
            let is_sure = match state {
                Cell::OFF => known.symbol.is_empty() || is_in(new, BRIGHT) || is_on_beside(new, known),
                _ => {
                    is_in(new, DULL)
                        || is_in(new, NEUTRAL) && !is_in(known, NEUTRAL)
                        || is_on_beside(known, new)
                }
            };
            Vec::from_iter((is_sure || is_either_way).then_some((new, state.opposite())))
        }
        _ => Vec::new(),
    };
    for (spelling, state) in lessons {
        symbols.define(&spelling.symbol, state);
        symbols.learned[state.0 as usize] = true;
    }
    Ok(())
}

/// Whether it is one symbol that could stand for a state.
fn is_symbol(Spelling { symbol, .. }: &Spelling) -> bool {
    is_one_symbol(symbol)
        && !is_elision(symbol)
        && !symbol.starts_with(|first: char| {
            first.is_control() || first.is_whitespace() || "[](){},;|/\"?\u{FFFD}".contains(first)
        })
}

/// Whether it is a word such as `true`, which no slip or ornament would give.
fn is_word(spelling: &Spelling) -> bool {
    spelling.symbol.len() > 1 && spelling.symbol.starts_with(|first: char| first.is_ascii_alphabetic())
}

fn is_given(spelling: &Spelling, symbols: &Symbols) -> bool {
    token::symbols(symbols.given(symbols.of(spelling.at))).any(|symbol| normal(symbol) == spelling.symbol)
}

fn which_is_on(one: &Spelling, other: &Spelling) -> Diagnostic {
    let why = format!(
        "the board is drawn with {} and {}, and either may be on",
        quote(&one.symbol),
        quote(&other.symbol)
    );
    let lit = |why: Diagnostic, Spelling { symbol, .. }: &Spelling| {
        why.with_fix(format!("{symbol} as on"), "on", symbol)
    };
    [one, other].into_iter().fold(Diagnostic::new(Kind::TwoReadings, why), lit)
}

/// Two symbols for one state suggest that one of them is an ornament, as in `**110**`, or means something else.
fn two_symbols(one: &Spelling, other: &Spelling, state: Cell) -> Diagnostic {
    let (name, opposite) = if state == Cell::ON { ("on", "off") } else { ("off", "on") };
    let why = format!(
        "the board has both {} and {} for {name}, so one may not be meant as that",
        quote(&one.symbol),
        quote(&other.symbol)
    );
    Diagnostic::new(Kind::TwoReadings, why)
        .with_fix(format!("both as {name}"), name, format!("{}{}", one.symbol, other.symbol))
        .with_fix(format!("{} as {opposite}", other.symbol), opposite, &other.symbol)
}
