//! One answer in any output. A printer keeps nothing between answers, so all threads can share it.

use std::io::{self, Write};
use std::sync::Arc;

use super::lines::Line;
use super::steps::{Steps, Way};
use super::words::{plain, tie_count};
use super::{Caption, Figure, Output, Sheet, WriteError, counts};
use crate::notation::{Entry, Format, StateNames, Style};
use unlit_core::{Answer, Board, Rules, Shape, Solution, Status};

/// How answers are written.
#[derive(Clone, Copy, Debug)]
pub struct Printer {
    /// The format of the answers.
    pub output: Output,
    /// The format of the boards.
    pub input: Format,
    /// Whether drawings may use a terminal's colours.
    pub color: bool,
    /// What a drawing must fit in, or be left out.
    pub room: Option<Room>,
}

/// An area of text, in characters.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Its width.
    pub columns: usize,
    /// Its height.
    pub rows: usize,
}

/// How much of an answer an output could show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// All of it.
    All,
    /// One sentence, since the drawing has no room.
    Caption,
    /// Nothing, since a bitmap can only show a solution.
    Nothing,
}

/// What an answer needs to know of its board, which itself goes to the solver.
#[derive(Clone, Debug)]
pub struct Subject {
    rules: Arc<Rules>,
    shape: Shape,
    /// A copy, made only if it will be shown.
    board: Option<Board>,
    name: Option<String>,
    style: Style,
    names: Option<StateNames>,
    way: Way,
}

/// An answer that was printed ahead of its turn.
pub struct Printed {
    pub(super) text: Vec<u8>,
    pub(super) sheet: Sheet,
    pub(super) shown: Shown,
}

impl From<Vec<u8>> for Printed {
    fn from(text: Vec<u8>) -> Self {
        Self { text, sheet: Sheet::default(), shown: Shown::All }
    }
}

impl Printer {
    /// Answers for boards that came in the format `input`, without colour and of any size.
    pub fn new(output: Output, input: Format) -> Self {
        Self { output, input, color: false, room: None }
    }

    /// Whether it shows just the moves or their cost: neither whether that is proven least, nor a repair.
    pub fn is_bare(&self) -> bool {
        matches!(self.output, Output::Moves | Output::Cost | Output::Grid | Output::Pbm)
    }

    /// Keeps what the answer to this board will need, if the output can show that answer.
    pub fn subject(&self, entry: &Entry) -> Result<Subject, WriteError> {
        let shape = entry.board.shape().clone();
        if let Some(why) = self.output.refusal(&entry.rules, &shape) {
            return Err(WriteError::Unfit(why));
        }
        let fits = |room: Room| shape.columns() <= room.columns && shape.rows() <= room.rows;
        let is_shown = match self.output {
            Output::Drawing => self.room.is_none_or(fits),
            output => matches!(output, Output::Svg | Output::Steps | Output::StepsSvg),
        };
        let board = is_shown.then(|| entry.board.clone());
        Ok(Subject {
            rules: entry.rules.clone(),
            shape,
            board,
            name: entry.name.clone(),
            style: entry.style,
            names: entry.names.clone(),
            way: Way::Easiest,
        })
    }

    pub fn print_aside(&self, subject: &Subject, answer: &Answer) -> Printed {
        let (mut text, mut sheet) = (Vec::new(), Sheet::default());
        let shown =
            self.print(subject, answer, &mut text, &mut sheet).expect("writing to a vector cannot fail");
        Printed { text, sheet, shown }
    }

    /// Writes text to `out`, and adds pictures to `sheet`. Ties that were listed come each in turn, but in JSON.
    pub(super) fn print(
        &self,
        subject: &Subject,
        answer: &Answer,
        out: &mut dyn Write,
        sheet: &mut Sheet,
    ) -> io::Result<Shown> {
        let ties = answer.solution().and_then(Solution::ties).filter(|_| self.output != Output::Json);
        // With nothing listed, a picture or an unproven answer is still worth showing.
        let is_shown = !self.is_bare() || answer.status() == Status::Feasible;
        let Some(ties) = ties.filter(|ties| !ties.listed().is_empty() || !is_shown) else {
            return self.print_one(subject, answer, out, sheet);
        };
        let name = subject.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        // A chase would be the same for each.
        let (mut titled, mut shown) = (Subject { way: Way::AsAnswered, ..subject.clone() }, Shown::All);
        for (number, tie) in (1..).zip(ties.listed()) {
            if number > 1 && self.output.is_spaced() {
                writeln!(out)?;
            }
            titled.name =
                Some(format!("{name}{number} of {}", tie_count(ties, "cheapest solution").to_lowercase()));
            shown = self.print_one(&titled, &tie.clone().into(), out, sheet)?;
        }
        Ok(shown)
    }

    fn print_one(
        &self,
        subject: &Subject,
        answer: &Answer,
        out: &mut dyn Write,
        sheet: &mut Sheet,
    ) -> io::Result<Shown> {
        let Subject { rules, shape, name, .. } = subject;
        match self.output {
            Output::Moves => Line::new(out).moves(answer)?,
            Output::Cost => Line::new(out).cost(answer)?,
            Output::Json => Line::new(out).json(rules, shape, name.as_deref(), answer)?,
            Output::Grid => match answer.solution() {
                Some(solution) => counts::grid(out, rules, shape, solution)?,
                None => Line::new(out).cost(answer)?,
            },
            Output::Pbm => match answer.solution() {
                Some(solution) => counts::bitmap(out, shape, solution, self.input == Format::PlainPbm)?,
                None => return Ok(Shown::Nothing),
            },
            Output::Svg => subject.add_to(sheet, answer),
            Output::Drawing => return self.draw(subject, answer, out),
            Output::Steps => match subject.steps(answer, self.color) {
                Some(steps) => steps.write(out)?,
                None => return self.draw(subject, answer, out),
            },
            Output::StepsSvg => match subject.steps(answer, false) {
                Some(steps) => steps.add_to(sheet),
                None => subject.add_to(sheet, answer),
            },
        }
        Ok(Shown::All)
    }

    fn draw(&self, subject: &Subject, answer: &Answer, out: &mut dyn Write) -> io::Result<Shown> {
        if let Answer::Unknown(_) = answer {
            subject.write_caption(answer, out)?;
            return Ok(Shown::All);
        }
        if let Some(figure) = subject.figure() {
            let figure = figure.with_answer(answer).with_color(self.color);
            let Some(room) = self.room else { return write!(out, "{figure}").map(|()| Shown::All) };
            if let Some(drawing) = figure.fitted(room.columns) {
                return out.write_all(drawing.as_bytes()).map(|()| Shown::All);
            }
        }
        subject.write_caption(answer, out)?;
        Ok(Shown::Caption)
    }
}

impl Subject {
    fn figure(&self) -> Option<Figure<'_>> {
        let figure = Figure::new(&self.rules, self.board.as_ref()?).with_style(self.style);
        let figure = figure.with_names(self.names.as_ref());
        Some(match &self.name {
            Some(name) => figure.with_title(name),
            None => figure,
        })
    }

    fn add_to(&self, sheet: &mut Sheet, answer: &Answer) {
        sheet.add(&self.figure().expect("a picture keeps its board").with_answer(answer));
    }

    fn steps(&self, answer: &Answer, color: bool) -> Option<Steps<'_>> {
        Steps::new(self.figure()?.with_color(color), answer, self.way)
    }

    fn write_caption(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        if let Some(name) = &self.name {
            writeln!(out, "{}", plain(name))?;
        }
        writeln!(out, "{}", Caption::of(answer))
    }
}
