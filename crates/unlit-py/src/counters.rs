//! Solves and judges machines whose cells are counters.

use pyo3::prelude::*;
use unlit::counters::{Answer, Machine, Reader};
use unlit::format::{Options, Output};
use unlit::frontend::counters::{Judge, claims, write_answer};
use unlit::frontend::{Spelling, has_counters, spelt_options};

use crate::engine::in_words;
use crate::errors::{bad_input, bad_rules, unreadable, warn};
use crate::search::Search;

#[pyclass(frozen, module = "unlit._native")]
pub struct Counters {
    options: Options,
}

/// An answer in every form that Python shows, so that it pickles as plain data.
#[derive(IntoPyObject)]
struct Counted {
    status: &'static str,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    counts: Option<Vec<u32>>,
    limit: Option<&'static str>,
    board: Vec<Vec<Option<u32>>>,
    are_on_cells: bool,
    json: String,
    text: String,
}

/// What solves under these options, if they say that the cells are counters.
#[pyfunction]
pub fn counters(settings: Vec<(String, String)>) -> PyResult<Option<Counters>> {
    // Only these can say so, and a large wiring or graph is not worth reading twice to learn that none does.
    let may_say = |(name, value): &(String, String)| {
        name == "counters" || name == "rules" && value.contains("counters")
    };
    if !settings.iter().any(may_say) {
        return Ok(None);
    }
    let mut options = spelt_options(Spelling::KEYWORDS);
    settings.iter().try_for_each(|(name, value)| options.set(name, value)).map_err(bad_rules)?;
    Ok(has_counters(&options).then_some(Counters { options }))
}

#[pymethods]
impl Counters {
    /// The answer for each machine in a text that the user typed, or that was made from lists.
    fn solve(&self, py: Python, text: &[u8], is_typed: bool, search: &Search) -> PyResult<Vec<Counted>> {
        let machines = self.read(py, text, is_typed)?;
        search.run(py, |limits| {
            let solve =
                |machine: &Machine| Counted::new(machine, &machine.solve_within(limits).map_err(bad_input)?);
            machines.iter().map(solve).collect()
        })
    }

    /// Judges the one answer to the one machine.
    fn check(
        &self,
        py: Python,
        board: (Vec<u8>, bool),
        answer: &str,
        max_presses: Option<usize>,
        demands_par: bool,
        search: &Search,
    ) -> PyResult<(&'static str, Option<String>, bool)> {
        let claims = claims(answer.as_bytes()).collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
        let machines = self.read(py, &board.0, board.1)?;
        let ([machine], [claim]) = (&machines[..], &claims[..]) else {
            return Err(bad_input("expected one board and one answer"));
        };
        let judge = Judge { max_presses, demands_par };
        let ruling = search.run(py, |limits| judge.ruling(machine, claim, limits).map_err(bad_input))?;
        Ok(in_words(ruling))
    }
}

impl Counters {
    fn read(&self, py: Python, text: &[u8], is_typed: bool) -> PyResult<Vec<Machine>> {
        let mut reader = Reader::new(text, &self.options).map_err(|error| unreadable(error, is_typed))?;
        warn(py, reader.take_notes())?;
        reader.collect::<Result<_, _>>().map_err(|error| unreadable(error, is_typed))
    }
}

impl Counted {
    fn new(machine: &Machine, answer: &Answer) -> PyResult<Self> {
        let written = |output| {
            let mut text = Vec::new();
            write_answer(&mut text, output, machine, answer).map_err(bad_input)?;
            PyResult::Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
        };
        let (shape, solution) = (machine.shape(), answer.solution());
        let row = |row| shape.row(row).map(|cell| Some(machine.start()[cell? - 1])).collect();
        Ok(Self {
            status: answer.status().name(),
            cost: solution.map(|solution| solution.cost()),
            lower_bound: solution.map(|solution| solution.lower_bound()),
            counts: solution.map(|solution| solution.counts().to_vec()),
            limit: answer.limit().map(|limit| limit.name()),
            board: (0..shape.rows()).map(row).collect(),
            are_on_cells: machine.buttons_sit_on_cells(),
            json: written(Output::Json)?,
            text: written(Output::Drawing)?,
        })
    }
}
