//! Boards from a stream, in any format.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use super::context::Context;
use super::detect::detect;
use super::grid::Grid;
use super::json::Json;
use super::{aoc, ecu, flip, pbm, topcoder};
use crate::Rules;
use crate::notation::error::counted;
use crate::notation::line::FENCE;
use crate::notation::source::{Input, Promise, Source};
use crate::notation::symbols::Cell;
use crate::notation::{Entry, Format, ReadError, tokens};
use crate::settings::Options;

/// Yields each board of an input as soon as it is complete, and ends after the first error.
pub struct Reader<R> {
    pub(crate) source: Source<R>,
    format: Format,
    context: Context,
    grid: Grid,
    json: Json,
    is_done: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format, unless the option `from` names it.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let rules = options.rules()?;
        let mut source = Source::new(input);
        let format = open(&mut source, options.from)?;
        let symbols = options.symbols(rules.states());
        let context = Context::new(options.adapt(rules, format)?, symbols);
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
    match from.map_or_else(|| detect(input, start), Ok)? {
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
