//! The cheapest solution when an order rule says which button may be pressed next.
//!
//! Whatever their sequence, the presses add up to a solution of the *free* puzzle, the one without the rule. A
//! playable solution is therefore a free one plus some *laps*: a lap presses one button once for each state, and
//! so changes nothing in the end. The row `1001` has the one free solution "buttons 2 and 3". Both are dark, so
//! under `lit-only` it cannot be played, and it takes laps to light them.
//!
//! Two searches take turns, and share the best answer and bound:
//!
//! - [`laps`] looks for the fewest laps with which the presses can be [scheduled](scheduler). It proves most
//!   boards up to a few hundred cells, but cannot tell that a board has no solution.
//! - The search over [boards](super::boards), with the free solutions as its [guide], finds a first answer on a board of any size, and settles
//!   every board of a small puzzle.

mod backwards;
mod bridges;
mod clusters;
mod game;
mod guide;
mod laps;
mod lengths;
mod scheduler;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use backwards::play_backwards;
use game::Game;
use guide::ByTargets;
use laps::LapSearch;
use lengths::Target;
use tuning::{BEST_FIRST_SHARE, FIRST_ANSWER_SHARE, FIRST_ROUND, MOST_DEPTH, ROUND_GROWTH};

use super::boards::{BestFirst, CAREFUL_WEIGHT, HASTY_WEIGHT, Mechanism, Outcome, Pass, Standing};
use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Board, Limit, Solution};

/// Solutions of a board with the order rule set aside.
pub(crate) struct FreeSolutions {
    /// At least one, from the cheapest up.
    pub listed: Vec<Digits>,
    /// What any other costs at least, if there are others.
    pub others: Option<u64>,
}

/// The cheapest playable solution, or `None` if it is proven that there is none. A limit is an error only
/// if it is met before any solution is found.
pub(crate) fn cheapest_sequence(
    puzzle: &Puzzle,
    board: &Board,
    free: &FreeSolutions,
    control: &Control,
) -> Result<Option<Solution>, Limit> {
    let game = Game::new(puzzle, board, control)?;
    let mut standing = Standing::new(control);
    if puzzle.is_solved(&game.start) {
        standing.offer((0, Vec::new()));
        return Ok(standing.into_solution(&puzzle.rules));
    }
    if !lengths::has_last_press(&game) {
        return Ok(None);
    }
    let targets = Target::all(&game, &free.listed, control)?;
    let through_listed = targets.iter().map(|target| target.least_cost(&game));
    let Some(bound) = through_listed.chain(free.others).min() else { return Ok(None) };
    standing.raise(bound);

    let ended = take_turns(&game, &targets, free.others, &mut standing, control);
    match (standing.into_solution(&puzzle.rules), ended) {
        (None, Err(limit)) => Err(limit),
        (solution, _) => Ok(solution),
    }
}

/// Runs both searches in ever longer rounds. If it ends without an error or a solution, there is none.
fn take_turns(
    game: &Game,
    targets: &[Target],
    others: Option<u64>,
    standing: &mut Standing,
    control: &Control,
) -> Result<(), Limit> {
    control.begin("search for a playable order");
    let mut laps = LapSearch::new(game, targets, others, control);
    let (mechanism, start) =
        (Mechanism::new(game.puzzle, control)?, Vec::from_iter(game.start.iter().map(|&it| it.into())));
    let passes: &[Pass] = match targets {
        [] => &[Pass::Blind],
        _ => &[Pass::Greedy(HASTY_WEIGHT), Pass::Greedy(CAREFUL_WEIGHT), Pass::Guided, Pass::Blind],
    };
    // Only a whole list gives a bound. Otherwise further targets would just make each step slower.
    let guiding = if others.is_none() { targets } else { &targets[..targets.len().min(1)] };
    let guide = ByTargets::new(game, guiding, others.is_none());
    let mut best_first = Some(BestFirst::new(&mechanism, &start, guide, passes, control));
    let is_long = targets.first().is_some_and(|target| target.length > MOST_DEPTH as u64);
    let mut work = FIRST_ROUND;
    while !standing.is_settled() && (laps.is_some() || best_first.is_some()) {
        if let Some(search) = &mut laps {
            match search.round(work, standing) {
                Ok(()) if !search.is_finished() => {}
                Ok(()) | Err(Limit::Memory { .. }) => laps = None,
                Err(limit) => return Err(limit),
            }
        }
        if let Some(search) = &mut best_first {
            let share =
                if is_long && standing.cost().is_none() { FIRST_ANSWER_SHARE } else { BEST_FIRST_SHARE };
            match search.round(work * share, standing) {
                Ok(Outcome::Paused) => {}
                Ok(Outcome::Finished) => return Ok(()),
                // Without an answer to beat, the search for laps might never end.
                Err(Limit::Memory { .. }) if standing.cost().is_some() => best_first = None,
                Err(limit) => return Err(limit),
            }
        }
        work = work * ROUND_GROWTH;
    }
    Ok(())
}
