//! An answer, with the board that it is for.

use pyo3::prelude::*;
use unlit::format::{AnswerWriter, Figure, Output, Sheet};
use unlit::frontend::{entry_names, named_figure};
use unlit::{Answer, Limit, Solution, Ties};

use crate::entry::Entry;
use crate::errors::bad_input;

/// What the solver returned. Python's `Answer` shows its parts, and asks it for drawings.
#[pyclass(frozen, module = "unlit._native")]
pub struct Solved {
    pub entry: Py<Entry>,
    pub answer: Answer,
}

/// The attributes of Python's `Answer`.
#[derive(Default, IntoPyObject)]
struct Parts<'a> {
    status: &'static str,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    presses: Vec<usize>,
    holds: Vec<usize>,
    reverses: Vec<usize>,
    left: Vec<usize>,
    press_names: Option<Vec<Option<&'a str>>>,
    reverse_names: Option<Vec<Option<&'a str>>>,
    witness: Option<Vec<u16>>,
    repair: Option<Vec<usize>>,
    repair_optimal: Option<bool>,
    name: Option<&'a str>,
    limit: Option<&'static str>,
    suspects: Option<&'a [usize]>,
    /// Counts are in decimal.
    cheapest_count: Option<String>,
    cheapest_at_least: Option<String>,
    cheapest: Option<Vec<Tie>>,
    repair_count: Option<String>,
    repairs_at_least: Option<String>,
    repairs: Option<&'a [Vec<usize>]>,
}

#[derive(IntoPyObject)]
struct Tie {
    presses: Vec<usize>,
    holds: Vec<usize>,
}

impl From<&Solution> for Tie {
    fn from(tie: &Solution) -> Self {
        Self { presses: tie.presses().collect(), holds: tie.holds().collect() }
    }
}

/// The count, if it is as exact or inexact as is wanted.
fn count<T>(ties: Option<&Ties<T>>, is_exact: bool) -> Option<String> {
    ties.filter(|ties| ties.limit().is_none() == is_exact).map(|ties| ties.count().to_string())
}

/// The arguments of [`restore_answer`].
type Pickled = (Py<Entry>, String);

#[pymethods]
impl Solved {
    fn parts(&self) -> Parts<'_> {
        let entry = &self.entry.get().inner;
        let name = entry.name.as_deref();
        let parts = Parts { status: self.answer.status().name(), name, ..Parts::default() };
        match &self.answer {
            Answer::Optimal(solution) | Answer::Feasible(solution) => Parts {
                cost: Some(solution.cost()),
                lower_bound: Some(solution.lower_bound()),
                presses: solution.presses().collect(),
                holds: solution.holds().collect(),
                reverses: solution.reverses().collect(),
                left: solution.left().collect(),
                limit: solution.limit().or(solution.ties().and_then(Ties::limit)).map(Limit::name),
                cheapest_count: count(solution.ties(), true),
                cheapest_at_least: count(solution.ties(), false),
                cheapest: solution.ties().map(|ties| ties.listed().iter().map(Tie::from).collect()),
                press_names: self.names(solution.presses()),
                reverse_names: self.names(solution.reverses()).filter(|_| entry.rules.both_ways()),
                ..parts
            },
            Answer::Unsolvable(obstacle) => Parts {
                // A list of bytes would become Python's `bytes`.
                witness: obstacle.witness().map(|weights| weights.map(u16::from).collect()),
                repair: Some(obstacle.repair().collect()),
                repair_optimal: Some(obstacle.is_repair_optimal()),
                suspects: Some(obstacle.suspects()),
                cheapest_count: obstacle.ties().map(|_| "0".to_owned()),
                cheapest: obstacle.ties().map(|_| Vec::new()),
                repair_count: count(obstacle.ties(), true),
                repairs_at_least: count(obstacle.ties(), false),
                repairs: obstacle.ties().map(Ties::listed),
                limit: obstacle.ties().and_then(Ties::limit).map(Limit::name),
                ..parts
            },
            Answer::Unknown(limit) => Parts { limit: Some(limit.name()), ..parts },
        }
    }

    fn to_json(&self) -> PyResult<String> {
        self.written(Output::Json)
    }

    fn to_steps(&self, is_svg: bool) -> PyResult<String> {
        self.written(if is_svg { Output::StepsSvg } else { Output::Steps })
    }

    fn to_text(&self) -> String {
        self.figure().to_string()
    }

    /// A picture, unless the board is too large for one.
    fn to_svg(&self) -> Option<String> {
        (self.entry.get().inner.board.shape().cells() <= Sheet::MAX_CELLS).then(|| {
            let mut sheet = Sheet::default();
            sheet.add(&self.figure());
            sheet.to_string()
        })
    }

    /// A pickle holds the answer as JSON, whose form every release keeps.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        Ok((
            py.import("unlit._native")?.getattr("restore_answer")?,
            (self.entry.clone_ref(py), self.stored()?),
        ))
    }
}

impl Solved {
    /// The answer's JSON, and the suspects, which only its drawing shows.
    fn stored(&self) -> PyResult<String> {
        let json = self.to_json()?;
        Ok(match &self.answer {
            Answer::Unsolvable(obstacle) => {
                format!(r#"{{"suspects":{:?},{}"#, obstacle.suspects(), &json[1..])
            }
            _ => json,
        })
    }

    fn written(&self, output: Output) -> PyResult<String> {
        let Entry { inner, format } = self.entry.get();
        let mut writer = AnswerWriter::new(Vec::new(), output, *format);
        writer.start(inner).map_err(bad_input)?.write(&self.answer)?;
        Ok(String::from_utf8_lossy(&writer.finish()?).trim_end().to_owned())
    }

    /// The names of the buttons with these numbers, if any button has one.
    fn names(&self, numbers: impl Iterator<Item = usize>) -> Option<Vec<Option<&str>>> {
        let buttons = self.entry.get().inner.rules.wiring()?;
        let has_names = buttons.iter().any(|button| button.name().is_some());
        has_names.then(|| numbers.map(|number| buttons[number - 1].name()).collect())
    }

    fn figure(&self) -> Figure<'_> {
        let entry = &self.entry.get().inner;
        let figure = named_figure(Figure::new(&entry.rules, &entry.board), entry_names(entry))
            .with_style(entry.style)
            .with_answer(&self.answer);
        match &entry.name {
            Some(name) => figure.with_title(name),
            None => figure,
        }
    }
}

/// The answer that a pickle holds.
#[pyfunction]
pub fn restore_answer(entry: Py<Entry>, json: &str) -> PyResult<Solved> {
    let record: unlit::frontend::Record = serde_json::from_str(json).map_err(bad_input)?;
    let answer = record.restore(&entry.get().inner);
    let answer = answer.ok_or_else(|| bad_input("the stored answer does not fit its board"))?;
    Ok(Solved { entry, answer })
}
