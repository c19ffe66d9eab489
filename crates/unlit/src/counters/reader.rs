//! Machines from a stream.

use std::fmt;
use std::io::BufRead;

use super::Machine;
use super::machine::check_rules;
use super::numbers::{Expected, Numbers, number};
use crate::notation::error::{counted, quote};
use crate::notation::layout::{MAX_PASSAGE, Passage};
use crate::notation::line::Line;
use crate::notation::source::{Input, Mark, Source};
use crate::notation::{Format, ReadError};
use crate::read::aoc;
use crate::settings::{CounterOptions, Options, default_shape};
use crate::{Pattern, Shape, Wrap};

/// Yields each machine of an input, and ends after the first error.
///
/// A line of Advent of Code input is a whole machine, which counts from 0 to the numbers in its braces.
/// Any other input is boards of numbers, for which the options give the buttons and the goal.
///
/// ```
/// use unlit::counters::Reader;
/// use unlit::format::Options;
///
/// let text = "[.#.] (0,1,2) (0) (2) (1,2) {4,4,6}";
/// let machine = Reader::new(text.as_bytes(), &Options::default())?.next().unwrap()?;
/// assert_eq!(machine.solve()?.solution().unwrap().cost(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    options: CounterOptions,
    /// Absent for Advent of Code input.
    goal: Option<Numbers>,
    /// The start of the latest machine.
    mark: Mark,
    is_done: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format. The options need not name `counters`.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let mut settled = options.for_counters(None)?;
        check_rules(&settled.rules)?;
        let mut source = Source::new(input);
        let goal = if is_contest(&mut source, settled.format)? {
            check_contest(&settled)?;
            None
        } else {
            let goal = read_goal(&settled)?;
            settled = options.for_counters(Some(&goal.shape))?;
            Some(goal)
        };
        Ok(Self { source, options: settled, goal, mark: Mark::default(), is_done: false })
    }

    /// The format of the input: Advent of Code, or a grid.
    pub fn format(&self) -> Format {
        if self.goal.is_some() { Format::Grid } else { Format::Aoc }
    }

    /// Remarks on how the options were understood, since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.options.notes.drain(..).map(|note| note.text).collect()
    }

    /// The line on which the latest machine starts, from 1.
    pub fn line(&self) -> u64 {
        self.mark.line
    }

    fn read(&mut self) -> Result<Option<Machine>, ReadError> {
        let (input, CounterOptions { rules, large, .. }): (&mut Input, _) = (&mut self.source, &self.options);
        let Some(span) = input.peek_text()? else { return Ok(None) };
        input.mark(&mut self.mark);
        let machine = if let Some(goal) = &self.goal {
            let start = read_board(input, goal, &self.mark)?;
            Machine::assemble(rules, large, goal.shape.clone(), start, goal.values.clone())
        } else {
            let line = input.get(span);
            let parts = aoc::Parts::read(&line)?;
            let goal = contest_goal(&line, &parts)?;
            let (rules, cells) = (rules.clone().with_wiring(parts.buttons), goal.len());
            input.pass(span);
            Machine::assemble(&rules, large, Shape::rectangle(1, cells), vec![0; cells], goal)
        };
        machine.map(Some).map_err(|error| self.mark.error(error))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Machine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.is_done { None } else { self.read().transpose() };
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

fn is_contest(input: &mut Input, from: Option<Format>) -> Result<bool, ReadError> {
    input.begin()?;
    let Some(span) = input.peek_text()? else {
        return Err(input.error(0, "expected a board, but the input is empty"));
    };
    match from {
        None => Ok(["[.", "[#"].iter().any(|start| input.get(span).content().starts_with(start))),
        Some(Format::Aoc) => Ok(true),
        Some(Format::Grid | Format::Json) => Ok(false),
        Some(format) => Err(ReadError::Options(format!("{format} input has lights, and no counters"))),
    }
}

fn check_contest(CounterOptions { rules, goal, .. }: &CounterOptions) -> Result<(), ReadError> {
    let why = if rules.pattern() != Some(&Pattern::Plus) || rules.wrap() != Wrap::None {
        "says what its buttons do, so it cannot have a pattern, wrap, wiring or graph"
    } else if goal.is_some() {
        "has its goal in braces, so it cannot have another"
    } else {
        return Ok(());
    };
    Err(ReadError::Options(format!("{} input {why}", Format::Aoc)))
}

fn contest_goal(line: &Line, parts: &aoc::Parts) -> Result<Vec<Option<u32>>, ReadError> {
    let braces = match parts.braces[..] {
        [braces] => braces,
        [_, second, ..] => {
            return Err(line.error(second, "expected one list of counters, but this is a second"));
        }
        [] => {
            let end = &line.content()[line.content().len()..];
            return Err(line.error(end, "expected the counters' goal in braces, such as {3,5,4,7}"));
        }
    };
    let goal =
        braces.split(',').map(|token| number(token.trim()).map(Some).map_err(|why| line.error(token, why)));
    let goal = goal.collect::<Result<Vec<_>, _>>()?;
    if goal.len() != parts.lights.len() {
        let wanted = counted(parts.lights.len(), "number");
        return Err(
            line.error(braces, format!("expected {wanted}, one for each light, found {}", goal.len()))
        );
    }
    Ok(goal)
}

fn read_goal(CounterOptions { rules, goal, .. }: &CounterOptions) -> Result<Numbers, ReadError> {
    let needed = "counters need a goal with a number for each cell, such as 5,3/0,12";
    let text = goal.as_deref().ok_or_else(|| ReadError::Options(needed.to_owned()))?;
    if text.chars().all(char::is_alphabetic) {
        return Err(ReadError::Options(format!("{needed}, not {}", quote(text))));
    }
    let is_one_column = default_shape(rules).columns() == 1;
    let expected = Expected { shape: rules.shape(), is_one_column, is_goal: true };
    Numbers::read(&Passage::new(text), expected).map_err(|error| error.in_option("goal"))
}

/// A board ends at a blank line, or with its first line if that has all its cells.
fn read_board(input: &mut Input, goal: &Numbers, start: &Mark) -> Result<Vec<u32>, ReadError> {
    let expected =
        Expected { shape: Some(&goal.shape), is_one_column: goal.shape.columns() == 1, is_goal: false };
    let is_whole =
        |passage: &Passage| Numbers::read(passage, expected).is_ok_and(|board| board.shape == goal.shape);
    let mut passage = Passage::starting_at(start.line, 0);
    while let Some(span) = input.peek_line()?.filter(|&span| !input.get(span).is_blank()) {
        let is_first = passage.text().is_empty();
        passage.push_line(&input.get(span).text);
        input.pass(span);
        if passage.text().len() > MAX_PASSAGE {
            return Err(start.error(format!("a board of counters is at most {} MiB long", MAX_PASSAGE >> 20)));
        }
        if is_first && is_whole(&passage) {
            break;
        }
    }
    match Numbers::read(&passage, expected)? {
        board if board.shape == goal.shape => Ok(board.values.into_iter().flatten().collect()),
        Numbers { shape, .. } => Err(start.error(format!(
            "the board is {shape}, but the goal is {}; put commas between numbers, and / between rows",
            goal.shape
        ))),
    }
}
