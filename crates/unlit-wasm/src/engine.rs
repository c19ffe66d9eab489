//! The page's long work, which belongs in a worker. A puzzle comes as a `Problem`.

use std::time::Duration;

use serde::Serialize;
use unlit_core::Limits;
use unlit_editor::{Problem, Report, Sketch, Turn, WorstCase};
use unlit_solve::Solver;
use unlit_solve::solver::Solvers;
use wasm_bindgen::prelude::*;

use crate::js::{Result, from_js, to_js};

/// What a phone's browser can be expected to spare.
const MEMORY: u64 = 400 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(reply: JsValue);
}

/// The `News` of `web/src/search/messages.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SoFar {
    so_far: Report,
}

/// Keeps the work that it has done for as long as the rules stay the same.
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

    /// The best way to finish after `moves`. Each better one is posted to the page as it is found.
    pub fn report(&mut self, problem: JsValue, moves: JsValue, milliseconds: u32) -> Result<JsValue> {
        let (sketch, moves) = (open(problem)?, from_js::<Vec<Turn>>(moves)?);
        let post = |report| to_js(&SoFar { so_far: report }).into_iter().for_each(post_message);
        to_js(&sketch.report(self.solver(&sketch)?, &moves, &limits(milliseconds), &post)?)
    }

    /// The number of cheapest solutions and the first few, if they can be counted.
    pub fn ties(&mut self, problem: JsValue, milliseconds: u32) -> Result<JsValue> {
        let sketch = open(problem)?;
        to_js(&sketch.alternatives(self.solver(&sketch)?, &limits(milliseconds)))
    }

    /// The rows of a new board for the same rules.
    pub fn deal(
        &mut self,
        problem: JsValue,
        par: Option<u32>,
        seed: u32,
        milliseconds: u32,
    ) -> Result<JsValue> {
        let sketch = open(problem)?;
        let dealt =
            sketch.deal(self.solver(&sketch)?, par.map(u64::from), seed.into(), &limits(milliseconds))?;
        to_js(&dealt.rows())
    }

    /// Bounds on the highest par.
    #[wasm_bindgen(js_name = worstCase)]
    pub fn worst_case(&mut self, problem: JsValue, milliseconds: u32) -> Result<JsValue> {
        to_js(&WorstCase::of(self.solver(&open(problem)?)?, &limits(milliseconds))?)
    }

    fn solver(&mut self, sketch: &Sketch) -> Result<&Solver> {
        Ok(self.solvers.get(sketch.rules())?)
    }
}

fn open(problem: JsValue) -> Result<Sketch> {
    Ok(from_js::<Problem>(problem)?.try_into()?)
}

fn limits(milliseconds: u32) -> Limits<'static> {
    Limits::default().with_time(Duration::from_millis(milliseconds.into())).with_memory(MEMORY)
}
