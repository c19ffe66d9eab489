//! Packs of levels.

use pyo3::prelude::*;
use unlit::pack::{Audit, Pack};

use crate::answer::Solved;
use crate::engine::Engine;
use crate::entry::Entry;
use crate::errors::raised;
use crate::search::Search;

#[pyfunction]
pub fn pack(levels: Vec<(Py<Solved>, Option<String>)>) -> String {
    let mut pack = Pack::default();
    for (solved, name) in levels {
        let Solved { entry, answer } = solved.get();
        let mut level = entry.get().inner.clone();
        level.name = name;
        pack.add_solved(level, answer);
    }
    pack.to_string()
}

/// The attributes of Python's `Flaw`.
#[derive(IntoPyObject)]
pub struct Flaw {
    level: u64,
    name: Option<String>,
    kind: &'static str,
    message: String,
}

/// Each proven par with the number of levels that have it.
type Pars = Vec<(u64, u64)>;

#[pyfunction]
pub fn audit(
    py: Python,
    engine: &Engine,
    levels: Vec<Py<Entry>>,
    one_solution: bool,
    search: &Search,
) -> PyResult<(Pars, Vec<Flaw>)> {
    let mut audit = if one_solution { Audit::default().with_one_solution() } else { Audit::default() };
    for level in &levels {
        search.run(py, |limits| engine.0.audit(&mut audit, &level.get().inner, limits))?.map_err(raised)?;
    }
    let flaws = audit.flaws().iter().map(|(level, flaw)| Flaw {
        level: level.number(),
        name: level.name().map(str::to_owned),
        kind: flaw.name(),
        message: format!("{level} {flaw}"),
    });
    Ok((audit.summary().pars().collect(), flaws.collect()))
}
