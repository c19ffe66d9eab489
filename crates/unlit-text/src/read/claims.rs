//! Answers that someone wants checked, as moves or as JSON.

use std::fmt;
use std::io::BufRead;

use serde::de::DeserializeOwned;

use super::Stride;
use crate::notation::error::quote;
use crate::notation::layout::row::is_separator;
use crate::notation::line::Line;
use crate::notation::source::{Input, Mark, Source};
use crate::notation::{ReadError, tokens};
use crate::record::{Claim, Record};
use unlit_core::Run;

/// The most text that is read ahead for a caller who takes it in bulk.
const MOST_AHEAD: usize = 4 << 20;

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
    mark: Mark,
    is_done: bool,
}

impl<R: BufRead> AnswerReader<R> {
    /// Reads nothing until an answer is asked for.
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input), mark: Mark::default(), is_done: false }
    }

    /// The text that is buffered, from the start of a line, if an answer has been read and more may follow.
    pub fn ahead(&mut self) -> Option<&[u8]> {
        // An object leaves its line break behind.
        if let [b'\n', ..] | [b'\r', b'\n', ..] = self.source.buffered() {
            self.source.skip_line().ok()?;
        }
        (self.mark.line > 0 && !self.is_done).then(|| self.source.buffered())
    }

    /// Moves past whole lines that were taken from the text [`ahead`](Self::ahead), and lets later reads bring more.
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
        if self.is_done {
            return None;
        }
        let item = read_claim(&mut self.source, &mut self.mark, Record::into_claim, read_moves).transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<R> fmt::Debug for AnswerReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnswerReader").finish_non_exhaustive()
    }
}

/// A word, and what was expected in its place.
pub type Unexpected<'a> = (&'a str, &'static str);

pub fn describe((word, what): Unexpected) -> String {
    format!("expected {what}, found {}", quote(word))
}

/// The next answer of any kind, which is a JSON object or a line. `mark` is kept from one to the next.
pub fn read_claim<Object: DeserializeOwned, T>(
    input: &mut Input,
    mark: &mut Mark,
    from_object: fn(Object) -> Result<T, &'static str>,
    from_line: for<'a> fn(&'a Line) -> Result<T, Unexpected<'a>>,
) -> Result<Option<T>, ReadError> {
    let is_json = input.skip_space()? == Some(b'{');
    input.mark(mark);
    if is_json {
        return from_object(tokens::parse(input)?).map(Some).map_err(|message| mark.error(message));
    }
    let Some(span) = input.peek_text()? else { return Ok(None) };
    let line = input.get(span);
    let claim = from_line(&line).map_err(|fault| input.error(line.offset(fault.0), describe(fault)))?;
    input.pass(span);
    Ok(Some(claim))
}

fn read_moves<'a>(line: &'a Line) -> Result<Claim, Unexpected<'a>> {
    let content = line.content();
    if content.eq_ignore_ascii_case("unsolvable") {
        return Ok(Claim::Unsolvable { witness: None, repair: None, is_repair_optimal: false });
    }
    if content.eq_ignore_ascii_case("unknown") {
        return Ok(Claim::Unknown);
    }
    let mut words = content.split(is_separator).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or(content);
    let cost = first.parse().map_err(|_| (first, "a cost and its moves, unsolvable, or unknown"))?;
    Ok(Claim::Solution {
        moves: words.map(read_move).collect::<Result<_, _>>()?,
        cost: Some(cost),
        lower_bound: None,
        is_optimal: false,
        left: None,
    })
}

fn read_move(word: &str) -> Result<Run, Unexpected<'_>> {
    let expected = "a button such as 7, a hold such as h7, a reverse such as r7, or a count such as 7*250";
    word.parse().map_err(|_| (word, expected))
}
