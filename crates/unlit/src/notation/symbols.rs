//! What the characters of a drawn row mean.

use either::Either;

use super::error::quote;
use super::line::{Line, is_blank};
use super::{ReadError, Spelling};

/// On and off symbols that go together.
const PAIRS: [(char, char); 7] =
    [('X', '-'), ('x', '-'), ('1', '0'), ('#', '.'), ('*', '_'), ('■', '□'), ('●', '○')];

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
pub(crate) struct Cell(pub u16);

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
pub(crate) struct Symbols {
    pub states: u8,
    /// Whether a row without separators is one cell, as it is where states can have two digits.
    pub is_wide: bool,
    /// How errors and notes name options.
    pub spelling: Spelling,
    bytes: [Cell; 256],
    /// Overrides come last.
    others: Vec<(char, Cell)>,
    chosen: (Option<char>, Option<char>),
}

impl Symbols {
    pub fn new(states: u8) -> Self {
        let (bytes, others) = ([Cell::PART; 256], Vec::new());
        let mut symbols = Self {
            states,
            is_wide: states > 10,
            bytes,
            others,
            chosen: (None, None),
            spelling: Spelling::default(),
        };
        for symbol in ('\0'..='\x7F').filter(|&symbol| !is_reserved(symbol)) {
            let cell = symbol.to_digit(10).map_or(Cell::UNKNOWN, |digit| symbols.state(digit.into()));
            symbols.define(symbol, cell);
        }
        for (on, off) in PAIRS {
            symbols.define(on, Cell::ON);
            symbols.define(off, Cell::OFF);
        }
        symbols.define('~', Cell::HOLE);
        symbols.define('O', Cell::ON_OR_OFF);
        symbols.define('o', Cell::ON_OR_OFF);
        symbols
    }

    /// Adds the user's own symbols, which win over the usual ones.
    pub fn with(mut self, on: &str, off: &str) -> Self {
        on.chars().for_each(|symbol| self.define(symbol, Cell::ON));
        off.chars().for_each(|symbol| self.define(symbol, Cell::OFF));
        Self { chosen: (on.chars().next(), off.chars().next()), ..self }
    }

    pub fn define(&mut self, symbol: char, cell: Cell) {
        match symbol.is_ascii() {
            true => self.bytes[symbol as usize] = cell,
            false => self.others.push((symbol, cell)),
        }
    }

    pub fn state(&self, number: u64) -> Cell {
        if number < self.states.into() { Cell(number as u16) } else { Cell::TOO_HIGH }
    }

    #[inline]
    pub fn of(&self, symbol: char) -> Cell {
        if symbol.is_ascii() {
            return self.bytes[symbol as usize].min(Cell::UNKNOWN);
        }
        self.others.iter().rfind(|other| other.0 == symbol).map_or(Cell::UNKNOWN, |other| other.1)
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
        let bare = unquote(row);
        if !self.is_wide && !bare.is_empty() && !is_spaced(bare) {
            return Either::Left(bare.split_inclusive(|_| true));
        }
        let mut rest = Some(row.strip_prefix('|').map_or(bare, |row| row.strip_suffix('|').unwrap_or(row)));
        Either::Right(std::iter::from_fn(move || {
            let text = rest?.trim_start_matches(is_blank);
            let (token, after) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
            let after = after.trim_start_matches(is_blank);
            rest = (!after.is_empty()).then(|| after.strip_prefix([',', ';', '|']).unwrap_or(after));
            Some(unquote(token))
        }))
    }

    /// Says what is wrong with the first faulty cell of `row`, which is a slice of `line`.
    pub fn blame(&self, line: &Line, row: &str) -> ReadError {
        let token = self.first_fault(row);
        line.error(token, self.explain(token))
    }

    pub fn first_fault<'a>(&self, row: &'a str) -> &'a str {
        self.split(row).find(|token| !self.of_token(token).is_valid()).unwrap_or(row)
    }

    pub fn explain(&self, token: &str) -> String {
        match self.of_token(token) {
            Cell::TOO_HIGH => self.too_high(token),
            Cell::ON_OR_OFF => {
                format!(
                    "{token} means on in some sources and off in others; say which with {} or {}",
                    self.spelling.set("on", token),
                    self.spelling.set("off", token)
                )
            }
            Cell::EMPTY => "expected a cell, but this one is empty".to_owned(),
            Cell::JOINED => {
                format!("above ten states, put spaces or commas between the cells of {}", quote(token))
            }
            _ => format!(
                "expected a cell, found {}; on is one of X x 1 * # ■ ●, off is one of - 0 . _ □ ○, \
                 and {} and {} name others",
                quote(token),
                self.spelling.name("on"),
                self.spelling.name("off")
            ),
        }
    }

    pub fn too_high(&self, number: &str) -> String {
        let hint = match number.len() {
            2.. if self.is_wide => "; above ten states, cells need spaces or commas between them",
            1 if is_digits(number) => {
                &format!("; {} gives the number of states", self.spelling.name("states"))
            }
            2.. if number.bytes().all(|digit| matches!(digit, b'0' | b'1')) => "; put / between rows",
            _ => "",
        };
        format!("expected a state from 0 to {}, found {}{hint}", self.states - 1, quote(number))
    }

    /// The first symbol of a valid row that stands for `cell`.
    pub fn first(&self, row: &str, cells: &[Cell], cell: Cell) -> Option<char> {
        let at = cells.iter().position(|&other| other == cell)?;
        match row.len() == cells.len() {
            true => Some(row.as_bytes()[at].into()),
            false => self.split(row).nth(at)?.chars().next(),
        }
    }

    /// A board that is all on or all off shows one symbol; the other is the user's own, or its usual partner.
    pub fn style(&self, on: Option<char>, off: Option<char>) -> Style {
        let pair = PAIRS.iter().find(|pair| Some(pair.0) == on || Some(pair.1) == off).unwrap_or(&('1', '0'));
        let pick = |seen: Option<char>, usual: [char; 3], cell| {
            seen.or_else(|| usual.into_iter().find(|&symbol| self.of(symbol) == cell)).unwrap_or(usual[0])
        };
        Style {
            on: pick(on.or(self.chosen.0), [pair.0, '1', 'X'], Cell::ON),
            off: pick(off.or(self.chosen.1), [pair.1, '0', '-'], Cell::OFF),
        }
    }

    #[inline]
    pub fn of_token(&self, token: &str) -> Cell {
        // Data frames save whole numbers as `1.0`.
        let token = token.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(token);
        let mut symbols = token.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Cell::EMPTY,
            (Some(symbol), None) => self.of(symbol),
            (Some('1'..='9'), _) if is_digits(token) => self.state(token.parse().unwrap_or(u64::MAX)),
            _ if self.is_wide && token.chars().all(|symbol| self.of(symbol).is_valid()) => Cell::JOINED,
            _ => Cell::UNKNOWN,
        }
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a row has separators between its cells.
pub(crate) fn is_spaced(row: &str) -> bool {
    row.contains(is_separator)
}

#[inline]
pub(crate) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|') || is_blank(character)
}

/// Whether a character has a job in the layout of a grid, and so cannot be a symbol.
pub(crate) fn is_reserved(character: char) -> bool {
    matches!(character, '/' | '"') || is_separator(character)
}

/// Takes off the quotes that a spreadsheet puts around one value.
#[inline]
pub(crate) fn unquote(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(text)
}
