//! Answers, as a front end shows them. Each `solver` must have the sketch's rules.

use serde::Serialize;

use super::play::Turn;
use super::sketch::{Refusal, Sketch};
use unlit_core::{Answer, Board, Limits, Obstacle};
use unlit_solve::Solver;
use unlit_text::write::{Caption, reason};

/// More cheapest solutions than this are counted and not listed.
const MOST_ALTERNATIVES: usize = 24;

/// An answer in parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The name of its [status](unlit_core::Status).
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
    /// The cells that are in some smallest repair, or if those are out of reach, in this one.
    pub suspects: Vec<usize>,
    /// One repair.
    pub repair: Vec<usize>,
    /// A weight for each cell, or none.
    pub witness: Vec<u8>,
    /// The witness in words.
    pub reason: String,
}

/// The solutions that are all the cheapest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Alternatives {
    /// How many there are, as a decimal number.
    pub count: String,
    /// The first few.
    pub solutions: Vec<Vec<Turn>>,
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

    /// The cheapest solutions, if the rules and the limits let them be counted.
    pub fn alternatives(&self, solver: &Solver, limits: &Limits) -> Option<Alternatives> {
        let answer = solver.solve_within(self.board.clone(), &limits.with_ties(MOST_ALTERNATIVES)).ok()?;
        let ties = answer.solution()?.ties().filter(|ties| ties.limit().is_none())?;
        let solutions = ties.listed().iter().map(|solution| solution.moves().map(Turn::from).collect());
        Some(Alternatives { count: ties.count().to_string(), solutions: solutions.collect() })
    }

    fn diagnose(&self, board: &Board, obstacle: &Obstacle) -> Diagnosis {
        let mut suspects = obstacle.suspects().to_vec();
        if suspects.is_empty() {
            suspects.extend(obstacle.repair());
            suspects.dedup();
        }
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
