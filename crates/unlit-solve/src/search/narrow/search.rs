//! The narrow methods on one board, a round at a time, so that a caller can take turns with other methods.

use super::elimination::{EliminationOrder, widest};
use super::incumbent::Incumbent;
use super::network::{Network, Objective, shifted, shifts};
use super::programme::WholeProgramme;
use super::regions::{Covering, Regions};
use super::round::{Budget, Round};
use super::tuning::{
    CELLS_PER_COVERED, COVERED_PER_FAULT, COVERINGS_PER_MARGIN, FEW_CELLS, LEAST_CELL_WORK, MOST_COVERINGS,
    MOST_TURNS, REGION_SIDES,
};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;

pub(crate) struct NarrowSearch<'a> {
    network: Network,
    order: Option<EliminationOrder>,
    /// One for each board that the goal allows. They are searched in turn, and share the best cost.
    incumbents: Vec<Incumbent>,
    control: &'a Control<'a>,
    /// Hears each new cost and bound.
    report: &'a dyn Fn(u64, u64),
    /// What a round may hold.
    memory: Bytes,
    /// How often regions were made, and how often their sides were halved to fit a beam.
    coverings: usize,
    halvings: u32,
}

impl<'a> NarrowSearch<'a> {
    /// Lists the puzzle and orders its buttons. Its first answer has no presses.
    pub fn new(
        puzzle: &Puzzle,
        gap: &Digits,
        objective: Objective,
        control: &'a Control<'a>,
        report: &'a dyn Fn(u64, u64),
    ) -> Result<Self, Limit> {
        let network = Network::new(puzzle, objective, control)?;
        let mut incumbents = Vec::new();
        for shift in shifts(puzzle) {
            control.check()?;
            let gap = shifted(puzzle, gap, shift).into_bytes();
            incumbents.push(Incumbent::new(&network, gap, vec![0; network.buttons()]));
        }
        let shorter_side = puzzle.shape.rows().min(puzzle.shape.columns());
        let is_worth_ordering =
            network.buttons() <= MOST_TURNS || shorter_side <= widest(network.states) as usize;
        let order = if is_worth_ordering { EliminationOrder::new(&network, control)? } else { None };
        let memory = control.memory() - Network::bytes(puzzle, network.links());
        Ok(Self { network, order, incumbents, control, report, memory, coverings: 0, halvings: 0 })
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The most cells that are open at once, if an order was found.
    pub fn width(&self) -> Option<u32> {
        self.order.as_ref().map(|order| order.width)
    }

    /// Whether a beam can go over the whole board.
    pub fn fits_beam(&self) -> bool {
        self.width().is_some_and(|width| width <= widest(self.network.states))
    }

    /// Whether a round of this much work is the last that can do better than the one before, for want of memory.
    pub fn is_last_round(&self, work: Work) -> bool {
        Budget { work, memory: self.memory }.is_memory_bound(&self.network)
    }

    /// The work of a proof by the programme, which is unlimited if that does not fit in memory.
    pub fn programme_work(&self) -> Work {
        let plan = |order| WholeProgramme::plan(&self.network, order, self.cost(), self.memory);
        let each = self.order.as_ref().and_then(plan).map_or(Work::UNLIMITED, |programme| programme.work);
        each.times(self.incumbents.len())
    }

    pub fn best(&self) -> &Incumbent {
        self.incumbents.iter().min_by_key(|incumbent| incumbent.cost).expect("every goal allows a board")
    }

    pub fn cost(&self) -> u64 {
        self.best().cost
    }

    pub fn bound(&self) -> u64 {
        self.incumbents.iter().map(|incumbent| incumbent.bound).min().unwrap_or(0)
    }

    /// Whether a cheaper answer may still exist.
    pub fn is_open(&self) -> bool {
        self.bound() < self.cost()
    }

    /// Takes presses and a bound that were found in some other way, where they are better.
    pub fn offer(&mut self, presses: &Digits, bound: u64) {
        for incumbent in &mut self.incumbents {
            incumbent.offer(&self.network, presses.iter().collect());
            incumbent.raise(&self.network, bound);
        }
        (self.report)(self.cost(), self.bound());
    }

    /// Spends about `work` on regions, where the board is large, and as much on the whole board.
    pub fn round(&mut self, work: Work) -> Result<(), Limit> {
        loop {
            match self.round_within(Budget { work, memory: self.memory }) {
                // The system has less than the limit allows, so plan again for less.
                Err(Limit::Memory { .. }) if self.memory > Bytes(0) => self.memory = self.memory * 0.5,
                finished => return finished,
            }
        }
    }

    /// Lets `improve` work on each incumbent that could still beat the best cost, which it is given.
    pub fn for_each_open(
        &mut self,
        mut improve: impl FnMut(&Network, &mut Incumbent, u64) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.for_each_open_in_order(|network, _, incumbent, cutoff| improve(network, incumbent, cutoff))
    }

    fn for_each_open_in_order(
        &mut self,
        mut improve: impl FnMut(&Network, Option<&EliminationOrder>, &mut Incumbent, u64) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for at in 0..self.incumbents.len() {
            let cutoff = self.cost();
            if self.incumbents[at].bound < cutoff {
                improve(&self.network, self.order.as_ref(), &mut self.incumbents[at], cutoff)?;
                (self.report)(self.cost(), self.bound());
            }
        }
        Ok(())
    }

    fn round_within(&mut self, budget: Budget) -> Result<(), Limit> {
        let whole = self.plan_whole(budget)?;
        let will_be_proven = matches!(whole, Some(Round::Programme(_)));
        if !will_be_proven && (!self.fits_beam() || self.network.cells() > FEW_CELLS) {
            self.cover_with_regions(budget)?;
        }
        let Some(round) = whole else { return Ok(()) };
        let control = self.control;
        self.for_each_open_in_order(|network, order, incumbent, cutoff| {
            control.begin(round.name());
            let order = order.expect("a round was planned for it");
            round.run(network, order, incumbent, cutoff, &|done| control.advance(done), control)
        })
    }

    /// Once beams can grow no wider, the programme is the only hope of a proof, however long it takes.
    fn plan_whole(&self, budget: Budget) -> Result<Option<Round>, Limit> {
        let Some(order) = &self.order else { return Ok(None) };
        if budget.is_memory_bound(&self.network)
            && let Some(programme) = WholeProgramme::plan(&self.network, order, self.cost(), budget.memory)
        {
            return Ok(Some(Round::Programme(programme)));
        }
        Round::plan(&self.network, order, self.cost(), budget, self.control)
    }

    /// Makes as many coverings as can each have the work to gain something.
    fn cover_with_regions(&mut self, budget: Budget) -> Result<(), Limit> {
        let (control, cells) = (self.control, self.network.cells());
        let has_order = self.order.is_some();
        let faults = self.best().gap.iter().filter(|&&gap| gap != 0).count();
        let covered = (COVERED_PER_FAULT * faults).clamp(cells / CELLS_PER_COVERED, cells);
        let count = (budget.work / LEAST_CELL_WORK.times(covered)).min(MOST_COVERINGS) as usize;
        let budget = Budget { work: budget.work / count as f64, ..budget };
        for number in 1..=count {
            let Some(covering) = self.next_covering() else { break };
            let mut were_narrow = true;
            self.for_each_open(|network, incumbent, _| {
                control.begin("regions");
                let regions = Regions::new(network, &incumbent.gap, covering, control)?;
                were_narrow &= regions.improve(incumbent, budget, control)?;
                // Strips across the whole board bound it better, unless it falls into islands.
                let are_islands = 2 * regions.cells() < cells;
                if are_islands || !has_order && number == count {
                    regions.raise_bound(incumbent, budget, control)?;
                }
                Ok(())
            })?;
            self.coverings += 1;
            self.halvings += u32::from(!were_narrow);
        }
        Ok(())
    }

    /// `None` once even single cells have proved too wide.
    fn next_covering(&self) -> Option<Covering> {
        let side = REGION_SIDES[self.coverings % REGION_SIDES.len()] >> self.halvings;
        (side > 0).then_some(Covering { side, margin: 1 + self.coverings / COVERINGS_PER_MARGIN })
    }
}
