//! The options for the rules and for reading, parsed once.

use pyo3::prelude::*;
use unlit::format::Options;
use unlit::frontend::{SETTINGS, Spelling, Topic, has_counters, spelt_options};

use crate::errors::bad_rules;

#[pyclass(frozen, module = "unlit._native")]
pub struct Settings {
    pub options: Options,
}

#[pymethods]
impl Settings {
    /// Takes the command's names, and values as it would.
    #[new]
    fn new(values: Vec<(String, String)>) -> PyResult<Self> {
        let mut options = spelt_options(Spelling::KEYWORDS);
        for (name, value) in &values {
            options.set(name, value).map_err(bad_rules)?;
        }
        Ok(Self { options })
    }

    fn has_counters(&self) -> bool {
        has_counters(&self.options)
    }
}

/// The name of each option, and whether it is a part of the rules.
#[pyfunction]
pub fn option_names() -> Vec<(&'static str, bool)> {
    SETTINGS.iter().map(|setting| (setting.name, setting.topic == Topic::Rules)).collect()
}
