//! Bounds from parts of the board.
//!
//! Divide the cells into regions, and charge each move to one of them. Seen from one region, the other cells do not
//! exist and the other regions' moves are free, which is a mechanism small enough for a table of [`Pars`]. Any
//! solution solves each of those, so the sum of their pars is a bound. On a floor, it says that the lit tiles of the
//! upper half take so many steps in that half, whichever way the walk goes in between. (These are the additive
//! pattern databases of Korf and Felner.)

use super::mechanism::{Mechanism, Step, Turn};
use super::pars::Pars;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Change;
use unlit_core::{Limit, Order};

/// The tables of some divisions of one mechanism's cells.
#[derive(Debug)]
pub(crate) struct Regions {
    /// A division's tables follow each other, and all divisions have as many.
    tables: Vec<Pars>,
    per_division: usize,
    /// For each division and cell: its table, and what a 1 in that cell adds to the number of the table's board.
    homes: Vec<Vec<(usize, u32)>>,
}

/// The cells of each region, division by division.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout(Vec<Vec<Vec<usize>>>);

impl Layout {
    /// About how long it takes to make the tables.
    pub fn work(&self, mechanism: &Mechanism) -> Work {
        let moves = mechanism.exits.iter().map(Vec::len).sum::<usize>().div_ceil(mechanism.exits.len());
        let positions = self.0.iter().flatten().map(|cells| positions(mechanism, cells)).sum();
        Pars::work_on(positions, moves)
    }
}

impl Regions {
    /// Cuts each list of all the cells into the fewest equal regions that have at most `most` positions together.
    pub fn layout(mechanism: &Mechanism, orders: &[Vec<usize>], most: usize) -> Option<Layout> {
        let cells = mechanism.cells();
        let cut = |length: usize| {
            let regions = cells.div_ceil(length);
            let region =
                |order: &[usize], at: usize| order[at * cells / regions..(at + 1) * cells / regions].to_vec();
            let orders = &orders[..if regions == 1 { 1 } else { orders.len() }];
            Layout(orders.iter().map(|order| (0..regions).map(|at| region(order, at)).collect()).collect())
        };
        let fits = |regions: &Vec<Vec<usize>>| {
            regions.iter().map(|cells| positions(mechanism, cells)).fold(0, usize::saturating_add) <= most
        };
        (1..=cells.min(most.ilog2() as usize)).rev().map(cut).find(|layout| layout.0.iter().all(fits))
    }

    pub fn new(mechanism: &Mechanism, layout: &Layout, control: &Control) -> Result<Self, Limit> {
        let all = layout.0.iter().flatten().map(|cells| positions(mechanism, cells));
        control.afford(Bytes::of::<u32>(all.sum()).times(2))?;
        let (mut tables, mut homes) = (Vec::new(), Vec::new());
        for division in &layout.0 {
            let mut home = vec![(0, 0); mechanism.cells()];
            for cells in division {
                let table = Pars::new(&part(mechanism, cells), control)?;
                cells.iter().zip(&table.units).for_each(|(&cell, &unit)| home[cell] = (tables.len(), unit));
                tables.push(table);
            }
            homes.push(home);
        }
        Ok(Self { tables, per_division: layout.0[0].len(), homes })
    }

    pub fn tables(&self) -> usize {
        self.tables.len()
    }

    pub fn bytes(&self) -> Bytes {
        self.tables.iter().fold(Bytes(0), |bytes, table| bytes + table.bytes())
    }

    /// Moves a cell from one state to another in `numbers`, which has a board's number for each table.
    #[inline]
    pub fn shift(&self, numbers: &mut [u32], cell: usize, from: u32, to: u32) {
        for home in &self.homes {
            let (table, unit) = home[cell];
            numbers[table] = numbers[table] - from * unit + to * unit;
        }
    }

    /// No solution costs less from the position with these numbers, if there is one at all.
    #[inline]
    pub fn bound(&self, numbers: &[u32], turn: Turn) -> Option<u64> {
        let mut divisions = self.tables.chunks(self.per_division).zip(numbers.chunks(self.per_division));
        divisions.try_fold(0, |bound: u64, (tables, numbers)| {
            let pars =
                tables.iter().zip(numbers).map(|(table, &number)| table.get(number, turn).map(u64::from));
            Some(bound.max(pars.sum::<Option<u64>>()?))
        })
    }
}

fn positions(mechanism: &Mechanism, cells: &[usize]) -> usize {
    let turns = mechanism.exits.len() * if cells.len() == mechanism.cells() { 2 } else { 1 };
    cells.iter().fold(turns, |positions, &cell| positions.saturating_mul(mechanism.sizes[cell] as usize))
}

/// The mechanism as some of its cells see it. They pay for each step whose middle change is to one of them.
fn part(mechanism: &Mechanism, cells: &[usize]) -> Mechanism {
    let is_whole = cells.len() == mechanism.cells();
    if is_whole && cells.is_sorted() {
        return mechanism.clone();
    }
    let mut local = vec![None; mechanism.cells()];
    cells.iter().enumerate().for_each(|(index, &cell)| local[cell] = Some(index));
    let seen = |step: &Step| {
        let payer = step.changes.get(step.changes.len() / 2).map_or(0, |change| change.cell);
        let changes = step.changes.iter().filter_map(|&at| Some(Change { cell: local[at.cell]?, ..at }));
        Step { name: step.name, cost: local[payer].map_or(0, |_| step.cost), changes: changes.collect() }
    };
    Mechanism {
        sizes: cells.iter().map(|&cell| mechanism.sizes[cell]).collect(),
        goal: cells.iter().map(|&cell| mechanism.goal[cell]).collect(),
        // Whether a button is lit may depend on a cell elsewhere.
        order: Order::Any,
        steps: mechanism.steps.iter().map(seen).collect(),
        exits: mechanism.exits.clone(),
        ..*mechanism
    }
}
