//! Reads, solves and judges boards under one set of options.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use unlit::format::{self, Claim, Format, Options, ReadError, Reader};
use unlit::frontend::{Solvers, Spelling, option_notes, rules_for, shaped_rules, spelt_options};
use unlit::judge::{Judge, Ruling, Verdict};
use unlit::{Answers, Board, Rules, Shape, Solver};

use crate::answer::Solved;
use crate::entry::{Entry, claim};
use crate::errors::{bad_input, bad_rules, unreadable, warn};
use crate::search::Search;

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

#[pyclass(frozen, module = "unlit._native")]
pub struct Engine {
    options: Options,
    pub rules: Arc<Rules>,
    /// A board's format may add to the rules.
    solvers: Mutex<Solvers>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(settings: Vec<(String, String)>) -> PyResult<Self> {
        let mut options = spelt_options(Spelling::KEYWORDS);
        for (name, value) in &settings {
            options.set(name, value).map_err(bad_rules)?;
        }
        let rules = Arc::new(options.rules().map_err(bad_rules)?);
        Ok(Self { options, rules, solvers: Mutex::default() })
    }

    fn rules(&self) -> String {
        self.rules.to_json()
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
        let shape = self.shape(frame);
        let rules = self.rules_for(py, &shape)?;
        let entry =
            Board::new(shape, states.iter().copied()).and_then(|board| format::Entry::new(board, rules));
        Ok(Entry { inner: entry.map_err(bad_input)?, format: Format::Json })
    }

    fn solve(&self, py: Python, entry: Py<Entry>, search: &Search) -> PyResult<Solved> {
        let format::Entry { board, rules, .. } = &entry.get().inner;
        let solver = self.solver_for(rules)?;
        let answer =
            search.run(py, |limits| solver.solve_within(board.clone(), limits).map_err(bad_input))?;
        Ok(Solved { entry, answer })
    }

    fn solve_many<'py>(
        &self,
        states: PyReadonlyArray1<'py, u8>,
        frame: Frame,
        search: &Search,
    ) -> PyResult<Columns<'py>> {
        let (py, shape) = (states.py(), self.shape(frame));
        let solver = self.solver_for(&Arc::new(self.rules_for(py, &shape)?))?;
        // A copy, since another thread may write to the array once the interpreter's lock is released.
        let states = states.as_slice()?.to_vec();
        let Answers { statuses, costs, press_counts, hold_counts, reverse_counts, .. } =
            search.run(py, |limits| solver.solve_many(&shape, &states, limits).map_err(bad_input))?;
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
    ) -> PyResult<(&'static str, Option<String>, bool)> {
        let solver = self.solver_for(&entry.inner.rules)?;
        let claim = match answer {
            Stated::Solved(solved) => Claim::from(&solved.get().answer),
            Stated::Text(text, is_typed) => claim(&text, is_typed)?,
        };
        let judge = max_presses.into_iter().fold(Judge::for_format(entry.format), Judge::with_max_presses);
        let judge = if optimal { judge.with_optimal() } else { judge };
        let ruling = search
            .run(py, |limits| judge.ruling(&solver, &entry.inner.board, &claim, limits).map_err(bad_input))?;
        Ok(in_words(ruling))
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

    pub fn rules_for(&self, py: Python, shape: &Shape) -> PyResult<Rules> {
        let (rules, notes) = rules_for(&self.options, shape).map_err(bad_input)?;
        warn(py, notes)?;
        Ok(rules)
    }

    /// A solver for jobs that have no board to give them a shape.
    pub fn shaped_solver(&self) -> PyResult<Arc<Solver>> {
        self.solver_for(&Arc::new(shaped_rules(&self.options).map_err(bad_rules)?))
    }

    pub fn solver_for(&self, rules: &Arc<Rules>) -> PyResult<Arc<Solver>> {
        self.solvers.lock().unwrap_or_else(PoisonError::into_inner).get(rules).cloned().map_err(bad_rules)
    }
}

/// The verdict in a word, the mistake if there is one, and whether it rests on the solver.
pub fn in_words(ruling: Ruling) -> (&'static str, Option<String>, bool) {
    let (word, mistake) = match ruling.verdict {
        Verdict::Right => ("right", None),
        Verdict::Wrong(mistake) => ("wrong", Some(mistake.to_string())),
        _ => ("undecided", None),
    };
    (word, mistake, ruling.rests_on_solver)
}
