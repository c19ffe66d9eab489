//! What a judge makes of an answer.

use pyo3::prelude::*;
use unlit::judge::{self, Judge, Ruling};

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

/// The judge, with the demands of `check`'s keywords.
pub fn demanding(judge: Judge, max_presses: Option<usize>, optimal: bool) -> Judge {
    let judge = max_presses.map_or(judge, |most| judge.with_max_presses(most));
    if optimal { judge.with_optimal() } else { judge }
}
