//! Par by Dijkstra's search over the positions that the replay itself reaches. It knows no rule of its own, so it
//! suits them all, but only for small puzzles.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use unlit_core::control::{Bytes, Control};
use unlit_core::model::Puzzle;
use unlit_core::verify::Replay;
use unlit_core::{Board, Move, Order};

/// It gives up after so many moves on so many cells in all, which takes about a second.
const MOST_CELLS_MOVED: usize = 1 << 25;

/// The par of a board that has a solution at this cost, unless too many positions cost less.
pub fn par_by_play(puzzle: &Arc<Puzzle>, board: &Board, cost: u64, control: &Control) -> Option<u64> {
    let rules = &puzzle.rules;
    let buttons = (1..=puzzle.buttons()).flat_map(|button| [Move::Press(button), Move::Reverse(button)]);
    let moves = Vec::from_iter(buttons.chain((1..=puzzle.cells()).map(Move::Hold)));
    let most_positions = MOST_CELLS_MOVED / moves.len() / puzzle.cells();
    let boards = (0..puzzle.cells())
        .fold(1, |boards: usize, cell| boards.saturating_mul(rules.states_of(cell) as usize));
    if rules.has_large_counts() && boards > most_positions && cost > puzzle.cells() as u64 {
        return None;
    }
    control.begin("a second opinion");
    let position = |game: &Replay| {
        let is_dark_turn = rules.order() == Order::Alternate && game.presses % 2 == 1;
        (game.board().clone(), is_dark_turn, game.last_press.filter(|_| rules.has_walk()))
    };
    let mut queue = BTreeMap::from([(0, vec![Replay::of(Arc::clone(puzzle), board.clone())])]);
    let mut seen = HashSet::new();
    while let Some((_, games)) = queue.pop_first() {
        for game in games.into_iter() {
            if let Ok(par) = game.finish() {
                return Some(par);
            }
            if !seen.insert(position(&game)) {
                continue;
            }
            let bytes = Bytes(256 + puzzle.board_bytes()).times(seen.len() * moves.len());
            (seen.len() <= most_positions && control.check().is_ok() && bytes <= control.memory())
                .then_some(())?;
            for &step in &moves {
                let mut next = game.clone();
                if next.play(step).is_ok() && next.cost() < cost && !seen.contains(&position(&next)) {
                    queue.entry(next.cost()).or_default().push(next);
                }
            }
        }
    }
    Some(cost)
}
