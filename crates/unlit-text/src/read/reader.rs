//! Boards from a stream, in any format.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use super::ahead::{Ahead, Stride};
use super::context::Context;
use super::detect::{detect, refuse_foreign};
use super::ecu;
use super::parser::Parser;
use crate::notation::error::counted;
use crate::notation::layout::MAX_PASSAGE;
use crate::notation::line::FENCE;
use crate::notation::source::{Input, Promise, Source};
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::{Entry, Format, Note, ReadError, tokens};
use crate::settings::Options;
use unlit_core::Rules;

/// Yields each board of an input as soon as it is complete, and ends after the first error.
pub struct Reader<R> {
    source: Source<R>,
    parser: Parser,
    is_done: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format, unless the option `from` names it.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let mut draft = options.resolve()?;
        let (mut source, symbols) = (Source::new(input), draft.symbols(draft.rules.states()));
        let format = open(&mut source, draft.format, &symbols)?;
        let (implied_hold_cost, has_rules) = (options.implied_hold_cost(&draft.rules), options.has_rules());
        draft.rules = options.adapt(draft.rules, format)?;
        let mut context = Context::new(draft.rules.clone(), symbols);
        context.implied_hold_cost = implied_hold_cost;
        if format == Format::TopCoder {
            if has_rules {
                context.note_holds(source.line);
            }
            context.implied_hold_cost = None;
        }
        context.notes.extend(draft.notes.drain(..));
        context.unfinished = draft.depends_on_board().then(|| Arc::new(draft));
        Ok(Self { source, parser: Parser::new(format, context, options), is_done: false })
    }

    /// The format of the input.
    pub fn format(&self) -> Format {
        self.parser.format
    }

    /// The rules of every board, except in Flip and Advent of Code input, where each board adds its buttons,
    /// in a pack, and with a graph that leaves its number of vertices to the board. See [`Entry::rules`].
    pub fn rules(&self) -> &Arc<Rules> {
        &self.parser.context.rules
    }

    /// Remarks on how the input was understood, since the last call. Each kind comes once, and some only at
    /// its end.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.drain_notes().into_iter().map(|note| note.text).collect()
    }

    /// The same notes, each with its kind and the option that it advises.
    pub fn drain_notes(&mut self) -> Vec<Note> {
        self.parser.context.notes.take()
    }

    /// The text that is buffered, if the reader is between boards and clean ones can go by without it.
    pub fn ahead(&self) -> Option<Ahead<'_>> {
        let Source { line, boards, ref promise, .. } = self.source;
        let owed = promise.as_ref().map_or(u64::MAX, |promise| promise.boards.saturating_sub(boards));
        let ahead = Ahead { text: self.source.buffered(), owed, line, parser: &self.parser };
        (self.is_between_boards() && self.parser.is_settled()).then_some(ahead)
    }

    /// Moves past boards that were taken from the text [`ahead`](Self::ahead).
    pub fn advance(&mut self, Stride { bytes, lines, boards }: Stride) {
        let whole_lines = memchr::memrchr(b'\n', &self.source.buffered()[..bytes]).map_or(0, |at| at + 1);
        if whole_lines > 0 {
            self.source.consume_lines(whole_lines, lines);
        }
        self.source.consume(bytes - whole_lines);
        self.source.boards += boards;
    }

    /// Lets each later read bring about this many bytes.
    pub fn reserve(&mut self, bytes: usize) {
        self.source.reserve(bytes);
    }

    /// Whether it has yielded a board and may yield another.
    fn is_between_boards(&self) -> bool {
        self.source.boards > 0 && !self.is_done
    }

    pub fn means(&self, symbol: char, state: u16) -> bool {
        self.parser.context.symbols.of(symbol) == Cell(state)
    }
}

fn open(input: &mut Input, from: Option<Format>, symbols: &Symbols) -> Result<Format, ReadError> {
    input.begin()?;
    let start = loop {
        let start = input.run_from(0, |byte| matches!(byte, b' ' | b'\t'))?;
        match input.byte_at(start)? {
            // A line of tabs may be a spreadsheet's row of blank cells.
            Some(b'\r' | b'\n')
                if input.line == 1
                    && from.is_none_or(|from| from == Format::Grid)
                    && is_above_tabs(input)? =>
            {
                return Ok(Format::Grid);
            }
            Some(b'\r' | b'\n') => input.skip_line()?,
            Some(_)
                if input.has_at(start, FENCE)?
                    && input.peek_line()?.is_some_and(|span| input.get(span).is_blank()) =>
            {
                input.skip_line()?
            }
            Some(_) => break tokens::solid_from(input, start)?,
            None => return Err(input.error(0, "expected a board, but the input is empty")),
        }
    };
    refuse_foreign(input, start)?;
    match from.map_or_else(|| detect(input, start), Ok)? {
        Format::Pbm | Format::PlainPbm if input.has_at(start, "P1")? => Ok(Format::PlainPbm),
        Format::Pbm | Format::PlainPbm => Ok(Format::Pbm),
        Format::Ecu if from.is_none() && !ecu::suits(symbols) => Ok(Format::Grid),
        Format::Ecu if !ecu::suits(symbols) => {
            Err(ReadError::options("ecu input is written in X and -, which name no state here".to_owned()))
        }
        Format::Ecu => ecu::read_count(input).map(|()| Format::Ecu),
        format => Ok(format),
    }
}

/// Whether this blank line has a tab, and so has the next line that is not blank, between or beside lone symbols.
fn is_above_tabs(input: &mut Input) -> Result<bool, ReadError> {
    let mut next = input.peek_line()?;
    while let Some(span) =
        next.filter(|&span| span.next < MAX_PASSAGE >> 10 && input.get(span).text.contains('\t'))
    {
        let line = input.get(span);
        if !line.is_blank() {
            return Ok(line.text.split('\t').all(|field| field.len() <= 4 && !field.contains(['[', '{'])));
        }
        next = input.line_after(span)?;
    }
    Ok(false)
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let input: &mut Input = &mut self.source;
        let entry = self.parser.read(input);
        let item = entry.and_then(|entry| count(input, entry)).transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.parser.format).finish_non_exhaustive()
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
