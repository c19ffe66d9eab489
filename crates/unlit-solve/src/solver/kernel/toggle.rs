//! The moves of a small two-state puzzle, each as a word.

use unlit_core::model::{Effect, Puzzle};

/// One way to change a board: a move, or a freedom of the goal, which has no bit and no cost.
#[derive(Clone, Copy)]
pub(super) struct Toggle {
    pub cells: u64,
    pub bit: u64,
    pub cost: u64,
}

/// The holds, the goal's freedoms and the presses, in that order.
pub(super) fn toggles(puzzle: &Puzzle) -> Vec<Toggle> {
    let (all, mut toggles) = (0..puzzle.cells(), Vec::new());
    if let Some(cost) = puzzle.hold_cost().map(u64::from) {
        let hold = |cell: usize| Toggle { cells: 1 << cell, bit: 1 << (puzzle.buttons() + cell), cost };
        toggles.extend(all.clone().map(hold));
    }
    let free = all.clone().filter(|&cell| puzzle.wanted(cell).is_none()).map(|cell| 1 << cell);
    let same = puzzle.is_goal_same().then(|| word(all));
    toggles.extend(free.chain(same).map(|cells| Toggle { cells, bit: 0, cost: 0 }));
    let press = |(button, effects): (usize, Vec<Effect>)| Toggle {
        cells: word(effects.iter().map(|effect| effect.cell)),
        bit: 1 << button,
        cost: puzzle.press_cost(button).into(),
    };
    let buttons = puzzle.all_effects().into_iter().enumerate();
    toggles.extend(buttons.filter(|&(button, _)| !puzzle.is_locked(button)).map(press));
    toggles
}

pub(super) fn word(bits: impl Iterator<Item = usize>) -> u64 {
    bits.fold(0, |word, bit| word | 1 << bit)
}
