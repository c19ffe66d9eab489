//! Poses each of a puzzle's questions as a code for the search.

use crate::reduce::Reduction;
use crate::search::{Code, Coordinates};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};
use unlit_core::model::{Pricing, Puzzle, Target};
use unlit_core::packed::Digits;

/// No table has all the boards of more cells than this.
const FEW_CELLS: usize = 32;

/// The quiet patterns: as a basis, unless the cells make a shorter description.
pub(super) fn of_presses(puzzle: &Puzzle, reduction: &Reduction, control: &Control) -> Result<Code, Limit> {
    if reduction.quiet_orders().len() > puzzle.cells() {
        return Code::checked_by(presses(puzzle), equations(puzzle, puzzle.buttons(), control)?, control);
    }
    Code::spanned_by(presses(puzzle), reduction.quiet_patterns(control)?, control)
}

/// The presses and holds, in that order, that together change nothing.
pub(super) fn of_moves(puzzle: &Puzzle, control: &Control) -> Result<Code, Limit> {
    let holds = puzzle.hold_cost().into_iter().flat_map(|cost| std::iter::repeat_n(cost, puzzle.cells()));
    let costs: Vec<_> = (0..puzzle.buttons()).map(|button| puzzle.press_cost(button)).chain(holds).collect();
    let len = costs.len();
    let coordinates = Coordinates {
        modulus: puzzle.states(),
        len,
        costs: Some(costs),
        unit: 1,
        two_way: two_way(puzzle),
        shape: None,
    };
    // Where the cells are few, the table of all boards wants them as checks.
    if has_few_buttons(puzzle) || puzzle.cells() > FEW_CELLS && puzzle.buttons() <= puzzle.cells() {
        return Code::spanned_by(coordinates, undone_presses(puzzle, control)?, control);
    }
    Code::checked_by(coordinates, equations(puzzle, len, control)?, control)
}

/// Whether the buttons describe the code of moves far more briefly than the cells do.
pub(super) fn has_few_buttons(puzzle: &Puzzle) -> bool {
    2 * puzzle.buttons() <= puzzle.cells()
}

/// Each press with the holds that undo it; with the goal `same`, also a hold on every cell.
fn undone_presses(puzzle: &Puzzle, control: &Control) -> Result<Vec<Digits>, Limit> {
    let (buttons, cells) = (puzzle.buttons(), puzzle.cells());
    control.secure(Bytes(2 * puzzle.board_bytes()).times(buttons))?;
    let (mut words, mut effects) = (Vec::new(), Vec::new());
    for button in (0..buttons).filter(|&button| !puzzle.is_locked(button)) {
        let mut word = Digits::zeros(buttons + cells);
        word.set(button, 1);
        puzzle.effects(button, &mut effects);
        for effect in effects.iter().filter(|effect| puzzle.wanted(effect.cell).is_some()) {
            word.set(buttons + effect.cell, puzzle.states() - effect.amount);
        }
        words.push(word);
    }
    // A hold on a free cell changes nothing either. It can be in a cheapest solution only if it costs nothing.
    for cell in (0..cells).filter(|&cell| puzzle.hold_cost() == Some(0) && puzzle.wanted(cell).is_none()) {
        control.afford(Bytes(2 * puzzle.board_bytes()).times(words.len()))?;
        let mut word = Digits::zeros(buttons + cells);
        word.set(buttons + cell, 1);
        words.push(word);
    }
    if puzzle.is_goal_same() {
        words.push((0..buttons + cells).map(|at| u8::from(at >= buttons)).collect());
    }
    Ok(words)
}

/// How many rows describe the code of repairs: a witness each, or a button each if those are fewer and span it.
pub(super) fn repair_rows(puzzle: &Puzzle, reduction: &Reduction) -> usize {
    let witnesses = reduction.witness_orders().len();
    if puzzle.class.target == Target::Fixed { witnesses.min(puzzle.buttons()) } else { witnesses }
}

/// The holds that no witness notices, which are what presses can do. It takes the shorter description.
pub(crate) fn of_repairs(puzzle: &Puzzle, reduction: &Reduction, control: &Control) -> Result<Code, Limit> {
    let coordinates = Coordinates {
        modulus: puzzle.states(),
        len: puzzle.cells(),
        costs: None,
        unit: 1,
        two_way: 0,
        shape: None,
    };
    if repair_rows(puzzle, reduction) == reduction.witness_orders().len() {
        return Code::checked_by(coordinates, reduction.witnesses(control)?, control);
    }
    control.secure(Bytes(puzzle.board_bytes()).times(puzzle.buttons()))?;
    let (mut changes, mut effects) = (Vec::new(), Vec::new());
    for button in 0..puzzle.buttons() {
        control.check()?;
        puzzle.effects(button, &mut effects);
        let mut change = Digits::zeros(puzzle.cells());
        for effect in &effects {
            change.set(effect.cell, effect.amount);
        }
        changes.push(change);
    }
    Code::spanned_by(coordinates, changes, control)
}

pub(super) fn presses(puzzle: &Puzzle) -> Coordinates<'_> {
    let (len, unit) = (puzzle.buttons(), puzzle.uniform_cost());
    let costs = unit.is_none().then(|| (0..len).map(|button| puzzle.press_cost(button)).collect());
    let shape = puzzle.buttons_sit_on_cells().then_some(&puzzle.shape);
    Coordinates {
        modulus: puzzle.states(),
        len,
        costs,
        unit: unit.unwrap_or(1),
        two_way: two_way(puzzle),
        shape,
    }
}

/// How many coordinates, from the first, may count backwards: the buttons, or none.
fn two_way(puzzle: &Puzzle) -> usize {
    match puzzle.class.pricing {
        Pricing::OneWay => 0,
        Pricing::TwoWay => puzzle.buttons(),
    }
}

/// For each cell that the goal constrains, what each of the first `moves` presses and holds adds to it; with
/// the goal `same`, to its difference from the first cell.
fn equations(puzzle: &Puzzle, moves: usize, control: &Control) -> Result<Vec<Digits>, Limit> {
    let states = puzzle.states();
    control.afford(Bytes(puzzle.cells() as u64 * moves as u64 / if states == 2 { 8 } else { 1 }))?;
    let mut rows = vec![Digits::zeros(moves); puzzle.cells()];
    let mut effects = Vec::new();
    for button in 0..puzzle.buttons() {
        puzzle.effects(button, &mut effects);
        effects.iter().for_each(|effect| rows[effect.cell].set(button, effect.amount));
    }
    (puzzle.buttons()..moves).zip(&mut rows).for_each(|(hold, row)| row.set(hold, 1));
    if puzzle.is_goal_same() {
        let first = rows[0].clone();
        for row in &mut rows {
            first.nonzero().for_each(|(at, amount)| row.add(at, states - amount, states));
        }
    }
    let binding = (0..).zip(rows).filter(|&(cell, _)| puzzle.wanted(cell).is_some()).map(|(_, row)| row);
    // A locked button changes nothing, so at no cost only an equation of its own keeps it from being pressed.
    let unpressed = |button| (0..moves).map(|at| u8::from(at == button)).collect();
    let locked =
        (0..puzzle.buttons()).filter(|&button| puzzle.press_cost(button) == 0 && puzzle.is_locked(button));
    Ok(binding.chain(locked.map(unpressed)).collect())
}
