//! Reads, solves and judges boards under one set of options.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use unlit::format::{self, AnswerWriter, Format, Options, Output, Reader};
use unlit::frontend::{Solvers, shaped_rules};
use unlit::judge::{Judge, Verdict};
use unlit::{Answers, Board, Rules, Shape, Solver};

use crate::entry::{Entry, claim};
use crate::errors::{bad_input, bad_rules, unreadable};
use crate::search::Search;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Statuses, costs, presses and holds, all flat.
type Columns<'py> = (Array<'py, u8>, Array<'py, u64>, Array<'py, u8>, Array<'py, u8>);

#[pyclass(frozen, module = "unlit._native")]
pub struct Engine {
    options: Options,
    rules: Arc<Rules>,
    /// A board's format may add to the rules.
    solvers: Mutex<Solvers>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(settings: Vec<(String, String)>) -> PyResult<Self> {
        let mut options = Options::default();
        for (name, value) in &settings {
            options.set(name, value).map_err(bad_rules)?;
        }
        let rules = Arc::new(options.rules().map_err(bad_rules)?);
        Ok(Self { options, rules, solvers: Mutex::default() })
    }

    fn rules(&self) -> String {
        self.rules.to_json()
    }

    /// The boards in a text that the user typed, or else in JSON that was made from lists.
    fn read(&self, py: Python, text: &[u8], is_typed: bool) -> PyResult<Vec<Entry>> {
        let read = || {
            let mut options = self.options.clone();
            if !is_typed {
                options.set("from", "json")?;
            }
            let reader = Reader::new(text, &options)?;
            let format = reader.format();
            reader.map(|entry| Ok(Entry { inner: entry?, format })).collect::<Result<_, _>>()
        };
        py.detach(read).map_err(|error| unreadable(error, is_typed))
    }

    fn entry(&self, states: &[u8], rows: Option<usize>, columns: usize) -> PyResult<Entry> {
        let board = Board::new(self.shape(rows, columns), states.iter().copied());
        let entry = board.and_then(|board| format::Entry::new(board, Rules::clone(&self.rules)));
        Ok(Entry { inner: entry.map_err(bad_input)?, format: Format::Json })
    }

    /// The answer as JSON.
    fn solve(&self, py: Python, entry: &Entry, search: &Search) -> PyResult<Vec<u8>> {
        let solver = self.solver_for(&entry.inner.rules)?;
        search.run(py, |limits| {
            let answer = solver.solve_within(entry.inner.board.clone(), limits).map_err(bad_input)?;
            let mut writer = AnswerWriter::new(Vec::new(), Output::Json, entry.format);
            writer.start(&entry.inner).map_err(bad_input)?.write(&answer)?;
            Ok(writer.finish()?)
        })
    }

    fn solve_many<'py>(
        &self,
        states: PyReadonlyArray1<'py, u8>,
        rows: Option<usize>,
        columns: usize,
        search: &Search,
    ) -> PyResult<Columns<'py>> {
        let (py, shape, states) = (states.py(), self.shape(rows, columns), states.as_slice()?);
        let solver = self.solver_for(&self.rules)?;
        let Answers { statuses, costs, press_counts: presses, hold_counts: holds, .. } =
            search.run(py, |limits| solver.solve_many(&shape, states, limits).map_err(bad_input))?;
        let codes: Vec<_> = statuses.into_iter().map(|status| status as u8).collect();
        Ok((codes.into_pyarray(py), costs.into_pyarray(py), presses.into_pyarray(py), holds.into_pyarray(py)))
    }

    /// The verdict in a word, and the mistake if there is one. The answer comes with whether it was typed.
    fn check(
        &self,
        py: Python,
        entry: &Entry,
        answer: (String, bool),
        max_presses: Option<usize>,
        optimal: bool,
        search: &Search,
    ) -> PyResult<(&'static str, Option<String>)> {
        let (solver, claim) = (self.solver_for(&entry.inner.rules)?, claim(&answer.0, answer.1)?);
        let judge = max_presses.into_iter().fold(Judge::for_format(entry.format), Judge::with_max_presses);
        let judge = if optimal { judge.with_optimal() } else { judge };
        let verdict = search
            .run(py, |limits| judge.verdict(&solver, &entry.inner.board, &claim, limits).map_err(bad_input));
        Ok(match verdict? {
            Verdict::Right => ("right", None),
            Verdict::Wrong(mistake) => ("wrong", Some(mistake.to_string())),
            _ => ("undecided", None),
        })
    }
}

impl Engine {
    /// An array with no rows lists the cells of the rules' shape, or else of a single row.
    fn shape(&self, rows: Option<usize>, columns: usize) -> Shape {
        let own = self.rules.shape().filter(|shape| rows.is_none() && shape.cells() == columns);
        own.cloned().unwrap_or(Shape::rectangle(rows.unwrap_or(1), columns))
    }

    /// A solver for jobs that have no board to give them a shape.
    pub fn shaped_solver(&self) -> PyResult<Arc<Solver>> {
        self.solver_for(&Arc::new(shaped_rules(&self.options).map_err(bad_rules)?))
    }

    fn solver_for(&self, rules: &Arc<Rules>) -> PyResult<Arc<Solver>> {
        self.solvers.lock().unwrap_or_else(PoisonError::into_inner).get(rules).cloned().map_err(bad_rules)
    }
}
