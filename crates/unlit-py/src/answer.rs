//! An answer, with the board that it is for.

use pyo3::prelude::*;
use unlit::Answer;
use unlit::format::{AnswerWriter, Figure, Output, Sheet};
use unlit_text::record::Record;

use crate::entry::Entry;
use crate::errors::bad_input;

/// What the solver returned. Python's `Answer` shows its parts, and asks it for drawings.
#[pyclass(frozen, module = "unlit._native")]
pub struct Solved {
    pub entry: Py<Entry>,
    pub answer: Answer,
}

/// The arguments of [`restore_answer`].
type Pickled = (Py<Entry>, String);

#[pymethods]
impl Solved {
    /// The attributes of Python's `Answer`.
    fn parts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.record())?)
    }

    /// How often each button is pressed, less how often backwards.
    fn turns(&self) -> Vec<i64> {
        let entry = &self.entry.get().inner;
        let buttons = entry.rules.buttons(entry.board.shape());
        self.answer.solution().map_or_else(Vec::new, |solution| solution.turns(buttons))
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
        let json = serde_json::to_string(&self.record()).map_err(bad_input)?;
        Ok((py.import("unlit._native")?.getattr("restore_answer")?, (self.entry.clone_ref(py), json)))
    }
}

impl Solved {
    fn record(&self) -> Record<'_> {
        let entry = &self.entry.get().inner;
        let mut record = Record::new(&entry.rules, entry.board.shape(), entry.name.as_deref(), &self.answer);
        if let Answer::Unsolvable(obstacle) = &self.answer {
            record.suspects = Some(obstacle.suspects().to_vec());
        }
        record
    }

    fn written(&self, output: Output) -> PyResult<String> {
        let Entry { inner, format } = self.entry.get();
        let mut writer = AnswerWriter::new(Vec::new(), output, *format);
        writer.start(inner).map_err(bad_input)?.write(&self.answer)?;
        Ok(String::from_utf8_lossy(&writer.finish()?).trim_end().to_owned())
    }

    fn figure(&self) -> Figure<'_> {
        let entry = &self.entry.get().inner;
        let figure = Figure::new(&entry.rules, &entry.board)
            .with_names(entry.names.as_ref())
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
    let record: Record = serde_json::from_str(json).map_err(bad_input)?;
    let answer = record.restore(&entry.get().inner);
    let answer = answer.ok_or_else(|| bad_input("the stored answer does not fit its board"))?;
    Ok(Solved { entry, answer })
}
