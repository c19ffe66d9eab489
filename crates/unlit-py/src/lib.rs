//! The compiled half of the Python module. It is private: `python/unlit` gives it keywords, types and docs.

mod answer;
mod design;
mod engine;
mod entry;
mod errors;
mod export;
mod pack;
mod picture;
mod search;

use pyo3::prelude::*;

// The interpreter's lock keeps a fork from copying a mutex of ours that is held, so a free-threaded build turns it on.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answer::{Solved, restore_answer},
        design::{analyze, analyze_all, generate},
        engine::Engine,
        entry::{Entry, restore_entry},
        export::{export, matrix},
        pack::{audit, pack},
        picture::{Seen, is_picture},
        search::Search,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The name of each option, and whether it is a part of the rules.
    #[pyfunction]
    fn option_names() -> Vec<(&'static str, bool)> {
        use unlit_text::settings::{SETTINGS, Topic};
        SETTINGS
            .iter()
            .filter(|setting| !setting.is_only_in_files())
            .map(|setting| (setting.name, setting.topic == Topic::Rules))
            .collect()
    }

    /// What takes the place of an option in a pickle, if it is now refused.
    #[pyfunction]
    fn migrate(name: &str, text: &str) -> Option<Vec<(&'static str, String)>> {
        unlit_text::settings::migrate(name, text)
    }

    /// The text of a file, as the command would read it.
    #[pyfunction]
    fn decode(bytes: &[u8]) -> String {
        unlit_text::notation::decode(bytes.to_vec())
    }

    #[pyfunction]
    fn fewest_moves(board: Vec<String>) -> PyResult<u32> {
        unlit::topcoder::fewest_moves(&board).map_err(crate::errors::bad_input)
    }
}
