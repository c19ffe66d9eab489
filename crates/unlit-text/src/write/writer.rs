//! A stream of answers.

use std::io::{self, Write};

use super::printer::{Printed, Subject};
use super::{Output, Printer, Sheet, Shown, WriteError};
use crate::notation::{Entry, Format};
use unlit_core::Answer;

/// Writes the answers to boards. It makes many small writes, so give it a buffered output.
///
/// An answer takes two steps, so that a board that the output cannot show is refused before any work, and
/// so that the board can then be moved into the solver.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_solve::Solver, unlit_text::{export, format}}; }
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
    pub out: W,
    pub printer: Printer,
    is_first: bool,
    sheet: Sheet,
}

/// A board that waits for its answer.
#[derive(Debug)]
pub struct PendingAnswer<'w, W> {
    writer: &'w mut AnswerWriter<W>,
    subject: Subject,
}

/// How much of an answer was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Written {
    /// All of it.
    All,
    /// Nothing, since a bitmap can only show a solution.
    Nothing,
}

impl<W: Write> AnswerWriter<W> {
    /// Prepares to answer boards that came in the format `input`.
    pub fn new(out: W, output: Output, input: Format) -> Self {
        Self::with_printer(out, Printer::new(output, input))
    }

    pub fn with_printer(out: W, printer: Printer) -> Self {
        Self { out, printer, is_first: true, sheet: Sheet::default() }
    }

    /// Lets drawings use a terminal's colours.
    #[must_use]
    pub fn with_color(self, color: bool) -> Self {
        Self { printer: Printer { color, ..self.printer }, ..self }
    }

    /// The format of the answers.
    pub fn output(&self) -> Output {
        self.printer.output
    }

    /// Keeps what the answer to this board will need, if the output can show that answer.
    pub fn start(&mut self, entry: &Entry) -> Result<PendingAnswer<'_, W>, WriteError> {
        Ok(PendingAnswer { subject: self.printer.subject(entry)?, writer: self })
    }

    /// Ends the output, and hands it back. An SVG document is written only now, since it starts with its size.
    pub fn finish(mut self) -> io::Result<W> {
        if !self.sheet.is_empty() {
            write!(self.out, "{}", self.sheet)?;
        }
        Ok(self.out)
    }

    pub fn write(&mut self, subject: &Subject, answer: &Answer) -> io::Result<Shown> {
        self.separate()?;
        self.printer.print(subject, answer, &mut self.out, &mut self.sheet)
    }

    pub fn append(&mut self, Printed { text, sheet, shown }: Printed) -> io::Result<Shown> {
        self.separate()?;
        self.out.write_all(&text)?;
        self.sheet.append(sheet);
        Ok(shown)
    }

    fn separate(&mut self) -> io::Result<()> {
        let is_first = std::mem::replace(&mut self.is_first, false);
        if self.printer.output.is_spaced() && !is_first { self.out.write_all(b"\n") } else { Ok(()) }
    }
}

impl<W: Write> PendingAnswer<'_, W> {
    /// Writes the solver's answer for the board.
    pub fn write(self, answer: &Answer) -> io::Result<Written> {
        Ok(match self.writer.write(&self.subject, answer)? {
            Shown::All | Shown::Caption => Written::All,
            Shown::Nothing => Written::Nothing,
        })
    }
}
