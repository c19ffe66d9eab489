//! What the tokens of a row stand for.

use std::collections::BTreeMap;

use super::error::quote;
use super::layout::token::{self, bare, is_digits, is_one_symbol, normal, number};
use super::layout::{Alphabet, row};
use super::line::Line;
use super::{ReadError, Spelling, StateNames};

/// On and off symbols that go together.
const PAIRS: [(char, char); 7] =
    [('X', '-'), ('x', '-'), ('1', '0'), ('#', '.'), ('*', '_'), ('■', '□'), ('●', '○')];

/// Words that are cells, in any case.
const WORDS: [(&str, Cell); 12] = [
    ("true", Cell::ON),
    ("false", Cell::OFF),
    ("on", Cell::ON),
    ("off", Cell::OFF),
    ("yes", Cell::ON),
    ("no", Cell::OFF),
    ("lit", Cell::ON),
    ("unlit", Cell::OFF),
    ("null", Cell::HOLE),
    ("none", Cell::HOLE),
    ("nothing", Cell::HOLE),
    ("nullptr", Cell::HOLE),
];

/// How a board was typed, so that an answer can be drawn the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The symbol for state 1.
    pub on: char,
    /// The symbol for state 0.
    pub off: char,
}

impl Default for Style {
    fn default() -> Self {
        Self { on: '1', off: '0' }
    }
}

/// What a symbol stands for: a state, or one of the constants. The worse its fault, the greater it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u16);

impl Cell {
    pub const OFF: Self = Self(0);
    pub const ON: Self = Self(1);
    pub const HOLE: Self = Self(256);
    /// The `?` of a goal. All that follow are faults.
    pub const FREE: Self = Self(257);
    pub const TOO_HIGH: Self = Self(258);
    const ON_OR_OFF: Self = Self(259);
    const EMPTY: Self = Self(260);
    const JOINED: Self = Self(261);
    pub const UNKNOWN: Self = Self(262);
    /// A byte that is not a whole symbol: a separator, a quote or a part of a character.
    const PART: Self = Self(263);

    pub fn is_valid(self) -> bool {
        self <= Self::FREE
    }
}

/// The table of symbols for some number of states.
#[derive(Clone, Debug)]
pub struct Symbols {
    pub states: u8,
    /// Whether a row without separators is one cell, as it is where states can have two digits.
    pub is_wide: bool,
    /// How errors and notes name options.
    pub spelling: Spelling,
    /// The user's names for the states, which replace all the usual symbols.
    pub names: Option<StateNames>,
    /// How often a symbol was defined, which tells whether a board has taught it one.
    pub revision: usize,
    bytes: [Cell; 256],
    others: BTreeMap<String, Cell>,
    /// The symbols that the user gave for off and for on.
    given: [String; 2],
}

impl Symbols {
    pub fn new(states: u8) -> Self {
        let mut symbols = Self::blank(states);
        for digit in 0..10 {
            symbols.define(&digit.to_string(), symbols.state(digit));
        }
        for (on, off) in PAIRS {
            symbols.define(&on.to_string(), Cell::ON);
            symbols.define(&off.to_string(), Cell::OFF);
        }
        symbols.define("O", Cell::ON_OR_OFF);
        symbols.define("o", Cell::ON_OR_OFF);
        symbols
    }

    /// Only these names, and the hole.
    pub fn named(names: &StateNames) -> Self {
        let mut symbols = Self::blank(names.states());
        (0..10).for_each(|digit| symbols.define(&digit.to_string(), Cell::TOO_HIGH));
        (0..).zip(names.all()).for_each(|(state, name)| symbols.define(name, Cell(state)));
        Self { is_wide: names.are_wide(), names: Some(names.clone()), ..symbols }
    }

    fn blank(states: u8) -> Self {
        let mut bytes = [Cell::PART; 256];
        for byte in (0..0x80).filter(|&byte| !row::is_reserved(char::from(byte))) {
            bytes[usize::from(byte)] = if byte == b'~' { Cell::HOLE } else { Cell::UNKNOWN };
        }
        let (spelling, others, given) = Default::default();
        Self { states, is_wide: states > 10, spelling, names: None, revision: 0, bytes, others, given }
    }

    /// Adds the user's own symbols, which win over the usual ones.
    pub fn with(mut self, on: &str, off: &str) -> Self {
        token::symbols(on).for_each(|symbol| self.define(symbol, Cell::ON));
        token::symbols(off).for_each(|symbol| self.define(symbol, Cell::OFF));
        Self { given: [off.to_owned(), on.to_owned()], ..self }
    }

    pub fn define(&mut self, symbol: &str, cell: Cell) {
        self.revision += 1;
        match normal(symbol).as_bytes() {
            &[byte] => self.bytes[usize::from(byte)] = cell,
            _ => drop(self.others.insert(normal(symbol).into_owned(), cell)),
        }
    }

    /// The symbols that the user gave for on or for off.
    pub fn given(&self, cell: Cell) -> &str {
        self.given.get(usize::from(cell.0)).map_or("", String::as_str)
    }

    pub fn has_given(&self) -> bool {
        self.given.iter().any(|symbols| !symbols.is_empty())
    }

    fn state(&self, number: u64) -> Cell {
        if number < self.states.into() && self.names.is_none() { Cell(number as u16) } else { Cell::TOO_HIGH }
    }

    #[inline]
    pub fn of_byte(&self, byte: u8) -> Cell {
        self.bytes[usize::from(byte)].min(Cell::UNKNOWN)
    }

    #[inline]
    pub fn of(&self, symbol: char) -> Cell {
        if symbol.is_ascii() {
            self.of_byte(symbol as u8)
        } else {
            self.of_token(symbol.encode_utf8(&mut [0; 4]))
        }
    }

    #[inline]
    pub fn of_token(&self, token: &str) -> Cell {
        match token.as_bytes() {
            [] => Cell::EMPTY,
            &[byte] => self.of_byte(byte),
            _ => self.of_long_token(&normal(token)),
        }
    }

    /// The cell of a token in a table, where a blank is off.
    pub fn of_field(&self, token: &str) -> Cell {
        if token.is_empty() { Cell::OFF } else { self.of_token(token) }
    }

    fn of_long_token(&self, token: &str) -> Cell {
        let defined = |token: &str| match token.as_bytes() {
            &[byte] => Some(self.of_byte(byte)),
            _ => self.others.get(token).copied(),
        };
        // Brackets may be the user's symbols, and then wrap nothing.
        let is_symbol_first = token.bytes().next().is_some_and(|first| self.of_byte(first).is_valid());
        let inside = if is_symbol_first { token } else { bare(token) };
        if let Some(cell) = defined(token).or_else(|| defined(inside)) {
            return cell;
        }
        let word = WORDS.iter().find(|(word, cell)| {
            word.eq_ignore_ascii_case(inside) && (self.names.is_none() || *cell == Cell::HOLE)
        });
        match (word, number(inside)) {
            _ if inside.is_empty() && !token.is_empty() => Cell::OFF,
            (Some(&(_, cell)), _) => cell,
            (_, Some(number)) => defined(itoa::Buffer::new().format(number)).unwrap_or(self.state(number)),
            _ if self.is_wide
                && !is_one_symbol(token)
                && token.chars().all(|symbol| self.of(symbol).is_valid()) =>
            {
                Cell::JOINED
            }
            _ => Cell::UNKNOWN,
        }
    }

    /// Replaces `cells` with those of a row, and returns the greatest, which tells whether all are valid.
    #[inline]
    pub fn read(&self, row: &str, cells: &mut Vec<Cell>) -> Cell {
        let greatest = |cells: &[Cell]| Cell(cells.iter().fold(0, |most, cell| cell.0.max(most)));
        cells.clear();
        // Nearly every row has a byte for each cell, with one separator between cells or none.
        let of_byte = |byte: u8| self.bytes[usize::from(byte)];
        match row.as_bytes().as_chunks() {
            (pairs @ [[_, gap @ (b' ' | b'\t' | b',' | b';')], ..], [last])
                if pairs.iter().all(|pair| pair[1] == *gap) =>
            {
                cells.extend(pairs.iter().map(|pair| of_byte(pair[0])).chain([of_byte(*last)]));
            }
            _ if !self.is_wide => cells.extend(row.bytes().map(of_byte)),
            _ => {}
        }
        match greatest(cells) {
            cell if cell != Cell::PART && !cells.is_empty() => return cell,
            _ => cells.clear(),
        }
        cells.extend(self.split(row).map(|token| self.of_token(token)));
        greatest(cells)
    }

    /// The text of each cell of a row.
    pub fn split<'a>(&self, row: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        row::split(row, self.is_wide)
    }

    /// Says what is wrong with the first faulty cell of `row`, which is a slice of `line`.
    pub fn blame(&self, line: &Line, row: &str) -> ReadError {
        let token = self.first_fault(row);
        line.error(token, self.explain(token))
    }

    pub fn first_fault<'a>(&self, row: &'a str) -> &'a str {
        self.split(row).find(|token| !self.of_token(token).is_valid()).unwrap_or(row)
    }

    /// Why a token is no cell, and the mend.
    pub fn explain(&self, token: &str) -> String {
        let (found, spelling) = (quote(token), self.spelling);
        let either = || format!("{} or {}", spelling.set("on", token), spelling.set("off", token));
        match (self.of_token(token), &self.names) {
            (Cell::EMPTY, _) => "expected a cell, but this one is empty".to_owned(),
            (Cell::JOINED, Some(_)) => format!("put spaces or commas between the cells of {found}"),
            (_, Some(names)) => {
                format!("expected one of the states {}, found {found}", quote(&names.all().join(",")))
            }
            (Cell::TOO_HIGH, _) => self.too_high(token),
            (Cell::ON_OR_OFF, _) => {
                format!("{token} means on in some sources and off in others; say which with {}", either())
            }
            (Cell::JOINED, _) => {
                format!("above ten states, put spaces or commas between the cells of {found}")
            }
            _ if token == "..." || token == "⋮" => {
                "cells are left out here; print the whole board".to_owned()
            }
            _ => {
                let own = match is_one_symbol(token) && !token.starts_with(row::is_reserved) {
                    true => format!("{} adds this symbol, and ", either()),
                    false => String::new(),
                };
                let names = spelling.name("symbols");
                format!(
                    "expected a cell, found {found}; on is one of X x 1 * # ■ ● and off one of - 0 . _ □ ○; \
                     {own}{names} names every state"
                )
            }
        }
    }

    fn too_high(&self, number: &str) -> String {
        let hint = match number.len() {
            2.. if self.is_wide => "; above ten states, cells need spaces or commas between them".to_owned(),
            2.. if number.bytes().all(|digit| matches!(digit, b'0' | b'1')) => {
                "; put / between rows".to_owned()
            }
            _ => format!(
                "; {} gives the number of states, and {} their names if they do not count from 0",
                self.spelling.name("states"),
                self.spelling.name("symbols")
            ),
        };
        format!("expected a state from 0 to {}, found {}{hint}", self.states - 1, quote(number))
    }

    /// The first symbol of a valid row that stands for `cell`.
    pub fn first(&self, row: &str, cells: &[Cell], cell: Cell) -> Option<char> {
        let at = cells.iter().position(|&other| other == cell)?;
        match row.len() == cells.len() {
            true => Some(row.as_bytes()[at].into()),
            false => sign(self.split(row).nth(at)?),
        }
    }

    /// A board that is all on or all off shows one symbol; the other is the user's own, or its usual partner.
    pub fn style(&self, on: Option<char>, off: Option<char>) -> Style {
        let pair = PAIRS.iter().find(|pair| Some(pair.0) == on || Some(pair.1) == off).unwrap_or(&('1', '0'));
        let pick = |seen: Option<char>, usual: [char; 3], cell| {
            let own = || seen.or_else(|| self.given(cell).chars().next());
            own().or_else(|| usual.into_iter().find(|&symbol| self.of(symbol) == cell)).unwrap_or(usual[0])
        };
        Style { on: pick(on, [pair.0, '1', 'X'], Cell::ON), off: pick(off, [pair.1, '0', '-'], Cell::OFF) }
    }
}

/// The one character that can stand for a token in a drawing, if there is one.
pub(crate) fn sign(token: &str) -> Option<char> {
    let inside = bare(token);
    let is_plain = is_one_symbol(inside) || is_digits(inside.get(..1)?);
    normal(inside).chars().next().filter(|_| is_plain)
}

impl Alphabet for Symbols {
    fn is_cell(&self, token: &str) -> bool {
        self.of_token(token).is_valid()
    }

    fn is_off(&self, token: &str) -> bool {
        self.of_token(token) == Cell::OFF
    }

    fn is_wide(&self) -> bool {
        self.is_wide
    }
}
