//! All the cheapest solutions of a narrow board: a beam that keeps every state whose outlook is par or better.

use super::beam::BeamSearch;
use super::budget::Budget;
use super::elimination::{EliminationOrder, widest};
use super::relaxation::Relaxation;
use super::round::Strips;
use super::tuning::{FIRST_TIE_ROUND, TIE_ROUND_GROWTH};
use crate::search::network::{Network, Objective, shifted, shifts};
use crate::search::ties::{State, Tally, Trellis, Word};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;

/// Counts the solutions that cost `par` and lists the first few, as words of presses and then holds. It gives
/// `None` if that needs a round of more work than `patience`. A board with no narrow order is beyond any memory.
pub(crate) fn ties(
    puzzle: &Puzzle,
    gap: &Digits,
    par: u64,
    listed: usize,
    patience: Work,
    control: &Control,
) -> Result<Option<Tally>, Limit> {
    // With free holds no press is needed, and a hold that is dearer than par is as good as forbidden.
    let hold = puzzle.hold_cost().map_or(par + 1, u64::from);
    let network = Network::new(puzzle, Objective::Moves { hold_cost: hold.max(1) }, control)?;
    let order = if hold == 0 { None } else { EliminationOrder::new(&network, control)? };
    if hold > 0 && order.as_ref().is_none_or(|order| order.width > widest(network.states)) {
        return Err(Limit::BEYOND_ANY_MEMORY);
    }
    control.begin("count of the cheapest, by a sweep");
    let memory = control.memory() - Network::bytes(puzzle, network.links());
    let mut by_shift = Vec::new();
    for shift in shifts(puzzle) {
        let gap = shifted(puzzle, gap, shift).into_bytes();
        let mut parts = free_moves(puzzle, &network, hold == 0);
        if let Some(order) = &order {
            let count = Count { network: &network, order, gap: &gap, par, listed, control };
            let Some(tally) = count.in_rounds(patience, memory)? else { return Ok(None) };
            if tally.first.is_empty() {
                continue;
            }
            parts.push(tally);
        }
        let mut tally = Tally::product(parts, listed, control);
        for word in &mut tally.first {
            control.check()?;
            *word = word.beside(&holds_after(word, puzzle, &network, &gap));
        }
        by_shift.push(tally);
    }
    Ok(Some(Tally::union(by_shift, listed)))
}

/// The moves that can be made any number of times, whatever else is done.
fn free_moves(puzzle: &Puzzle, network: &Network, are_holds_free: bool) -> Vec<Tally> {
    let is_harmless = |button: usize| are_holds_free || network.cells_of[button].is_empty();
    let buttons = (0..puzzle.buttons())
        .filter(|&button| puzzle.press_cost(button) == 0 && !puzzle.is_locked(button) && is_harmless(button));
    let cells = (0..puzzle.cells()).filter(|&cell| are_holds_free && puzzle.wanted(cell).is_none());
    let moves = buttons.chain(cells.map(|cell| puzzle.buttons() + cell));
    moves.map(|at| Tally::any_digit(at, puzzle.states())).collect()
}

/// The holds that put right what these presses leave wrong.
fn holds_after(word: &Word, puzzle: &Puzzle, network: &Network, gap: &[u8]) -> Word {
    let presses = word.digits(0..puzzle.buttons()).into_bytes();
    let cells = (0..puzzle.cells()).filter(|&cell| puzzle.wanted(cell).is_some());
    Word::new(cells.map(|cell| (puzzle.buttons() + cell, network.holds_on(cell, gap, &presses))))
}

/// The count for one of the boards that the goal allows.
struct Count<'a> {
    network: &'a Network,
    order: &'a EliminationOrder,
    gap: &'a [u8],
    par: u64,
    listed: usize,
    control: &'a Control<'a>,
}

impl Count<'_> {
    /// Wider strips leave fewer states in doubt, so a round that meets too many gives way to a longer one.
    fn in_rounds(&self, patience: Work, memory: Bytes) -> Result<Option<Tally>, Limit> {
        let mut budget = Budget { work: FIRST_TIE_ROUND, memory };
        while budget.work <= patience {
            let is_last = budget.is_memory_bound(self.network);
            let most = if is_last { Work::UNLIMITED } else { budget.work };
            let strips = Strips::plan(self.network, self.order, budget, self.control)?;
            let tally = match strips.filter(|strips| strips.beam.is_some()) {
                Some(strips) => self.round(strips, most)?,
                None => None,
            };
            match tally {
                None if is_last => return Err(Limit::Memory { needed: memory.0.saturating_mul(2) }),
                None => budget.work = budget.work * TIE_ROUND_GROWTH,
                Some(_) => return Ok(tally),
            }
        }
        Ok(None)
    }

    fn round(&self, strips: Strips, most: Work) -> Result<Option<Tally>, Limit> {
        let Self { network, order, gap, control, .. } = *self;
        let relaxation = Relaxation::new(network, order, gap, strips.cut, strips.sweeps, control)?;
        let beam = BeamSearch::new(network, order, &relaxation, control)?;
        let start = State { key: 0, cost: beam.first_outlook(gap) };
        if start.cost > (self.par * relaxation.units.scale) as i64 {
            return Ok(Some(Tally::default()));
        }
        let mut trellis = Trellis::new(start);
        for (turn, &button) in order.buttons.iter().enumerate() {
            let expansion = beam.expansion(turn, self.par + network.costs.grain);
            let child = |state: State, times| {
                let (key, cost) = expansion.child(state.key, state.cost, times)?;
                Some(State { key, cost })
            };
            trellis.advance(button, network.states, child, control)?;
            if trellis.work() > most {
                return Ok(None);
            }
        }
        trellis.tally(0, self.listed, control).map(Some)
    }
}
