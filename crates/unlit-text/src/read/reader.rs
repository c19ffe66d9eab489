//! Boards from a stream, in any format.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use super::ahead::{Ahead, Stride};
use super::context::Context;
use super::detect::{detect, refuse_foreign};
use super::fit::Fitter;
use super::{PlainNames, aoc, ecu, flip, pbm};
use crate::notation::line::FENCE;
use crate::notation::source::{Input, Source};
use crate::notation::symbols::Cell;
use crate::notation::{Entry, Format, tokens};
use crate::settings::Options;
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::Rules;

/// Yields each board of an input as soon as it is complete, and ends after the first error.
pub struct Reader<R> {
    source: Source<R>,
    parser: Parser,
    /// What follows the last board, if that had to be read before it.
    second: Option<Result<Option<Entry>, ReadError>>,
    is_done: bool,
}

/// All that is remembered between boards. A copy of it can read on from there.
#[derive(Clone)]
pub(super) struct Parser {
    pub format: Format,
    context: Context,
    fitter: Fitter,
}

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format, unless the option `from` names it.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let draft = options.resolve()?;
        let (mut source, from, mut context) =
            (Source::new(input), draft.format, Context::new(options, draft));
        let format = open(&mut source, from, &mut context)?;
        options.check_format(context.rules(), format)?;
        let parser = Parser { format, fitter: Fitter::new(&context), context };
        Ok(Self { source, parser, second: None, is_done: false })
    }

    /// The format of the input.
    pub fn format(&self) -> Format {
        self.parser.format
    }

    /// The rules of every board, except where the input adds to them, and with a graph that leaves its number of
    /// vertices to the board. See [`Entry::rules`].
    pub fn rules(&self) -> &Arc<Rules> {
        let Parser { format, context, fitter } = &self.parser;
        fitter.contest_rules().filter(|_| *format == Format::TopCoder).unwrap_or(context.rules())
    }

    /// Remarks on the input and the options, since the last call. None of them is a doubt about a board.
    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.parser.context.notes)
    }

    /// The text that is buffered, if the reader is between boards and others may take the next ones from it.
    #[doc(hidden)]
    pub fn ahead(&self) -> Option<Ahead<'_>> {
        let Context { boards, promise, .. } = &self.parser.context;
        let owed = promise.as_ref().map_or(u64::MAX, |promise| promise.boards.saturating_sub(*boards));
        let ahead =
            Ahead { text: self.source.buffered(), owed, line: self.source.line, parser: &self.parser };
        (*boards > 0 && !self.is_done && self.second.is_none() && self.parser.is_settled()).then_some(ahead)
    }

    /// Moves past boards that were taken from the text [`ahead`](Self::ahead).
    #[doc(hidden)]
    pub fn advance(&mut self, Stride { bytes, lines, boards }: Stride) {
        let whole_lines = memchr::memrchr(b'\n', &self.source.buffered()[..bytes]).map_or(0, |at| at + 1);
        if whole_lines > 0 {
            self.source.consume_lines(whole_lines, lines);
        }
        self.source.consume(bytes - whole_lines);
        self.parser.context.boards += boards;
    }

    /// Lets each later read bring about this many bytes.
    #[doc(hidden)]
    pub fn reserve(&mut self, bytes: usize) {
        self.source.reserve(bytes);
    }

    /// Whether this symbol stands for this state.
    #[doc(hidden)]
    pub fn means(&self, symbol: u8, state: u8) -> bool {
        self.parser.context.symbols.of_byte(symbol) == Cell(state.into())
    }

    /// The test for names, unless one could list the vertices of a graph or change a board's variable.
    #[doc(hidden)]
    pub fn plain_names(&self) -> Option<PlainNames> {
        let Parser { context, fitter, .. } = &self.parser;
        let is_simple = context.rules().wiring().is_none() && !fitter.has_variable();
        is_simple.then(|| PlainNames(context.symbols.clone()))
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        let entry = self.parser.read(&mut self.source)?;
        let context = &self.parser.context;
        match entry {
            None if context.boards == 0 && context.promise.is_none() => Err(self.source.expected("a board")),
            None => context.check_count().map(|()| None),
            entry => Ok(entry),
        }
    }

    /// What follows the first board, or a lone row, may show that it was a part of one or had a goal. So if more has
    /// begun to arrive, that is read first. Whoever waits for an answer before sending more still gets it.
    fn read_warily(&mut self) -> Result<Option<Entry>, ReadError> {
        let (entry, Parser { format, context, fitter }) = (self.read()?, &self.parser);
        let is_doubtful = matches!(format, Format::Grid | Format::Json | Format::TopCoder)
            && (context.boards == 1 || fitter.is_after_lone_row());
        // A name that ends one board is not yet the start of another, but a line of code may be.
        let has_more = || {
            fitter.has_pieces()
                || self.source.buffered().trim_ascii_end().iter().any(|byte| b"\n\r:=./([^".contains(byte))
        };
        if entry.is_some() && is_doubtful && has_more() {
            match self.read() {
                Err(error) if error.diagnostic().is_some_and(|why| why.kind == Kind::TwoReadings) => {
                    return Err(error);
                }
                next => self.second = Some(next),
            }
        }
        Ok(entry)
    }
}

impl Parser {
    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, ReadError> {
        let context = &mut self.context;
        match self.format {
            Format::Grid | Format::Json | Format::TopCoder => self.fitter.read(input, context),
            Format::Ecu => ecu::read(input, context),
            Format::PlainPbm => pbm::read(input, context, true),
            Format::Pbm => pbm::read(input, context, false),
            Format::Flip => flip::read(input, context),
            Format::Aoc => aoc::read(input, context),
        }
    }

    /// Whether nothing that it has read is waiting for what comes next.
    fn is_settled(&self) -> bool {
        self.fitter.is_settled() && self.context.setup.is_finished()
    }

    /// Whether a copy of it could read on from the end of any later board.
    pub fn is_resumable(&self) -> bool {
        self.is_settled() && !self.fitter.is_in_list()
    }

    /// Whether it would read on as it would have when it was a copy of `earlier`, and has no notes.
    pub fn is_like(&self, earlier: &Self) -> bool {
        self.is_resumable()
            && self.context.notes.is_empty()
            && self.context.symbols.is_like(&earlier.context.symbols)
            && self.fitter.is_like(&earlier.fitter)
    }
}

/// Skips to the first text, and tells its format.
fn open(input: &mut Input, from: Option<Format>, context: &mut Context) -> Result<Format, ReadError> {
    let start = loop {
        let start = input.run_from(0, |byte| byte == b' ')?;
        match input.byte_at(start)? {
            Some(b'\r' | b'\n') => input.skip_line()?,
            Some(_)
                if input.has_at(start, FENCE)?
                    && input.peek_line()?.is_some_and(|span| input.get(span).is_blank()) =>
            {
                input.skip_line()?;
            }
            // A line of tabs stays, as it may be a spreadsheet's row of blank cells.
            _ => break tokens::solid_from(input, start)?,
        }
    };
    if input.byte_at(start)?.is_none() {
        return Err(input.error(0, "expected a board, but the input is empty"));
    }
    refuse_foreign(input, start)?;
    match from.map_or_else(|| detect(input, start), Ok)? {
        Format::Pbm | Format::PlainPbm if input.has_at(start, "P1")? => Ok(Format::PlainPbm),
        Format::Pbm | Format::PlainPbm => Ok(Format::Pbm),
        Format::Ecu if ecu::suits(&context.symbols) => ecu::read_count(input, context).map(|()| Format::Ecu),
        Format::Ecu if from.is_none() => Ok(Format::Grid),
        Format::Ecu => {
            Err(ReadError::options("ecu input is written in X and -, which are not two states here"))
        }
        format => Ok(format),
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.second.take() {
            _ if self.is_done => return None,
            Some(second) => second,
            None => self.read_warily(),
        };
        self.is_done = !matches!(item, Ok(Some(_)));
        item.transpose()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.parser.format).finish_non_exhaustive()
    }
}
