//! A plain table for narrow boards.
//!
//! The unknowns are decided one by one along the board. A cell is open from the first unknown that reaches it to
//! the last. For each way in which the open cells may have changed, the table keeps the least cost so far; when a
//! cell closes, only the ways that leave it as it should be go on.

use unlit_core::control::{Bytes, Control, Work};
use unlit_core::equations::{Equations, Role};
use unlit_core::{Limit, Shape};

const MAX_ENTRIES: f64 = (1u64 << 30) as f64;
const UNREACHED: u64 = u64::MAX;

/// Measured on one core: an entry and a value, with two states and with more.
const BINARY_ENTRY: Work = Work::nanos(2.0);
const ENTRY: Work = Work::nanos(15.0);

#[derive(Debug)]
pub(super) struct Table {
    decisions: Vec<Decision>,
    entries: usize,
    /// Under the goal `same`, all cells may change by any one amount.
    shifts: u8,
    pub work: Work,
    pub size: Bytes,
}

/// An unknown's turn. Each open cell has a digit of the table's index, which is given by its place.
#[derive(Debug)]
struct Decision {
    unknown: usize,
    effects: Vec<(u32, u8)>,
    closes: Vec<u32>,
}

impl Table {
    /// The narrower of a sweep by rows and one by columns, unless both are too wide.
    pub fn new(equations: &Equations, shape: &Shape) -> Option<Self> {
        let by_rows = plan(equations, |cell| shape.place_of(cell));
        let by_columns = plan(equations, |cell| (shape.place_of(cell).1, shape.place_of(cell).0));
        let (decisions, digits) = if by_columns.1 < by_rows.1 { by_columns } else { by_rows };
        let entries =
            Some(f64::from(equations.modulus).powf(digits.into())).filter(|&n| n <= MAX_ENTRIES)? as usize;
        let shifts = if decisions.len() < equations.unknowns.len() { equations.modulus } else { 1 };
        let entry = if equations.modulus == 2 { BINARY_ENTRY } else { ENTRY };
        let work =
            entry.times(entries).times(decisions.len()).times(equations.modulus.into()).times(shifts.into());
        Some(Self { decisions, entries, shifts, work, size: Bytes::of::<u64>(entries).times(2) })
    }

    pub fn least(&self, equations: &Equations, start: &[u8], control: &Control) -> Result<u64, Limit> {
        // A cell that no move reaches cannot change with the others.
        let closed: usize = self.decisions.iter().map(|decision| decision.closes.len()).sum();
        let shifts = if closed == equations.cells { self.shifts } else { 1 };
        (0..shifts)
            .try_fold(UNREACHED, |least, shift| Ok(least.min(self.sweep(equations, start, shift, control)?)))
    }

    /// The least cost of a solution that leaves each cell `shift` above where the given one does.
    fn sweep(&self, equations: &Equations, start: &[u8], shift: u8, control: &Control) -> Result<u64, Limit> {
        let modulus = usize::from(equations.modulus);
        let digit = |index: usize, place: u32| index / modulus.pow(place) % modulus;
        let (mut costs, mut next) =
            (control.filled(UNREACHED, self.entries)?, control.filled(UNREACHED, self.entries)?);
        costs[0] = 0;
        for Decision { unknown, effects, closes } in &self.decisions {
            next.fill(UNREACHED);
            let flips: usize = effects.iter().map(|&(place, _)| 1 << place).sum();
            let closing: usize = closes.iter().map(|&place| modulus.pow(place)).sum();
            for change in 0..modulus {
                control.check()?;
                let value = (usize::from(start[*unknown]) + change) % modulus;
                let price = equations.price(&equations.unknowns[*unknown], value as u8);
                let changed = |index: usize, &(place, amount): &(u32, u8)| {
                    let before = digit(index, place);
                    let after = (before + change * usize::from(amount)) % modulus;
                    index - before * modulus.pow(place) + after * modulus.pow(place)
                };
                let wanted = closing * usize::from(shift);
                for (index, &cost) in costs.iter().enumerate().filter(|&(_, &cost)| cost != UNREACHED) {
                    let index = if modulus == 2 {
                        index ^ (flips * change)
                    } else {
                        effects.iter().fold(index, changed)
                    };
                    let is_right = match modulus {
                        2 => index & closing == wanted,
                        _ => closes.iter().all(|&place| digit(index, place) == usize::from(shift)),
                    };
                    if is_right {
                        next[index - wanted] = next[index - wanted].min(cost + price);
                    }
                }
            }
            std::mem::swap(&mut costs, &mut next);
        }
        Ok(costs[0])
    }
}

/// The unknowns in order of the first cell that they reach, and the most cells that are then open at once.
fn plan(equations: &Equations, rank: impl Fn(usize) -> (usize, usize)) -> (Vec<Decision>, u32) {
    let effects = |unknown: usize| &equations.unknowns[unknown].effects;
    let mut unknowns: Vec<_> = (0..equations.unknowns.len())
        .filter(|&index| equations.unknowns[index].role != Role::CommonState)
        .collect();
    unknowns.sort_by_cached_key(|&unknown| effects(unknown).iter().map(|effect| rank(effect.cell)).min());
    let mut waiting = vec![0; equations.cells];
    unknowns.iter().flat_map(|&unknown| effects(unknown)).for_each(|effect| waiting[effect.cell] += 1);

    let (mut places, mut spare, mut digits) = (vec![None; equations.cells], Vec::new(), 0);
    let mut decisions = Vec::new();
    for unknown in unknowns {
        let mut decision = Decision { unknown, effects: Vec::new(), closes: Vec::new() };
        for effect in effects(unknown) {
            if places[effect.cell].is_none() && spare.is_empty() {
                spare.push(digits);
                digits += 1;
            }
            let place = *places[effect.cell].get_or_insert_with(|| spare.pop().expect("one was just made"));
            decision.effects.push((place, effect.amount));
            waiting[effect.cell] -= 1;
            decision.closes.extend((waiting[effect.cell] == 0).then_some(place));
        }
        spare.extend(&decision.closes);
        decisions.push(decision);
    }
    (decisions, digits)
}
