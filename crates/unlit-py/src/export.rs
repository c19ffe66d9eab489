//! Models for other solvers, and the rules' matrix.

use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use unlit::export as models;

use crate::engine::Engine;
use crate::entry::Entry;
use crate::errors::{bad_rules, raised};

#[pyfunction]
pub fn export(py: Python, entry: &Entry, to: &str) -> PyResult<String> {
    let (rules, board, mut text) = (&entry.inner.rules, &entry.inner.board, Vec::new());
    py.detach(|| match to {
        "lp" => models::lp(&mut text, rules, board).map_err(bad_rules),
        "wcnf" => models::wcnf(&mut text, rules, board).map_err(bad_rules),
        _ => Err(bad_rules(format!(
            "a board is exported to \"lp\" or \"wcnf\", not {to:?}; see also matrix()"
        ))),
    })?;
    String::from_utf8(text).map_err(bad_rules)
}

/// The matrix of the rules, whose array NumPy makes, so that one too large is a `MemoryError`.
#[pyfunction]
pub fn matrix<'py>(py: Python<'py>, engine: &Engine) -> PyResult<Bound<'py, PyArray2<u8>>> {
    engine.warn_of_options(py)?;
    let matrix = models::matrix(engine.0.shaped_solver().map_err(raised)?.rules()).map_err(bad_rules)?;
    let zeros = py.import("numpy")?.call_method1("zeros", ((matrix.cells(), matrix.buttons()), "uint8"))?;
    let array = zeros.cast_into::<PyArray2<u8>>()?;
    let mut writable = array.readwrite();
    let mut amounts = writable.as_array_mut();
    for (cell, button, amount) in matrix.entries() {
        amounts[[cell - 1, button - 1]] = amount.try_into()?;
    }
    drop(writable);
    Ok(array)
}
