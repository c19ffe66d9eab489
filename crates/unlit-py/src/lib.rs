//! The compiled half of the Python module. It is private: `python/unlit` gives it keywords, types and docs.

mod design;
mod engine;
mod entry;
mod errors;
mod search;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        design::{analyze, generate},
        engine::Engine,
        entry::{Entry, restore_entry},
        search::Search,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn fewest_moves(board: Vec<String>) -> PyResult<u32> {
        unlit::topcoder::fewest_moves(&board).map_err(crate::errors::bad_input)
    }
}
