//! Answers that someone wants checked.

use std::fmt;
use std::io::BufRead;
use std::str::FromStr;

use super::Stride;
use super::press_grid::{self, words};
use crate::notation::error::quote;
use crate::notation::line::Line;
use crate::notation::source::{Input, Mark, Source, Span};
use crate::notation::{Entry, ReadError, tokens};
use crate::record::{Claim, Record};
use unlit_core::Run;

/// The most text that is read ahead for a caller who takes it in bulk.
const MOST_AHEAD: usize = 4 << 20;

/// The output in which answers are written. In any of them, an answer may be `unsolvable`, `unknown` or JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerForm {
    /// A cost, and then the moves.
    #[default]
    Moves,
    /// How often each button is pressed, in the board's shape.
    Grid,
    /// A cost alone.
    Cost,
}

/// Yields the answers of an input, and ends after the first error. Each is a line such as `3 1 h16` or
/// `unsolvable`, or a JSON object.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
/// use unlit::format::{AnswerReader, Claim};
///
/// let claim = AnswerReader::new("3 1 h16\n".as_bytes()).next().unwrap()?;
/// assert!(matches!(claim, Claim::Solution { cost: Some(3), moves, .. } if moves.len() == 2));
/// # Ok::<(), unlit::format::ReadError>(())
/// ```
pub struct AnswerReader<R> {
    source: Source<R>,
    form: AnswerForm,
    mark: Mark,
    is_done: bool,
}

impl<R: BufRead> AnswerReader<R> {
    /// Reads nothing until an answer is asked for.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            form: AnswerForm::default(),
            mark: Mark::default(),
            is_done: false,
        }
    }

    /// Takes answers in this form.
    #[doc(hidden)]
    #[must_use]
    pub fn with_form(self, form: AnswerForm) -> Self {
        Self { form, ..self }
    }

    /// The answer for this board. Without a board, a grid has no known height, and ends at a blank line.
    #[doc(hidden)]
    pub fn next_for(&mut self, entry: Option<&Entry>) -> Result<Option<Claim>, ReadError> {
        if self.is_done {
            return Ok(None);
        }
        let claim = read_claim(&mut self.source, &mut self.mark, self.form, entry);
        self.is_done = !matches!(claim, Ok(Some(_)));
        claim
    }

    /// The text that is buffered, from the start of a line, if an answer has been read and more moves may follow.
    #[doc(hidden)]
    pub fn ahead(&mut self) -> Option<&[u8]> {
        // An object leaves its line break behind.
        if let [b'\n', ..] | [b'\r', b'\n', ..] = self.source.buffered() {
            self.source.skip_line().ok()?;
        }
        (self.mark.line > 0 && !self.is_done && self.form == AnswerForm::Moves)
            .then(|| self.source.buffered())
    }

    /// Moves past whole lines that were taken from the text [`ahead`](Self::ahead), and lets later reads bring more.
    #[doc(hidden)]
    pub fn advance(&mut self, Stride { bytes, lines, .. }: Stride) {
        if lines > 0 {
            self.source.consume_lines(bytes, lines);
            self.source.reserve(MOST_AHEAD.min(4 * bytes));
        }
    }
}

impl<R: BufRead> Iterator for AnswerReader<R> {
    type Item = Result<Claim, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_for(None).transpose()
    }
}

impl<R> fmt::Debug for AnswerReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnswerReader").finish_non_exhaustive()
    }
}

/// `mark` is kept from one answer to the next.
fn read_claim(
    input: &mut Input,
    mark: &mut Mark,
    form: AnswerForm,
    entry: Option<&Entry>,
) -> Result<Option<Claim>, ReadError> {
    let is_json = input.skip_space()? == Some(b'{');
    input.mark(mark);
    if is_json {
        return tokens::parse::<Record>(input)?.into_claim().map(Some).map_err(|why| mark.error(why));
    }
    let Some(span) = input.peek_text()? else { return Ok(None) };
    let says = |word| input.get(span).content().eq_ignore_ascii_case(word);
    let claim = match (form, entry) {
        _ if says("unsolvable") => {
            Claim::Unsolvable { witness: None, repair: None, is_repair_optimal: false }
        }
        _ if says("unknown") => Claim::Unknown,
        (AnswerForm::Moves, _) => return take_line(input, span, read_moves).map(Some),
        (AnswerForm::Cost, _) => return take_line(input, span, read_cost).map(Some),
        (AnswerForm::Grid, Some(entry)) => return press_grid::read(input, entry).map(Some),
        (AnswerForm::Grid, None) => return press_grid::skip(input).map(|()| Some(Claim::Unknown)),
    };
    input.pass(span);
    Ok(Some(claim))
}

/// A part of a line, and what is wrong with it.
pub(super) type Fault<'a> = (&'a str, String);

/// Consumes the next line, unless `read` finds fault with it.
pub(super) fn take_line<T>(
    input: &mut Input,
    span: Span,
    read: impl for<'a> FnOnce(&'a Line) -> Result<T, Fault<'a>>,
) -> Result<T, ReadError> {
    let line = input.get(span);
    let value = read(&line).map_err(|(part, why)| input.error(line.offset(part), why))?;
    input.pass(span);
    Ok(value)
}

fn read_cost<'a>(line: &'a Line) -> Result<Claim, Fault<'a>> {
    parse(line.content(), "a cost, unsolvable, or unknown").map(Claim::Par)
}

fn read_moves<'a>(line: &'a Line) -> Result<Claim, Fault<'a>> {
    let mut words = words(line);
    let first = words.next().unwrap_or(line.content());
    let cost = Some(parse(first, "a cost and its moves, unsolvable, or unknown")?);
    let moves = words.map(read_move).collect::<Result<_, _>>()?;
    Ok(Claim::Solution { moves, cost, lower_bound: None, is_optimal: false, left: None })
}

pub(super) fn read_move(word: &str) -> Result<Run, Fault<'_>> {
    parse(word, "a button such as 7, a hold such as h7, a reverse such as r7, or a count such as 7*250")
}

fn parse<'a, T: FromStr>(word: &'a str, expected: &str) -> Result<T, Fault<'a>> {
    word.parse().map_err(|_| (word, format!("expected {expected}, found {}", quote(word))))
}
