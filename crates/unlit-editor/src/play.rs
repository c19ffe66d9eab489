//! A sketch in play.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::sketch::{Refusal, Sketch};
use unlit_core::verify::{Fault, Replay};
use unlit_core::{Move, Order};

/// A [`Move`] as a front end holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", content = "target", rename_all = "lowercase")]
#[allow(missing_docs, reason = "they are those of a move")]
pub enum Turn {
    Press(usize),
    Hold(usize),
    Reverse(usize),
}

impl From<Move> for Turn {
    fn from(step: Move) -> Self {
        match step {
            Move::Press(button) => Self::Press(button),
            Move::Hold(cell) => Self::Hold(cell),
            Move::Reverse(button) => Self::Reverse(button),
        }
    }
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Press(button) => Self::Press(button),
            Turn::Hold(cell) => Self::Hold(cell),
            Turn::Reverse(button) => Self::Reverse(button),
        }
    }
}

/// Where some moves have led.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// The state of each cell.
    pub lights: Vec<u32>,
    /// What the moves cost, or under the goal `fewest`, how many lights are on.
    pub cost: u64,
    /// Whether there is nothing more to do.
    pub is_won: bool,
}

impl Sketch {
    /// Where these moves lead, if they are legal.
    pub fn after(&self, turns: &[Turn]) -> Result<Position, Refusal> {
        let game = self.played(turns)?;
        let (cost, is_won) = game.score();
        Ok(Position { lights: game.board().states().collect(), cost, is_won })
    }

    pub(super) fn played(&self, turns: &[Turn]) -> Result<Replay, Refusal> {
        let mut game = Replay::new(&self.rules, self.board.clone())?;
        game.play_all(turns.iter().map(|&turn| Move::from(turn))).map_err(|fault| self.complaint(fault))?;
        Ok(game)
    }

    /// A player has just touched the button, and sees no number on it.
    fn complaint(&self, fault: Fault) -> Refusal {
        Refusal::options(match fault {
            Fault::OutOfOrder { .. } if self.rules.order() == Order::LitOnly => {
                "that light is dark, and only lit ones can be pressed"
            }
            Fault::OutOfOrder { lit: true, .. } => {
                "presses go lit, dark, lit, and it is the turn of a dark light"
            }
            Fault::OutOfOrder { .. } => "presses go lit, dark, lit, and it is the turn of a lit light",
            Fault::Locked { button } if self.rules.fit() && !self.rules.locked().contains(&button) => {
                "a press there would not fit on the board"
            }
            Fault::Locked { .. } => "that button is locked",
            Fault::PastEnd { is_last: true, .. } => "that would take a light past its last state",
            Fault::PastEnd { .. } => "that would take a light past its first state",
            Fault::OffWalk { from: None, .. } => "the walk must begin at a start",
            Fault::OffWalk { .. } => "that is not one step from your last press",
            fault => return Refusal::options(fault),
        })
    }

    /// What is left of a solution after `played`, unless that strays from it. Where order is free, its moves may be
    /// played in any. What is left of a cheapest solution is a cheapest way on, or else the whole was not.
    pub fn remaining(&self, route: &[Turn], played: &[Turn]) -> Option<Vec<Turn>> {
        if self.rules.is_ordered() {
            return route.strip_prefix(played).map(<[_]>::to_vec);
        }
        let mut spent: HashMap<Turn, usize> = HashMap::new();
        for &turn in played {
            *spent.entry(turn).or_default() += 1;
        }
        let mut rest = route.to_vec();
        rest.retain(|turn| match spent.get_mut(turn) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
        (rest.len() + played.len() == route.len()).then_some(rest)
    }
}
