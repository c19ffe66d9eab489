//! Every quiet pattern of a puzzle, written out.

use crate::solver::Plan;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::{Class, Play, Pricing};

/// The most entries in a list. Seeded boards depend on which puzzles have one, so this never changes.
const MAX_ENTRIES: u64 = 1 << 25;

/// Writing one entry of the list.
const ENTRY_WORK: Work = Work::nanos(10.0);

/// With this list, a board's par is the least cost of one solution plus each pattern in turn.
pub(crate) struct QuietList {
    pub states: u8,
    pub pricing: Pricing,
    /// The number of patterns, the empty one included.
    pub len: usize,
    /// The greatest common divisor of the buttons' costs.
    pub unit: u32,
    /// Each button's cost in units, or 0 if it is locked. No set of presses costs as much as 2^30 of them.
    pub costs: Vec<u32>,
    /// For each button, how often each pattern presses it.
    columns: Vec<u8>,
}

impl QuietList {
    /// The list, unless it is too long, or holds or an order rule make it no guide to par.
    pub fn new(plan: &Plan, control: &Control) -> Result<Option<Self>, Limit> {
        let puzzle = &plan.puzzle;
        let Class { play: Play::Presses, pricing, locks: _, reach: _, target: _ } = puzzle.class else {
            return Ok(None);
        };
        let (buttons, states) = (puzzle.buttons(), puzzle.states());
        if buttons as u64 > MAX_ENTRIES {
            return Ok(None);
        }
        let reduction = plan.reduction(control)?;
        let orders = reduction.quiet_orders();
        let len = orders.iter().fold(1u64, |len, &order| len.saturating_mul(order.into()));
        let costs = puzzle.costs_of_unlocked();
        let unit = costs.clone().fold(0, num_integer::gcd).max(1);
        control.check()?;
        let costs: Vec<_> = costs.map(|cost| cost / unit).collect();
        let dearest = costs.iter().map(|&cost| u64::from(cost) * u64::from(states - 1)).sum::<u64>();
        let entries = len.saturating_mul(buttons.max(1) as u64);
        if entries > MAX_ENTRIES || dearest >= 1 << 30 {
            return Ok(None);
        }
        control.secure(Bytes(entries + 8 * len + 32 * buttons as u64))?;

        let basis = reduction.quiet_patterns(control)?;
        let mut columns = Vec::with_capacity(entries as usize);
        let mut pace = control.pace();
        for button in 0..buttons {
            pace.spend(ENTRY_WORK.times(len as usize))?;
            let start = columns.len();
            columns.push(0);
            for (pattern, &order) in basis.iter().zip(&orders) {
                let (span, times) = (columns.len() - start, pattern.get(button));
                for _ in 1..order {
                    let end = columns.len();
                    columns.extend_from_within(end - span..);
                    columns[end..].iter_mut().for_each(|entry| *entry = Self::add(*entry, times, states));
                }
            }
        }
        Ok(Some(Self { states, pricing, len: len as usize, unit, costs, columns }))
    }

    /// How often each pattern presses `button`.
    pub fn column(&self, button: usize) -> &[u8] {
        &self.columns[button * self.len..][..self.len]
    }

    /// The moves that a button takes for a count of `times`, once a pattern has added `shift` to it.
    #[inline(always)]
    pub fn moves(&self, times: u8, shift: u8) -> u8 {
        self.pricing.moves_for(Self::add(shift, times, self.states), self.states)
    }

    /// Adds modulo `states`, in a form that vectorises.
    #[inline(always)]
    pub fn add(a: u8, b: u8, states: u8) -> u8 {
        let room = states - b;
        if a >= room { a - room } else { a + b }
    }
}
