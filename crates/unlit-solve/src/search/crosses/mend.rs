//! Presses that add up to given totals in every line.
//!
//! Each cell starts with its own cheapest count, which leaves some lines short of their totals. A shortfall is moved
//! along a path: more presses where the line crosses a second, fewer where that one crosses a third, and so on, until
//! it reaches another line that is short. Cheapest paths give a good answer, though not always the best. The bound
//! lets the rows mend themselves while ignoring the columns, or the other way round, and mostly meets that answer.

use fastrand::Rng;

use super::pairs::cheapest_pairs;
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Pace, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;

/// Lines are numbered along the board's shorter side first, and then along its longer one.
pub(super) struct Mending<'a> {
    puzzle: &'a Puzzle,
    /// What each cell lacks, or `None` if the goal leaves it free.
    gap: Vec<Option<u8>>,
    pub states: u8,
    pub hold_cost: u64,
    /// What a press of each button costs. A locked one is priced above holding every cell, so no answer has it.
    press_costs: Vec<u64>,
    /// How many lines each of the two families has.
    pub sides: [usize; 2],
    is_transposed: bool,
}

impl<'a> Mending<'a> {
    /// With the goal `same`, `shift` is the state in which all cells are to end.
    pub fn new(puzzle: &'a Puzzle, hold_cost: u64, gap: &Digits, shift: u8) -> Self {
        let lack = |cell| ((u16::from(gap.get(cell)) + u16::from(shift)) % u16::from(puzzle.states())) as u8;
        let gap = (0..puzzle.cells()).map(|cell| puzzle.wanted(cell).map(|_| lack(cell))).collect();
        let (rows, columns) = (puzzle.shape.rows(), puzzle.shape.columns());
        let sides = [rows.min(columns), rows.max(columns)];
        let prohibitive = hold_cost * u64::from(puzzle.states()) * puzzle.cells() as u64;
        let press_cost =
            |button| if puzzle.is_locked(button) { prohibitive } else { puzzle.press_cost(button).into() };
        let press_costs = (0..puzzle.buttons()).map(press_cost).collect();
        Self {
            puzzle,
            gap,
            states: puzzle.states(),
            hold_cost,
            press_costs,
            sides,
            is_transposed: rows > columns,
        }
    }

    /// The cell where two lines of different families cross.
    pub fn cell(&self, line: usize, other: usize) -> usize {
        let (first, second) = (line.min(other), line.max(other) - self.sides[0]);
        if self.is_transposed { second * self.sides[0] + first } else { first * self.sides[1] + second }
    }

    fn lines(&self) -> usize {
        self.sides[0] + self.sides[1]
    }

    /// The lines that cross this one.
    fn across(&self, line: usize) -> std::ops::Range<usize> {
        if line < self.sides[0] { self.sides[0]..self.lines() } else { 0..self.sides[0] }
    }

    pub fn sum(&self, counts: &[u8]) -> u8 {
        (counts.iter().map(|&count| u32::from(count)).sum::<u32>() % u32::from(self.states)) as u8
    }

    fn minus(&self, count: u8) -> u8 {
        self.states - count
    }

    /// The holds that a cell needs if its two lines' totals add this much and it is pressed so often.
    fn holds(&self, cell: usize, added: u8, presses: u8) -> u8 {
        self.gap[cell].map_or(0, |gap| self.sum(&[gap, presses, self.minus(added)]))
    }

    pub fn cost(&self, cell: usize, added: u8, presses: u8, hold_cost: u64) -> u64 {
        self.press_costs[cell] * u64::from(self.puzzle.moves_for(presses))
            + hold_cost * u64::from(self.holds(cell, added, presses))
    }

    /// The least that a cell can cost, and its presses then.
    pub fn cheapest(&self, cell: usize, added: u8, hold_cost: u64) -> (u64, u8) {
        let ways = (0..self.states).map(|presses| (self.cost(cell, added, presses, hold_cost), presses));
        ways.min().expect("there are states")
    }

    /// The fewest holds in a line with this total, if all presses together come to `all`. It is the sum of
    /// [`holds`](Self::holds) along the line, in which the presses sum to the total and the other totals to `all`.
    pub fn holds_needed(&self, line: usize, total: u8, all: u8) -> u8 {
        let gaps = self.across(line).map(|other| self.gap[self.cell(line, other)].map(usize::from));
        // A free cell can take up any remainder.
        let Some(gap) = gaps.sum::<Option<usize>>() else { return 0 };
        let own = (self.across(line).len() - 1) * usize::from(self.minus(total));
        ((gap + own + usize::from(self.minus(all))) % usize::from(self.states)) as u8
    }

    /// What the crossing of two lines costs with so many presses.
    fn cost_at(&self, totals: &[u8], [line, other]: [usize; 2], presses: u8) -> u64 {
        self.cost(self.cell(line, other), self.sum(&[totals[line], totals[other]]), presses, self.hold_cost)
    }

    pub fn bound_work(&self) -> Work {
        tuning::CELL.times(2 * self.gap.len() * usize::from(self.states).pow(2))
    }

    /// No solution with these totals costs less.
    pub fn bound(&self, totals: &[u8], pace: &mut Pace) -> Result<u64, Limit> {
        pace.spend(self.bound_work())?;
        let family =
            |lines: std::ops::Range<usize>| lines.map(|line| self.cheapest_line(totals, line)).sum::<u64>();
        Ok(family(0..self.sides[0]).max(family(self.sides[0]..self.lines())))
    }

    /// The least that one line's cells cost if their presses come to its total.
    fn cheapest_line(&self, totals: &[u8], line: usize) -> u64 {
        // The least cost of the cells so far, for each sum of their presses.
        let mut least = vec![u64::MAX; self.states.into()];
        let mut next = least.clone();
        least[0] = 0;
        for other in self.across(line) {
            next.fill(u64::MAX);
            for presses in 0..self.states {
                let cost = self.cost_at(totals, [line, other], presses);
                let sums = (presses..self.states).chain(0..presses);
                for (sum, so_far) in sums.map(usize::from).zip(&least) {
                    next[sum] = next[sum].min(so_far.saturating_add(cost));
                }
            }
            std::mem::swap(&mut least, &mut next);
        }
        least[usize::from(totals[line])]
    }

    /// A solution with these totals, as its cost and its presses and then holds. The two families' totals must have
    /// the same sum. The seed chooses the sequence in which lines are mended.
    pub fn mend(&self, totals: &[u8], seed: u64, pace: &mut Pace) -> Result<(u64, Digits), Limit> {
        let (mut presses, mut shortfalls) = self.unmended(totals);
        // A path only ends at a line that is still short, so a mended line stays mended.
        let mut lines: Vec<_> = (0..self.lines()).collect();
        Rng::with_seed(seed).shuffle(&mut lines);
        for line in lines {
            if shortfalls[line] != 0 {
                pace.spend(self.paths_work())?;
                let paths = self.paths_from(totals, line, &presses, shortfalls[line]);
                // An end that is left short needs another path, at about the cost of a hold.
                let with_sequel = |&end: &usize| {
                    let is_mended = shortfalls[end] == paths.arrivals[end].1;
                    paths.costs[end] + if is_mended { 0 } else { self.hold_cost.cast_signed() }
                };
                let ends = (0..self.lines()).filter(|&end| end != line && shortfalls[end] != 0);
                let end = ends.min_by_key(with_sequel).expect("both families are short by the same sum");
                self.follow(&paths, end, &mut presses, &mut shortfalls);
            }
        }
        Ok(self.solution(totals, &presses))
    }

    /// The cheapest solution with these totals, if there are two states and few lines to mend.
    pub fn mend_exactly(&self, totals: &[u8], pace: &mut Pace) -> Result<Option<(u64, Digits)>, Limit> {
        let (mut presses, mut shortfalls) = self.unmended(totals);
        let short: Vec<_> = (0..self.lines()).filter(|&line| shortfalls[line] != 0).collect();
        if self.states > 2 || short.len() > tuning::MOST_PAIRED {
            return Ok(None);
        }

        let mut paths = Vec::new();
        for &line in &short {
            pace.spend(self.paths_work())?;
            paths.push(self.paths_from(totals, line, &presses, 1));
        }
        let distances: Vec<_> =
            paths.iter().map(|paths| short.iter().map(|&end| paths.costs[end]).collect()).collect();
        for (start, end) in cheapest_pairs(&distances, pace)? {
            self.follow(&paths[start], short[end], &mut presses, &mut shortfalls);
        }
        Ok(Some(self.solution(totals, &presses)))
    }

    /// Each cell's own cheapest presses, and how far those leave each line short of its total.
    fn unmended(&self, totals: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (mut presses, mut shortfalls) = (vec![0; self.gap.len()], totals.to_vec());
        for [line, other] in self.crossings() {
            let added = self.sum(&[totals[line], totals[other]]);
            let (_, count) = self.cheapest(self.cell(line, other), added, self.hold_cost);
            self.press([line, other], count, &mut presses, &mut shortfalls);
        }
        (presses, shortfalls)
    }

    /// The cost and the word of presses that have these totals.
    pub fn solution(&self, totals: &[u8], presses: &[u8]) -> (u64, Digits) {
        let (mut cost, mut holds) = (0, vec![0; presses.len()]);
        for [line, other] in self.crossings() {
            let (cell, added) = (self.cell(line, other), self.sum(&[totals[line], totals[other]]));
            cost += self.cost(cell, added, presses[cell], self.hold_cost);
            holds[cell] = self.holds(cell, added, presses[cell]);
        }
        (cost, presses.iter().copied().chain(holds).collect())
    }

    fn crossings(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.sides[0]).flat_map(|line| self.across(line).map(move |other| [line, other]))
    }

    fn follow(&self, paths: &Paths, mut end: usize, presses: &mut [u8], shortfalls: &mut [u8]) {
        while end != paths.start {
            let (from, count) = paths.arrivals[end];
            self.press([from, end], count, presses, shortfalls);
            end = from;
        }
    }

    fn press(&self, crossing: [usize; 2], count: u8, presses: &mut [u8], shortfalls: &mut [u8]) {
        let cell = self.cell(crossing[0], crossing[1]);
        presses[cell] = self.sum(&[presses[cell], count]);
        for line in crossing {
            shortfalls[line] = self.sum(&[shortfalls[line], self.minus(count)]);
        }
    }

    /// The work of [`mend`](Self::mend), where about half of the lines need a path.
    pub fn mend_work(&self) -> Work {
        self.paths_work().times(self.lines() / 2)
    }

    fn paths_work(&self) -> Work {
        tuning::CELL.times(2 * self.gap.len()) + tuning::STATE.times(self.lines().pow(2))
    }

    /// The cheapest ways to pass a shortfall from `start` to each other line, by Dijkstra's algorithm.
    ///
    /// Undoing an earlier path has a negative cost, which may make it miss the very cheapest path, but never gives a
    /// wrong one.
    fn paths_from(&self, totals: &[u8], start: usize, presses: &[u8], shortfall: u8) -> Paths {
        let mut paths =
            Paths { start, costs: vec![i64::MAX; self.lines()], arrivals: vec![(start, 0); self.lines()] };
        let mut is_open = vec![true; self.lines()];
        paths.costs[start] = 0;
        while let Some(line) =
            (0..self.lines()).filter(|&line| is_open[line]).min_by_key(|&line| paths.costs[line])
        {
            is_open[line] = false;
            let is_parallel = (line < self.sides[0]) == (start < self.sides[0]);
            let count = if is_parallel { shortfall } else { self.minus(shortfall) };
            for other in self.across(line).filter(|&other| is_open[other]) {
                let before = presses[self.cell(line, other)];
                let cost_with = |presses| self.cost_at(totals, [line, other], presses).cast_signed();
                let cost = paths.costs[line] + cost_with(self.sum(&[before, count])) - cost_with(before);
                if cost < paths.costs[other] {
                    paths.costs[other] = cost;
                    paths.arrivals[other] = (line, count);
                }
            }
        }
        paths
    }
}

struct Paths {
    start: usize,
    costs: Vec<i64>,
    /// For each line, the line before it on its path, and the presses that are added where the two cross.
    arrivals: Vec<(usize, u8)>,
}
