//! The long work: solving and dealing. It belongs in a worker.

use std::ops::ControlFlow;
use std::time::Duration;

use js_sys::Function;
use serde::Serialize;
use unlit::generate::Request;
use unlit::{Board, Limits, Order, Outcome, Progress, Rules, Solver, format};
use wasm_bindgen::prelude::*;

use crate::Puzzle;
use crate::js::{Result, object};

/// What a phone's browser can be expected to spare.
const MEMORY: u64 = 400 << 20;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Answer {
  status: "optimal" | "feasible" | "unsolvable" | "unknown";
  /** "6 presses", and "proven fewest". */
  headline: string;
  proof: string;
  /** Whether more time could not improve it. */
  settled: boolean;
  cost: number;
  bound: number;
  moves: number[];
  /** Whether the order of the moves matters. */
  ordered: boolean;
  obstacle: Obstacle | null;
}
/** `witness` has a weight for each cell, or is empty. `reason` and `remedy` put it and `repair` in words. */
export interface Obstacle { witness: number[]; repair: number[]; reason: string; remedy: string }
"#;

#[derive(Serialize)]
struct Answer {
    status: &'static str,
    headline: String,
    proof: String,
    settled: bool,
    cost: u64,
    bound: u64,
    moves: Vec<i32>,
    ordered: bool,
    obstacle: Option<Obstacle>,
}

#[derive(Serialize)]
struct Obstacle {
    witness: Vec<u8>,
    repair: Vec<usize>,
    reason: String,
    remedy: String,
}

/// Keeps a solver for as long as the rules stay the same, since it holds the work done on them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    solver: Option<Solver>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine that has done no work yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Self::default()
    }

    /// The best way to finish after `moves`. `report` hears the best cost and bound as they change.
    #[wasm_bindgen(unchecked_return_type = "Answer")]
    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        moves: &[i32],
        milliseconds: u32,
        #[wasm_bindgen(unchecked_param_type = "(cost: number | undefined, bound: number) => void")]
        report: &Function,
    ) -> Result<JsValue> {
        let hook = |progress: &Progress| {
            let (cost, bound) = (progress.cost.map(|cost| cost as f64), progress.lower_bound as f64);
            match report.call2(&JsValue::NULL, &cost.into(), &bound.into()) {
                Ok(_) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        };
        let game = puzzle.played(moves)?;
        let outcome =
            self.solver(&puzzle.rules)?.solve_rest(&game, &limits(milliseconds).with_progress(&hook))?;
        Ok(object(&Answer::new(&puzzle.rules, game.board(), &outcome)))
    }

    /// The same rules with a new board, whose par is proven to be `par`.
    pub fn deal(&mut self, puzzle: &Puzzle, par: u32, seed: u32, milliseconds: u32) -> Result<Puzzle> {
        let request = Request::new(seed.into()).with_par(par.into()..=par.into());
        let mut levels = self.solver(&puzzle.rules)?.generate(&request, &limits(milliseconds))?;
        let level = levels.next().ok_or("no board was found")??;
        Puzzle::new(&puzzle.rules, level.board().clone())
    }
}

impl Engine {
    fn solver(&mut self, rules: &Rules) -> Result<&Solver> {
        let kept = self.solver.take().filter(|solver| solver.rules() == rules);
        Ok(self.solver.insert(kept.map_or_else(|| Solver::new(rules), Ok)?))
    }
}

fn limits<'a>(milliseconds: u32) -> Limits<'a> {
    Limits::default().with_time(Duration::from_millis(milliseconds.into())).with_memory(MEMORY)
}

impl Answer {
    fn new(rules: &Rules, board: &Board, outcome: &Outcome) -> Self {
        let summary = format::summary(outcome);
        let (headline, proof) = split(summary.trim_end_matches('.'));
        let mut answer = Self {
            status: outcome.status().name(),
            headline: headline.to_owned(),
            proof: proof.to_owned(),
            settled: matches!(outcome, Outcome::Optimal(_)),
            cost: 0,
            bound: 0,
            moves: Vec::new(),
            ordered: rules.order() != Order::Any,
            obstacle: None,
        };
        if let Some(solution) = outcome.solution() {
            (answer.cost, answer.bound) = (solution.cost(), solution.lower_bound());
            answer.moves.extend(solution.presses().map(|button| button as i32));
            answer.moves.extend(solution.holds().map(|cell| -(cell as i32)));
        }
        if let Outcome::Unsolvable(obstacle) = outcome {
            answer.settled = obstacle.is_repair_optimal();
            answer.obstacle = Some(Obstacle {
                witness: obstacle.witness().map(Iterator::collect).unwrap_or_default(),
                repair: obstacle.repair().collect(),
                reason: format::reason(rules, board, obstacle),
                remedy: format::repair(rules, obstacle),
            });
        }
        answer
    }
}

/// Parts a summary at its first comma or colon.
fn split(summary: &str) -> (&str, &str) {
    summary.split_once([',', ':']).map_or((summary, ""), |(headline, rest)| (headline, rest.trim_start()))
}
