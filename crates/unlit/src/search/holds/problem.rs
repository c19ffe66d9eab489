//! A puzzle with holds, or a part of one, as plain lists.
//!
//! Whatever is pressed, holds put the rest right in exactly one way. So only presses are searched for.

use std::ops::Index;

use num_integer::gcd;

use crate::Limit;
use crate::control::Control;
use crate::model::Puzzle;

/// Roughly the nanoseconds that it takes to visit one link.
pub(super) const LINK_EFFORT: f64 = 10.0;

/// One end of "this button adds `amount` to that cell".
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub to: u32,
    pub amount: u8,
}

/// A list of links for each button, or for each cell.
pub(super) struct Links {
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Links {
    fn new() -> Self {
        Self { starts: vec![0], links: Vec::new() }
    }

    fn push(&mut self, list: impl Iterator<Item = Link>) {
        self.links.extend(list);
        self.starts.push(self.links.len());
    }

    /// The same links, listed at their other ends.
    fn reversed(&self, ends: usize, control: &Control) -> Result<Self, Limit> {
        let mut starts = vec![0; ends + 1];
        self.links.iter().for_each(|link| starts[link.to as usize] += 1);
        (1..=ends).for_each(|end| starts[end] += starts[end - 1]);
        let mut links = vec![Link::default(); self.links.len()];
        let mut pace = control.pace();
        for from in (0..self.starts.len() - 1).rev() {
            pace.spend(LINK_EFFORT * self[from].len() as f64)?;
            for &Link { to, amount } in &self[from] {
                starts[to as usize] -= 1;
                links[starts[to as usize]] = Link { to: from as u32, amount };
            }
        }
        Ok(Self { starts, links })
    }

    /// Where the links of one list lead.
    pub fn ends(&self, list: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self[list].iter().map(|link| link.to as usize)
    }
}

impl Index<usize> for Links {
    type Output = [Link];

    fn index(&self, list: usize) -> &[Link] {
        &self.links[self.starts[list]..self.starts[list + 1]]
    }
}

/// A row, and a column counted in half cells so that centred rows line up.
pub(super) type Place = [i32; 2];

/// Buttons and the cells that they reach. No button reaches a free cell.
pub(super) struct Problem {
    pub states: u8,
    pub hold: u64,
    pub costs: Vec<u64>,
    /// Every cost is a multiple of this.
    pub grain: u64,
    pub cells_of: Links,
    pub buttons_of: Links,
    /// Both are empty unless a pattern says what the buttons do.
    pub cell_places: Vec<Place>,
    pub button_places: Vec<Place>,
}

impl Problem {
    pub fn new(puzzle: &Puzzle, hold: u64, control: &Control) -> Result<Self, Limit> {
        let (mut cells_of, mut effects, mut places) = (Links::new(), Vec::new(), Vec::new());
        let mut pace = control.pace();
        for button in 0..puzzle.buttons() {
            puzzle.effects(button, &mut effects);
            pace.spend(LINK_EFFORT * effects.len() as f64)?;
            let binding = effects.iter().filter(|effect| puzzle.wanted(effect.cell).is_some());
            cells_of.push(binding.map(|effect| Link { to: effect.cell as u32, amount: effect.amount }));
            places.extend(puzzle.rules.pattern().map(|_| {
                let (row, column) = puzzle.shape.place_of(button);
                [row as i32, 2 * column as i32 - puzzle.shape.row_len(row) as i32]
            }));
        }
        let costs: Vec<_> = (0..puzzle.buttons()).map(|button| puzzle.press_cost(button).into()).collect();
        Ok(Self {
            states: puzzle.states(),
            hold,
            grain: costs.iter().copied().fold(hold, gcd),
            costs,
            buttons_of: cells_of.reversed(puzzle.cells(), control)?,
            cells_of,
            cell_places: places.clone(),
            button_places: places,
        })
    }

    /// Only these buttons, at new costs, and only these cells. Both lists ascend.
    pub fn part(
        &self,
        (buttons, cells): (&[usize], &[usize]),
        (costs, hold): (Vec<u64>, u64),
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut cells_of = Links::new();
        for &button in buttons {
            cells_of.push(self.cells_of[button].iter().filter_map(|&Link { to, amount }| {
                Some(Link { to: cells.binary_search(&(to as usize)).ok()? as u32, amount })
            }));
        }
        let pick =
            |places: &[Place], of: &[usize]| of.iter().filter_map(|&i| places.get(i).copied()).collect();
        Ok(Self {
            states: self.states,
            hold,
            grain: costs.iter().copied().fold(hold, gcd),
            costs,
            buttons_of: cells_of.reversed(cells.len(), control)?,
            cells_of,
            cell_places: pick(&self.cell_places, cells),
            button_places: pick(&self.button_places, buttons),
        })
    }

    pub fn buttons(&self) -> usize {
        self.costs.len()
    }

    pub fn cells(&self) -> usize {
        self.buttons_of.starts.len() - 1
    }

    /// The effort of visiting the cells of one button.
    pub fn effort_of(&self, button: usize) -> f64 {
        LINK_EFFORT * self.cells_of[button].len() as f64
    }

    pub fn links(&self) -> usize {
        self.cells_of.links.len()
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
        buttons.map(|button| self.costs[button] * u64::from(presses[button])).sum::<u64>()
            + cells.map(|cell| self.hold * u64::from(self.holds_on(cell, gap, presses))).sum::<u64>()
    }

    pub fn cost(&self, gap: &[u8], presses: &[u8]) -> u64 {
        self.cost_within(0..self.buttons(), 0..self.cells(), gap, presses)
    }

    /// What holds cost on the cells that no button reaches.
    pub fn unavoidable(&self, gap: &[u8]) -> u64 {
        let unreached = (0..self.cells()).filter(|&cell| self.buttons_of[cell].is_empty());
        self.hold * unreached.map(|cell| u64::from(gap[cell])).sum::<u64>()
    }
}

/// One gap to close, with the best presses and the best bound so far.
pub(super) struct Attempt {
    pub gap: Vec<u8>,
    pub presses: Vec<u8>,
    pub cost: u64,
    pub bound: u64,
}

impl Attempt {
    pub fn new(problem: &Problem, gap: Vec<u8>, presses: Vec<u8>) -> Self {
        Self { cost: problem.cost(&gap, &presses), bound: 0, gap, presses }
    }

    /// Takes these presses if they are cheaper.
    pub fn offer(&mut self, problem: &Problem, presses: Vec<u8>) {
        let cost = problem.cost(&self.gap, &presses);
        if cost < self.cost {
            (self.cost, self.presses) = (cost, presses);
        }
    }

    /// Notes that nothing costs less than `bound / scale`.
    pub fn raise(&mut self, problem: &Problem, bound: i64, scale: u64) {
        let bound = (bound.max(0) as u64).div_ceil(scale).next_multiple_of(problem.grain);
        self.bound = self.bound.max(bound);
    }
}
