//! A puzzle in play.

use serde::Serialize;
use unlit::verify::Replay;
use unlit::{Move, Order};
use wasm_bindgen::prelude::*;

use crate::Puzzle;
use crate::js::{Result, object};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export interface Position { lights: number[]; cost: number; won: boolean }";

#[derive(Serialize)]
struct Position {
    lights: Vec<u8>,
    cost: u64,
    won: bool,
}

#[wasm_bindgen]
impl Puzzle {
    /// Where these moves lead, if they are legal.
    #[wasm_bindgen(unchecked_return_type = "Position")]
    pub fn after(&self, moves: &[i32]) -> Result<JsValue> {
        let game = self.played(moves)?;
        let (lights, cost) = (game.board().states().collect(), game.cost());
        Ok(object(&Position { lights, cost, won: game.finish().is_ok() }))
    }

    /// The puzzle with a repair made: each of these cells changed by itself, once for each mention.
    pub fn repaired(&self, cells: &[usize]) -> Result<Puzzle> {
        let with_holds = self.rules.clone().with_order(Order::Any).with_hold_cost(0);
        let mut game = Replay::new(&with_holds, self.board.clone())?;
        cells.iter().try_for_each(|&cell| game.play(Move::Hold(cell)))?;
        Self::new(&self.rules, game.board().clone())
    }
}

impl Puzzle {
    pub(crate) fn played(&self, moves: &[i32]) -> Result<Replay> {
        let mut game = Replay::new(&self.rules, self.board.clone())?;
        for &number in moves {
            let step = if number < 0 { Move::Hold } else { Move::Press };
            game.play(step(number.unsigned_abs() as usize))?;
        }
        Ok(game)
    }
}
