//! Answers to a stream, in every output format.

mod boards;
mod drawing;
mod figure;
mod histogram;
mod lines;
mod svg;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

pub use boards::{BoardWriter, WriteError};
pub use figure::Figure;
pub use histogram::Histogram;
pub use svg::Sheet;
pub(crate) use words::plain;
pub use words::{reason, repair, summary};

use crate::model::Presses;
use crate::notation::error::choose;
use crate::notation::{Entry, Format, ReadError, Style};
use crate::{Answer, Board, Order, Rules, Shape};
use boards::pbm;
use lines::Line;

/// A way to write answers down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Output {
    /// The cost and the moves, as in `3 1 h16`.
    Moves,
    /// The cost alone.
    Cost,
    /// The board with the answer marked on it, in text.
    Drawing,
    /// The same as a picture. All boards go on one [`Sheet`].
    Svg,
    /// The presses as a bitmap: P1 if the boards were, and otherwise P4.
    Pbm,
    /// An object a line.
    Json,
}

impl Output {
    /// Every output, with the name that selects it.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub const ALL: &[(&str, Self)] = &[
        ("moves", Self::Moves),
        ("cost", Self::Cost),
        ("drawing", Self::Drawing),
        ("svg", Self::Svg),
        ("pbm", Self::Pbm),
        ("json", Self::Json),
    ];

    /// What people who have boards in this format expect back. Bitmaps are not for a terminal.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub fn default_for(format: Format, is_terminal: bool) -> Self {
        match format {
            Format::Ecu => Self::Moves,
            Format::TopCoder | Format::Aoc => Self::Cost,
            Format::PlainPbm | Format::Pbm if !is_terminal => Self::Pbm,
            _ => Self::Drawing,
        }
    }

    /// Whether it shows the repair of an unsolvable board. If not, no time need go into a small one.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub fn shows_repair(self) -> bool {
        matches!(self, Self::Drawing | Self::Svg | Self::Json)
    }
}

impl FromStr for Output {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        choose("the output", name, Self::ALL)
    }
}

/// Writes the answers to boards. It makes many small writes, so give it a buffered output.
///
/// An answer takes two steps, so that a board that the output cannot show is refused before any work, and
/// so that the board can then be moved into the solver.
///
/// ```
/// use unlit::format::{AnswerWriter, Format, Options, Output, Reader};
/// use unlit::{Limits, Solver};
///
/// let mut writer = AnswerWriter::new(Vec::new(), Output::Moves, Format::Grid);
/// for entry in Reader::new("XX-/X--/---".as_bytes(), &Options::default())? {
///     let entry = entry?;
///     let pending = writer.start(&entry)?;
///     pending.write(&Solver::new(&entry.rules)?.solve_within(entry.board, &Limits::default())?)?;
/// }
/// assert_eq!(writer.finish()?, b"1 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AnswerWriter<W> {
    out: W,
    output: Output,
    input: Format,
    color: bool,
    /// The columns and rows of text that a drawing may take.
    room: Option<(usize, usize)>,
    is_first: bool,
    pending: Vec<u8>,
    sheet: Sheet,
}

/// A board that waits for its answer.
#[derive(Debug)]
pub struct PendingAnswer<'w, W> {
    writer: &'w mut AnswerWriter<W>,
    rules: Arc<Rules>,
    shape: Shape,
    /// A copy, made only if it will be shown.
    board: Option<Board>,
    name: Option<String>,
    style: Style,
}

/// How much of an answer was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Written {
    /// All of it.
    All,
    /// One sentence, since the drawing has no room.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    Summary,
    /// Nothing, since a bitmap can only show a solution.
    Nothing,
}

impl<W: Write> AnswerWriter<W> {
    /// Prepares to answer boards that came in the format `input`.
    pub fn new(out: W, output: Output, input: Format) -> Self {
        let (room, pending, sheet) = Default::default();
        Self { out, output, input, color: false, room, is_first: true, pending, sheet }
    }

    /// Lets drawings use a terminal's colours.
    #[must_use]
    pub fn with_color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Keeps each board's drawing within this many columns and rows of text, or leaves it out.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    #[must_use]
    pub fn with_room(self, columns: usize, rows: usize) -> Self {
        Self { room: Some((columns, rows)), ..self }
    }

    /// The format of the answers.
    pub fn output(&self) -> Output {
        self.output
    }

    /// Keeps what the answer to this board will need, if the output can show that answer.
    pub fn start(&mut self, entry: &Entry) -> Result<PendingAnswer<'_, W>, WriteError> {
        let shape = entry.board.shape().clone();
        if let Some(why) = refusal(self.output, &entry.rules, &shape) {
            return Err(WriteError::Unfit(why));
        }
        let is_shown = match self.output {
            Output::Drawing => {
                self.room.is_none_or(|room| shape.columns() <= room.0 && shape.rows() <= room.1)
            }
            output => output == Output::Svg,
        };
        let board = is_shown.then(|| entry.board.clone());
        let (rules, name, style) = (entry.rules.clone(), entry.name.clone(), entry.style);
        Ok(PendingAnswer { writer: self, rules, shape, board, name, style })
    }

    /// Ends the output, and hands it back. An SVG document is written only now, since it starts with its size.
    pub fn finish(mut self) -> io::Result<W> {
        if self.output == Output::Svg && !self.is_first {
            write!(self.out, "{}", self.sheet)?;
        }
        Ok(self.out)
    }
}

fn refusal(output: Output, rules: &Rules, shape: &Shape) -> Option<String> {
    let why = match output {
        Output::Svg if shape.cells() > Sheet::MAX_CELLS => {
            let most = Sheet::MAX_CELLS;
            return Some(format!(
                "svg shows at most {most} cells, and the board is {shape}; pbm takes any size"
            ));
        }
        Output::Pbm if rules.hold_cost().is_some() => "holds",
        Output::Pbm if rules.states() > 2 => "more than two states",
        Output::Pbm if rules.order() != Order::Any => "the order of presses",
        Output::Pbm if rules.buttons(shape) != shape.cells() => "buttons that sit on no cell",
        Output::Pbm if shape.short_row().is_some() => "rows of unequal length",
        _ => return None,
    };
    Some(format!("pbm cannot show {why}; choose another output"))
}

impl<W: Write> PendingAnswer<'_, W> {
    /// Writes the solver's answer for the board.
    pub fn write(mut self, answer: &Answer) -> io::Result<Written> {
        let writer = &mut *self.writer;
        let is_first = std::mem::replace(&mut writer.is_first, false);
        let line = Line { pending: &mut writer.pending, out: &mut writer.out };
        match writer.output {
            Output::Moves => line.moves(answer)?,
            Output::Cost => line.cost(answer)?,
            Output::Json => line.json(&self.rules, self.name.as_deref(), answer)?,
            Output::Pbm => return self.bitmap(answer),
            Output::Drawing | Output::Svg => return self.picture(answer, is_first),
        }
        Ok(Written::All)
    }

    fn bitmap(&mut self, answer: &Answer) -> io::Result<Written> {
        let Some(Presses::Counts(counts)) = answer.solution().map(|solution| &solution.presses) else {
            return Ok(Written::Nothing);
        };
        let (shape, mut pixels) = (&self.shape, counts.to_bits());
        if !shape.is_rectangle() {
            let places = (0..shape.rows()).flat_map(|row| shape.row(row));
            *pixels.to_mut() =
                places.map(|place| place.is_some_and(|cell| counts.get(cell - 1) != 0)).collect();
        }
        let frame = Shape::rectangle(shape.rows(), shape.columns());
        pbm::write(&mut self.writer.out, &frame, &pixels, self.writer.input == Format::PlainPbm)?;
        Ok(Written::All)
    }

    fn picture(&mut self, answer: &Answer, is_first: bool) -> io::Result<Written> {
        let AnswerWriter { out, output, color, room, sheet, .. } = self.writer;
        let is_shown = *output == Output::Svg || !matches!(answer, Answer::Unknown(_));
        let figure = self.board.as_ref().filter(|_| is_shown).map(|board| {
            let figure = Figure::new(&self.rules, board).with_answer(answer).with_style(self.style);
            self.name.iter().fold(figure.with_color(*color), |figure, name| figure.with_title(name))
        });
        let gap = if is_first { "" } else { "\n" };
        match (figure, *room) {
            (Some(figure), _) if *output == Output::Svg => sheet.add(&figure),
            (Some(figure), None) => write!(out, "{gap}{figure}")?,
            (figure, room) => {
                match figure.zip(room).and_then(|(figure, (columns, _))| figure.fitted(columns)) {
                    Some(drawing) => write!(out, "{gap}{drawing}")?,
                    None => {
                        let name = self.name.as_ref().map(|name| format!("{}\n", words::plain(name)));
                        writeln!(out, "{gap}{}{}", name.unwrap_or_default(), summary(answer))?;
                        return Ok(if is_shown { Written::Summary } else { Written::All });
                    }
                }
            }
        }
        Ok(Written::All)
    }
}
