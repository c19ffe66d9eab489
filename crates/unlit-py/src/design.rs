//! Levels, and facts about rules.

use pyo3::prelude::*;
use pythonize::depythonize;
use unlit::Limits;
use unlit::analyze::Share;
use unlit::generate::Request;
use unlit::session::{self, Questions, Variant, sweep};
use unlit_core::control::{Bytes, Control};

use crate::engine::Engine;
use crate::entry::{Rows, rows};
use crate::errors::{bad_rules, raised};
use crate::search::Search;

/// A number in Rust, an `int` in Python, and its place in a list.
const BYTES_FOR_A_PRESS: u64 = 48;

type Level = (Rows, Option<u64>);

/// Each board with its par, and the exception that ended the work early if one did.
#[pyfunction]
pub fn generate(
    py: Python,
    engine: &Engine,
    request: &Bound<PyAny>,
    search: &Search,
) -> PyResult<(Vec<Level>, Option<PyErr>)> {
    engine.warn_of_options(py)?;
    let request: Request = depythonize(request).map_err(bad_rules)?;
    search.run(py, |limits| {
        let mut made = Vec::new();
        let ending = engine.0.generate(&request, limits).and_then(|mut levels| {
            Ok(levels
                .try_for_each(|level| level.map(|level| made.push((rows(level.board()), level.par()))))?)
        });
        (made, ending.err().map(raised))
    })
}

/// Numbers that may outgrow a word are in decimal.
#[derive(IntoPyObject)]
pub struct Facts {
    size: (usize, usize),
    graph: Option<String>,
    cells: usize,
    buttons: usize,
    nullity: Option<usize>,
    solvable_one_in: Option<String>,
    solvable_boards: Option<(u64, u64)>,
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
    let asked = Questions { distribution, quiet_patterns };
    search.run(py, |limits| facts(engine.0.analyze(asked, limits)?, limits))?.map_err(raised)
}

/// The facts for each size, and then for the graph on each line of a text.
#[pyfunction]
pub fn analyze_all(
    py: Python,
    engine: &Engine,
    sizes: Vec<(u64, u64)>,
    graphs: &[u8],
    distribution: bool,
    quiet_patterns: bool,
    search: &Search,
) -> PyResult<Vec<Facts>> {
    engine.warn_of_options(py)?;
    let all = search.run(py, |limits| {
        let sizes = sizes.into_iter().map(|(rows, columns)| Ok(Variant::Size { rows, columns }));
        let variants = sizes.chain(Variant::graphs(graphs));
        let rows = sweep(engine.0.options(), variants, Questions { distribution, quiet_patterns }, limits);
        rows.map(|row| facts(row?.1?, limits)).collect::<Result<_, _>>()
    });
    all?.map_err(raised)
}

fn facts(facts: session::Facts, limits: &Limits) -> Result<Facts, session::Error> {
    let session::Facts { analysis, quiet_patterns, distribution, graph, .. } = facts;
    // A list names a button once for each press, so it may be far larger than the pattern.
    let presses: usize = quiet_patterns.iter().flatten().map(|it| it.presses().count()).sum();
    Control::new(limits).afford(Bytes(BYTES_FOR_A_PRESS).times(presses))?;
    let pars = distribution.as_ref();
    let counts = pars.and_then(|pars| pars.counts());
    Ok(Facts {
        size: (analysis.shape().rows(), analysis.shape().columns()),
        graph,
        cells: analysis.shape().cells(),
        buttons: analysis.buttons(),
        nullity: analysis.nullity(),
        solvable_one_in: analysis.share().and_then(|share| share.one_in()).map(ToString::to_string),
        solvable_boards: analysis.share().and_then(|share| match *share {
            Share::Counted { solvable, boards } => Some((solvable, boards)),
            Share::OneIn(_) => None,
        }),
        solutions_per_board: analysis.solutions_per_board().to_string(),
        quiet_patterns: quiet_patterns.map(|all| all.iter().map(|it| it.presses().collect()).collect()),
        distribution: counts.map(|all| all.iter().map(|(par, boards)| (*par, boards.to_string())).collect()),
        worst_case: pars.and_then(|pars| pars.worst_case()),
        worst_case_at_least: pars.map(|pars| pars.worst_case_at_least()),
        worst_case_at_most: pars.and_then(|pars| pars.worst_case_at_most()),
        hardest_board: pars.map(|pars| rows(pars.hardest_board())),
    })
}
