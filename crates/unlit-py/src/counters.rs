//! Solves and judges machines whose cells are counters.

use pyo3::prelude::*;
use unlit::counters::{Answer, Machine, Reader};
use unlit::format::{Options, Output};
use unlit::frontend::counters::{claims, ruling, write_answer};
use unlit::judge::Judge;

use crate::errors::{bad_input, unreadable, unsolved, warn};
use crate::search::Search;
use crate::settings::Settings;
use crate::verdict::{Verdict, demanding};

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

#[pymethods]
impl Counters {
    #[new]
    fn new(settings: &Settings) -> Self {
        Self { options: settings.options.clone() }
    }

    /// The answer for each machine in a text that the user typed, or that was made from lists.
    fn solve(&self, py: Python, text: &[u8], is_typed: bool, search: &Search) -> PyResult<Vec<Counted>> {
        let machines = self.read(py, text, is_typed)?;
        search.run(py, |limits| {
            let solve = |machine: &Machine| {
                let answer = machine.solve_within(limits).map_err(|error| unsolved(error, bad_input))?;
                Counted::new(machine, &answer)
            };
            machines.iter().map(solve).collect()
        })?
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
    ) -> PyResult<Verdict> {
        let claims = claims(answer.as_bytes()).collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
        let machines = self.read(py, &board.0, board.1)?;
        let ([machine], [claim]) = (&machines[..], &claims[..]) else {
            return Err(bad_input("expected one board and one answer"));
        };
        let judge = demanding(Judge::default(), max_presses, demands_par);
        let ruling = search.run(py, |limits| ruling(judge, machine, claim, limits))?;
        ruling.map(Verdict::from).map_err(|error| unsolved(error, bad_input))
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
