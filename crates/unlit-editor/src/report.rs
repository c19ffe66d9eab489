//! Answers, as a front end shows them. Each `solver` must have the sketch's rules.

use serde::Serialize;

use super::play::Turn;
use super::sketch::{Refusal, Sketch};
use unlit_core::{Answer, Board, Limits, Obstacle};
use unlit_solve::Solver;
use unlit_text::write::{Caption, common_factor, reason};

/// More cheapest solutions than this are counted and not listed.
const MOST_ALTERNATIVES: usize = 24;
/// Cells that differ in their states can need millions of moves.
const MOST_MOVES: usize = 1 << 20;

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
    /// The cells that could be the only wrong one, or else those of the smallest repairs, if they can all be found.
    pub suspects: Vec<usize>,
    /// One repair, if any is known.
    pub repair: Vec<usize>,
    /// A weight for each cell, as `reason` counts them, or none.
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
    /// The best way to finish after these moves. `so_far` hears of each better one while the search goes on.
    pub fn report(
        &self,
        solver: &Solver,
        played: &[Turn],
        limits: &Limits,
        so_far: &(dyn Fn(Report) + Sync),
    ) -> Result<Report, Refusal> {
        let game = self.played(played)?;
        let (plan, board) = (solver.plan_for(&game)?, game.board());
        let pass_on = |answer| {
            if let Ok(report) = self.describe(board, &answer, Vec::new()) {
                so_far(Report { is_settled: false, ..report });
            }
        };
        let answer = plan.solve_aloud(board.clone(), limits, &pass_on)?;
        let slips = matches!(answer, Answer::Unsolvable(_)).then(|| plan.slips(board, limits));
        self.describe(board, &answer, slips.flatten().unwrap_or_default())
    }

    /// `slips` has each cell and amount that is known to mend the board by itself.
    fn describe(&self, board: &Board, answer: &Answer, slips: Vec<(usize, u32)>) -> Result<Report, Refusal> {
        let caption = Caption::of(answer);
        let cost = caption.cost.map(|cost| format!("cost {cost}"));
        let parts = [cost, caption.proof, caption.limit.map(|limit| limit.to_string())];
        let (is_settled, obstacle) = match answer {
            Answer::Unsolvable(obstacle) => {
                let is_settled = obstacle.is_repair_optimal() || obstacle.repair().next().is_none();
                (is_settled, Some(self.diagnose(board, obstacle, &slips)))
            }
            answer => (matches!(answer, Answer::Optimal(_)), None),
        };
        let solution = answer.solution();
        let moves = solution.into_iter().flat_map(|solution| solution.moves()).take(MOST_MOVES + 1);
        let moves = Vec::from_iter(moves.map(Turn::from));
        if moves.len() > MOST_MOVES {
            let why = format!(
                "the answer has {}, too many to show; the unlit command counts them",
                caption.headline
            );
            return Err(Refusal::options(why));
        }
        Ok(Report {
            status: answer.status().name(),
            headline: caption.headline,
            proof: parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            is_settled,
            cost: solution.map_or(0, |solution| solution.cost()),
            bound: solution.map_or(0, |solution| solution.lower_bound()),
            moves,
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

    fn diagnose(&self, board: &Board, obstacle: &Obstacle, slips: &[(usize, u32)]) -> Diagnosis {
        let (mut suspects, repair) = match slips.first() {
            Some(&(cell, amount)) => (slips.iter().map(|slip| slip.0).collect(), vec![cell; amount as usize]),
            None => (obstacle.suspects().to_vec(), obstacle.repair().collect()),
        };
        suspects.dedup();
        let witness = obstacle.witness.as_ref().zip(self.rules.modulus()).map(|(weights, modulus)| {
            let factor = common_factor(weights, modulus);
            weights.iter().map(|weight| weight / factor).collect()
        });
        Diagnosis {
            suspects,
            repair,
            witness: witness.unwrap_or_default(),
            reason: reason(&self.rules, board, obstacle),
        }
    }
}

impl WorstCase {
    /// As much as can be proven within the limits.
    pub fn of(solver: &Solver, limits: &Limits) -> Result<Self, Refusal> {
        let analysis = solver.analyze(limits).map_err(Refusal::options)?;
        let pars = analysis.distribution(limits).map_err(Refusal::options)?;
        Ok(Self { at_least: pars.worst_case_at_least(), at_most: pars.worst_case_at_most() })
    }
}
