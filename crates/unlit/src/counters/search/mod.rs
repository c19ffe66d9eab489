//! The cheapest presses for a machine: a small integer programme, solved exactly.
//!
//! `lattice` solves the cells' equations in whole numbers, which leaves a few coordinates free. `branch`
//! searches those for the cheapest point at which no press is negative, with bounds from `tableau` and
//! coordinates from `reshape`. `shortlist` keeps the coordinates few when the buttons are many.

mod branch;
mod forms;
mod lattice;
mod reshape;
mod shortlist;
mod tableau;
mod whole;

use num_bigint::BigInt;

use self::forms::{CONSTANTS, COST, Forms};
use self::tableau::Tableau;
use self::whole::{Overflow, Whole};
use super::{Answer, Machine, Solution};
use crate::Limit;
use crate::control::{Control, Pace, Work};

/// The work on one `i64` of a table.
const ENTRY: Work = Work::nanos(2.0);

pub(super) fn solve(machine: &Machine, control: &Control) -> Answer {
    solve_by(machine, control, &[attempt::<i64>, attempt::<i128>, attempt::<BigInt>])
}

type Attempt = fn(&[usize], &mut Job) -> Result<(), Stop>;

/// Makes each attempt until one does not overflow.
fn solve_by(machine: &Machine, control: &Control, attempts: &[Attempt]) -> Answer {
    let buttons = machine.useful_buttons();
    let mut job = Job { machine, control, pace: control.pace(), useful: buttons.len(), best: None, bound: 0 };
    control.begin("branch and bound over the whole-number solutions");
    let mut endings = attempts.iter().map(|attempt| attempt(&buttons, &mut job));
    let ending =
        endings.find(|ending| !matches!(ending, Err(Stop::Overflow))).expect("the last cannot overflow");
    match (job.best, ending) {
        (Some(best), Ok(())) => Answer::new(Solution { lower_bound: best.cost, ..best }),
        (Some(best), Err(Stop::Limit(limit))) => {
            Answer::new(Solution { lower_bound: job.bound, limit: Some(limit), ..best })
        }
        (Some(best), Err(_)) => Answer::new(Solution { lower_bound: job.bound, ..best }),
        (None, Err(Stop::Limit(limit))) => Answer::Unknown(limit),
        (None, _) => Answer::Unsolvable,
    }
}

fn attempt<N: Whole>(buttons: &[usize], job: &mut Job) -> Result<(), Stop> {
    match buttons.len() > job.machine.cells() + shortlist::FIRST_SPARES {
        true => shortlist::search::<N>(buttons, job),
        false => branch::search::<N>(buttons, job),
    }
}

/// Why a search ended before it was complete.
#[derive(Debug)]
enum Stop {
    Overflow,
    Limit(Limit),
    /// Any solution will do, and there is one.
    Satisfied,
}

impl From<Overflow> for Stop {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// The work on one machine. What it has found outlasts an overflow.
struct Job<'a> {
    machine: &'a Machine,
    control: &'a Control<'a>,
    pace: Pace<'a>,
    /// How many buttons could be in a solution.
    useful: usize,
    best: Option<Solution>,
    /// No solution costs less than this.
    bound: u64,
}

impl Job<'_> {
    /// Counts the work on so many entries of about this size.
    #[inline]
    fn spend(&mut self, entries: usize, typical: &impl Whole) -> Result<(), Limit> {
        self.pace.spend(ENTRY.times(entries * typical.bulk()))
    }

    /// Keeps a solution, given as buttons with their presses, if it is the cheapest so far.
    fn offer<N: Whole>(&mut self, pressed: impl Iterator<Item = (usize, N)>) {
        let mut presses = vec![0; self.machine.buttons.len()];
        for (button, times) in pressed {
            presses[button] = times.to_u32().expect("no button is pressed more often than a cell lacks");
        }
        let cost = self.machine.cost_of(&presses);
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.best = Some(Solution { cost, lower_bound: 0, presses, limit: None });
            self.publish();
        }
    }

    /// Takes the bound of a fractional optimum, unless it leaves some buttons out.
    fn bound_by<N: Whole>(&mut self, buttons: &[usize], optimum: &Tableau<N>) {
        if buttons.len() == self.useful {
            self.raise_bound(&optimum.least_cost());
        }
    }

    fn raise_bound(&mut self, bound: &impl Whole) {
        self.bound = self.bound.max(bound.to_u64().unwrap_or(0));
        self.publish();
    }

    fn publish(&self) {
        self.control.publish(self.best.as_ref().map(|best| best.cost), self.bound);
    }
}

impl Machine {
    /// The buttons that bring some cell nearer to its goal, and take none past it.
    fn useful_buttons(&self) -> Vec<usize> {
        let mut useful = Vec::with_capacity(self.buttons.len());
        for (index, button) in self.buttons.iter().enumerate() {
            let (mut helps, mut overshoots) = (false, false);
            for &(cell, amount) in &button.changes {
                let lack = self.lack(cell - 1);
                helps |= lack.is_some();
                overshoots |= lack.is_some_and(|lack| lack < amount.into());
            }
            if helps && !overshoots && !button.is_locked {
                useful.push(index);
            }
        }
        useful
    }

    /// Writes, as forms in the presses of these buttons, the cost and by how much each cell overshoots its
    /// goal. The cells' rows begin at `first_cell`, and those of cells with no goal stay zero.
    fn write_overshoots<N: Whole>(&self, buttons: &[usize], forms: &mut Forms<N>, first_cell: usize) {
        for (cell, entry) in forms[CONSTANTS][first_cell..].iter_mut().enumerate() {
            *entry = N::from_i64(-self.lack(cell).unwrap_or(0)).expect("every width holds an i64");
        }
        for (column, &button) in forms.variables().zip(buttons) {
            let (entries, button) = (&mut forms[column], &self.buttons[button]);
            entries[COST] = button.cost.into();
            for &(cell, amount) in button.changes.iter().filter(|(cell, _)| self.goal[cell - 1].is_some()) {
                entries[first_cell + cell - 1] = amount.into();
            }
        }
    }
}

#[cfg(test)]
pub(super) fn solve_in_every_width(machine: &Machine, control: &Control) -> [Answer; 3] {
    let widths: [Attempt; 3] = [attempt::<i64>, attempt::<i128>, attempt::<BigInt>];
    [0, 1, 2].map(|first| solve_by(machine, control, &widths[first..]))
}
