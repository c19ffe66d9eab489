//! A board with its rules.

use pyo3::prelude::*;
use unlit::format::{self, AnswerReader, BoardWriter, Claim, Format, Options, Reader};
use unlit::{Board, Rules};

use crate::errors::{bad_input, bad_rules, unreadable};

/// The state at each place, or `None` for a hole.
pub type Rows = Vec<Vec<Option<u8>>>;

pub fn rows(board: &Board) -> Rows {
    board.rows().map(Iterator::collect).collect()
}

/// The one answer in a text.
pub fn claim(text: &str, is_typed: bool) -> PyResult<Claim> {
    let claims = AnswerReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
    let claims = claims.map_err(|error| unreadable(error, is_typed))?;
    let [claim] = claims
        .try_into()
        .map_err(|all: Vec<_>| bad_input(format!("expected one answer, found {}", all.len())))?;
    Ok(claim)
}

#[pyclass(frozen, module = "unlit._native")]
pub struct Entry {
    pub inner: format::Entry,
    pub format: Format,
}

/// The rules and the board as JSON, the name, and the symbols for on and off.
type Pickled = (String, Vec<u8>, Option<String>, char, char);

#[pymethods]
impl Entry {
    fn rows(&self) -> Rows {
        rows(&self.inner.board)
    }

    fn rules(&self) -> String {
        self.inner.rules.to_json()
    }

    fn has_buttons_on_cells(&self) -> bool {
        self.inner.rules.buttons_sit_on(self.inner.board.shape())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner.board == other.inner.board && self.inner.rules == other.inner.rules
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let format::Entry { board, rules, name, style, .. } = &self.inner;
        let mut text = Vec::new();
        BoardWriter::new(&mut text, Format::Json, rules, 1)
            .and_then(|mut writer| writer.write(board, None))
            .map_err(bad_input)?;
        let restore = py.import("unlit._native")?.getattr("restore_entry")?;
        Ok((restore, (self.rules(), text, name.clone(), style.on, style.off)))
    }
}

#[pyfunction]
pub fn restore_entry(
    rules: &str,
    board: &[u8],
    name: Option<String>,
    on: char,
    off: char,
) -> PyResult<Entry> {
    let options = Options::from(Rules::from_json(rules).map_err(bad_rules)?);
    let entry = Reader::new(board, &options).and_then(|mut reader| reader.next().transpose());
    let mut inner = entry.map_err(bad_input)?.ok_or_else(|| bad_input("expected a board"))?;
    (inner.name, inner.style.on, inner.style.off) = (name, on, off);
    Ok(Entry { inner, format: Format::Json })
}
