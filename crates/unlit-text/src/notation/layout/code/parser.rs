//! Expressions: lists in any brackets, and the calls and suffixes around them.

use super::array::{self, List, Order, Value};
use super::cursor::Cursor;
use super::wrappers::{self, Argument, Call, Style};
use crate::notation::MAX_DEPTH;
use crate::notation::error::quote;
use crate::notation::layout::token::{is_elision, is_quoted};
use crate::notation::layout::{Expected, Fault, Grid, Parsed};

/// OCaml's pair comes before the bracket that starts it.
const BRACKETS: [(&str, &str); 4] = [("[|", "|]"), ("[", "]"), ("{", "}"), ("(", ")")];

/// What Lisp, Rust and Objective-C put before a bracket.
const SIGILS: [&str; 5] = ["'(", "#(", "#2A(", "&[", "@["];

pub(crate) struct Parser<'a, 's> {
    pub cursor: Cursor<'a>,
    expected: Expected<'s>,
    /// How many expressions, and how many lists, the cursor is in.
    depth: usize,
    open_lists: usize,
    modulus: Option<(u64, &'a str)>,
}

/// The items of a list so far, and what has stood between them.
#[derive(Default)]
struct Items<'a> {
    words: Vec<&'a str>,
    lists: Vec<Value<'a>>,
    /// After how many words a semicolon or a line break with no comma came, and after how many any line break did.
    rows: Vec<usize>,
    lines: Vec<usize>,
    has_commas: bool,
    has_semicolons: bool,
    /// Whether two items have nothing but spaces between them.
    has_spaces: bool,
}

impl<'a, 's> Parser<'a, 's> {
    pub fn new(text: &'a str, expected: Expected<'s>) -> Self {
        Self { cursor: Cursor::new(text), expected, depth: 0, open_lists: 0, modulus: None }
    }

    /// Parses a value and the marks that end it. `declared` may give its sides, as `int a[2][3]` does.
    pub fn statement(&mut self, declared: &'a str) -> Parsed<'a, Vec<Grid<'a>>> {
        self.cursor.skip_space();
        let (start, mut items) = (self.cursor.rest, Items { has_commas: true, ..Items::default() });
        items.lists.push(self.expression()?);
        // Rows or boards may follow each other with no brackets around them all.
        while self.cursor.take(",") && self.cursor.rest.trim_start_matches(' ').starts_with(['[', '{', '(']) {
            items.lists.push(self.expression()?);
        }
        let value = if items.lists.len() == 1 { items.lists.remove(0) } else { self.gather(items, start)? };
        self.cursor.take("as const");
        let has_ended = self.cursor.take(";");
        let rest = self.cursor.rest.trim_start_matches(' ');
        let is_last = Cursor::new(rest.strip_prefix(['.', '>']).unwrap_or(rest)).is_at_end();
        // Values of JSON may follow each other. After anything else, brackets pick from it.
        let is_json_next = declared.is_empty()
            && ["[[", "[\"", "{\""]
                .iter()
                .any(|open| rest.starts_with(open) && start.starts_with(&open[..1]));
        if is_last && (has_ended || !is_operator(rest)) {
            self.cursor.advance(self.cursor.rest.len());
        } else if !has_ended && !is_json_next {
            return Err(self.unexpected());
        }
        let mut grids = Vec::new();
        self.sized(value, declared)?.add_grids(start, &mut grids, self.expected)?;
        grids.iter_mut().for_each(|grid| grid.modulus = self.modulus);
        self.modulus = None;
        Ok(grids)
    }

    /// Refuses whatever is left.
    pub fn finish(&mut self) -> Parsed<'a, ()> {
        if self.cursor.is_at_end() { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&mut self) -> Fault<'a> {
        self.cursor.skip_blanks();
        match self.cursor.rest {
            rest if rest.starts_with([']', '}', ')']) => Fault::new(rest, "this bracket closes nothing"),
            rest => wrappers::unknown(rest.split('\n').next().unwrap_or(rest).trim_end()),
        }
    }

    /// Folds a flat list to the sides that C declares, or checks a matrix against them.
    fn sized(&self, value: Value<'a>, declared: &'a str) -> Parsed<'a, Value<'a>> {
        let side =
            |part: &str| part.strip_suffix(']').map(|side| side.trim().parse().ok().filter(|&side| side > 0));
        let sides: Option<Vec<_>> = declared.split('[').skip(1).map(side).collect();
        match (sides.as_deref(), value) {
            (Some(&[rows, Some(columns)]), value) if value.is_row(self.expected.symbols) => {
                let cells = value.into_rows(declared, self.expected.symbols)?;
                array::reshaped(cells, [rows, Some(columns)], Order::Rows, declared).map(Value::Matrix)
            }
            (Some(&[rows, columns]), Value::Matrix(cells))
                if rows.is_some_and(|rows| rows != cells.len())
                    || columns.is_some_and(|columns| columns != cells[0].len()) =>
            {
                Err(Fault::new(
                    declared,
                    format!("this size is not that of the cells, {}x{}", cells.len(), cells[0].len()),
                ))
            }
            (_, value) => Ok(value),
        }
    }

    fn expression(&mut self) -> Parsed<'a, Value<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::new(
                self.cursor.rest,
                format!("brackets may be nested at most {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let mut value = self.primary()?;
        while !matches!(value, Value::Word(word) if !is_quoted(word))
            && let Some((name, style)) = self.suffix()
        {
            let mut arguments = vec![Argument { keyword: None, value }];
            if style == Style::Method {
                arguments.extend(self.arguments(name, ")")?);
            }
            value = self.apply(Call { name, style, arguments })?;
        }
        self.depth -= 1;
        Ok(value)
    }

    /// Takes `'`, `.T`, `.name(` or Mathematica's `// Name`.
    fn suffix(&mut self) -> Option<(&'a str, Style)> {
        let mut ahead = self.cursor;
        let suffix = match ahead.rest.as_bytes() {
            [b'\'', ..] => (ahead.advance(1), Style::Suffix),
            [b'.', b'\'', ..] => (&ahead.advance(2)[1..], Style::Suffix),
            _ if ahead.take(".") && ahead.rest.starts_with(char::is_alphabetic) => {
                (ahead.name(), if ahead.take("(") { Style::Method } else { Style::Suffix })
            }
            _ => {
                ahead = self.cursor;
                let name = (self.depth == 1 && ahead.take("//")).then(|| ahead.name())?;
                let is_alone = ahead.is_at_end() || ahead.rest.starts_with(';');
                (name.starts_with(char::is_uppercase) && is_alone).then_some((name, Style::Function))?
            }
        };
        self.cursor = ahead;
        Some(suffix)
    }

    fn primary(&mut self) -> Parsed<'a, Value<'a>> {
        self.cursor.skip_space();
        self.skip_type();
        let start = self.cursor.rest;
        if let Some((_, close)) = BRACKETS.iter().find(|(open, _)| self.cursor.take(open)) {
            let mut items = self.items(start, close)?;
            let is_alone = items.words.len() + items.lists.len() == 1 && !items.has_commas;
            return match items.lists.pop_if(|_| is_alone && *close == ")") {
                Some(value) => Ok(value),
                None => self.gather(items, start),
            };
        }
        if let Some(string) = self.cursor.string()? {
            return Ok(Value::Word(string));
        }
        let name = self.cursor.word();
        let close = match self.cursor.rest.chars().next() {
            _ if name.is_empty() => return Err(self.unexpected()),
            Some('(') => ")",
            Some('[') => "]",
            Some('@') => "",
            _ if is_elision(name) => return Err(Fault::elided(name)),
            _ if self.depth == 1 => return Err(wrappers::unknown(name)),
            _ => return Ok(Value::Word(name)),
        };
        let is_list = wrappers::makes_list(name, close, &self.cursor.rest[1..])?;
        self.cursor.advance(1);
        let value = match close {
            "" => self.expression()?,
            _ if is_list => {
                let items = self.items(start, close)?;
                self.gather(items, start)?
            }
            _ => {
                let arguments = self.arguments(start, close)?;
                return self.apply(Call { name, style: Style::Function, arguments });
            }
        };
        self.apply(Call { name, style: Style::Function, arguments: vec![Argument { keyword: None, value }] })
    }

    /// Skips what says only that a list follows: `new int[][]`, Go's `[][]int`, or a sigil.
    fn skip_type(&mut self) {
        let rest = self.cursor.rest;
        let is_type = |mark: char| mark.is_alphanumeric() || "[]<>,. ".contains(mark);
        let is_go =
            || rest.starts_with('[') && rest[1..].trim_start_matches(char::is_numeric).starts_with(']');
        if let Some(sigil) = SIGILS.iter().find(|sigil| rest.starts_with(**sigil)) {
            self.cursor.advance(sigil.len() - 1);
        } else if (rest.starts_with("new ") || rest.starts_with("new[") || is_go())
            && let Some((end, '{')) = rest.char_indices().take(60).find(|(_, mark)| !is_type(*mark))
            && (rest.starts_with('n') || rest[..end].ends_with(char::is_alphanumeric))
        {
            self.cursor.advance(end);
        }
    }

    fn apply(&mut self, call: Call<'a>) -> Parsed<'a, Value<'a>> {
        call.apply(self.expected.symbols, &mut self.modulus)
    }

    /// Says whether the list that was opened at `start` ends here.
    fn is_closed(&mut self, start: &'a str, close: &str) -> Parsed<'a, bool> {
        if self.cursor.take(close) {
            return Ok(true);
        }
        match self.cursor.rest {
            "" => Err(Fault::new(start, format!("expected {close} to close this"))),
            rest if rest.starts_with([']', '}', ')']) => {
                Err(Fault::new(rest, format!("expected {close}, found {}", &rest[..1])))
            }
            _ => Ok(false),
        }
    }

    fn arguments(&mut self, start: &'a str, close: &str) -> Parsed<'a, Vec<Argument<'a>>> {
        let mut arguments = Vec::new();
        loop {
            self.cursor.skip_space();
            if self.is_closed(start, close)? {
                return Ok(arguments);
            }
            let mut ahead = self.cursor;
            let keyword =
                Some(ahead.word()).filter(|word| !word.is_empty() && ahead.take("=") && !ahead.take("="));
            if keyword.is_some() {
                self.cursor = ahead;
            }
            arguments.push(Argument { keyword, value: self.expression()? });
            self.cursor.skip_space();
            if !self.cursor.take(",")
                && !self.cursor.rest.starts_with([']', '}', ')'])
                && !self.cursor.rest.is_empty()
            {
                return Err(self.unexpected());
            }
        }
    }

    fn items(&mut self, start: &'a str, close: &str) -> Parsed<'a, Items<'a>> {
        let mut items = Items::default();
        self.open_lists += 1;
        self.cursor.skip_space();
        while !self.is_closed(start, close)? {
            let at = self.cursor.rest;
            match self.expression()? {
                Value::Word(word) => items.words.push(word),
                list => items.lists.push(list),
            }
            if !items.words.is_empty() && !items.lists.is_empty() {
                let word = items.words[0];
                let why = format!("expected a list like the others, found {}", quote(word));
                return Err(Fault::new(
                    if items.lists.len() == 1 && items.words.len() > 1 { at } else { word },
                    why,
                ));
            }
            let mut has_ended = self.cursor.skip_space();
            let has_comma = self.cursor.take(",") || self.cursor.take("，");
            let has_semicolon = self.cursor.take(";");
            // MATLAB goes on to the next line after three dots.
            let mut ahead = self.cursor;
            if !has_ended && ahead.take("...") && ahead.skip_space() {
                self.cursor = ahead;
            }
            has_ended |= self.cursor.skip_space();
            items.rows.extend((has_semicolon || has_ended && !has_comma).then_some(items.words.len()));
            items.lines.extend(has_ended.then_some(items.words.len()));
            items.has_commas |= has_comma;
            items.has_semicolons |= has_semicolon;
            items.has_spaces |=
                !(has_comma || has_semicolon || has_ended || self.cursor.rest.starts_with(close));
        }
        self.open_lists -= 1;
        items.words.shrink_to_fit();
        Ok(items)
    }

    /// The value of a list, which `start` opens.
    fn gather(&self, items: Items<'a>, start: &'a str) -> Parsed<'a, Value<'a>> {
        let Items { mut words, lists, mut rows, lines, has_commas, has_semicolons, has_spaces } = items;
        if lists.is_empty() {
            rows.retain(|&end| end < words.len());
            // NumPy wraps a long row, inside a matrix or alone. Its last line is then the short one.
            let is_even = |ends: &[usize]| {
                ends.iter().chain([&words.len()]).zip(1..).all(|(&end, line)| end == line * ends[0])
            };
            let is_wrapped = self.open_lists > 0;
            if !rows.is_empty()
                && (has_semicolons || !is_wrapped && (is_even(&rows) || self.expected.size.is_none()))
            {
                // The rows are cut from the end, so that no cell is held twice.
                let cut = |&start: &usize| {
                    let row = words.split_off(start);
                    if words.capacity() > words.len() + (1 << 16) {
                        words.shrink_to_fit();
                    }
                    row
                };
                let mut rows: Vec<_> = rows.iter().rev().chain(&[0]).map(cut).collect();
                rows.reverse();
                return Ok(Value::Block(rows));
            }
            let lines = Vec::from_iter(lines.into_iter().filter(|&end| end < words.len()));
            let line = lines.first().copied().filter(|_| is_even(&lines));
            return Ok(Value::List(List { words, line, has_commas, is_r: false }));
        }
        let is_joining = lists.iter().any(|list| match list {
            Value::List(list) => list.has_commas && has_spaces,
            Value::Block(rows) => !has_semicolons || rows.iter().any(|row| row.len() > 1),
            _ => false,
        });
        if is_joining {
            let why = "MATLAB and Julia would join these lists side by side; write the board as one matrix";
            return Err(Fault::new(start, why));
        }
        Value::nest(lists, start, self.expected.symbols)
    }
}

/// Whether a comment after a value could be a remainder or a division.
fn is_operator(rest: &str) -> bool {
    let text = rest.strip_prefix("//").or(rest.strip_prefix('%'));
    text.is_some_and(|text| !text.trim_start().starts_with(char::is_alphabetic) || text.trim().len() < 3)
}
