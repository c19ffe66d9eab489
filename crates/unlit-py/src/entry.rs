//! A board with its rules.

use pyo3::prelude::*;
use unlit::format::{self, BoardWriter, Format, Options, Reader};
use unlit::{Board, Rules};
use unlit_text::notation::StateNames;

use crate::errors::{bad_input, bad_rules};

/// The state at each place, or `None` for a hole.
pub type Rows = Vec<Vec<Option<u32>>>;

pub fn rows(board: &Board) -> Rows {
    board.rows().map(Iterator::collect).collect()
}

#[pyclass(frozen, module = "unlit._native")]
pub struct Entry {
    pub inner: format::Entry,
    pub format: Format,
}

/// The rules and the board as JSON, the name, the symbols for on and off, and those of all states.
type Pickled = (String, Vec<u8>, Option<String>, char, char, Option<String>);

#[pymethods]
impl Entry {
    fn rows(&self) -> Rows {
        rows(&self.inner.board)
    }

    fn rules(&self) -> String {
        self.inner.rules.to_json()
    }

    fn symbols(&self) -> Option<&[String]> {
        self.inner.names.as_ref().map(StateNames::all)
    }

    fn has_buttons_on_cells(&self) -> bool {
        self.inner.rules.buttons_sit_on(self.inner.board.shape())
    }

    fn __eq__(&self, other: &Self) -> bool {
        let on_board =
            |entry: &format::Entry| Rules::clone(&entry.rules).with_shape(entry.board.shape().clone());
        self.inner.board == other.inner.board && on_board(&self.inner) == on_board(&other.inner)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let format::Entry { board, rules, name, style, .. } = &self.inner;
        let mut text = Vec::new();
        BoardWriter::new(&mut text, Format::Json, rules, 1)
            .and_then(|writer| writer.with_names(self.inner.names.as_ref()).write(board, None))
            .map_err(bad_input)?;
        let restore = py.import("unlit._native")?.getattr("restore_entry")?;
        let symbols = self.symbols().map(|names| names.join(","));
        Ok((restore, (self.rules(), text, name.clone(), style.on, style.off, symbols)))
    }
}

/// The entry that a pickle holds.
#[pyfunction]
#[pyo3(signature = (rules, board, name, on, off, symbols = None))]
pub fn restore_entry(
    rules: &str,
    board: &[u8],
    name: Option<String>,
    on: char,
    off: char,
    symbols: Option<&str>,
) -> PyResult<Entry> {
    let mut options = Options::from(Rules::from_json(rules).map_err(bad_rules)?);
    if let Some(symbols) = symbols {
        options.set("symbols", symbols).map_err(bad_rules)?;
    }
    let entry = Reader::new(board, &options).and_then(|mut reader| reader.next().transpose());
    let mut inner = entry.map_err(bad_input)?.ok_or_else(|| bad_input("expected a board"))?;
    (inner.name, inner.style.on, inner.style.off) = (name, on, off);
    Ok(Entry { inner, format: Format::Json })
}
