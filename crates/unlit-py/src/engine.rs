//! The library's session, with Python's values.

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pythonize::depythonize;
use serde_json::Value;
use unlit::format::{Claim, Format, Options, ReadError};
use unlit::session::{Boards, Demands, Session};
use unlit::{Answers, Board, Rules, Shape};
use unlit_text::notation::StateNames;

use crate::answer::Solved;
use crate::entry::Entry;
use crate::errors::{bad_input, raised, raised_for_rules, warn};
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
}

#[pyclass(frozen, module = "unlit._native")]
pub struct Engine(pub Session);

#[pymethods]
impl Engine {
    /// Takes options by the command's names.
    #[new]
    fn new(values: Vec<(String, Bound<PyAny>)>) -> PyResult<Self> {
        let mut options = Options::default();
        for (name, value) in &values {
            options.set_value(name, &depythonize(value)?).map_err(raised_for_rules)?;
        }
        Session::new(options).map(Self).map_err(raised_for_rules)
    }

    fn rules(&self) -> PyResult<String> {
        Ok(self.0.options().rules().map_err(raised_for_rules)?.to_json())
    }

    fn symbols(&self) -> Option<&[String]> {
        self.0.options().state_names().map(StateNames::all)
    }

    /// Gives the notes on the options, for jobs that read no board.
    pub fn warn_of_options(&self, py: Python) -> PyResult<()> {
        warn(py, self.0.options().notes())
    }

    /// The boards in a text.
    fn read(&self, py: Python, text: &[u8]) -> PyResult<Vec<Entry>> {
        entries(py, py.detach(|| self.0.read(text)))
    }

    /// The boards in lists of cells.
    fn take(&self, py: Python, rows: &Bound<PyAny>) -> PyResult<Vec<Entry>> {
        let rows: Value = depythonize(rows)?;
        entries(py, py.detach(|| self.0.take(&rows)))
    }

    /// The states that these cells stand for.
    fn states(&self, cells: &Bound<PyAny>) -> PyResult<Vec<u32>> {
        self.0.options().states_of(depythonize(cells)?).map_err(raised)
    }

    /// A full rectangle, with a byte for each state.
    fn rectangle(&self, py: Python, states: &[u8], rows: usize, columns: usize) -> PyResult<Entry> {
        let board = Board::new(Shape::rectangle(rows, columns), states.iter().copied());
        self.entry(py, board.map_err(bad_input)?)
    }

    fn solve(&self, py: Python, entry: Py<Entry>, search: &Search) -> PyResult<Solved> {
        let answer = search.run(py, |limits| self.0.solve(&entry.get().inner, limits))?;
        Ok(Solved { answer: answer.map_err(raised)?, entry })
    }

    /// Solves boards with the shape and rules of `like`. The states are `bytes` and no array, which another thread
    /// could change while they are read.
    fn solve_many<'py>(
        &self,
        py: Python<'py>,
        states: &[u8],
        like: &Entry,
        search: &Search,
    ) -> PyResult<Columns<'py>> {
        try_room_for_answers(&like.inner.rules, like.inner.board.shape(), states.len())?;
        let answers = search.run(py, |limits| self.0.solve_many(&like.inner, states, limits))?;
        let Answers { statuses, costs, press_counts, hold_counts, reverse_counts, .. } =
            answers.map_err(raised)?;
        let codes: Vec<_> = statuses.into_iter().map(|status| status as u8).collect();
        Ok(Columns {
            codes: codes.into_pyarray(py),
            costs: costs.into_pyarray(py),
            presses: press_counts.into_pyarray(py),
            holds: hold_counts.into_pyarray(py),
            reverses: reverse_counts.into_pyarray(py),
        })
    }

    /// The verdict's status, its mistake, and whether it rests on the solver.
    fn check(
        &self,
        py: Python,
        entry: &Entry,
        answer: &Bound<PyAny>,
        max_presses: Option<usize>,
        optimal: bool,
        search: &Search,
    ) -> PyResult<(&'static str, Option<String>, bool)> {
        let claim = match answer.cast::<Solved>() {
            Ok(solved) => Claim::from(&solved.get().answer),
            Err(_) => Session::claim(&entry.inner, &depythonize(answer)?).map_err(raised)?,
        };
        let judge = Demands { max_presses, optimal }.judge(entry.format);
        let verdict = search.run(py, |limits| self.0.check(&entry.inner, &claim, judge, limits))?;
        verdict.map(|it| (it.status, it.mistake, it.rests_on_solver)).map_err(raised)
    }
}

impl Engine {
    /// A board that came from no text, with its rules.
    pub fn entry(&self, py: Python, board: Board) -> PyResult<Entry> {
        let inner = self.0.entry(board).map_err(raised)?;
        self.warn_of_options(py)?;
        Ok(Entry { inner, format: Format::Json })
    }
}

fn entries(py: Python, boards: Result<Boards, ReadError>) -> PyResult<Vec<Entry>> {
    let Boards { entries, format, notes } = boards.map_err(raised)?;
    warn(py, &notes)?;
    Ok(entries.into_iter().map(|inner| Entry { inner, format }).collect())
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
