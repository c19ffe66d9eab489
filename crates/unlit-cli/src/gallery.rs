//! Where `show` and `generate` put their boards.

use std::io::{self, Write};
use std::sync::Arc;

use clap::ValueEnum;
use unlit::format::{BoardWriter, Entry, Figure, Format, Options, Sheet, WriteError};
use unlit::pack::Pack;
use unlit::{Goal, Rules, Shape};
use unlit_text::notation::StateNames;

use crate::console::{Stdout, note};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BoardOutput {
    Grid,
    Json,
    Pack,
    Ecu,
    Topcoder,
    Pbm,
    Flip,
    Svg,
}

impl BoardOutput {
    /// The format of each board, unless they are written together, as a pack or a sheet.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Grid => Some(Format::Grid),
            Self::Json => Some(Format::Json),
            Self::Ecu => Some(Format::Ecu),
            Self::Topcoder => Some(Format::TopCoder),
            Self::Pbm if Stdout::is_terminal() => Some(Format::PlainPbm),
            Self::Pbm => Some(Format::Pbm),
            Self::Flip => Some(Format::Flip),
            Self::Pack | Self::Svg => None,
        }
    }

    pub fn shows_par(self) -> bool {
        matches!(self, Self::Json | Self::Pack | Self::Svg)
    }

    /// Says so if the boards would be misread under the options that they are written with.
    pub fn warn(self, options: &Options) {
        match self {
            Self::Ecu | Self::Topcoder if options.state_names().is_some() => {
                note("this output has symbols of its own, so read it without --symbols");
            }
            Self::Flip if options.rules().is_ok_and(|rules| *rules.goal() != Goal::Off) => {
                note("a Flip game shows where its board differs from the goal, so read it without --goal");
            }
            _ => {}
        }
    }
}

/// The writer that boards go to, or else the boards so far. Those must wait for the last one: ECU text starts with
/// their number, a sheet with its size, and a pack with the rules that all levels share.
pub enum Gallery {
    /// A first board of one row waits too, since it is marked as whole only if others follow.
    Stream {
        format: Format,
        last: Option<Box<Pen>>,
        lone_row: Option<Box<Entry>>,
    },
    Counted(Vec<Entry>),
    Sheet(Option<Sheet>),
    Pack(Pack),
}

/// A writer, and the rules and names that it serves. Some inputs give each board its own.
pub struct Pen {
    rules: Arc<Rules>,
    names: Option<StateNames>,
    writer: BoardWriter<Stdout>,
}

impl Pen {
    /// Writes one of `count` boards with the last pen, or with a new one if that has other rules or names.
    fn write(
        last: &mut Option<Box<Self>>,
        format: Format,
        entry: &Entry,
        count: u64,
    ) -> Result<(), WriteError> {
        let Entry { rules, names, .. } = entry;
        if last.take_if(|pen| pen.rules != *rules || pen.names != *names).is_some() && format == Format::Grid
        {
            writeln!(Stdout)?;
        }
        let pen = match last {
            Some(pen) => pen,
            None => {
                let writer = BoardWriter::new(Stdout, format, rules, count)?.with_names(names.as_ref());
                last.insert(Self { rules: rules.clone(), names: names.clone(), writer }.into())
            }
        };
        pen.writer.write_entry(entry)
    }
}

impl Gallery {
    pub fn new(output: BoardOutput) -> Self {
        match output.format() {
            Some(Format::Ecu) => Self::Counted(Vec::new()),
            Some(format) => Self::Stream { format, last: None, lone_row: None },
            None if output == BoardOutput::Pack => Self::Pack(Pack::default()),
            None => Self::Sheet(None),
        }
    }

    /// Whether each board is written at once, and not by [`finish`](Self::finish).
    pub fn is_stream(&self) -> bool {
        matches!(self, Self::Stream { .. })
    }

    pub fn add(&mut self, entry: Entry) -> Result<(), WriteError> {
        match self {
            Self::Stream { format: Format::Grid, last: None, lone_row: lone_row @ None }
                if entry.board.shape().rows() == 1 =>
            {
                *lone_row = Some(entry.into());
            }
            Self::Stream { format, last, lone_row } => {
                for entry in lone_row.take().as_deref().into_iter().chain([&entry]) {
                    Pen::write(last, *format, entry, 0)?;
                }
            }
            Self::Counted(entries) => {
                // A board that does not fit is refused in its turn, so that the count is of those that do.
                BoardWriter::new(io::sink(), Format::Ecu, &entry.rules, 1)?.write(&entry.board, None)?;
                entries.push(entry);
            }
            Self::Sheet(sheet) => {
                check_sheet(entry.board.shape(), 1)?;
                let figure = Figure::new(&entry.rules, &entry.board).with_names(entry.names.as_ref());
                sheet.get_or_insert_default().add(&match &entry.name {
                    Some(name) => figure.with_title(name),
                    None => figure,
                });
            }
            Self::Pack(pack) => pack.add(entry),
        }
        Ok(())
    }

    /// Writes the boards that have waited for the last one, if there are any.
    pub fn finish(self) -> Result<(), WriteError> {
        match self {
            Self::Stream { format, lone_row: Some(entry), .. } => Pen::write(&mut None, format, &entry, 1),
            Self::Counted(entries) if !entries.is_empty() => {
                let mut writer =
                    BoardWriter::new(Stdout, Format::Ecu, &entries[0].rules, entries.len() as u64)?;
                entries.iter().try_for_each(|entry| writer.write(&entry.board, None))
            }
            Self::Sheet(Some(sheet)) => Ok(write!(Stdout, "{sheet}")?),
            Self::Pack(pack) if !pack.is_empty() => Ok(write!(Stdout, "{pack}")?),
            _ => Ok(()),
        }
    }
}

/// Refuses a sheet of so many boards of this shape if no viewer would open it.
pub fn check_sheet(shape: &Shape, boards: u64) -> Result<(), WriteError> {
    let cells = (shape.cells() as u64).saturating_mul(boards);
    if cells > Sheet::MAX_CELLS as u64 {
        return Err(WriteError::Unfit(format!("svg shows at most {} cells, not {cells}", Sheet::MAX_CELLS)));
    }
    Ok(())
}
