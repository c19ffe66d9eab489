//! The second and third stage for each block, which give pieces: boards, or parts of one, or several in one.

use std::collections::VecDeque;
use std::sync::Arc;

use super::context::{Context, Setup};
use super::json;
use super::split::framing::Stated;
use super::split::heading::Heading;
use super::split::{Block, Body, Notation, Splitter};
use crate::notation::error::quote;
use crate::notation::layout::margin::{self, Margins};
use crate::notation::layout::token::{bare, is_among, name_words};
use crate::notation::layout::{Fault, Grid, Parsed, Passage, code, latex, row, table};
use crate::notation::source::{Input, Mark};
use crate::notation::symbols::Symbols;
use crate::notation::{OwnKeys, Style, interpret};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::{Board, Run};

#[derive(Clone)]
pub(super) struct Piece {
    pub board: Board,
    pub style: Style,
    pub mark: Mark,
    pub notation: Notation,
    /// Whether its notation shows where it ends, so that nothing can be joined to it.
    pub is_whole: bool,
    pub name: Option<String>,
    /// The variable that it is assigned to.
    pub variable: Option<String>,
    /// Whether it was typed at a prompt, which may then have printed it again.
    pub is_command: bool,
    /// Whether it comes from an object.
    pub is_level: bool,
    pub size: Size,
    pub above: Above,
    /// The labels of its rows and of its columns.
    pub labels: [Vec<String>; 2],
    pub level: Level,
}

/// What the text says of the size of a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    /// Whether it may have given the width first.
    pub is_either_way: bool,
    /// A number that may be the side, or the number of cells.
    pub lone: Option<usize>,
}

/// What parts a piece from the one before.
#[derive(Clone, Default)]
pub(super) struct Above {
    pub stated: Vec<(Stated, Mark)>,
    /// Whether there is a name or a comment.
    pub has_text: bool,
    pub has_blank: bool,
    pub has_empty_row: bool,
    pub starts_example: bool,
}

/// What JSON says beside a board.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub setup: Option<Arc<Setup>>,
    pub par: Option<u64>,
    pub solution: Option<Vec<Run>>,
    pub level_keys: OwnKeys,
    pub pack_keys: OwnKeys,
}

impl Size {
    pub fn exactly(rows: usize, columns: usize) -> Self {
        Self { rows: Some(rows), columns: Some(columns), ..Self::default() }
    }

    /// The `3x4` or `3 × 4` in a name, or the `(3, 4)` of a shape.
    fn in_text(text: &str) -> Self {
        let number_before = |end: usize| {
            text[..end].trim_end().rsplit(|mark: char| !mark.is_alphanumeric()).next()?.parse().ok()
        };
        let number_after =
            |rest: &str| rest.trim_start().split(|mark: char| !mark.is_alphanumeric()).next()?.parse().ok();
        let is_times = |mark: char| mark == 'x' || mark == '×' || mark == ',' && text.contains("shape");
        let mut sizes = text
            .match_indices(is_times)
            .filter_map(|(at, mark)| Some((number_before(at)?, number_after(&text[at + mark.len()..])?)));
        match (sizes.next(), sizes.next()) {
            (Some((rows, columns)), None) if rows > 0 => {
                Self { is_either_way: true, ..Self::exactly(rows, columns) }
            }
            _ => Self::default(),
        }
    }

    pub fn both(self) -> Option<(usize, usize)> {
        self.rows.zip(self.columns)
    }
}

impl Piece {
    fn new(board: Board, style: Style, mark: Mark, is_whole: bool) -> Self {
        let (name, variable, is_command, is_level, size, above, labels, level) = Default::default();
        Self {
            board,
            style,
            mark,
            notation: Notation::Code,
            is_whole,
            name,
            variable,
            is_command,
            is_level,
            size,
            above,
            labels,
            level,
        }
    }

    /// Interprets a grid that is at `mark`.
    pub fn of<'a>(grid: &Grid<'a>, mark: Mark, symbols: &mut Symbols, setup: &Setup) -> Parsed<'a, Self> {
        let (board, style) = interpret::board(grid, symbols, Some(&setup.rules))?;
        if let Some((modulus, ring)) =
            grid.modulus.filter(|&(modulus, _)| modulus != u64::from(symbols.modulus()))
        {
            let why = format!("these cells have {modulus} states, but the rules have {}", symbols.modulus());
            return Err(Fault::of(
                ring,
                Diagnostic::new(Kind::TwoReadings, why).with_fix("as many", "states", modulus),
            ));
        }
        let labels = [&grid.row_labels, &grid.column_labels]
            .map(|labels| labels.iter().map(|label| bare(label).to_owned()).collect());
        Ok(Self { labels, ..Self::new(board, style, mark, grid.is_whole) })
    }

    /// Another board with the same place and rules.
    pub fn with_board(&self, board: Board) -> Self {
        Self {
            notation: self.notation,
            level: self.level.clone(),
            size: self.size,
            ..Self::new(board, self.style, self.mark.clone(), true)
        }
    }

    /// Its rows, and the places in the longest.
    pub fn sides(&self) -> (usize, usize) {
        (self.board.shape().rows(), self.board.shape().columns())
    }
}

/// The pieces of an input, in order.
#[derive(Clone, Default)]
pub(super) struct Pieces {
    pub splitter: Splitter,
    pub waiting: VecDeque<Piece>,
    /// A refusal that comes after the waiting pieces.
    pub failure: Option<Box<Diagnostic>>,
    /// The refusal of a command, which does not matter if the interpreter goes on to print a board.
    unread_command: Option<Box<Diagnostic>>,
    pub levels: json::Levels,
}

impl Pieces {
    /// The next piece. A refusal waits until it is [taken](Self::next).
    pub fn peek(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<&Piece>, ReadError> {
        while self.waiting.is_empty() && self.failure.is_none() {
            match self.add_block(input, context) {
                Ok(true) => {}
                Ok(false) => {
                    self.failure = self.unread_command.take();
                    break;
                }
                Err(ReadError::Refused(why)) => self.failure = Some(why),
                Err(error) => return Err(error),
            }
        }
        Ok(self.waiting.front())
    }

    pub fn next(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Piece>, ReadError> {
        self.peek(input, context)?;
        match self.waiting.pop_front() {
            None => self.failure.take().map_or(Ok(None), |why| Err(ReadError::Refused(why))),
            piece => Ok(piece),
        }
    }

    /// Says whether there was a block.
    fn add_block(&mut self, input: &mut Input, context: &mut Context) -> Result<bool, ReadError> {
        let Some(Block { mut heading, notation, body, mark }) = self.splitter.next(input, context)? else {
            return Ok(false);
        };
        // The context has no mark until there has been a block.
        context.mark.line = mark.line;
        let stated = heading.stated.iter().find_map(|(stated, _)| match *stated {
            Stated::Size(rows, columns) => Some(Size::exactly(rows, columns)),
            Stated::Number(_) => None,
        });
        let size = stated.or(heading.text.as_ref().map(|(text, _)| Size::in_text(text))).unwrap_or_default();
        let (parsed, is_command) = match body {
            Body::Plain(board, style, par) => {
                let piece = Piece::new(board, style, mark, notation != Notation::Table);
                self.waiting.push_back(Piece {
                    level: Level { par, ..Level::default() },
                    is_level: heading.own_name.is_some(),
                    ..piece
                });
                (Ok(()), false)
            }
            Body::Text(mut passage) => {
                let title =
                    heading.text.as_ref().filter(|_| heading.is_adjacent && notation == Notation::Table);
                if let Some((title, line)) = title {
                    passage = Passage::at(format!("{title}\n{}", passage.text), *line, 0);
                }
                let is_command = notation == Notation::Code && margin::prompt(&passage.text).0;
                (self.parse(&passage, notation, title.is_some(), size, context), is_command)
            }
        };
        self.waiting.iter_mut().for_each(|piece| (piece.notation, piece.is_command) = (notation, is_command));
        if let Some(first) = self.waiting.front_mut() {
            head(first, &mut heading, size);
            self.splitter.prose.variable = first.variable.clone().or(self.splitter.prose.variable.take());
        }
        match parsed {
            Err(ReadError::Refused(why)) if is_command && self.splitter.prose.variable.is_none() => {
                self.unread_command.get_or_insert(why);
            }
            Ok(()) if !is_command => self.unread_command = None,
            other => other?,
        }
        Ok(true)
    }

    fn parse(
        &mut self,
        passage: &Passage,
        notation: Notation,
        has_title: bool,
        size: Size,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let (text, setup) = (&*passage.text, Arc::clone(&context.setup));
        let expected = setup.expected(&context.symbols, size.both());
        let (label, start, grid) = match notation {
            Notation::Code | Notation::Literal => return self.parse_code(passage, size, context),
            Notation::Latex => (Some(latex::declaration(text)), text, latex::parse(text, expected)),
            Notation::Slashes => {
                let Margins { label, body, .. } = Margins::of(text.trim_end(), expected.symbols.is_cell(">"));
                (label, text, row::slashed(body.trim(), expected.symbols).map(|rows| Grid::new(rows, true)))
            }
            Notation::Table => {
                let mut lines = text.lines();
                let title = if has_title { lines.next() } else { None };
                let lines: Vec<_> = lines.collect();
                let label =
                    Margins::of(lines[0], false).label.filter(|label| margin::introduces_board(label));
                (label, lines[0], table::parse(title, &lines, expected))
            }
        };
        let piece = grid.and_then(|grid| {
            Piece::of(&grid, passage.mark(start.trim_start()), &mut context.symbols, &setup)
        });
        let mut piece = piece.map_err(|fault| passage.error(fault))?;
        if let (Some(label), true) = (label, notation == Notation::Latex) {
            piece.variable = Some(code::variable(label).to_owned()).filter(|variable| !variable.is_empty());
        } else {
            piece.name = label.map(str::to_owned);
        }
        if has_title
            && text
                .lines()
                .next()
                .is_some_and(|title| piece.labels[1].iter().any(|label| title.contains(label.as_str())))
            && !piece.labels[1].is_empty()
        {
            piece.above.has_text = true;
        }
        self.waiting.push_back(piece);
        Ok(())
    }

    /// Parses statements, each of which may declare a variable or have a name and a colon before it.
    fn parse_code(&mut self, passage: &Passage, size: Size, context: &mut Context) -> Result<(), ReadError> {
        let (mut rest, setup) = (margin::prompt(&passage.text).1, Arc::clone(&context.setup));
        while !code::Cursor::new(rest).is_at_end() {
            let (declared, value) = code::declaration(rest);
            if code::is_object(value) || value.contains('\\') && json::is_array(value) {
                return self.levels.read(passage, value, context, &mut self.waiting);
            }
            let mut parser = code::Parser::new(value, setup.expected(&context.symbols, size.both()));
            let grids = parser.statement(declared).map_err(|fault| passage.error(fault))?;
            let is_named =
                rest[..rest.len() - value.len()].trim_end().ends_with(':') && !declared.contains('=');
            // Sage shows a variable that is named after its statement.
            rest = parser.cursor.rest;
            if rest.trim() == code::variable(declared) {
                rest = "";
            }
            let is_alone = grids.len() == 1;
            for grid in grids {
                let mark = passage.mark(if is_alone { value } else { grid.rows[0][0] });
                let mut piece = Piece::of(&grid, mark, &mut context.symbols, &setup)
                    .map_err(|fault| passage.error(fault))?;
                match is_named {
                    true => piece.name = Some(declared.to_owned()),
                    false => {
                        piece.variable =
                            Some(code::variable(declared).to_owned()).filter(|name| !name.is_empty())
                    }
                }
                self.waiting.push_back(piece);
            }
        }
        Ok(())
    }
}

/// Gives the first piece of a block what its heading says.
fn head(piece: &mut Piece, heading: &mut Heading, size: Size) {
    // `has_text` is set here only where the last line of text was the labels of the columns.
    let mut text =
        if piece.above.has_text { heading.earlier.take() } else { heading.text.take().map(|(text, _)| text) };
    if let Some(columns) = text.as_deref().and_then(columns_in) {
        (piece.labels[1], piece.size.columns) =
            (columns.clone().take(1 << 16).map(|column| column.to_string()).collect(), None);
        text = None;
    }
    let Heading { has_comment, has_blank, has_empty_row, starts_example, .. } = *heading;
    let (stated, has_text) = (std::mem::take(&mut heading.stated), has_comment || text.is_some());
    piece.above = Above { stated, has_text, has_blank, has_empty_row, starts_example };
    let name = text.map(|text| crate::notation::line::Line::new(0, &text).content().to_owned());
    piece.name = piece.name.take().or(heading.own_name.take()).or(name);
    if piece.size.rows.or(piece.size.columns).or(piece.size.lone).is_none() {
        piece.size = size;
    }
}

/// The `Columns 14 through 20` above a part of a wide matrix in MATLAB and Octave.
fn columns_in(text: &str) -> Option<std::ops::RangeInclusive<usize>> {
    let words: Vec<_> = text.trim().strip_prefix("Column")?.trim_end_matches(':').split(' ').collect();
    match words[..] {
        ["", only] => only.parse().ok().map(|only| only..=only),
        ["s", first, "through" | "and", last] => Some(first.parse().ok()?..=last.parse().ok()?),
        _ => None,
    }
}

/// What a board is, if its name or its variable says that it is no puzzle: `goal`, `solution`, or another option.
pub(super) fn role(name: &str) -> Option<&'static str> {
    const FILLERS: [&str; 10] =
        ["the", "state", "board", "grid", "matrix", "config", "configuration", "position", "array", "my"];
    let mut words = name_words(name).filter(|word| !is_among(word, &FILLERS));
    let word = words.next().filter(|_| words.all(|word| word.eq_ignore_ascii_case("pattern")))?;
    let has_filler = name_words(name).count() > 1;
    if is_among(word, &["goal", "target", "desired"])
        || has_filler && is_among(word, &["final", "end", "solved"])
    {
        Some("goal")
    } else if is_among(word, &["solution", "solutions", "presses", "answer", "moves", "hint", "hints"]) {
        Some("solution")
    } else {
        let option = crate::settings::beside::named_by(name.trim_end_matches([':', '=', ' ']));
        option.filter(|option| !option.is_common_word()).map(|option| option.name)
    }
}

/// The refusal of a board whose name has a [`role`].
pub(super) fn refuse_role(name: &str, option: &'static str, board: &Board) -> Diagnostic {
    let why = format!("the board named {} may be one more puzzle, or the {option} of another", quote(name));
    let why = Diagnostic::new(Kind::TwoReadings, why);
    match option {
        "goal" if board.shape().cells() <= 100 => {
            why.with_fix("the goal", option, board).with_fix("one more puzzle", option, "off")
        }
        "goal" => why.with_open_fix("the goal", option).with_fix("one more puzzle", option, "off"),
        _ => why.with_open_fix(format!("the {option}, which must then be taken out here"), option),
    }
}
