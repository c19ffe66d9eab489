//! The long work: solving and dealing. It belongs in a worker.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use js_sys::Function;
use serde::Serialize;
use unlit::frontend::{self, Caption, Solvers};
use unlit::generate::Request;
use unlit::{Answer, Board, Limits, Order, Progress, Rules};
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
struct Shown {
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

/// Solves and deals.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    solvers: Solvers,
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
        let answer = self
            .solvers
            .get(&Arc::new(puzzle.rules.clone()))?
            .solve_rest(&game, &limits(milliseconds).with_progress(&hook))?;
        Ok(object(&Shown::new(&puzzle.rules, game.board(), &answer)))
    }

    /// The same rules with a new board, whose par is proven to be `par`.
    pub fn deal(&mut self, puzzle: &Puzzle, par: u32, seed: u32, milliseconds: u32) -> Result<Puzzle> {
        let request = Request::new(seed.into()).with_par(par.into()..=par.into());
        let mut levels =
            self.solvers.get(&Arc::new(puzzle.rules.clone()))?.generate(&request, &limits(milliseconds))?;
        let level = levels.next().ok_or("no board was found")??;
        Puzzle::new(&puzzle.rules, level.board().clone())
    }
}

fn limits<'a>(milliseconds: u32) -> Limits<'a> {
    Limits::default().with_time(Duration::from_millis(milliseconds.into())).with_memory(MEMORY)
}

impl Shown {
    fn new(rules: &Rules, board: &Board, answer: &Answer) -> Self {
        let Caption { headline, cost, proof, limit } = Caption::of(answer);
        let details = [cost.map(|cost| format!("cost {cost}")), proof, limit.map(|limit| limit.to_string())];
        let mut shown = Self {
            status: answer.status().name(),
            headline,
            proof: details.into_iter().flatten().collect::<Vec<_>>().join(", "),
            settled: matches!(answer, Answer::Optimal(_)),
            cost: 0,
            bound: 0,
            moves: Vec::new(),
            ordered: rules.order() != Order::Any,
            obstacle: None,
        };
        if let Some(solution) = answer.solution() {
            (shown.cost, shown.bound) = (solution.cost(), solution.lower_bound());
            shown.moves.extend(solution.presses().map(|button| button as i32));
            shown.moves.extend(solution.holds().map(|cell| -(cell as i32)));
        }
        if let Answer::Unsolvable(obstacle) = answer {
            shown.settled = obstacle.is_repair_optimal();
            shown.obstacle = Some(Obstacle {
                witness: obstacle.witness().map(Iterator::collect).unwrap_or_default(),
                repair: obstacle.repair().collect(),
                reason: frontend::reason(rules, board, obstacle),
                remedy: frontend::remedy(rules, obstacle),
            });
        }
        shown
    }
}
