//! Answers, as a front end shows them. Each `solver` must have the sketch's rules.

use serde::Serialize;

use super::play::Turn;
use super::sketch::{Refusal, Sketch};
use crate::write::{Caption, reason};
use crate::{Answer, Board, Limits, Obstacle, Solver};

/// An answer in parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The name of its [status](crate::Status).
    pub status: &'static str,
    /// Such as `6 presses`.
    pub headline: String,
    /// Such as `cost 9, proven cheapest`.
    pub proof: String,
    /// Whether more time could not improve it.
    pub is_settled: bool,
    /// What the moves cost.
    pub cost: u64,
    /// No solution costs less.
    pub bound: u64,
    /// The solution, in a playable order.
    pub moves: Vec<Turn>,
    /// What is wrong with a board that has no solution.
    pub obstacle: Option<Diagnosis>,
}

/// Why a board has no solution, and which lights to doubt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnosis {
    /// The cells that are in some smallest repair.
    pub suspects: Vec<usize>,
    /// One repair.
    pub repair: Vec<usize>,
    /// A weight for each cell, or none.
    pub witness: Vec<u8>,
    /// The witness in words.
    pub reason: String,
}

/// What is proven about the highest par of any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WorstCase {
    /// Some board has this par, or a higher one.
    pub at_least: u64,
    /// None has a higher par than this.
    pub at_most: Option<u64>,
}

impl Sketch {
    /// The best way to finish after these moves.
    pub fn report(&self, solver: &Solver, played: &[Turn], limits: &Limits) -> Result<Report, Refusal> {
        let game = self.played(played)?;
        let answer = solver.solve_rest(&game, limits)?;
        let caption = Caption::of(&answer);
        let cost = caption.cost.map(|cost| format!("cost {cost}"));
        let parts = [cost, caption.proof, caption.limit.map(|limit| limit.to_string())];
        let (is_settled, obstacle) = match &answer {
            Answer::Unsolvable(obstacle) => {
                (obstacle.is_repair_optimal(), Some(self.diagnose(game.board(), obstacle)))
            }
            answer => (matches!(answer, Answer::Optimal(_)), None),
        };
        let solution = answer.solution();
        Ok(Report {
            status: answer.status().name(),
            headline: caption.headline,
            proof: parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            is_settled,
            cost: solution.map_or(0, |solution| solution.cost()),
            bound: solution.map_or(0, |solution| solution.lower_bound()),
            moves: solution.into_iter().flat_map(|solution| solution.moves()).map(Turn::from).collect(),
            obstacle,
        })
    }

    fn diagnose(&self, board: &Board, obstacle: &Obstacle) -> Diagnosis {
        let mut suspects: Vec<_> = obstacle.repair().collect();
        suspects.dedup();
        Diagnosis {
            suspects,
            repair: obstacle.repair().collect(),
            witness: obstacle.witness().map(Iterator::collect).unwrap_or_default(),
            reason: reason(&self.rules, board, obstacle),
        }
    }
}

impl WorstCase {
    /// As much as can be proven within the limits.
    pub fn of(solver: &Solver, limits: &Limits) -> Result<Self, Refusal> {
        let pars = solver.analyze(limits)?.distribution(limits)?;
        Ok(Self { at_least: pars.worst_case_at_least(), at_most: pars.worst_case_at_most() })
    }
}
