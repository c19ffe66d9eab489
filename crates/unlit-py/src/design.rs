//! Levels, and facts about rules.

use pyo3::prelude::*;
use unlit::analyze as facts;
use unlit::generate::{self as levels, Request, Symmetry};

use crate::engine::Engine;
use crate::entry::{Rows, rows};
use crate::errors::{bad_rules, over_limit, unsolved};
use crate::search::Search;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    count: u64,
    seed: u64,
    par: Option<(u64, u64)>,
    unique: bool,
    one_solution: bool,
    symmetry: Option<String>,
    find_par: bool,
}

impl Wish {
    fn request(self) -> PyResult<Request> {
        let mut request = Request::new(self.seed).with_count(self.count);
        if let Some((least, most)) = self.par {
            request = request.with_par(least..=most);
        }
        if self.unique {
            request = request.with_unique();
        }
        if self.one_solution {
            request = request.with_one_solution();
        }
        if self.find_par {
            request = request.with_find_par();
        }
        match self.symmetry.as_deref() {
            None => Ok(request),
            Some("mirror") => Ok(request.with_symmetry(Symmetry::Mirror)),
            Some("rotate") => Ok(request.with_symmetry(Symmetry::Rotate)),
            Some(other) => Err(bad_rules(format!("the symmetry must be mirror or rotate, not {other:?}"))),
        }
    }
}

type Level = (Rows, Option<u64>);

/// Each board with its par, and the exception that ended the work early if one did.
#[pyfunction]
pub fn generate(
    py: Python,
    engine: &Engine,
    wish: Wish,
    search: &Search,
) -> PyResult<(Vec<Level>, Option<PyErr>)> {
    engine.warn_of_options(py)?;
    let (solver, request) = (engine.shaped_solver()?, wish.request()?);
    search.run(py, |limits| {
        let mut made = Vec::new();
        let ending = solver.generate(&request, limits).and_then(|mut levels| {
            levels.try_for_each(|level| level.map(|level| made.push((rows(level.board()), level.par()))))
        });
        let failure = ending.err().map(|error| match error {
            levels::Error::Rules(error) => unsolved(error, bad_rules),
            levels::Error::GaveUp { .. } => over_limit(error),
            _ => bad_rules(error),
        });
        (made, failure)
    })
}

/// Numbers that may outgrow a word are in decimal.
#[derive(Default, IntoPyObject)]
pub struct Facts {
    cells: usize,
    buttons: usize,
    nullity: Option<usize>,
    solvable_one_in: String,
    solutions_per_board: String,
    quiet_patterns: Option<Vec<Vec<usize>>>,
    distribution: Option<Vec<(u64, String)>>,
    worst_case: Option<u64>,
    worst_case_at_least: Option<u64>,
    worst_case_at_most: Option<u64>,
    hardest_board: Option<Rows>,
}

#[pyfunction]
pub fn analyze(
    py: Python,
    engine: &Engine,
    distribution: bool,
    quiet_patterns: bool,
    search: &Search,
) -> PyResult<Facts> {
    engine.warn_of_options(py)?;
    let solver = engine.shaped_solver()?;
    search.run(py, |limits| {
        let analysis = solver.analyze(limits).map_err(|error| match error {
            facts::Error::Rules(error) => unsolved(error, bad_rules),
            facts::Error::Limit(_) => over_limit(error),
            _ => bad_rules(error),
        })?;
        let mut facts = Facts {
            cells: analysis.shape().cells(),
            buttons: analysis.buttons(),
            nullity: analysis.nullity(),
            solvable_one_in: analysis.solvable_one_in().to_string(),
            solutions_per_board: analysis.solutions_per_board().to_string(),
            ..Facts::default()
        };
        if quiet_patterns {
            let patterns = analysis.quiet_patterns(limits).map_err(over_limit)?;
            facts.quiet_patterns = Some(patterns.iter().map(|pattern| pattern.presses().collect()).collect());
        }
        if distribution {
            let pars = analysis.distribution(limits).map_err(over_limit)?;
            facts.distribution =
                pars.counts().map(|all| all.iter().map(|(par, boards)| (*par, boards.to_string())).collect());
            facts.worst_case = pars.worst_case();
            facts.worst_case_at_least = Some(pars.worst_case_at_least());
            facts.worst_case_at_most = pars.worst_case_at_most();
            facts.hardest_board = Some(rows(pars.hardest_board()));
        }
        Ok(facts)
    })?
}
