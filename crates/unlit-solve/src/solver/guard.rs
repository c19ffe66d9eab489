//! The check that an answer passes before it leaves the solver, in every build.
//!
//! A search works on its own picture of the puzzle and keeps its own accounts. Replaying its answer from the
//! rules shows that picture and accounts are right for this board. No replay can confirm a lower bound, but one
//! above a cost that was reached is certainly wrong.

use std::sync::Arc;

use unlit_core::model::Puzzle;
use unlit_core::verify::Replay;
use unlit_core::{Answer, Board, Error, Goal, Solution};

/// Checks an answer to this board. A failure is a bug in the solver.
pub(super) fn check(puzzle: &Arc<Puzzle>, board: Board, answer: &Answer) -> Result<(), Error> {
    let replay = Replay::of(Arc::clone(puzzle), board);
    let checked = match answer {
        Answer::Optimal(solution) | Answer::Feasible(solution) => check_solution(puzzle, replay, solution),
        Answer::Unsolvable(obstacle) => match &obstacle.witness {
            Some(weights) => {
                replay.check_weights(weights).map_err(|fault| format!("the witness fails: {fault}"))
            }
            None => Ok(()),
        },
        Answer::Unknown(_) => Ok(()),
    };
    checked.map_err(|what| Error::Internal { what })
}

fn check_solution(puzzle: &Puzzle, mut replay: Replay, solution: &Solution) -> Result<(), String> {
    let played = replay.play_all(solution.runs()).and_then(|()| replay.finish());
    let cost = played.map_err(|fault| format!("the solution fails its replay: {fault}"))?;
    if cost != solution.cost {
        Err(format!("the search computed a cost of {}, but its moves cost {cost}", solution.cost))
    } else if solution.lower_bound > cost {
        Err(format!("the search proved a bound of {}, but found a cost of {cost}", solution.lower_bound))
    } else if puzzle.rules.goal == Goal::Fewest && solution.left != *replay.board().digits() {
        Err("the moves leave other lights on than the search computed".to_owned())
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use unlit_core::model::Presses;
    use unlit_core::packed::Digits;
    use unlit_core::{Obstacle, Rules};

    fn complaint(rules: &Rules, board: &str, answer: Answer) -> Option<String> {
        let board: Board = board.parse().unwrap();
        let puzzle = Arc::new(Puzzle::for_board(rules, &board).unwrap());
        check(&puzzle, board, &answer).err().map(|error| error.to_string())
    }

    fn pressing(counts: [u8; 3], cost: u64, bound: u64) -> Answer {
        Solution::new(cost, bound, Presses::Counts(counts.into_iter().collect()), Digits::default()).into()
    }

    #[test]
    fn each_kind_of_wrong_answer_is_withheld() {
        let plain = &Rules::default();
        assert_eq!(complaint(plain, "111", pressing([0, 1, 0], 1, 1)), None);
        let witness = Some([1, 1, 0].into_iter().collect());
        let obstacle = Obstacle::new(witness, Digits::zeros(3), false);
        for (rules, answer, words) in [
            (plain, pressing([1, 0, 0], 1, 1), "light 3 is still on"),
            (plain, pressing([0, 1, 0], 0, 0), "its moves cost 1"),
            (plain, pressing([0, 1, 0], 1, 2), "a bound of 2"),
            (plain, Answer::Unsolvable(obstacle), "the witness fails"),
            (&plain.clone().with_locked([2]), pressing([0, 1, 0], 1, 1), "button 2 is locked"),
            (&plain.clone().with_goal(Goal::Fewest), pressing([1, 0, 0], 1, 1), "other lights"),
        ] {
            let complaint = complaint(rules, "111", answer).unwrap();
            assert!(complaint.starts_with("internal error") && complaint.contains(words), "{complaint}");
        }
    }
}
