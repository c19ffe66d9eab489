//! New boards to play.

use unlit_core::{Goal, Limits, Rules};
use unlit_solve::Solver;
use unlit_solve::generate::{self, Request};

use super::sketch::{Refusal, Sketch};

/// The usual par is a press for so many buttons, up to a most that is still fun to find.
const BUTTONS_A_PRESS: usize = 5;
const MOST_USUAL_PRESSES: usize = 10;

impl Sketch {
    /// The same rules with a new board, whose par is proven to be `par`. With none, it has the usual par for its
    /// size, or any par if no board has that. `solver` must have these rules.
    pub fn deal(
        &self,
        solver: &Solver,
        par: Option<u64>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Self, Refusal> {
        let presses =
            self.rules.buttons(self.board.shape()).div_ceil(BUTTONS_A_PRESS).min(MOST_USUAL_PRESSES);
        let wanted = par.unwrap_or(presses as u64 * u64::from(self.rules.press_cost()));
        let first_unsolved = |request: Request| -> Result<Option<Self>, generate::Error> {
            for level in solver.generate(&request, limits)? {
                let dealt = Self { board: level?.board().clone(), ..self.clone() };
                if dealt.after(&[]).is_ok_and(|start| !start.is_won) {
                    return Ok(Some(dealt));
                }
            }
            Ok(None)
        };
        let dealt = match first_unsolved(Request::new(seed).with_par(wanted..=wanted)) {
            Ok(None)
            | Err(generate::Error::Impossible { .. } | generate::Error::GaveUp { limit: None, .. })
                if par.is_none() =>
            {
                first_unsolved(Request::new(seed).with_count(enough_to_find_unsolved(&self.rules)))
                    .unwrap_or(None)
            }
            dealt => dealt.map_err(Refusal::options)?,
        };
        dealt.ok_or_else(|| Refusal::options("found no board to play under these rules"))
    }
}

/// Under most goals one board is solved. Under `same` it is one for each state, and free cells allow more.
fn enough_to_find_unsolved(rules: &Rules) -> u64 {
    match rules.goal() {
        Goal::Off | Goal::On | Goal::All(_) | Goal::Fewest => 2,
        Goal::Same | Goal::Drawn(_) => u64::from(rules.states()) + 1,
    }
}
