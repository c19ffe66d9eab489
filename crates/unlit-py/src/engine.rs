//! Reads, solves and judges boards under one set of options.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use unlit::format::{self, AnswerReader, Claim, Format, Options, ReadError, Reader};
use unlit::frontend::{Note, Solvers, StateNames, option_notes, rules_for, shaped_rules, state_names};
use unlit::judge::Judge;
use unlit::{Answers, Board, Rules, Shape, Solver};

use crate::answer::Solved;
use crate::entry::Entry;
use crate::errors::{bad_input, bad_rules, unreadable, unsolved, warn};
use crate::search::Search;
use crate::settings::Settings;
use crate::verdict::{Verdict, demanding};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The answers for many boards, as flat arrays.
#[derive(IntoPyObject)]
struct Columns<'py> {
    codes: Array<'py, u8>,
    costs: Array<'py, u64>,
    presses: Array<'py, u8>,
    holds: Array<'py, u8>,
    reverses: Array<'py, u8>,
    are_on_cells: bool,
}

/// The outline of an array that holds one board.
#[derive(FromPyObject)]
enum Frame {
    /// The cells of the rules' shape, or else of a single row.
    Flat(usize),
    /// Whether each place is a cell.
    Masked(Vec<Vec<bool>>),
    Rectangle(usize, usize),
}

/// An answer to check: the solver's own, or text and whether the user typed it.
#[derive(FromPyObject)]
enum Stated {
    Solved(Py<Solved>),
    Text(String, bool),
}

/// The options as they apply to boards of one shape.
struct Fitted {
    shape: Shape,
    rules: Arc<Rules>,
    notes: Vec<Note>,
}

#[pyclass(frozen, module = "unlit._native")]
pub struct Engine {
    options: Options,
    pub rules: Arc<Rules>,
    names: Option<StateNames>,
    /// For the latest board that came from no text. The next is likely to have its shape.
    fitted: Mutex<Option<Arc<Fitted>>>,
    /// A board's format may add to the rules.
    solvers: Mutex<Solvers>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(settings: &Settings) -> PyResult<Self> {
        let options = settings.options.clone();
        Ok(Self {
            rules: Arc::new(options.rules().map_err(bad_rules)?),
            names: state_names(&options),
            options,
            fitted: Mutex::default(),
            solvers: Mutex::default(),
        })
    }

    fn rules(&self) -> String {
        self.rules.to_json()
    }

    fn symbols(&self) -> Option<&[String]> {
        self.names.as_ref().map(StateNames::all)
    }

    /// Gives the notes on the options, for jobs that read no board.
    pub fn warn_of_options(&self, py: Python) -> PyResult<()> {
        warn(py, option_notes(&self.options))
    }

    /// The boards in a text that the user typed, or else in JSON that was made from lists.
    fn read(&self, py: Python, text: &[u8], is_typed: bool) -> PyResult<Vec<Entry>> {
        let read = || {
            let mut options = self.options.clone();
            if !is_typed {
                options.set("from", "json")?;
            }
            let mut reader = Reader::new(text, &options)?;
            let format = reader.format();
            let entries = reader.by_ref().map(|entry| Ok(Entry { inner: entry?, format }));
            Ok((entries.collect::<Result<_, ReadError>>()?, reader.take_notes()))
        };
        let (entries, notes) = py.detach(read).map_err(|error| unreadable(error, is_typed))?;
        warn(py, notes)?;
        Ok(entries)
    }

    fn entry(&self, py: Python, states: &[u8], frame: Frame) -> PyResult<Entry> {
        self.entry_for(py, Board::new(self.shape(frame), states.iter().copied()).map_err(bad_input)?)
    }

    fn solve(&self, py: Python, entry: Py<Entry>, search: &Search) -> PyResult<Solved> {
        let format::Entry { board, rules, .. } = &entry.get().inner;
        let solver = self.solver_for(rules)?;
        let answer = search.run(py, |limits| solver.solve_within(board.clone(), limits))?;
        Ok(Solved { answer: answer.map_err(|error| unsolved(error, bad_input))?, entry })
    }

    /// The states are `bytes` and no array, which another thread could change while they are read.
    fn solve_many<'py>(
        &self,
        py: Python<'py>,
        states: &[u8],
        frame: Frame,
        search: &Search,
    ) -> PyResult<Columns<'py>> {
        let shape = self.shape(frame);
        let solver = self.solver_for(&self.rules_for(py, &shape)?)?;
        try_room_for_answers(solver.rules(), &shape, states.len())?;
        let answers = search.run(py, |limits| solver.solve_many(&shape, states, limits))?;
        let Answers { statuses, costs, press_counts, hold_counts, reverse_counts, .. } =
            answers.map_err(|error| unsolved(error, bad_input))?;
        let codes: Vec<_> = statuses.into_iter().map(|status| status as u8).collect();
        Ok(Columns {
            codes: codes.into_pyarray(py),
            costs: costs.into_pyarray(py),
            presses: press_counts.into_pyarray(py),
            holds: hold_counts.into_pyarray(py),
            reverses: reverse_counts.into_pyarray(py),
            are_on_cells: solver.rules().buttons_sit_on(&shape),
        })
    }

    fn check(
        &self,
        py: Python,
        entry: &Entry,
        answer: Stated,
        max_presses: Option<usize>,
        optimal: bool,
        search: &Search,
    ) -> PyResult<Verdict> {
        let solver = self.solver_for(&entry.inner.rules)?;
        let claim = match answer {
            Stated::Solved(solved) => Claim::from(&solved.get().answer),
            Stated::Text(text, is_typed) => claim(&text, is_typed)?,
        };
        let judge = demanding(Judge::for_format(entry.format), max_presses, optimal);
        let ruling = search.run(py, |limits| judge.ruling(&solver, &entry.inner.board, &claim, limits))?;
        ruling.map(Verdict::from).map_err(|error| unsolved(error, bad_input))
    }
}

impl Engine {
    fn shape(&self, frame: Frame) -> Shape {
        match frame {
            Frame::Flat(cells) => {
                let own = self.rules.shape().filter(|shape| shape.cells() == cells);
                own.cloned().unwrap_or(Shape::rectangle(1, cells))
            }
            Frame::Masked(places) => Shape::from_rows(places),
            Frame::Rectangle(rows, columns) => Shape::rectangle(rows, columns),
        }
    }

    /// A board that came from no text, with its rules.
    pub fn entry_for(&self, py: Python, board: Board) -> PyResult<Entry> {
        let rules = self.rules_for(py, board.shape())?;
        let mut inner = format::Entry::new(board, Rules::clone(&rules)).map_err(bad_input)?;
        // Rules that are shared find their solver without being compared.
        inner.rules = rules;
        Ok(Entry { inner, format: Format::Json })
    }

    fn rules_for(&self, py: Python, shape: &Shape) -> PyResult<Arc<Rules>> {
        // A warning runs Python's code, which may call this again, so the lock must be free by then.
        let fitted = self.fitted(shape)?;
        warn(py, &fitted.notes)?;
        Ok(fitted.rules.clone())
    }

    fn fitted(&self, shape: &Shape) -> PyResult<Arc<Fitted>> {
        let mut latest = self.fitted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(fitted) = latest.as_ref().filter(|fitted| fitted.shape == *shape) {
            return Ok(fitted.clone());
        }
        let (rules, notes) = rules_for(&self.options, shape).map_err(bad_input)?;
        Ok(latest.insert(Arc::new(Fitted { shape: shape.clone(), rules: Arc::new(rules), notes })).clone())
    }

    /// A solver for jobs that have no board to give them a shape.
    pub fn shaped_solver(&self) -> PyResult<Arc<Solver>> {
        self.solver_for(&Arc::new(shaped_rules(&self.options).map_err(bad_rules)?))
    }

    pub fn solver_for(&self, rules: &Arc<Rules>) -> PyResult<Arc<Solver>> {
        self.solvers.lock().unwrap_or_else(PoisonError::into_inner).get(rules).cloned().map_err(bad_rules)
    }
}

/// The one answer in a text.
fn claim(text: &str, is_typed: bool) -> PyResult<Claim> {
    let claims = AnswerReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
    let claims = claims.map_err(|error| unreadable(error, is_typed))?;
    let [claim] = claims
        .try_into()
        .map_err(|all: Vec<_>| bad_input(format!("expected one answer, found {}", all.len())))?;
    Ok(claim)
}

/// Asks for the memory of the [`Columns`] for so many cells and gives it back, since a failure later would abort.
fn try_room_for_answers(rules: &Rules, shape: &Shape, all_cells: usize) -> PyResult<()> {
    let presses = rules.buttons(shape) * if rules.both_ways() { 2 } else { 1 };
    let holds = if rules.hold_cost().is_some() { shape.cells() } else { 0 };
    let boards = all_cells.checked_div(shape.cells()).unwrap_or(0);
    let bytes = boards.saturating_mul(size_of::<u8>() + size_of::<u64>() + presses + holds);
    let mut room = Vec::<u8>::new();
    let outcome = room.try_reserve_exact(bytes);
    // Without this, the compiler could drop the allocation as unused.
    std::hint::black_box(room);
    outcome.map_err(|_| PyMemoryError::new_err(format!("the answers for {boards} boards need {bytes} bytes")))
}
