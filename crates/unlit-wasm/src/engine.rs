//! The page's long work, which belongs in a worker. A puzzle comes and goes as the keys of its link.

use std::time::Duration;

use unlit::{Limits, Solver};
use unlit_editor::{Sketch, Turn, WorstCase};
use unlit_solve::solver::Solvers;
use wasm_bindgen::prelude::*;

use crate::js::{Result, from_js, open, to_js};

/// What a phone's browser can be expected to spare.
const MEMORY: u64 = 400 << 20;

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

    /// The best way to finish after `moves`.
    pub fn report(&mut self, keys: JsValue, moves: JsValue, milliseconds: u32) -> Result<JsValue> {
        let (sketch, moves) = (open(keys)?, from_js::<Vec<Turn>>(moves)?);
        to_js(&sketch.report(self.solver(&sketch)?, &moves, &limits(milliseconds))?)
    }

    /// The number of cheapest solutions and the first few, if they can be counted.
    pub fn ties(&mut self, keys: JsValue, milliseconds: u32) -> Result<JsValue> {
        let sketch = open(keys)?;
        to_js(&sketch.alternatives(self.solver(&sketch)?, &limits(milliseconds)))
    }

    /// The same rules with a new board.
    pub fn deal(&mut self, keys: JsValue, par: Option<u32>, seed: u32, milliseconds: u32) -> Result<JsValue> {
        let sketch = open(keys)?;
        let dealt =
            sketch.deal(self.solver(&sketch)?, par.map(u64::from), seed.into(), &limits(milliseconds))?;
        to_js(&dealt.keys())
    }

    /// Bounds on the highest par.
    #[wasm_bindgen(js_name = worstCase)]
    pub fn worst_case(&mut self, keys: JsValue, milliseconds: u32) -> Result<JsValue> {
        to_js(&WorstCase::of(self.solver(&open(keys)?)?, &limits(milliseconds))?)
    }

    fn solver(&mut self, sketch: &Sketch) -> Result<&Solver> {
        Ok(self.solvers.get(sketch.rules())?)
    }
}

fn limits(milliseconds: u32) -> Limits<'static> {
    Limits::default().with_time(Duration::from_millis(milliseconds.into())).with_memory(MEMORY)
}
