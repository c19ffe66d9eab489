//! Machines from a stream.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use super::Machine;
use super::kit::{Blueprint, Kit, Parts};
use super::machine::check_rules;
use super::numbers::{Expected, Numbers};
use unlit_text::notation::error::quote;
use unlit_text::notation::source::{Input, Mark, Source};
use unlit_text::notation::{Format, Note, ReadError};
use unlit_text::settings::{CounterOptions, HAS_BUTTONS, Options, default_shape, has_own_buttons};

const MAX_PASSAGE: usize = 16 << 20;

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
    blueprint: Arc<Blueprint>,
    notes: Vec<Note>,
    /// The line on which the latest machine starts.
    line: u64,
    is_done: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format. The options need not name `counters`.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let mut settled = options.blaming_file(|options| {
            let settled = options.for_counters(None)?;
            check_rules(&settled.rules)?;
            Ok(settled)
        })?;
        let mut source = Source::new(input);
        let goal = if is_contest(&mut source, settled.format)? {
            check_contest(&settled)?;
            None
        } else {
            let goal = read_goal(&settled)?;
            settled = options.for_counters(Some(&goal.shape))?;
            Some(goal)
        };
        let notes = std::mem::take(&mut settled.notes);
        let blueprint = Arc::new(Blueprint { options: settled, goal });
        Ok(Self { source, blueprint, notes, line: 0, is_done: false })
    }

    /// The format of the input: Advent of Code, or a grid.
    pub fn format(&self) -> Format {
        if self.blueprint.goal.is_some() { Format::Grid } else { Format::Aoc }
    }

    /// Remarks on how the options were understood, since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.drain_notes().into_iter().map(|note| note.text).collect()
    }

    /// The line on which the latest machine starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn drain_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    pub(crate) fn blueprint(&self) -> &Arc<Blueprint> {
        &self.blueprint
    }

    pub(crate) fn next_kit(&mut self) -> Result<Option<Kit>, ReadError> {
        let (input, mut mark): (&mut Input, _) = (&mut self.source, Mark::default());
        let Some(span) = input.peek_text()? else { return Ok(None) };
        input.mark(&mut mark);
        self.line = mark.line;
        let parts = if let Some(goal) = &self.blueprint.goal {
            Parts::Start(read_board(input, goal, &mark)?)
        } else {
            let text = input.get(span).text.into_owned();
            input.pass(span);
            Parts::Line(text)
        };
        Ok(Some(Kit { mark, parts }))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Machine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let kit = if self.is_done { None } else { self.next_kit().transpose() };
        let item = kit.map(|kit| self.blueprint.assemble(kit?));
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
    let Some(span) = input.peek_text()? else {
        return Err(input.error(0, "expected a board, but the input is empty"));
    };
    match from {
        None => Ok(["[.", "[#"].iter().any(|start| input.get(span).content().starts_with(start))),
        Some(Format::Aoc) => Ok(true),
        Some(Format::Grid | Format::Json) => Ok(false),
        Some(format) => Err(ReadError::options(format!("{format} input has lights, and no counters"))),
    }
}

fn check_contest(CounterOptions { rules, goal, .. }: &CounterOptions) -> Result<(), ReadError> {
    let why = if has_own_buttons(rules) {
        HAS_BUTTONS
    } else if goal.is_some() {
        "has its goal in braces, so it cannot have another"
    } else {
        return Ok(());
    };
    Err(ReadError::options(format!("{} input {why}", Format::Aoc)))
}

fn read_goal(CounterOptions { rules, goal, .. }: &CounterOptions) -> Result<Numbers, ReadError> {
    let needed = "counters need a goal with a number for each cell, such as 5,3/0,12";
    let text = goal.as_deref().ok_or_else(|| ReadError::options(needed.to_owned()))?;
    if text.chars().all(char::is_alphabetic) {
        return Err(ReadError::options(format!("{needed}, not {}", quote(text))));
    }
    let is_one_column = default_shape(rules).columns() == 1;
    let expected = Expected { shape: rules.shape(), is_one_column, is_goal: true };
    Numbers::read(text, expected).map_err(|error| error.in_option("goal"))
}

/// A board ends at a blank line, or with its first line if that has all its cells.
fn read_board(input: &mut Input, goal: &Numbers, start: &Mark) -> Result<Vec<u32>, ReadError> {
    let expected =
        Expected { shape: Some(&goal.shape), is_one_column: goal.shape.columns() == 1, is_goal: false };
    let is_whole =
        |passage: &str| Numbers::read(passage, expected).is_ok_and(|board| board.shape == goal.shape);
    let mut passage = "\n".repeat((start.line as usize - 1).min(1 << 10));
    while let Some(span) = input.peek_line()?.filter(|&span| !input.get(span).is_blank()) {
        let is_first = passage.trim().is_empty();
        passage.extend([&*input.get(span).text, "\n"]);
        input.pass(span);
        if passage.len() > MAX_PASSAGE {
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
