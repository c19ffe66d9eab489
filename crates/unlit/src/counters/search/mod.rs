//! The cheapest presses for a machine: a small integer programme, solved exactly.
//!
//! `lattice` solves the cells' equations in whole numbers, which leaves a few coordinates free. `branch`
//! searches those for the cheapest point at which no press is negative, with bounds from `tableau` and
//! coordinates from `reshape`. `shortlist` keeps the coordinates few when the buttons are many.

mod branch;
mod forms;
mod job;
mod lattice;
mod reshape;
mod shortlist;
mod tableau;
mod whole;

use num_bigint::BigInt;

use self::forms::{CONSTANTS, COST, Forms};
use self::job::{Job, Stop};
use self::whole::Whole;
use super::{Answer, Machine, Solution};
use unlit_core::control::Control;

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
