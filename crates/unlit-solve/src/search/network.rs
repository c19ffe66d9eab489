//! A puzzle, or a part of one, as plain lists of which button reaches which cell.
//!
//! Whatever is pressed, holds put the rest right in exactly one way. So an answer is just its presses.

use std::ops::Range;

use num_integer::gcd;

use super::links::{LINK_WORK, Link, Links};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::{Pricing, Puzzle};
use unlit_core::packed::Digits;

/// Costs are multiplied by up to 2^11 for sharing, and must still fit 63 bits.
const MOST_COST: u64 = 1 << 52;

// These are estimates.

/// What a network and its order keep for each link, and for each cell or button.
const LINK_BYTES: Bytes = Bytes(16);
const SITE_BYTES: Bytes = Bytes(48);
/// Listing more links than this takes a good part of a second, which no search repays on so large a board.
const MOST_LINKS: u64 = 1 << 24;
/// How many buttons are sampled to find the typical cost.
const COST_SAMPLES: usize = 256;

/// Where a cell or a button lies on the board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub row: i32,
    /// Counted in half cells from the middle, so that centred rows line up.
    pub half_column: i32,
}

/// What a search makes least.
#[derive(Clone, Copy)]
pub(crate) enum Objective {
    /// The cost of the presses, and of the holds at this cost each.
    Moves { hold_cost: u64 },
    /// The cost of presses that need no hold. Some that cost this much are known.
    Presses { known_cost: u64 },
    /// The number of holds.
    Holds,
}

/// What moves cost.
pub(crate) struct Costs {
    pub presses: Vec<u64>,
    pub hold: u64,
    /// Every cost is a multiple of this.
    pub grain: u64,
}

impl Costs {
    /// A hold must cost something.
    pub fn new(presses: Vec<u64>, hold: u64) -> Self {
        Self { grain: presses.iter().copied().fold(hold, gcd), presses, hold }
    }

    /// The cost of a typical move: the median of a sample of the presses that cost anything, or a hold if that is less.
    pub fn typical(&self) -> u64 {
        let sample = self.presses.iter().step_by(self.presses.len() / COST_SAMPLES + 1);
        let mut sample: Vec<_> = sample.copied().filter(|&cost| cost > 0).collect();
        sample.sort_unstable();
        sample.get(sample.len() / 2).map_or(self.hold, |&median| median.min(self.hold))
    }

    fn of(puzzle: &Puzzle, objective: Objective) -> Self {
        let by_rules = || (0..puzzle.buttons()).map(|button| u64::from(puzzle.press_cost(button)));
        match objective {
            Objective::Moves { hold_cost } => Self::new(by_rules().collect(), hold_cost),
            Objective::Presses { known_cost } => {
                let grain = by_rules().fold(0, gcd).max(1);
                Self::new(by_rules().collect(), known_cost + grain)
            }
            Objective::Holds => Self::new(vec![0; puzzle.buttons()], 1),
        }
    }
}

/// Buttons and the cells that they reach. No button reaches a cell that the goal leaves free.
pub(crate) struct Network {
    pub states: u8,
    pub pricing: Pricing,
    pub costs: Costs,
    pub cells_of: Links,
    pub buttons_of: Links,
    /// Both are empty unless a pattern says what the buttons do.
    pub cell_places: Vec<Place>,
    pub button_places: Vec<Place>,
}

impl Network {
    /// Lists a puzzle. One that is too large is beyond any memory.
    pub fn new(puzzle: &Puzzle, objective: Objective, control: &Control) -> Result<Self, Limit> {
        let links = match puzzle.rules.pattern() {
            Some(_) => puzzle.buttons() as u64 * puzzle.most_effects() as u64,
            // These were given as lists, so listing them again is no great burden.
            None => 0,
        };
        let sites = puzzle.cells() + puzzle.buttons();
        if links.max(sites as u64 / 2) > MOST_LINKS {
            return Err(Limit::BEYOND_ANY_MEMORY);
        }
        let bytes = Self::bytes(puzzle, links as usize);
        control.afford(bytes)?;
        control.leave_time_to_free(bytes);
        let costs = Costs::of(puzzle, objective);
        if costs.hold.saturating_mul(puzzle.cells() as u64 * u64::from(puzzle.states())) > MOST_COST {
            return Err(Limit::BEYOND_ANY_MEMORY);
        }

        let mut cells_of = Links::with_room(links as usize, control)?;
        let mut effects = Vec::new();
        let mut pace = control.pace();
        for button in 0..puzzle.buttons() {
            puzzle.effects(button, &mut effects);
            pace.spend(LINK_WORK.times(effects.len()))?;
            let binding = effects.iter().filter(|effect| puzzle.wanted(effect.cell).is_some());
            cells_of.push(binding.map(|effect| Link { to: effect.cell as u32, amount: effect.amount }));
        }
        let places = places(puzzle);
        Ok(Self {
            states: puzzle.states(),
            pricing: puzzle.class.pricing,
            costs,
            buttons_of: cells_of.reversed(puzzle.cells(), control)?,
            cells_of,
            cell_places: places.clone(),
            button_places: places,
        })
    }

    /// The memory of a puzzle's network with so many links, of its order, and of an answer for each shift.
    pub fn bytes(puzzle: &Puzzle, links: usize) -> Bytes {
        let each_site = SITE_BYTES + Bytes::of::<u8>(shifts(puzzle).len());
        LINK_BYTES.times(links) + each_site.times(puzzle.cells() + puzzle.buttons())
    }

    /// Only these buttons and these cells, at new costs. Both lists ascend.
    pub fn part(
        &self,
        buttons: &[usize],
        cells: &[usize],
        costs: Costs,
        control: &Control,
    ) -> Result<Self, Limit> {
        let renumbered = |&Link { to, amount }: &Link| {
            Some(Link { to: cells.binary_search(&(to as usize)).ok()? as u32, amount })
        };
        let mut cells_of = Links::with_room(0, control)?;
        for &button in buttons {
            cells_of.push(self.cells_of[button].iter().filter_map(renumbered));
        }
        let pick =
            |places: &[Place], of: &[usize]| of.iter().filter_map(|&at| places.get(at).copied()).collect();
        Ok(Self {
            states: self.states,
            pricing: self.pricing,
            costs,
            buttons_of: cells_of.reversed(cells.len(), control)?,
            cells_of,
            cell_places: pick(&self.cell_places, cells),
            button_places: pick(&self.button_places, buttons),
        })
    }

    pub fn buttons(&self) -> usize {
        self.cells_of.lists()
    }

    pub fn cells(&self) -> usize {
        self.buttons_of.lists()
    }

    pub fn links(&self) -> usize {
        self.cells_of.total()
    }

    /// For each button, the first that a chain of shared cells joins it to.
    pub fn parts(&self, control: &Control) -> Result<Vec<u32>, Limit> {
        let (mut parts, mut is_seen) = (vec![u32::MAX; self.buttons()], vec![false; self.cells()]);
        let (mut waiting, mut pace) = (Vec::new(), control.pace());
        for first in 0..self.buttons() {
            waiting.push(first);
            while let Some(button) = waiting.pop() {
                if parts[button] == u32::MAX {
                    parts[button] = first as u32;
                    pace.spend(self.work_of(button))?;
                    let cells = self
                        .cells_of
                        .ends(button)
                        .filter(|&cell| !std::mem::replace(&mut is_seen[cell], true));
                    waiting.extend(cells.flat_map(|cell| self.buttons_of.ends(cell)));
                }
            }
        }
        Ok(parts)
    }

    /// The work of visiting the cells of one button.
    pub fn work_of(&self, button: usize) -> Work {
        LINK_WORK.times(self.cells_of[button].len())
    }

    /// The least cost of advancing a button by `times`.
    pub fn price(&self, button: usize, times: u8) -> u64 {
        self.costs.presses[button] * u64::from(self.pricing.moves_for(times, self.states))
    }

    /// How often a cell must be held after these presses.
    pub fn holds_on(&self, cell: usize, gap: &[u8], presses: &[u8]) -> u8 {
        let added = |link: &Link| i64::from(link.amount) * i64::from(presses[link.to as usize]);
        let left = i64::from(gap[cell]) - self.buttons_of[cell].iter().map(added).sum::<i64>();
        left.rem_euclid(self.states.into()) as u8
    }

    /// What these buttons' presses and these cells' holds cost.
    pub fn cost_within(
        &self,
        buttons: impl Iterator<Item = usize>,
        cells: impl Iterator<Item = usize>,
        gap: &[u8],
        presses: &[u8],
    ) -> u64 {
        let pressing: u64 = buttons.map(|button| self.price(button, presses[button])).sum();
        let holds: u64 = cells.map(|cell| u64::from(self.holds_on(cell, gap, presses))).sum();
        pressing + self.costs.hold * holds
    }

    pub fn cost(&self, gap: &[u8], presses: &[u8]) -> u64 {
        self.cost_within(0..self.buttons(), 0..self.cells(), gap, presses)
    }

    /// What holds cost on the cells that no button reaches.
    pub fn unavoidable_cost(&self, gap: &[u8]) -> u64 {
        let unreached = (0..self.cells()).filter(|&cell| self.buttons_of[cell].is_empty());
        self.costs.hold * unreached.map(|cell| u64::from(gap[cell])).sum::<u64>()
    }
}

/// The place of each cell, which is also that of its button, if a pattern says what the buttons do.
fn places(puzzle: &Puzzle) -> Vec<Place> {
    let place = |button| {
        let (row, column) = puzzle.place_of_button(button)?;
        Some(Place { row: row as i32, half_column: 2 * column as i32 - puzzle.shape.row_len(row) as i32 })
    };
    (0..puzzle.buttons()).map_while(place).collect()
}

/// What the goal allows to be added to the gap of every cell: any state under the goal `same`, and else 0.
pub(crate) fn shifts(puzzle: &Puzzle) -> Range<u8> {
    0..if puzzle.is_goal_same() { puzzle.states() } else { 1 }
}

/// The gap with `shift` added to every cell.
pub(crate) fn shifted(puzzle: &Puzzle, gap: &Digits, shift: u8) -> Digits {
    match gap {
        _ if shift == 0 => gap.clone(),
        Digits::Bits(bits) if puzzle.states() == 2 => {
            let mut bits = bits.clone();
            bits.invert();
            bits.into()
        }
        _ => {
            let add = |gap| ((u16::from(gap) + u16::from(shift)) % u16::from(puzzle.states())) as u8;
            gap.iter().map(add).collect()
        }
    }
}
