//! Boards from a stream, in any format.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use super::error::counted;
use super::grid::Grid;
use super::json::Json;
use super::line::FENCE;
use super::rows::Rows;
use super::source::{Input, Mark, Promise, Source};
use super::symbols::{Cell, Symbols};
use super::{Format, Options, ReadError, Style, aoc, ecu, flip, pbm, tokens, topcoder};
use crate::model::Puzzle;
use crate::{Board, Rules, Shape};

/// A board that was read. It fits its rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// Its rules: the same `Arc` as the board before had, unless they changed.
    pub rules: Arc<Rules>,
    /// The name that the input gave it. It may hold any characters.
    pub name: Option<String>,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// How it was typed.
    pub style: Style,
}

impl Entry {
    /// An entry for a board that was not read from text, if it fits the rules.
    pub fn new(board: Board, rules: Rules) -> Result<Self, crate::Error> {
        Puzzle::for_board(&rules, &board)?;
        Ok(Self { board, rules: Arc::new(rules), name: None, line: 1, style: Style::default() })
    }
}

/// Yields each board of an input as soon as it is complete, and ends after the first error.
pub struct Reader<R> {
    pub(crate) source: Source<R>,
    format: Format,
    context: Context,
    grid: Grid,
    json: Json,
    is_done: bool,
}

/// What every format's parser works with.
pub(super) struct Context {
    /// The rules that the options give.
    pub rules: Arc<Rules>,
    pub symbols: Symbols,
    pub notes: Vec<String>,
    /// The start of the board that is being read.
    pub mark: Mark,
    /// The row that is being read.
    pub cells: Vec<Cell>,
    /// The last rules and shape, which are known to fit each other.
    checked: Option<(Arc<Rules>, Shape)>,
}

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format, unless the option `from` names it.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let rules = options.rules()?;
        let mut source = Source::new(input);
        let format = open(&mut source, options.from)?;
        let context = Context {
            symbols: options.symbols(rules.states()),
            rules: Arc::new(options.adapt(rules, format)?),
            notes: Vec::new(),
            mark: Mark::default(),
            cells: Vec::new(),
            checked: None,
        };
        Ok(Self { source, format, context, grid: Grid::default(), json: Json::default(), is_done: false })
    }

    /// The format of the input.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The rules of every board, except in Flip and Advent of Code input, where each board adds its buttons.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.context.rules
    }

    /// Remarks on how the input was understood, since the last call. Some come only at its end.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.context.notes)
    }

    /// Whether it has yielded a board and may yield another.
    pub(crate) fn is_between_boards(&self) -> bool {
        self.source.boards > 0 && !self.is_done
    }

    pub(crate) fn means(&self, symbol: char, state: u16) -> bool {
        self.context.symbols.of(symbol) == Cell(state)
    }
}

fn open(input: &mut Input, from: Option<Format>) -> Result<Format, ReadError> {
    input.begin()?;
    let start = loop {
        let start = input.run_from(0, |byte| matches!(byte, b' ' | b'\t'))?;
        match input.byte_at(start)? {
            Some(b'\r' | b'\n') => input.skip_line()?,
            Some(_) if input.has_at(start, FENCE)? => input.skip_line()?,
            Some(_) => break tokens::solid_from(input, start)?,
            None => return Err(input.error(0, "expected a board, but the input is empty")),
        }
    };
    match from.map_or_else(|| Format::detect(input, start), Ok)? {
        Format::Pbm | Format::PlainPbm if input.has_at(start, "P1")? => Ok(Format::PlainPbm),
        Format::Pbm | Format::PlainPbm => Ok(Format::Pbm),
        Format::Ecu => ecu::read_count(input).map(|()| Format::Ecu),
        format => Ok(format),
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let (input, context): (&mut Input, _) = (&mut self.source, &mut self.context);
        let entry = match self.format {
            Format::Ecu => ecu::read(input, context),
            Format::TopCoder => topcoder::read(input, context),
            Format::Grid => self.grid.read(input, context),
            Format::Json => self.json.read(input, context),
            Format::PlainPbm => pbm::read(input, context, true),
            Format::Pbm => pbm::read(input, context, false),
            Format::Flip => flip::read(input, context),
            Format::Aoc => aoc::read(input, context),
        };
        let item = entry.and_then(|entry| count(input, entry)).transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}

/// Counts a board, or checks the count at the end of the input.
fn count(input: &mut Input, entry: Option<Entry>) -> Result<Option<Entry>, ReadError> {
    input.boards += u64::from(entry.is_some());
    match (&entry, &input.promise) {
        (None, Some(Promise { boards, place })) if *boards != input.boards => {
            let (promised, found) = (counted(*boards, "board"), input.boards);
            Err(place.clone().error(format!("this line announces {promised}, but the input has {found}")))
        }
        (None, None) if input.boards == 0 => Err(input.expected("a board")),
        _ => Ok(entry),
    }
}

impl Context {
    /// Marks the start of a board, which must be within the number announced.
    pub fn start(&mut self, input: &mut Input) -> Result<(), ReadError> {
        input.mark(&mut self.mark);
        match &input.promise {
            Some(Promise { boards, place }) if *boards == input.boards => Err(self.mark.error(format!(
                "expected the end of the input, as line {} announces {}, but board {} starts here",
                place.line,
                counted(*boards, "board"),
                boards + 1
            ))),
            _ => Ok(()),
        }
    }

    /// Adds [`cells`](Self::cells) to a board.
    pub fn push_row(&self, rows: &mut Rows) -> Result<(), String> {
        rows.admit(self.cells.len(), &self.rules, false)?;
        rows.push(&self.cells)
    }

    /// The board that started at the mark.
    pub fn finish(&mut self, rows: Rows) -> Result<Entry, ReadError> {
        let style = rows.style(&self.symbols);
        let board = rows.into_board().map_err(|error| self.mark.error(error))?;
        Ok(Entry { style, ..self.entry(board, None)? })
    }

    /// Checks the board that started at the mark against the options' rules, or its `own`.
    pub fn entry(&mut self, board: Board, own: Option<Rules>) -> Result<Entry, ReadError> {
        let last = self.checked.as_ref();
        let rules = match (own, last) {
            (Some(own), Some((rules, _))) if own == **rules => rules.clone(),
            (Some(own), _) => Arc::new(own),
            (None, _) => self.rules.clone(),
        };
        if !last.is_some_and(|(last, shape)| Arc::ptr_eq(last, &rules) && shape == board.shape()) {
            Puzzle::new(&rules, board.shape()).map_err(|error| self.mark.error(error))?;
            self.checked = Some((rules.clone(), board.shape().clone()));
        }
        Ok(Entry { board, rules, name: None, line: self.mark.line, style: Style::default() })
    }
}
