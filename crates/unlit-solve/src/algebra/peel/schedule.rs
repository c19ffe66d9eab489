//! Which equation gives which unknown, and in what order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algebra::Sparse;
use crate::algebra::modulus::Modulus;
use unlit_core::Limit;
use unlit_core::control::Control;

/// Equations with this many open unknowns or more are not told apart.
const MANY: usize = 32;

const STEPS_PER_CHECK: usize = 1 << 12;

/// An equation, with the unknown that it gives, whose coefficient is a unit.
pub(super) type Pivot = (u32, u32);

/// Every equation and every unknown appears once.
#[derive(Default)]
pub(in crate::algebra) struct Schedule {
    /// Unknowns that are left to the core.
    pub(super) symbols: Vec<u32>,
    /// Each needs only symbols and earlier pivots.
    pub(super) early: Vec<Pivot>,
    /// Equations that give no unknown. They make the core.
    pub(super) checks: Vec<u32>,
    /// Equations with no unknown at all.
    pub(super) blank: Vec<u32>,
    /// Unknowns that no check depends on, so they may have any value.
    pub(super) idle: Vec<u32>,
    /// Pivots that no check depends on. Each needs only the above and earlier ones.
    pub(super) late: Vec<Pivot>,
    /// How often the early pivots' unknowns are used.
    pub(super) terms: u64,
    /// The most by which symbols ever outnumbered checks. No check has a symbol that came after it, so the
    /// core is zero beyond this far right of its diagonal.
    pub(super) band: usize,
}

impl Schedule {
    pub fn new(matrix: &Sparse, modulus: Modulus, control: &Control) -> Result<Self, Limit> {
        let uses = matrix.transpose();
        let mut planner = Planner {
            matrix,
            modulus,
            open: matrix.iter().map(|row| Some(row.len() as u32)).collect(),
            demand: uses.iter().map(|equations| Some(equations.len() as u32)).collect(),
            uses,
            queues: [const { BinaryHeap::new() }; _],
            schedule: Self::default(),
        };
        control.check()?;
        planner.defer();
        planner.peel(control)?;
        let Planner { mut schedule, demand, .. } = planner;
        for (unknown, demand) in (0..).zip(demand) {
            match demand {
                Some(0) => schedule.idle.push(unknown),
                Some(_) => schedule.symbols.push(unknown),
                None => {}
            }
        }
        Ok(schedule)
    }
}

struct Planner<'a> {
    matrix: &'a Sparse,
    modulus: Modulus,
    /// The equations of each unknown.
    uses: Sparse,
    /// For each equation not yet scheduled, how many of its unknowns are not.
    open: Vec<Option<u32>>,
    /// For each unknown not yet scheduled, how many equations that are not late have it.
    demand: Vec<Option<u32>>,
    /// Equations by their count of open unknowns, with stale copies. Taking the first sweeps a grid
    /// from the top, which keeps the band narrow.
    queues: [BinaryHeap<Reverse<u32>>; MANY + 1],
    schedule: Schedule,
}

impl Planner<'_> {
    /// An unknown that only one equation has can always satisfy it, so that equation can wait until last.
    fn defer(&mut self) {
        let mut lone: Vec<_> =
            (0..self.demand.len()).filter(|&unknown| self.demand[unknown] == Some(1)).collect();
        while let Some(unknown) = lone.pop() {
            let only = self.uses.row(unknown).iter().find(|entry| self.open[entry.column()].is_some());
            let Some(only) = only.filter(|entry| self.modulus.is_unit(entry.value)) else { continue };
            self.schedule.late.push((only.column, unknown as u32));
            (self.open[only.column()], self.demand[unknown]) = (None, None);
            for entry in self.matrix.row(only.column()) {
                if let Some(demand) = &mut self.demand[entry.column()] {
                    *demand -= 1;
                    lone.extend((*demand == 1).then_some(entry.column()));
                }
            }
        }
        self.schedule.late.reverse();
    }

    /// Takes the equation with the fewest open unknowns. It gives the one in least demand, and any others
    /// become symbols.
    fn peel(&mut self, control: &Control) -> Result<(), Limit> {
        for (equation, open) in (0..).zip(&self.open) {
            open.inspect(|&open| self.queues[MANY.min(open as usize)].push(Reverse(equation)));
        }
        let matrix = self.matrix;
        for step in self.schedule.late.len()..matrix.rows() {
            let queued = std::iter::from_fn(|| self.queues.iter_mut().find_map(BinaryHeap::pop));
            let equation = queued
                .map(|Reverse(equation)| equation)
                .find(|&equation| self.open[equation as usize].take().is_some())
                .expect("every equation is queued");
            let row = matrix.row(equation as usize);
            let open = row.iter().filter_map(|entry| Some((self.demand[entry.column()]?, entry)));
            match open
                .filter(|(_, entry)| self.modulus.is_unit(entry.value))
                .min_by_key(|&(demand, _)| demand)
            {
                None if row.is_empty() => self.schedule.blank.push(equation),
                None => self.schedule.checks.push(equation),
                Some((demand, pivot)) => {
                    self.schedule.terms += u64::from(demand);
                    self.schedule.early.push((equation, pivot.column));
                    for entry in row {
                        if self.close(entry.column()) && entry.column != pivot.column {
                            self.schedule.symbols.push(entry.column);
                        }
                    }
                }
            }
            let Schedule { symbols, checks, band, .. } = &mut self.schedule;
            *band = symbols.len().saturating_sub(checks.len()).max(*band);
            if step.is_multiple_of(STEPS_PER_CHECK) {
                control.check()?;
            }
        }
        Ok(())
    }

    /// Marks an unknown as scheduled, and says whether it was still open.
    fn close(&mut self, unknown: usize) -> bool {
        if self.demand[unknown].take().is_none() {
            return false;
        }
        for entry in self.uses.row(unknown) {
            if let Some(open) = &mut self.open[entry.column()] {
                *open -= 1;
                if (*open as usize) < MANY {
                    self.queues[*open as usize].push(Reverse(entry.column));
                }
            }
        }
        true
    }
}
