//! Boards to a stream, in a format that reads back.

mod ecu;
mod flip;
mod grid;
mod json;
pub(super) mod pbm;
mod stamp;
mod topcoder;

use std::io::{self, Write};

pub use self::grid::board_line;
use self::json::Label;
pub use self::json::write_rows as write_json_rows;
use self::stamp::{Stamp, unpack};
use crate::notation::{Entry, Format, StateNames};
use unlit_core::{Board, Rules, Shape};

/// Why boards could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format cannot express the board or its rules.
    #[error("{0}")]
    Unfit(String),
}

/// Writes boards that a [`Reader`](crate::format::Reader) with the same rules reads back. It makes many small
/// writes, so give it a buffered output.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
/// use unlit::format::{BoardWriter, Format};
///
/// let mut text = Vec::new();
/// let mut writer = BoardWriter::new(&mut text, Format::Json, &unlit::Rules::default(), 1)?;
/// writer.write(&"11/10".parse()?, Some(1))?;
/// assert_eq!(text, b"{\"board\":[\"11\",\"10\"],\"par\":1}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BoardWriter<W> {
    out: W,
    format: Format,
    rules: Rules,
    names: Option<StateNames>,
    count: u64,
    written: u64,
    /// The shape of the first grid, while the next could be taken for a part of it.
    first: Option<Shape>,
    stamp: Option<Stamp>,
}

impl<W: Write> BoardWriter<W> {
    /// Prepares to write `count` boards; 0 if that is not known, which will do for all but ECU text.
    /// Advent of Code text cannot be written.
    pub fn new(out: W, format: Format, rules: &Rules, count: u64) -> Result<Self, WriteError> {
        match format {
            Format::Aoc => Err(WriteError::Unfit(format!("boards cannot be written as {format}"))),
            Format::Ecu | Format::TopCoder | Format::PlainPbm | Format::Pbm | Format::Flip
                if rules.states() > 2 =>
            {
                Err(WriteError::Unfit(format!("{format} has two states, not {}", rules.states())))
            }
            Format::TopCoder if rules.hold_cost().is_none() => Err(WriteError::Unfit(
                "topcoder boards have holds, as in the game turn-off-lights".to_owned(),
            )),
            _ => Ok(Self {
                out,
                format,
                rules: rules.clone(),
                names: None,
                count,
                written: 0,
                first: None,
                stamp: None,
            }),
        }
    }

    /// Writes the next board. Only JSON shows its par.
    pub fn write(&mut self, board: &Board, par: Option<u64>) -> Result<(), WriteError> {
        self.write_labelled(board, Label { name: None, par })
    }

    /// Makes grids and JSON use the user's names for the states. Other formats have symbols of their own.
    #[doc(hidden)]
    #[must_use]
    pub fn with_names(self, names: Option<&StateNames>) -> Self {
        Self {
            names: names.filter(|names| u32::from(names.states()) == self.rules.states()).cloned(),
            ..self
        }
    }

    /// Writes a board that was read. Only JSON shows its name and its par.
    #[doc(hidden)]
    pub fn write_entry(&mut self, entry: &Entry) -> Result<(), WriteError> {
        self.write_labelled(&entry.board, Label { name: entry.name.as_deref(), par: entry.par })
    }

    fn write_labelled(&mut self, board: &Board, label: Label) -> Result<(), WriteError> {
        let (out, states) = (&mut self.out, self.rules.states());
        if let Some((cell, state)) = board.values().first_reaching(states.max(2)) {
            return Err(WriteError::Unfit(
                unlit_core::Error::BoardState { cell: cell + 1, state, states }.to_string(),
            ));
        }
        if !board.shape().is_rectangle() && board.rows().any(|mut row| row.next().is_none()) {
            return Err(WriteError::Unfit(
                "a row with no places cannot be written; give it a hole".to_owned(),
            ));
        }
        match self.format {
            Format::Ecu => ecu::write(out, board, (self.written == 0).then_some(self.count))?,
            Format::TopCoder => topcoder::write(out, board)?,
            Format::Json => json::write(out, &self.rules, self.names.as_ref(), board, label)?,
            Format::Flip => flip::write(out, &self.rules, board)?,
            Format::PlainPbm | Format::Pbm if !board.shape().is_rectangle() => {
                return Err(WriteError::Unfit("a bitmap cannot have holes or unequal rows".to_owned()));
            }
            Format::PlainPbm | Format::Pbm => {
                pbm::write(out, board.shape(), &board.digits().to_bits(), self.format == Format::PlainPbm)?;
            }
            _ => {
                out.write_all(if self.written == 0 { b"" } else { b"\n" })?;
                let spelt = grid::Spelt::new(&self.rules, self.names.as_ref(), " ");
                let (is_spaced, first) = (!spelt.separator.is_empty(), self.first.take());
                let is_one_line =
                    grid::needs_slashes(board, &self.rules, is_spaced, first.as_ref(), self.count);
                grid::write(out, spelt, board, is_one_line)?;
                self.first = (self.written == 0 && !is_one_line).then(|| board.shape().clone());
            }
        }
        self.written += 1;
        Ok(())
    }

    /// Writes two-state boards with a bit for each cell. The shape is the same in every call.
    #[doc(hidden)]
    pub fn write_words(&mut self, shape: &Shape, boards: &[u32]) -> Result<(), WriteError> {
        if let Some(stamp) = &mut self.stamp {
            return Ok(stamp.write(&mut self.out, boards)?);
        }
        boards.iter().try_for_each(|&lights| self.write(&unpack(shape, lights), None))?;
        if self.written > 1 && self.names.is_none() && matches!(self.format, Format::Ecu | Format::Grid) {
            self.stamp = Stamp::new(|lights| {
                let (out, rules) = (Vec::new(), self.rules.clone());
                let mut sample = BoardWriter {
                    out,
                    format: self.format,
                    rules,
                    names: None,
                    count: self.count,
                    written: 2,
                    first: None,
                    stamp: None,
                };
                sample.write(&unpack(shape, lights), None).expect("boards of this shape were written");
                sample.out
            });
        }
        Ok(())
    }
}
