//! The jobs that solve boards: for an answer each, or for the sum of their costs.

use std::fmt;
use std::io::{self, Write};

use super::express::{Answering, Run};
use super::queue::LARGE_BOARD;
use super::{Attempt, BatchError, Event, Job, Listener, Remark, Tally, is_final};
use unlit_core::{Answer, Board, Error, Limits, Status};
use unlit_solve::Solver;
use unlit_text::notation::{Entry, Format};
use unlit_text::read::Stride;
use unlit_text::write::{AnswerWriter, Caption, Output, Printed, Printer, Shown, Subject, tie_count};

/// Writes the answer to each board.
pub struct Solve<'a, W> {
    pub(super) writer: AnswerWriter<W>,
    /// Taken by the first input, since one stream of answers has one format.
    choose: Option<&'a (dyn Fn(Format) -> Printer + Sync)>,
    answering: Answering,
    pub(super) tally: Tally,
}

/// A board's answer, on its way to the output.
pub struct Answered {
    line: u64,
    answer: Answer,
    text: Text,
}

enum Text {
    Printed(Printed),
    /// The text for a large board goes straight to the output.
    Unprinted(Box<Subject>),
}

impl<'a, W: Write> Solve<'a, W> {
    /// `choose` gives the printer for the format of the first input. Boards from no text count as grids.
    pub fn new(out: W, choose: &'a (dyn Fn(Format) -> Printer + Sync)) -> Self {
        let writer = AnswerWriter::with_printer(out, choose(Format::Grid));
        Self { writer, choose: Some(choose), answering: Answering::default(), tally: Tally::default() }
    }

    /// How the boards so far came out.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Ends the output, and hands it back.
    pub fn finish(self) -> io::Result<W> {
        self.writer.finish()
    }
}

impl<W: Write + Sync> Job for Solve<'_, W> {
    type Extra = ();
    type Outcome = Answered;

    fn begin(&mut self, format: Format) {
        if let Some(choose) = self.choose.take() {
            self.writer.printer = choose(format);
        }
    }

    fn work(
        &self,
        entry: Entry,
        (): &(),
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Attempt<Answered>, BatchError> {
        let printer = &self.writer.printer;
        let mut limits = if printer.is_bare() { limits.with_any_repair() } else { *limits };
        limits.suspects = printer.output != Output::Json;
        let (subject, is_large) = (printer.subject(&entry)?, entry.board.shape().cells() > LARGE_BOARD);
        let answer = solver.solve_within(entry.board, &limits)?;
        let text = if is_large {
            Text::Unprinted(subject.into())
        } else {
            Text::Printed(printer.print_aside(&subject, &answer))
        };
        Ok(Attempt {
            is_final: is_final(&answer, &limits),
            outcome: Answered { line: entry.line, answer, text },
        })
    }

    fn report(
        &mut self,
        Answered { line, answer, text }: Answered,
        listener: Listener,
    ) -> Result<(), BatchError> {
        self.choose = None;
        let shown = match text {
            Text::Printed(printed) => self.writer.append(printed)?,
            Text::Unprinted(subject) => self.writer.write(&subject, &answer)?,
        };
        self.tally.count(answer.status());
        if let Some(remark) = Remark::on(&answer, shown, !self.writer.printer.is_bare()) {
            listener(Event::Remark(line, remark));
        }
        if let Answer::Optimal(solution) = &answer
            && let Some(ties) = solution.ties()
        {
            self.tally.unproven += u64::from(ties.limit().is_some());
            if self.writer.printer.is_bare() || ties.limit().is_some() {
                listener(Event::Remark(
                    line,
                    Remark::Ties(tie_count(ties, "cheapest solution"), ties.limit()),
                ));
            }
        }
        Ok(())
    }

    fn express(&mut self, run: &Run, solver: &Solver, limits: &Limits) -> Result<Stride, BatchError> {
        let mut stride = Stride::default();
        if limits.ties.is_some() {
            return Ok(stride);
        }
        for page in self.answering.answer(run, solver, limits, Some(self.writer.output())) {
            self.writer.out.write_all(page.text())?;
            self.tally.negative += page.unsolvable;
            stride = stride + page.stride;
        }
        Ok(stride)
    }
}

/// Adds up the costs. It is displayed as their sum, or as `unsolvable` or `unknown` if any board is.
#[derive(Default)]
pub struct Total {
    cost: u128,
    input: Option<Format>,
    answering: Answering,
    tally: Tally,
}

impl Total {
    /// How the boards so far came out.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The format of the latest input.
    pub fn input(&self) -> Option<Format> {
        self.input
    }

    /// Counts one answer, whose cost is 0 if it has no solution.
    pub(super) fn add(&mut self, status: Status, cost: u64) {
        self.cost += u128::from(cost);
        self.tally.count(status);
    }
}

impl Job for Total {
    type Extra = ();
    type Outcome = (u64, Answer);

    fn begin(&mut self, format: Format) {
        self.input = Some(format);
    }

    fn work(
        &self,
        entry: Entry,
        (): &(),
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Attempt<Self::Outcome>, BatchError> {
        Ok(Attempt::at_par(solver, entry.board, limits)?.map(|answer| (entry.line, answer)))
    }

    fn report(&mut self, (line, answer): Self::Outcome, listener: Listener) -> Result<(), BatchError> {
        self.add(answer.status(), answer.solution().map_or(0, |solution| solution.cost()));
        if let Some(remark) = Remark::on(&answer, Shown::All, false) {
            listener(Event::Remark(line, remark));
        }
        Ok(())
    }

    fn express(&mut self, run: &Run, solver: &Solver, limits: &Limits) -> Result<Stride, BatchError> {
        let mut stride = Stride::default();
        for page in self.answering.answer(run, solver, limits, None) {
            self.cost += u128::from(page.cost);
            self.tally.negative += page.unsolvable;
            stride = stride + page.stride;
        }
        Ok(stride)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tally {
            Tally { negative: 1.., .. } => Status::Unsolvable.fmt(f),
            Tally { unknown: 1.., .. } => Status::Unknown.fmt(f),
            _ => self.cost.fmt(f),
        }
    }
}

impl Attempt<Answer> {
    /// Solves a board for its par, with no search for the smallest repair.
    pub fn at_par(solver: &Solver, board: Board, limits: &Limits) -> Result<Self, Error> {
        let limits = limits.with_any_repair();
        let answer = solver.solve_within(board, &limits)?;
        Ok(Self { is_final: is_final(&answer, &limits), outcome: answer })
    }
}

impl Remark {
    fn on(answer: &Answer, shown: Shown, shows_proof: bool) -> Option<Self> {
        match (answer, shown) {
            (Answer::Unknown(limit), _) => Some(Self::Unknown(*limit)),
            (_, Shown::Caption) => Some(Self::NoRoom),
            (_, Shown::Nothing) => Some(Self::NoBitmap),
            (Answer::Feasible(_), _) if !shows_proof => Some(Self::Unproven(Caption::of(answer))),
            _ => None,
        }
    }
}

impl Tally {
    pub(super) fn count(&mut self, status: Status) {
        match status {
            Status::Optimal => {}
            Status::Feasible => self.unproven += 1,
            Status::Unsolvable => self.negative += 1,
            Status::Unknown => self.unknown += 1,
        }
    }
}
