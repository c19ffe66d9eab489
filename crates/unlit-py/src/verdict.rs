//! What a judge makes of an answer.

use pyo3::prelude::*;
use unlit::judge::{self, Ruling};

/// The attributes of Python's `Verdict`.
#[derive(IntoPyObject)]
pub struct Verdict {
    status: &'static str,
    mistake: Option<String>,
    rests_on_solver: bool,
}

impl From<Ruling> for Verdict {
    fn from(ruling: Ruling) -> Self {
        let (status, mistake) = match ruling.verdict {
            judge::Verdict::Right => ("right", None),
            judge::Verdict::Wrong(mistake) => ("wrong", Some(mistake.to_string())),
            _ => ("undecided", None),
        };
        Self { status, mistake, rests_on_solver: ruling.rests_on_solver }
    }
}
