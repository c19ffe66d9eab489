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
/// The most boards to try in looking for a cell that was copied wrong.
const MOST_TRIALS: usize = 4096;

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
    /// The best way to finish after these moves.
    pub fn report(&self, solver: &Solver, played: &[Turn], limits: &Limits) -> Result<Report, Refusal> {
        let game = self.played(played)?;
        let answer = solver.solve_rest(&game, limits)?;
        let caption = Caption::of(&answer);
        let cost = caption.cost.map(|cost| format!("cost {cost}"));
        let parts = [cost, caption.proof, caption.limit.map(|limit| limit.to_string())];
        let (is_settled, obstacle) = match &answer {
            Answer::Unsolvable(obstacle) => {
                let is_settled = obstacle.is_repair_optimal() || obstacle.repair().next().is_none();
                (is_settled, Some(self.diagnose(solver, game.board(), obstacle, limits)))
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

    fn diagnose(&self, solver: &Solver, board: &Board, obstacle: &Obstacle, limits: &Limits) -> Diagnosis {
        let slips = self.slips(solver, board, limits).unwrap_or_default();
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

    /// Each cell and amount that would mend the board by itself, if there is time to try them all. The smallest
    /// repairs count steps, but a cell that was copied wrong is one slip however far off it is.
    fn slips(&self, solver: &Solver, board: &Board, limits: &Limits) -> Option<Vec<(usize, u32)>> {
        let changes_to = |cell: usize| (1..self.rules.states_of(cell - 1)).map(move |amount| (cell, amount));
        let trials = Vec::from_iter((1..=board.shape().cells()).flat_map(changes_to).take(MOST_TRIALS + 1));
        let is_algebra = self.puzzle().is_modular() && !self.rules.is_ordered();
        // With two states, the solver's own suspects are these.
        if trials.len() > MOST_TRIALS || is_algebra && self.rules.states() == 2 {
            return None;
        }
        let mut limits = limits.with_any_solution().with_any_repair();
        if !is_algebra {
            limits.time = limits.time.map(|time| time / trials.len() as u32);
        }
        let mut slips = Vec::new();
        for (cell, amount) in trials {
            let (mut mended, states) = (board.clone(), self.rules.states_of(cell - 1));
            mended.values_mut().set(cell - 1, (board.values().get(cell - 1) + amount) % states);
            match solver.solve_within(mended, &limits).ok()? {
                Answer::Optimal(_) | Answer::Feasible(_) => slips.push((cell, amount)),
                Answer::Unsolvable(_) => {}
                Answer::Unknown(_) => return None,
            }
        }
        Some(slips)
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
