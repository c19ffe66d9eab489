//! Work on a large board region by region. Each region is a small network for the programme or a beam.
//!
//! With the presses around it fixed, a cheaper answer to a region is a cheaper answer to the board. With the
//! cells around it ignored, and the cost of each button shared among the regions that it reaches, a region gives
//! a part of a lower bound.
//!
//! Regions cover only the surroundings of wrong cells. So if thirty moves are made far apart on a solved
//! 150x150 board, there are thirty small regions that share no button, and their bounds add up to a proof.

use super::budget::Budget;
use super::elimination::{EliminationOrder, widest};
use super::programme::WholeProgramme;
use super::round::Strips;
use super::tuning::{MOST_REGION_LINKS, REGION_SCALE, REGIONS_AT_ONCE};
use crate::search::instance::Instance;
use crate::search::network::{Costs, Network};
use unlit_core::control::Control;
use unlit_core::{Limit, parallel};

/// Which cells are covered, and by how large regions.
#[derive(Clone, Copy)]
pub(crate) struct Covering {
    /// A region has up to `side` by `side` cells.
    pub side: usize,
    /// The cells within this many presses of a wrong one are covered.
    pub margin: usize,
}

/// Disjoint sets of cells.
pub(crate) struct Regions<'a> {
    network: &'a Network,
    is_covered: Vec<bool>,
    /// Each ascends.
    regions: Vec<Vec<usize>>,
}

/// New presses for the buttons that reach a region.
struct Patch {
    buttons: Vec<usize>,
    presses: Vec<u8>,
    /// All that those buttons reach.
    cells: Vec<usize>,
}

impl<'a> Regions<'a> {
    pub fn new(
        network: &'a Network,
        gap: &[u8],
        covering: Covering,
        control: &Control,
    ) -> Result<Self, Limit> {
        let is_covered = near_wrong_cells(network, gap, covering.margin, control)?;
        let mut divider = Divider {
            network,
            side: covering.side,
            is_left: is_covered.clone(),
            last_seed: vec![usize::MAX; network.buttons()],
        };
        let mut regions = Vec::new();
        for seed in 0..network.cells() {
            if divider.is_left[seed] {
                control.check()?;
                regions.push(divider.grow(seed));
            }
        }
        Ok(Self { network, is_covered, regions })
    }

    /// The cells in all regions.
    pub fn cells(&self) -> usize {
        self.regions.iter().map(Vec::len).sum()
    }

    /// Solves again for the buttons that reach each region. Returns whether most were narrow enough to try.
    pub fn improve(&self, instance: &mut Instance, budget: Budget, control: &Control) -> Result<bool, Limit> {
        let batches = self.regions.len().div_ceil(REGIONS_AT_ONCE);
        let budget_for = self.shared(budget);
        let mut too_wide = 0;
        for batch in 0..batches {
            // A batch takes regions that lie far apart, so that their patches seldom collide.
            let regions = self.regions[batch..].iter().step_by(batches);
            let solve =
                |(): &mut (), region: &Vec<_>| self.patch(region, instance, budget_for(region), control);
            for patch in parallel::try_map(regions, || (), solve)? {
                match patch {
                    Some(patch) => self.adopt(&patch, instance),
                    None => too_wide += 1,
                }
            }
        }
        Ok(2 * too_wide <= self.regions.len())
    }

    /// The best presses found for a region's buttons while all others stay, unless the region is too wide.
    fn patch(
        &self,
        region: &[usize],
        instance: &Instance,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Patch>, Limit> {
        control.check()?;
        let network = self.network;
        let buttons = network.buttons_of.ends_of_all(region);
        let links: usize = buttons.iter().map(|&button| network.cells_of[button].len()).sum();
        if links > MOST_REGION_LINKS {
            return Ok(None);
        }
        let cells = network.cells_of.ends_of_all(&buttons);
        let costs = Costs::new(picked(&network.costs.presses, &buttons), network.costs.hold);
        let part = network.part(&buttons, &cells, costs, control)?;
        let presses = picked(&instance.best.word, &buttons);

        // The part's gap is what is left to hold once its own presses are taken back.
        let states = u16::from(network.states);
        let no_gap = vec![0; cells.len()];
        let gap = cells.iter().enumerate().map(|(at, &cell)| {
            let held = u16::from(network.holds_on(cell, &instance.gap, &instance.best.word));
            let held_for_presses = u16::from(part.holds_on(at, &no_gap, &presses));
            ((held + states - held_for_presses) % states) as u8
        });
        let mut local = Instance::new(&part, gap.collect(), presses);
        let is_narrow = solve_within(&part, &mut local, budget, control)?;
        Ok(is_narrow.then_some(Patch { buttons, presses: local.best.word, cells }))
    }

    /// Applies a patch, unless another of its batch has changed the cells around it so that it no longer pays.
    fn adopt(&self, patch: &Patch, instance: &mut Instance) {
        let local_cost = |instance: &Instance| {
            let (buttons, cells) = (patch.buttons.iter().copied(), patch.cells.iter().copied());
            self.network.cost_within(buttons, cells, &instance.gap, &instance.best.word)
        };
        let set_presses = |instance: &mut Instance, presses: &[u8]| {
            for (&button, &times) in patch.buttons.iter().zip(presses) {
                instance.best.word[button] = times;
            }
        };
        let old_presses = picked(&instance.best.word, &patch.buttons);
        let old_cost = local_cost(instance);
        set_presses(instance, &patch.presses);
        let new_cost = local_cost(instance);
        if new_cost < old_cost {
            instance.best.cost -= old_cost - new_cost;
        } else {
            set_presses(instance, &old_presses);
        }
    }

    /// Raises the bound to the sum of the regions' bounds, or of as many as there is time for.
    pub fn raise_bound(
        &self,
        instance: &mut Instance,
        budget: Budget,
        control: &Control,
    ) -> Result<(), Limit> {
        let budget_for = self.shared(budget);
        let mut sum = 0;
        for batch in self.regions.chunks(REGIONS_AT_ONCE) {
            let solve = |(): &mut (), region: &Vec<_>| {
                self.scaled_bound(region, instance, budget_for(region), control)
            };
            sum += parallel::try_map(batch, || (), solve)?.into_iter().sum::<u64>();
            instance.raise_scaled(self.network, sum as i64, REGION_SCALE);
        }
        Ok(())
    }

    /// What any solution pays at least for one region's holds and its shares of the presses, times the scale.
    fn scaled_bound(
        &self,
        region: &[usize],
        instance: &Instance,
        budget: Budget,
        control: &Control,
    ) -> Result<u64, Limit> {
        control.check()?;
        let network = self.network;
        let buttons = network.buttons_of.ends_of_all(region);
        let share = |&button: &usize| {
            let covered = network.cells_of.ends(button).filter(|&cell| self.is_covered[cell]);
            let here = covered.clone().filter(|cell| region.binary_search(cell).is_ok()).count();
            network.costs.presses[button] * REGION_SCALE * here as u64 / covered.count() as u64
        };
        let costs = Costs::new(buttons.iter().map(share).collect(), network.costs.hold * REGION_SCALE);
        let part = network.part(&buttons, region, costs, control)?;
        let mut local =
            Instance::new(&part, picked(&instance.gap, region), picked(&instance.best.word, &buttons));
        solve_within(&part, &mut local, budget, control)?;
        Ok(local.best.bound)
    }

    /// Gives a region work by its size, and an equal part of the memory among those that run at once.
    fn shared(&self, budget: Budget) -> impl Fn(&[usize]) -> Budget + use<> {
        let each_cell = budget.work / self.cells() as f64;
        let memory = budget.memory * (self.regions.len().clamp(1, REGIONS_AT_ONCE) as f64).recip();
        move |region| Budget { work: each_cell.times(region.len()), memory }
    }
}

/// Marks the cells within `margin` presses of a wrong one.
fn near_wrong_cells(
    network: &Network,
    gap: &[u8],
    margin: usize,
    control: &Control,
) -> Result<Vec<bool>, Limit> {
    let mut is_near: Vec<_> = gap.iter().map(|&gap| gap != 0).collect();
    let mut pace = control.pace();
    for _ in 0..margin {
        let was_near = is_near.clone();
        for button in 0..network.buttons() {
            pace.spend(network.work_of(button))?;
            if network.cells_of.ends(button).any(|cell| was_near[cell]) {
                for cell in network.cells_of.ends(button) {
                    is_near[cell] = true;
                }
            }
        }
    }
    Ok(is_near)
}

/// Divides cells into regions.
struct Divider<'a> {
    network: &'a Network,
    side: usize,
    /// Whether each cell still needs a region.
    is_left: Vec<bool>,
    /// The seed of the last region that looked through each button.
    last_seed: Vec<usize>,
}

impl Divider<'_> {
    /// Takes the cells that buttons join to `seed`, breadth first, until the region is full.
    fn grow(&mut self, seed: usize) -> Vec<usize> {
        let network = self.network;
        let mut region = vec![seed];
        self.is_left[seed] = false;
        let mut explored = 0;
        while let Some(&from) = region.get(explored) {
            explored += 1;
            for button in network.buttons_of.ends(from) {
                if self.last_seed[button] == seed {
                    continue;
                }
                self.last_seed[button] = seed;
                for cell in network.cells_of.ends(button) {
                    if self.is_left[cell] && region.len() < self.side * self.side && self.are_near(seed, cell)
                    {
                        self.is_left[cell] = false;
                        region.push(cell);
                    }
                }
            }
        }
        region.sort_unstable();
        region
    }

    /// Whether two cells lie less than a side apart each way. Cells without places always do.
    fn are_near(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|cell| self.network.cell_places.get(cell).copied().unwrap_or_default());
        let side = self.side as u32;
        a.row.abs_diff(b.row) < side && a.half_column.abs_diff(b.half_column) < 2 * side
    }
}

/// Returns whether the network is narrow enough for a beam. If it is not, nothing is done.
fn solve_within(
    network: &Network,
    instance: &mut Instance,
    budget: Budget,
    control: &Control,
) -> Result<bool, Limit> {
    let order =
        EliminationOrder::new(network, control)?.filter(|order| order.width <= widest(network.states));
    let Some(order) = order else { return Ok(false) };
    let cutoff = instance.best.cost;
    if let Some(programme) = WholeProgramme::within(network, &order, instance.best.bound..cutoff, budget) {
        programme.run(network, &order, instance, &|_| Ok(()), control)?;
    } else if let Some(strips) = Strips::plan(network, &order, budget, control)? {
        strips.run(network, &order, instance, cutoff, control)?;
    }
    Ok(true)
}

fn picked<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| values[index]).collect()
}
