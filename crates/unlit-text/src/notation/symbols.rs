//! What a token stands for.

use std::collections::BTreeMap;

use super::StateNames;
use super::error::quote;
use super::layout::row;
use super::layout::token::{self, bare, is_digits, is_elision, is_one_symbol, normal, number};
use crate::{Diagnostic, Kind};

/// On and off symbols that go together.
const PAIRS: [(char, char); 7] =
    [('X', '-'), ('x', '-'), ('1', '0'), ('#', '.'), ('*', '_'), ('■', '□'), ('●', '○')];

/// Words that are cells, in any case.
const WORDS: [(&str, Cell); 15] = [
    ("true", Cell::ON),
    ("false", Cell::OFF),
    ("np.True_", Cell::ON),
    ("np.False_", Cell::OFF),
    ("on", Cell::ON),
    ("off", Cell::OFF),
    ("yes", Cell::ON),
    ("no", Cell::OFF),
    ("lit", Cell::ON),
    ("unlit", Cell::OFF),
    ("null", Cell::HOLE),
    ("none", Cell::HOLE),
    ("nil", Cell::HOLE),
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

/// A state, or one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u32);

impl Cell {
    pub const OFF: Self = Self(0);
    pub const ON: Self = Self(1);
    pub const HOLE: Self = Self(u32::MAX - 2);
    /// The `?` of a goal.
    pub const FREE: Self = Self(u32::MAX - 1);
    pub const UNKNOWN: Self = Self(u32::MAX);

    pub fn is_known(self) -> bool {
        self != Self::UNKNOWN
    }

    /// On for off, and off for on.
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The meanings of tokens, for some number of states.
#[derive(Clone, Debug)]
pub struct Symbols {
    states: u32,
    /// Whether a row without separators is one cell, as it is where states can have two digits.
    pub is_wide: bool,
    /// The user's names for the states, which replace all the usual symbols.
    pub names: Option<StateNames>,
    /// Whether negative numbers are cells too, as amounts are. They count as on.
    is_signed: bool,
    ascii: [Cell; 128],
    others: BTreeMap<String, Cell>,
    /// The symbols that the user gave for off and for on.
    given: [String; 2],
    /// The states for which a board has shown a symbol of its own.
    pub(super) learned: [bool; 2],
    /// The state of the input's other symbol, where the user gave only on or off, until a board shows it.
    pub(super) awaited: Option<Cell>,
}

impl Symbols {
    pub fn new(states: u32) -> Self {
        let mut symbols = Self::blank(states);
        for (on, off) in PAIRS {
            symbols.define(on.encode_utf8(&mut [0; 4]), Cell::ON);
            symbols.define(off.encode_utf8(&mut [0; 4]), Cell::OFF);
        }
        (0..states.min(10)).for_each(|digit| symbols.ascii[usize::from(b'0') + digit as usize] = Cell(digit));
        symbols
    }

    /// Only these names, and the hole.
    pub fn named(names: &StateNames) -> Self {
        let mut symbols = Self::blank(names.states().into());
        (0..).zip(names.all()).for_each(|(state, name)| symbols.define(name, Cell(state)));
        Self { is_wide: names.are_wide(), names: Some(names.clone()), ..symbols }
    }

    /// Any whole number. Where a board has no separator at all, each digit is a cell.
    pub fn numerals() -> Self {
        Self { is_signed: true, is_wide: false, ..Self::new(Cell::HOLE.0) }
    }

    fn blank(states: u32) -> Self {
        let mut ascii = [Cell::UNKNOWN; 128];
        ascii[usize::from(b'~')] = Cell::HOLE;
        let (names, others, given, learned, awaited) = Default::default();
        Self { states, is_wide: states > 10, names, is_signed: false, ascii, others, given, learned, awaited }
    }

    /// Adds the user's own symbols, which win over the usual ones.
    pub fn with(mut self, on: &str, off: &str) -> Self {
        token::symbols(on).for_each(|symbol| self.define(symbol, Cell::ON));
        token::symbols(off).for_each(|symbol| self.define(symbol, Cell::OFF));
        let awaited =
            (on.is_empty() != off.is_empty() && self.states == 2).then(|| Cell(on.is_empty().into()));
        Self { given: [off.to_owned(), on.to_owned()], awaited, ..self }
    }

    /// For a drawing in which only the holes matter, so that any usual symbols will do for its cells.
    pub fn shapeless(mut self) -> Self {
        for (state, symbol) in (0..).zip(b"Oo#*._-Xx") {
            self.ascii[usize::from(*symbol)] = Cell(10 + state);
        }
        self
    }

    pub fn define(&mut self, symbol: &str, cell: Cell) {
        match normal(symbol).as_bytes() {
            &[byte] => self.ascii[usize::from(byte)] = cell,
            _ => drop(self.others.insert(normal(symbol).into_owned(), cell)),
        }
    }

    /// The number of states.
    pub fn modulus(&self) -> u32 {
        self.states
    }

    /// Whether boards have taught both the same.
    pub fn is_like(&self, other: &Self) -> bool {
        self.awaited == other.awaited && self.ascii == other.ascii && self.others.len() == other.others.len()
    }

    /// Whether the meaning of a usual symbol may yet be turned by the board that it is in.
    pub fn is_awaiting(&self) -> bool {
        self.awaited.is_some()
    }

    /// The symbols that the user gave for on or for off.
    pub fn given(&self, cell: Cell) -> &str {
        self.given.get(cell.0 as usize).map_or("", String::as_str)
    }

    #[inline]
    pub fn of_byte(&self, byte: u8) -> Cell {
        self.ascii.get(usize::from(byte)).copied().unwrap_or(Cell::UNKNOWN)
    }

    /// The cell of a token. A blank is off.
    #[inline]
    pub fn of(&self, token: &str) -> Cell {
        match token.as_bytes() {
            [] => Cell::OFF,
            &[byte] => self.of_byte(byte),
            _ => self.of_long(&normal(token)),
        }
    }

    fn of_long(&self, token: &str) -> Cell {
        let defined = |token: &str| match token.as_bytes() {
            &[byte] => Some(self.of_byte(byte)),
            _ => self.others.get(token).copied(),
        };
        // Brackets may be the user's symbols, and then wrap nothing.
        let inside = if token.bytes().next().is_some_and(|first| self.of_byte(first).is_known()) {
            token
        } else {
            bare(token)
        };
        if let Some(cell) = defined(token).or_else(|| defined(inside)) {
            return cell;
        }
        let state = |number: i64| match u32::try_from(number) {
            Ok(state) if state < self.states && self.names.is_none() => Cell(state),
            _ if self.is_signed => Cell::ON,
            _ => Cell::UNKNOWN,
        };
        let is_word = |(word, cell): &&(&str, Cell)| {
            word.eq_ignore_ascii_case(inside) && (self.names.is_none() || *cell == Cell::HOLE)
        };
        match number(inside) {
            Some(number) => defined(itoa::Buffer::new().format(number)).unwrap_or_else(|| state(number)),
            None if inside.is_empty() && !token.is_empty() => Cell::OFF,
            None => WORDS.iter().find(is_word).map_or(Cell::UNKNOWN, |word| word.1),
        }
    }

    pub fn is_cell(&self, token: &str) -> bool {
        self.of(token).is_known()
    }

    /// Whether a token is a cell, or may be meant as one: a number, an emoji, or a name in another case.
    pub fn resembles_cell(&self, token: &str) -> bool {
        let is_number = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
                && super::layout::token::decimal(text).is_some()
        };
        let is_name = |names: &StateNames| names.all().iter().any(|name| name.eq_ignore_ascii_case(token));
        let is_picture = |mark: char| {
            mark >= '\u{2190}'
                && !mark.is_alphanumeric()
                && !('─'..='╿').contains(&mark)
                && !('⎛'..='⎦').contains(&mark)
        };
        self.is_cell(token)
            || is_number(bare(token))
            || is_one_symbol(bare(token)) && bare(token).starts_with(is_picture)
            || self.names.as_ref().is_some_and(is_name)
    }

    /// Whether a token is off and is not blank.
    pub fn spells_off(&self, token: &str) -> bool {
        !bare(token).is_empty() && self.of(token) == Cell::OFF
    }

    /// Why a token is no cell, and the mend.
    pub fn explain(&self, token: &str) -> Diagnostic {
        let (symbol, found) = (bare(token), quote(bare(token)));
        let mistake = |message: String| Diagnostic::new(Kind::Mistake, message);
        let either = |why: Diagnostic| why.with_fix("on", "on", symbol).with_fix("off", "off", symbol);
        let is_joined = token::symbols(symbol).all(|cell| self.is_cell(cell));
        match &self.names {
            _ if is_elision(symbol) => mistake("cells are left out here; print the whole board".to_owned()),
            _ if is_joined && self.is_wide => {
                let lead = if self.names.is_none() { "above ten states, " } else { "" };
                mistake(format!("{lead}put spaces or commas between the cells of {found}"))
            }
            Some(names) => mistake(format!(
                "expected one of the states {}, found {found}",
                quote(&names.all().join(","))
            )),
            None if self.is_signed => mistake(format!("expected a whole number, found {found}")),
            None if is_joined && is_digits(symbol) => mistake(format!(
                "expected a state from 0 to {}, found {found}; put / between rows",
                self.states - 1
            )),
            None if number(symbol).is_some() => {
                mistake(format!("expected a state from 0 to {}, found {found}", self.states - 1))
                    .with_open_fix("more states", "states")
                    .with_open_fix("states that do not count from 0", "symbols")
            }
            None if symbol.eq_ignore_ascii_case("o") => either(Diagnostic::new(
                Kind::TwoReadings,
                format!("{symbol} means on in some sources and off in others"),
            )),
            None => {
                let why = mistake(format!(
                    "expected a cell, found {found}; on is one of X x 1 * # ■ ● and off one of - 0 . _ □ ○"
                ));
                let is_symbol = is_one_symbol(symbol) && !symbol.starts_with(row::is_reserved);
                if is_symbol { either(why) } else { why }.with_open_fix("names of your own", "symbols")
            }
        }
    }

    /// A board that is all on or all off shows one symbol; the other is the user's own, or its usual partner.
    pub fn style(&self, on: Option<char>, off: Option<char>) -> Style {
        let pair = PAIRS.iter().find(|pair| Some(pair.0) == on || Some(pair.1) == off).unwrap_or(&('1', '0'));
        let pick = |seen: Option<char>, usual: [char; 3], cell| {
            let means_it = |symbol: &char| self.of(symbol.encode_utf8(&mut [0; 4])) == cell;
            let own = seen.or_else(|| self.given(cell).chars().next());
            own.or_else(|| usual.into_iter().find(means_it)).unwrap_or(usual[0])
        };
        Style { on: pick(on, [pair.0, '1', 'X'], Cell::ON), off: pick(off, [pair.1, '0', '-'], Cell::OFF) }
    }
}
