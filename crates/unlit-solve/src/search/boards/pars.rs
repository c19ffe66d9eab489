//! The par of every position of a small mechanism, by Dijkstra's search back from the goals.
//!
//! The goals have par 0. Taking a move back from a position of par `p` gives one of par at most `p` plus the move's
//! cost, provided that the rules allow the move there. On a row of two lights with a button each, `00` has par 0,
//! `01` and `10` are one move back from it, and `11` is one move back from those.

use std::collections::BTreeMap;

use super::mechanism::{Mechanism, Turn};
use super::tuning::{POSITION_BYTES, POSITION_WORK, UNDO_WORK};
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::{Change, MAX_COST};
use unlit_core::packed::Digits;
use unlit_core::{Ends, Limit, Order};

const UNSOLVABLE: u32 = u32::MAX;
const MAX_POSITIONS: usize = 1 << 31;
/// So many positions take well under a millisecond.
const POSITIONS_PER_CHECK: usize = 1024;

/// A board is a number with a digit for each cell, and a position is `board * turns + turn`.
#[derive(Debug)]
pub(crate) struct Pars {
    sizes: Vec<u32>,
    /// The value of a 1 in each cell.
    pub units: Vec<u32>,
    turns: u32,
    /// 2 under [`Order::Alternate`], and otherwise 1.
    parities: u32,
    first_turn: Turn,
    pars: Vec<u32>,
}

/// A step that leads to some turn, and the turn on which it was made.
#[derive(Clone, Copy)]
struct Entry {
    step: usize,
    turn: Turn,
    /// The cells that it toggles, if the board is two-state and comes round.
    toggles: Option<u32>,
}

impl Mechanism {
    /// How many positions there are, if they can be numbered.
    pub fn positions(&self) -> Option<usize> {
        let turns = self.exits.len() * self.parities() as usize;
        let positions = self.sizes.iter().try_fold(turns, |count, &size| count.checked_mul(size as usize));
        positions.filter(|&positions| positions < MAX_POSITIONS)
    }

    fn parities(&self) -> u32 {
        if self.order == Order::Alternate { 2 } else { 1 }
    }

    fn is_toggles(&self) -> bool {
        self.ends == Ends::Wrap && self.sizes.iter().all(|&size| size == 2)
    }
}

impl Pars {
    /// About how long the search takes.
    pub fn work(mechanism: &Mechanism) -> Work {
        let is_toggles = mechanism.is_toggles();
        let undos = |&step: &u32| if is_toggles { 1 } else { mechanism.steps[step as usize].changes.len() };
        let each = mechanism.exits.iter().flatten().map(undos).sum::<usize>() / mechanism.exits.len();
        mechanism.positions().map_or(Work::UNLIMITED, |positions| Self::work_on(positions, each))
    }

    /// The same for so many positions, from each of which so many moves or changes are taken back.
    pub(super) fn work_on(positions: usize, undos: usize) -> Work {
        (POSITION_WORK + UNDO_WORK.times(undos)).times(positions)
    }

    /// It fails if the positions are too many, or a par outgrows 32 bits.
    pub fn new(mechanism: &Mechanism, control: &Control) -> Result<Self, Limit> {
        let positions = mechanism.positions().ok_or(Limit::BEYOND_ANY_MEMORY)?;
        control.secure(POSITION_BYTES.times(positions))?;
        let units = mechanism.sizes.iter().scan(1, |unit, size| Some(std::mem::replace(unit, *unit * size)));
        let mut table = Self {
            sizes: mechanism.sizes.clone(),
            units: units.collect(),
            turns: mechanism.exits.len() as u32 * mechanism.parities(),
            parities: mechanism.parities(),
            first_turn: mechanism.first_turn,
            pars: control.filled(UNSOLVABLE, positions)?,
        };
        table.search(mechanism, control)?;
        Ok(table)
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::of::<u32>(self.pars.len())
    }

    /// The par of the board with this number on a turn, if it is solvable.
    #[inline]
    pub fn get(&self, board: u32, turn: Turn) -> Option<u32> {
        Some(self.pars[self.position(board, turn)]).filter(|&par| par != UNSOLVABLE)
    }

    /// The number and the par of each board that is solvable from the first turn, ascending by number.
    pub fn solvable(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let boards = 0..self.pars.len() as u32 / self.turns;
        boards.filter_map(|board| Some((board, self.get(board, self.first_turn)?)))
    }

    /// The state of each cell of a board.
    pub fn states(&self, board: u32) -> impl Iterator<Item = u32> {
        (0..self.sizes.len()).map(move |cell| self.state(board, cell))
    }

    /// The fewest holds that make a board solvable, where no cell has more than 256 states. Here they come round.
    pub fn repair(&self, board: &[u32]) -> Digits {
        let holds_to = |target| {
            let cells = self.states(target).zip(board).zip(&self.sizes);
            cells.map(|((to, &from), size)| if to >= from { to - from } else { size - from + to })
        };
        let nearest = self.solvable().min_by_key(|&(target, _)| holds_to(target).sum::<u32>());
        holds_to(nearest.expect("the goal is solvable").0).map(|holds| holds as u8).collect()
    }

    #[inline]
    fn position(&self, board: u32, turn: Turn) -> usize {
        (board * self.turns + turn.place * self.parities + u32::from(turn.is_dark) * (self.parities - 1))
            as usize
    }

    #[inline]
    fn state(&self, board: u32, cell: usize) -> u32 {
        board / self.units[cell] % self.sizes[cell]
    }

    fn search(&mut self, mechanism: &Mechanism, control: &Control) -> Result<(), Limit> {
        let (entries, turns) = (self.entries(mechanism), self.turns);
        let goals: Vec<_> =
            self.goals(mechanism).into_iter().flat_map(|goal| goal * turns..(goal + 1) * turns).collect();
        goals.iter().for_each(|&goal| self.pars[goal as usize] = 0);
        let mut buckets = BTreeMap::from([(0, goals)]);
        let (mut visited, mut earlier) = (0usize, Vec::new());
        while let Some((par, mut bucket)) = buckets.pop_first() {
            if par >= UNSOLVABLE - MAX_COST {
                return Err(Limit::BEYOND_ANY_MEMORY);
            }
            // Ascending boards have nearly ascending neighbours, which the cache likes.
            bucket.sort_unstable();
            for position in bucket {
                let was_reached_sooner = self.pars[position as usize] < par;
                if was_reached_sooner {
                    continue;
                }
                if visited.is_multiple_of(POSITIONS_PER_CHECK) {
                    control.advance(visited as f64 / self.pars.len() as f64)?;
                }
                visited += 1;
                for entry in &entries[(position % turns) as usize] {
                    let (step, board) = (&mechanism.steps[entry.step], position / turns);
                    let mut reach = |table: &mut Self, board: u32| {
                        let is_in_order = |button| {
                            mechanism.order.allows(table.state(board, button) != 0, entry.turn.is_dark.into())
                        };
                        let before = table.position(board, entry.turn);
                        if par + step.cost < table.pars[before]
                            && (mechanism.order == Order::Any || step.button().is_none_or(is_in_order))
                        {
                            table.pars[before] = par + step.cost;
                            buckets.entry(par + step.cost).or_default().push(before as u32);
                        }
                    };
                    match entry.toggles {
                        Some(toggles) => reach(self, board ^ toggles),
                        None => {
                            self.undo(mechanism, board, &step.changes, &mut earlier);
                            earlier.drain(..).for_each(|board| reach(self, board));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds to `earlier` each board that these changes take to `board`.
    fn undo(&self, mechanism: &Mechanism, mut board: u32, changes: &[Change], earlier: &mut Vec<u32>) {
        for (done, change) in (1..).zip(changes) {
            let (state, unit) = (self.state(board, change.cell), self.units[change.cell]);
            let (mut states, rest) = (mechanism.before(state, change), board - state * unit);
            let Some(first) = states.next() else { return };
            states.for_each(|other| self.undo(mechanism, rest + other * unit, &changes[done..], earlier));
            board = rest + first * unit;
        }
        earlier.push(board);
    }

    /// For each turn, the ways to get there.
    fn entries(&self, mechanism: &Mechanism) -> Vec<Vec<Entry>> {
        let (mut entries, is_toggles) = (vec![Vec::new(); self.turns as usize], mechanism.is_toggles());
        for index in 0..self.turns {
            let turn = Turn { place: index / self.parities, is_dark: index % self.parities == 1 };
            for step in mechanism.exits(turn) {
                let odd = mechanism.steps[step].changes.iter().filter(|change| change.amount % 2 != 0);
                let toggles = is_toggles.then(|| odd.map(|change| self.units[change.cell]).sum());
                entries[self.position(0, mechanism.turn_after(turn, step))].push(Entry {
                    step,
                    turn,
                    toggles,
                });
            }
        }
        entries
    }

    /// Every board that counts as solved.
    fn goals(&self, mechanism: &Mechanism) -> Vec<u32> {
        if mechanism.is_goal_same {
            let all_ones: u32 = self.units.iter().sum();
            return (0..=mechanism.highest_common_state()).map(|state| state * all_ones).collect();
        }
        let mut goals = vec![0];
        for ((goal, &size), unit) in mechanism.goal.iter().zip(&self.sizes).zip(&self.units) {
            let states = goal.map_or(0..size, |state| state..state + 1);
            goals = states.flat_map(|state| goals.iter().map(move |goal| goal + state * unit)).collect();
        }
        goals
    }
}
