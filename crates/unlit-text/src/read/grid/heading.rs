//! The text between boards, which is their names unless it holds cells.

use super::classify::{self, Neighbours, Suspect};
use crate::notation::error::quote;
use crate::notation::layout::Alphabet;
use crate::notation::layout::row::is_separator;
use crate::notation::layout::token::{is_digits, symbols, unquote};
use crate::notation::line::{Line, offset_in};
use crate::notation::rows::Rows;
use crate::notation::symbols::Symbols;
use crate::notation::{Entry, Note, Place, ReadError, Spelling, StateNames};
use crate::read::context::Context;

/// Enough for any heading, and few enough that endless text takes no memory.
const MAX_SUSPECTS: usize = 1000;

/// So many cells in a run are a board in themselves, whatever is next to them.
const WHOLE_BOARD: usize = 9;

/// The lines of text above a board.
#[derive(Default)]
pub(super) struct Heading {
    /// The last line, and its number.
    pub name: Option<String>,
    line: u64,
    /// Those that are mistyped rows if they are as wide as the rows below.
    suspects: Vec<Suspect>,
    /// The first, which is to blame if no board follows. It is measured only then.
    first: Option<Line<'static>>,
    /// If the last line is words and then a row, as `Left: 110` is: the width of that row, and its place.
    named_row: Option<(usize, Place)>,
}

impl Heading {
    pub fn add(&mut self, line: &Line, context: &mut Context) {
        let symbols = &context.symbols;
        self.first.get_or_insert_with(|| Line { number: line.number, text: line.text.to_string().into() });
        if self.suspects.len() < MAX_SUSPECTS && classify::is_mostly_cells(line, symbols) {
            self.suspects.push(Suspect::new(line, symbols));
        }
        if line.text.len() > WHOLE_BOARD
            && !is_plain_name(line.content(), symbols)
            && runs(line.content(), symbols).any(|run| run.cells >= WHOLE_BOARD)
        {
            context.held_back.get_or_insert_with(|| note(line.number));
        }
        if is_band(line.content()) {
            let text = format!(
                "line {} starts a part of a wide matrix, and each part is read as a board; print it with mat2str",
                line.number
            );
            context.notes.add(Note::new("matrix in parts", text));
        }
        self.name(line);
        if let Some((_, row)) = line.content().rsplit_once([':', '='])
            && symbols.read(row.trim(), &mut context.cells).is_valid()
        {
            self.named_row = Some((context.cells.len(), line.place(row.trim())));
        }
    }

    /// Adds a line that is surely a name.
    pub fn name(&mut self, line: &Line) {
        (self.name, self.line) = (Some(unquote(line.content()).to_owned()), line.number);
        self.named_row = None;
    }

    /// Refuses a line that is a mistyped row of the board below.
    pub fn check(&self, below: &Neighbours) -> Result<(), ReadError> {
        self.suspects
            .iter()
            .find(|suspect| suspect.is_row_among(below))
            .map_or(Ok(()), |row| Err(row.error()))
    }

    /// Refuses a name that is written just like the one row below it, which has this width and a name of its own.
    pub fn check_named_row(&self, width: usize) -> Result<(), ReadError> {
        let why = "this line holds a row, like the one below it; start the rows of one board with Row 1:, Row 2: and so on, or put names on lines of their own";
        match &self.named_row {
            Some((own, place)) if *own == width => Err(place.clone().error(why)),
            _ => Ok(()),
        }
    }

    /// A note if the board below is one row short of a square, and the name could be that row: it has as many cells
    /// in a run, as many signs that are no cells, or as many states in the wrong case.
    pub fn missing_row(&self, rows: &Rows, symbols: &Symbols) -> Option<Note> {
        let name = self.name.as_deref().filter(|_| rows.width > 2 && rows.count + 1 == rows.width)?;
        let is_row = |run: &str| run.chars().count() == rows.width && run.contains(char::is_alphanumeric);
        let mut runs = name.split(|symbol| !symbols.of(symbol).is_valid());
        let states = symbols.names.as_ref().map_or(&[][..], StateNames::all);
        let is_like_cell = |token: &str| {
            !token.is_ascii() && !token.contains(char::is_alphanumeric)
                || symbols.is_cell(token)
                || states.iter().any(|state| state.eq_ignore_ascii_case(token))
        };
        let is_misspelt = symbols.split(name).count() == rows.width && symbols.split(name).all(is_like_cell);
        (is_misspelt || !is_plain_name(name, symbols) && runs.any(is_row)).then(|| note(self.line))
    }

    /// A note if the name holds a row of the board below, which has this width.
    pub fn doubt(&self, width: usize, is_spaced: bool, symbols: &Symbols) -> Option<Note> {
        doubt(self.name.as_deref()?, self.line, width, is_spaced, symbols)
    }

    /// Judges text that no board follows. `above` is the last board, if that was plain rows.
    pub fn end(
        self,
        above: Option<&Neighbours>,
        has_boards: bool,
        symbols: &Symbols,
    ) -> Result<Option<Note>, ReadError> {
        let Some(first) = self.first.map(|line| Suspect::new(&line, symbols)) else { return Ok(None) };
        match self.suspects.into_iter().next() {
            Some(suspect) => Err(suspect.fault),
            None if has_boards
                && self.name.as_deref().is_some_and(is_closing_word)
                && first.fault.place().is_some_and(|place| place.line == self.line) =>
            {
                Ok(None)
            }
            None if !has_boards || above.is_some_and(|above| first.is_as_wide_as(above)) => Err(first.fault),
            None => {
                let name = quote(&self.name.unwrap_or_default());
                Ok(Some(Note::new(
                    "text at the end",
                    format!("the text {name} at the end has no board below it, and is ignored"),
                )))
            }
        }
    }
}

/// Whether a line is one word, perhaps with a short number, as most names are. It then holds no cells.
pub(super) fn is_plain_name(text: &str, symbols: &Symbols) -> bool {
    let (word, number) = text.split_once(' ').unwrap_or((text, "1"));
    let is_varied = matches!(word.as_bytes(), [a, b, c, ..] if a != b && b != c && a != c);
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() && !symbols.of_byte(byte).is_valid();
    is_varied
        && word.bytes().all(is_letter)
        && !symbols.is_cell(word)
        && is_digits(number)
        && number.len() < WHOLE_BOARD
        && !number.starts_with('0')
}

/// A note if a line of text holds a row of this width.
pub(super) fn doubt(text: &str, line: u64, width: usize, is_spaced: bool, symbols: &Symbols) -> Option<Note> {
    (width > 1
        && !is_plain_name(text, symbols)
        && runs(text, symbols).any(|run| run.cells == width && (run.is_spaced == is_spaced || width > 4)))
    .then(|| note(line))
}

fn note(line: u64) -> Note {
    Note::new(
        "cells in a name",
        format!(
            "line {line} is read as a name, but holds cells; if they are a row, put them on a line of their own"
        ),
    )
}

/// A note if a board's name says that it is where another should end.
pub(super) fn goal_doubt(entry: &Entry, spelling: Spelling) -> Option<Note> {
    let word =
        entry.name.as_deref()?.split(|symbol: char| !symbol.is_alphabetic()).find(|word| !word.is_empty())?;
    ["goal", "target", "desired"].iter().any(|name| word.eq_ignore_ascii_case(name)).then(|| {
        let (line, option) = (entry.line, spelling.name("goal"));
        Note::new(
            "goal as a board",
            format!("line {line} starts a board of its own; if that is the goal, give it with {option}"),
        )
    })
}

struct Run {
    cells: usize,
    is_spaced: bool,
}

/// Each run of cells in a text, but for those that names have: `Level 101`, `--- Easy ---`, `1 - 1`.
fn runs<'a>(text: &'a str, alphabet: &'a Symbols) -> impl Iterator<Item = Run> + 'a {
    let is_gap = |character: char| is_separator(character) || "=:\"'`[](){}&".contains(character);
    let words = move || text.split(is_gap).filter(|word| !word.is_empty());
    let before = move |word: &str| text[..offset_in(text, word)].trim_end();
    let is_set_off = move |word: &str| before(word).is_empty() || before(word).ends_with(['=', ':']);
    // A tag such as `<br>` may touch a row.
    let joined = words().flat_map(|word| word.split(['<', '>'])).filter(move |word| {
        let is_ornament = word.bytes().all(|byte| byte == word.as_bytes()[0] && byte.is_ascii_punctuation());
        let is_number = word.contains(|character: char| character.is_ascii_digit())
            && word.len() < WHOLE_BOARD
            && !(is_digits(word)
                && word.len() > 2
                && (word.len() > 4 || word.starts_with('0') || text.starts_with(word)));
        word.len() > 1
            && !is_ornament
            && !is_number
            && symbols(word)
                .all(|symbol| alphabet.is_cell(symbol) || symbol == "/" && word.len() > WHOLE_BOARD)
    });
    let mut words = words().peekable();
    let spaced = std::iter::from_fn(move || {
        while words.next_if(|word| !alphabet.is_cell(word)).is_some() {}
        let run: Vec<_> = std::iter::from_fn(|| words.next_if(|word| alphabet.is_cell(word))).collect();
        let is_mixed = run.iter().any(|word| is_digits(word)) && !run.iter().all(|word| is_digits(word));
        run.first().map(|first| {
            if run.len() > 3 || !is_mixed && (run.len() > 2 || is_set_off(first)) { run.len() } else { 0 }
        })
    });
    let joined = joined.map(|word| Run { cells: symbols(word).count(), is_spaced: false });
    joined.chain(spaced.map(|cells| Run { cells, is_spaced: true }))
}

/// Whether a line is a size such as `3x3`.
pub(super) fn is_size(text: &str) -> bool {
    text.split_once('x').is_some_and(|(rows, columns)| {
        [rows, columns].iter().all(|side| is_digits(side) && side.parse() != Ok(0) && *side != "1")
    })
}

/// Whether a line is the `Columns 1 through 13` with which MATLAB and Octave print a wide matrix in parts.
fn is_band(text: &str) -> bool {
    text.starts_with("Columns 1 through ")
}

/// Whether a line is the word with which some contests close their input.
pub(super) fn is_closing_word(text: &str) -> bool {
    text.eq_ignore_ascii_case("end")
}

/// Whether a line opens the answers of a contest's example: `Sample Output`, `Output: 3`.
pub(super) fn opens_output(text: &str) -> bool {
    let mut words = text
        .split(|character: char| !character.is_alphanumeric() && character != ':')
        .filter(|word| !word.is_empty());
    let is_any = |word: &str, names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    let word =
        words.find(|word| !is_any(word, &["sample", "example", "expected", "standard"])).unwrap_or_default();
    let (word, rest) = word.split_once(':').map_or((word, words.next()), |(word, _)| (word, None));
    is_any(word, &["output"])
        && rest.is_none_or(|next| {
            is_any(next, &["for", "copy"])
                || next.starts_with(|first: char| first.is_ascii_digit() || first == ':')
        })
}

/// Whether a line ends those answers by opening the next example.
pub(super) fn opens_input(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let start = text.trim_start_matches(|character: char| !character.is_alphabetic());
    ["input", "sample input", "sample case", "example", "standard input"]
        .iter()
        .any(|words| start.starts_with(words))
        && !opens_output(&text)
}
