//! Branch and bound over the coordinates of the lattice.
//!
//! The last coordinate takes each whole value in turn, outwards from where the fractional optimum has it,
//! and the rest are searched in the same way below it. The fractional cost only rises on the way out, so the
//! first value that is too dear ends that side.
//!
//! Most programmes are done within a few nodes. A longer search starts again in better coordinates, and does
//! so once more whenever a cheaper solution has narrowed the region that is left.

use super::forms::{CONSTANTS, COST};
use super::job::{Job, Stop};
use super::lattice::Lattice;
use super::reshape::reshape;
use super::tableau::{Tableau, Variable};
use super::whole::{Overflow, Whole};

/// The nodes for each coordinate that a pass may visit before better coordinates are worth their price.
const NODES_PER_COORDINATE: usize = 16;

/// Finds the cheapest solution that uses only these buttons, if it beats the job's best.
pub(super) fn search<N: Whole>(buttons: &[usize], job: &mut Job) -> Result<(), Stop> {
    let Some(mut lattice) = Lattice::<N>::new(buttons, job)? else { return Ok(()) };
    if lattice.dimension() == 0 {
        let presses = &lattice.forms[CONSTANTS][1..];
        if !presses.iter().any(N::is_negative) {
            job.offer(buttons.iter().copied().zip(presses.iter().cloned()))?;
        }
        return Ok(());
    }
    let step = lattice.cost_step();
    let mut is_stale = true;
    loop {
        let Some(root) = Tableau::of_lattice(&lattice, job)? else { return Ok(()) };
        job.bound_by(buttons, &root);
        job.control.afford(lattice.forms.bytes(&root.least_cost()).times(lattice.dimension() + 2))?;
        let mut pass = Pass { buttons, step: &step, ceiling: None, is_stale, nodes_left: 0, job };
        pass.nodes_left = NODES_PER_COORDINATE * lattice.dimension();
        pass.lower_ceiling()?;
        if root.exceeds(pass.ceiling.as_ref())?
            || pass.explore(&root, lattice.dimension())? == Ending::Complete
        {
            return Ok(());
        }
        let ceiling = pass.ceiling;
        if root.exceeds(ceiling.as_ref())? || !narrow(&mut lattice, root, ceiling.as_ref(), job)? {
            return Ok(());
        }
        is_stale = false;
    }
}

/// Fits the lattice to the solutions that cost no more than the ceiling. It says whether any may be left.
fn narrow<N: Whole>(
    lattice: &mut Lattice<N>,
    root: Tableau<N>,
    ceiling: Option<&N>,
    job: &mut Job,
) -> Result<bool, Stop> {
    let scale = |most: N| 1.0 / (most.to_f64().unwrap_or(f64::MAX) + 1.0);
    let mut scales = vec![0.0; lattice.forms.rows];
    if let Some(ceiling) = ceiling {
        scales[COST] = scale(ceiling.clone() - root.least_cost());
    }
    for (row, most) in (1..).zip(root.most_presses(lattice.forms.rows - 1, ceiling, job)?) {
        if most.is_zero() && !lattice.make_zero(row, job)? {
            return Ok(false);
        }
        scales[row] = scale(most);
    }
    reshape(&mut lattice.forms, &scales, job)?;
    Ok(true)
}

#[derive(PartialEq)]
enum Ending {
    Complete,
    Abandoned,
}

/// One walk through the tree, in one set of coordinates.
struct Pass<'a, 'b, N> {
    buttons: &'a [usize],
    step: &'a N,
    /// The most that a better solution than the best can cost.
    ceiling: Option<N>,
    /// Whether the coordinates were chosen for a wider region than is left.
    is_stale: bool,
    nodes_left: usize,
    job: &'a mut Job<'b>,
}

impl<N: Whole> Pass<'_, '_, N> {
    /// Searches below a node whose first `free` coordinates are not yet fixed.
    fn explore(&mut self, node: &Tableau<N>, free: usize) -> Result<Ending, Stop> {
        if node.is_whole() {
            self.job.offer(node.presses().map(|(place, presses)| (self.buttons[place], presses)))?;
            self.lower_ceiling()?;
            self.is_stale = true;
            return if self.job.control.limits.any { Err(Stop::Enough) } else { Ok(Ending::Complete) };
        }
        let coordinate = Variable::Free(free as u32 - 1);
        let [near, far] = node.neighbours(coordinate)?;
        let outwards = [near.clone() - far.clone(), far.clone() - near.clone()];
        let mut sides = [Some(near), Some(far)];
        while sides.iter().any(Option::is_some) {
            for (side, outwards) in sides.iter_mut().zip(&outwards) {
                let Some(value) = side else { continue };
                if node.exceeds(self.ceiling.as_ref())? {
                    return Ok(Ending::Complete);
                }
                self.nodes_left = self.nodes_left.saturating_sub(1);
                if self.is_stale && self.nodes_left == 0 {
                    return Ok(Ending::Abandoned);
                }
                let mut child = node.clone();
                if !child.fix(coordinate, value, self.ceiling.as_ref(), self.job)? {
                    *side = None;
                } else if self.explore(&child, free - 1)? == Ending::Abandoned {
                    return Ok(Ending::Abandoned);
                } else {
                    *value = value.plus(outwards)?;
                }
            }
        }
        Ok(Ending::Complete)
    }

    fn lower_ceiling(&mut self) -> Result<(), Overflow> {
        if let Some(best) = &self.job.best {
            self.ceiling = Some(N::from_u64(best.cost).ok_or(Overflow)? - self.step.clone());
        }
        Ok(())
    }
}
