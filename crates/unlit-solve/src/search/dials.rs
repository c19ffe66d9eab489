//! Cells that come round after any numbers of states, by arithmetic modulo each cell's own.
//!
//! Write each move as a vector: what it adds to each cell, followed by a 1 in a place of its own that counts it. Each
//! place has a modulus: a cell's number of states, or the *period* after which a move has changed nothing. Euclid's
//! algorithm turns these vectors into a triangle that spans the same (Howell's form), with one for each place.
//!
//! The vectors of the cells' places then solve a board, or show that nothing does. The others change no cell, so they
//! lead from one solution to every other. Being a triangle, they let a search fix one count at a time, cheapest first.

use num_integer::Integer;

use super::boards::{Mechanism, Standing};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Pace, Work};

/// The work on one entry of a vector. An estimate.
const ENTRY: Work = Work::nanos(3.0);
/// No period is longer, so that the sum of two entries fits.
const MAX_PERIOD: u64 = 1 << 62;

#[derive(Debug)]
pub(crate) struct Dials {
    /// The cells that the goal constrains. Their places come first.
    cells: Vec<usize>,
    /// What the later places count. Those that are free come last, but for the common state.
    counts: Vec<Counted>,
    moduli: Vec<u64>,
    /// The vector of each place, from that place on. Its first entry divides the place's modulus, and may equal it.
    triangle: Vec<Vec<u64>>,
}

#[derive(Debug)]
enum Counted {
    /// Under the goal `same`, the state in which all cells end, which is at most this.
    CommonState(u64),
    Step {
        step: usize,
        reverse: Option<usize>,
        cost: u64,
    },
}

impl Dials {
    /// About how long it takes to make the triangle.
    pub fn work(mechanism: &Mechanism) -> Work {
        let places = mechanism.cells() + mechanism.steps.len();
        ENTRY.times(places).times(places).times(mechanism.steps.len())
    }

    /// It is `None` if some move's period is too long.
    pub fn new(mechanism: &Mechanism, control: &Control) -> Result<Option<Self>, Limit> {
        let is_constrained = |&cell: &usize| mechanism.is_goal_same || mechanism.goal[cell].is_some();
        let cells = Vec::from_iter((0..mechanism.cells()).filter(is_constrained));
        let mut steps =
            Vec::from_iter((0..mechanism.steps.len()).filter(|&step| !mechanism.steps[step].is_reverse()));
        steps.sort_by_key(|&step| mechanism.steps[step].cost == 0);
        let counted = |step| Counted::Step {
            step,
            reverse: mechanism.reverse_of(step),
            cost: mechanism.steps[step].cost.into(),
        };
        let common =
            mechanism.is_goal_same.then(|| Counted::CommonState(mechanism.highest_common_state().into()));
        let counts = Vec::from_iter(common.into_iter().chain(steps.into_iter().map(counted)));
        let places = cells.len() + counts.len();
        control.afford(Bytes::of::<u64>(places).times(places).times(2))?;

        let mut moduli = Vec::from_iter(cells.iter().map(|&cell| u64::from(mechanism.sizes[cell])));
        let mut vectors = Vec::new();
        for counted in &counts {
            let mut vector = vec![0; places];
            match *counted {
                Counted::CommonState(_) => {
                    (0..cells.len()).for_each(|place| vector[place] = moduli[place] - 1)
                }
                Counted::Step { step, .. } => {
                    for change in &mechanism.steps[step].changes {
                        let Ok(place) = cells.binary_search(&change.cell) else { continue };
                        vector[place] = i64::from(change.amount).rem_euclid(moduli[place] as i64) as u64;
                    }
                }
            }
            let Some(period) = period(&vector, &moduli[..cells.len()]) else { return Ok(None) };
            vector[moduli.len()] = 1 % period;
            moduli.push(period);
            vectors.push(vector);
        }
        let triangle = triangle(vectors, &moduli, &mut control.pace())?;
        Ok(Some(Self { cells, counts, moduli, triangle }))
    }

    /// One board in the product of these is solvable, unless the goal is `same` and the cells differ.
    pub fn witness_orders(&self) -> impl Iterator<Item = u64> {
        self.triangle[..self.cells.len()].iter().map(|vector| vector[0])
    }

    /// A solvable board has the product of these as its number of solutions, with each count below its period.
    pub fn quiet_orders(&self) -> impl Iterator<Item = u64> {
        (self.cells.len()..self.moduli.len()).map(|place| self.moduli[place] / self.triangle[place][0])
    }

    /// For each of the [`quiet_orders`](Self::quiet_orders) above 1, steps and their counts that change nothing.
    pub fn quiet_patterns(&self) -> impl Iterator<Item = Vec<(usize, u64)>> {
        let quiet = (0..).zip(self.quiet_orders()).filter(|&(_, order)| order > 1);
        quiet.map(|(first, _)| {
            let entries = self.counts[first..].iter().zip(&self.triangle[self.cells.len() + first]);
            let step = |(counted, &times): (&Counted, &u64)| match *counted {
                Counted::Step { step, .. } => Some((step, times)),
                Counted::CommonState(_) => None,
            };
            entries.filter_map(step).collect()
        })
    }

    /// One solution, with any common state, if there is one: a count for each place after the cells'.
    pub fn solve(&self, mechanism: &Mechanism, board: &[u32]) -> Option<Vec<u64>> {
        let mut excess = vec![0; self.moduli.len()];
        for (place, &cell) in self.cells.iter().enumerate() {
            let size = mechanism.sizes[cell];
            excess[place] = ((board[cell] + size - mechanism.goal[cell].unwrap_or(0)) % size).into();
        }
        for (place, vector) in self.triangle[..self.cells.len()].iter().enumerate() {
            let times = Some(excess[place]).filter(|excess| excess.is_multiple_of(&vector[0]))? / vector[0];
            subtract(&mut excess[place..], times, vector, &self.moduli[place..]);
        }
        Some(excess.split_off(self.cells.len()))
    }

    /// Searches from one solution for about this much work, under ever higher ceilings on the cost. It says whether
    /// it got to the end.
    pub fn search(
        &self,
        mechanism: &Mechanism,
        solution: &[u64],
        work: Work,
        standing: &mut Standing,
        control: &Control,
    ) -> Result<bool, Limit> {
        let rows = vec![solution.to_vec(); solution.len() + 1];
        let (pace, chosen) = (control.pace(), Vec::new());
        let mut descent = Descent { dials: self, mechanism, rows, chosen, ceiling: 0, next: 0, work, pace };
        // With no ceiling, the first descent ends in a solution at once.
        let mut ceiling = if standing.cost().is_none() { u64::MAX } else { standing.bound() };
        while !standing.is_settled() {
            (descent.ceiling, descent.next) = (ceiling, u64::MAX);
            if descent.explore(0, 0, standing)? {
                standing.raise(descent.next.min(standing.cost().unwrap_or(u64::MAX)));
                if descent.next >= standing.cutoff() {
                    return Ok(true);
                }
            } else if descent.work < Work::ZERO {
                return Ok(false);
            }
            ceiling = standing.bound() + standing.bound() / 8;
        }
        Ok(true)
    }
}

/// A search through the solutions that cost no more than a ceiling.
struct Descent<'a> {
    dials: &'a Dials,
    mechanism: &'a Mechanism,
    /// For each number of counts that are fixed, a solution that has those.
    rows: Vec<Vec<u64>>,
    /// The steps that are fixed, and how often each is made.
    chosen: Vec<(usize, u64)>,
    ceiling: u64,
    /// The least cost that was above the ceiling.
    next: u64,
    work: Work,
    pace: Pace<'a>,
}

impl Descent<'_> {
    /// Tries the values of one count, given those before it and their cost. It says whether to go on.
    fn explore(&mut self, depth: usize, cost: u64, standing: &mut Standing) -> Result<bool, Limit> {
        let Dials { cells, counts, moduli, triangle } = self.dials;
        let Some(counted) = counts.get(depth) else {
            let mut chosen = self.chosen.clone();
            chosen.sort_unstable();
            standing.offer(self.mechanism.runs(chosen));
            return Ok(self.ceiling < u64::MAX && !standing.is_settled());
        };
        let (vector, moduli) = (&triangle[cells.len() + depth], &moduli[cells.len() + depth..]);
        let (period, stride, present) = (moduli[0], vector[0], self.rows[depth][depth]);
        // The next value from below, and the next from above as a number of reverses.
        let (mut up, mut down) = (present % stride, stride - present % stride);
        for _ in 0..period / stride {
            let (value, step, times, price) = match *counted {
                Counted::CommonState(most) if up > most => break,
                Counted::CommonState(_) => (up, None, 0, 0),
                Counted::Step { reverse: Some(reverse), cost, .. } if down < up => {
                    (period - down, Some(reverse), down, cost)
                }
                Counted::Step { step, cost, .. } => (up, Some(step), up, cost),
            };
            *(if value == up { &mut up } else { &mut down }) += stride;
            let cost = cost.saturating_add(times.saturating_mul(price));
            if cost > self.ceiling || cost >= standing.cutoff() {
                // The highest number stands for no solution at all.
                self.next = self.next.min(cost).min(u64::MAX - 1);
                break;
            }
            self.work -= ENTRY.times(vector.len() + 8);
            self.pace.spend(ENTRY.times(vector.len() + 8))?;
            let [row, below] = self.rows.get_disjoint_mut([depth, depth + 1]).expect("a row for each depth");
            below[depth..].copy_from_slice(&row[depth..]);
            subtract(&mut below[depth..], (present + period - value) % period / stride, vector, moduli);
            let fixed = self.chosen.len();
            self.chosen.extend(step.filter(|_| times > 0).map(|step| (step, times)));
            let goes_on = self.work >= Work::ZERO && self.explore(depth + 1, cost, standing)?;
            self.chosen.truncate(fixed);
            // Once the moves are free, any way to finish is as good as another.
            if !goes_on || price == 0 && step.is_some() {
                return Ok(goes_on);
            }
        }
        Ok(true)
    }
}

/// How often a vector must be added to itself before its first entries, which have these moduli, are all 0.
fn period(vector: &[u64], moduli: &[u64]) -> Option<u64> {
    vector.iter().zip(moduli).try_fold(1, |period: u64, (entry, modulus)| {
        let own = modulus / modulus.gcd(entry);
        period.checked_mul(own / own.gcd(&period)).filter(|&period| period <= MAX_PERIOD)
    })
}

/// Each place starts with its modulus as its vector, which Euclid's algorithm then plays off against the others.
fn triangle(mut vectors: Vec<Vec<u64>>, moduli: &[u64], pace: &mut Pace) -> Result<Vec<Vec<u64>>, Limit> {
    let mut triangle = Vec::new();
    for place in 0..moduli.len() {
        let mut pivot = vec![0; moduli.len()];
        pivot[place] = moduli[place];
        for vector in &mut vectors {
            while vector[place] != 0 {
                pace.spend(ENTRY.times(moduli.len()))?;
                let (times, rest) = pivot[place].div_rem(&vector[place]);
                subtract(&mut pivot[place + 1..], times, &vector[place + 1..], &moduli[place + 1..]);
                pivot[place] = rest;
                std::mem::swap(&mut pivot, vector);
            }
        }
        triangle.push(pivot.split_off(place));
    }
    Ok(triangle)
}

#[inline]
fn subtract(target: &mut [u64], times: u64, vector: &[u64], moduli: &[u64]) {
    if times == 0 {
        return;
    }
    for ((entry, &other), &modulus) in
        target.iter_mut().zip(vector).zip(moduli).filter(|((_, other), _)| **other != 0)
    {
        let product = match times.checked_mul(other) {
            Some(product) if product < modulus => product,
            Some(product) => product % modulus,
            None => (u128::from(times) * u128::from(other) % u128::from(modulus)) as u64,
        };
        *entry = if *entry >= product { *entry - product } else { *entry + modulus - product };
    }
}
