//! The costs of all words for any modulus, by folding together the coordinates that the remaining rows treat alike.
//!
//! Choose how often to add each row in turn. A coordinate's *column* is what the rows that remain add to it. Those
//! whose columns are multiples of each other will move together, so one table can give what they all cost for each
//! amount that they may yet move by. With three states and two rows left, any number of coordinates fold into four
//! tables and a constant. Most of the work is at the last rows, so a word takes some twenty additions, however long it is.
//!
//! Each lane of a table starts from another word of the first rows.

use fearless_simd::dispatch;
use num_integer::gcd;
use rustc_hash::FxHashMap;

use super::echelon::{Row, count_words};
use super::job::Job;
use super::space::Space;
use super::tuning::{DIGIT, FOLD_ADDITION, FOLDED_WORDS, FOLDS_AT_ONCE, STORE};
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::packed::Digits;
use unlit_core::{Limit, parallel};

/// Costs stop here, so a word must be known that costs less.
pub(super) const MOST_COST: u64 = u16::MAX as u64;

const LANES: usize = 64;
type Lanes = [u16; LANES];

pub(super) struct Fold<'a> {
    space: &'a Space,
    /// The rows that lanes and tasks choose, and those that the steps do.
    outer: &'a [Row],
    inner: &'a [Row],
    /// The first gathers the coordinates, and each other chooses a row.
    steps: Vec<Step>,
}

/// From the tables before a choice to those after it, which lie end to end.
struct Step {
    entries: usize,
    /// For each count of the row, the entries before that each entry after is the sum of.
    sums: Vec<Vec<Vec<u32>>>,
}

impl<'a> Fold<'a> {
    /// At row `k` from the end there are at most `modulus ^ k` columns, each with an entry for every digit.
    pub fn work(space: &Space, rank: usize, words: f64) -> Work {
        let (modulus, len) = (f64::from(space.modulus), space.len as f64);
        let each_row =
            (0..rank as i32).map(|left| len.min(modulus.powi(left + 1) / 2.0) / modulus.powi(left - 1));
        let tasks = (words * modulus / (LANES as f64 * FOLDED_WORDS)).max(1.0);
        let setup =
            STORE.times(rank) * (modulus * modulus * len) + DIGIT.times(LANES) * (modulus * len * tasks);
        setup + FOLD_ADDITION * each_row.sum::<f64>() * words
    }

    /// The steps, and the tables of as many tasks as may run at once on any machine.
    pub fn bytes(space: &Space, rank: usize) -> Bytes {
        let levels = 2 + rank.min(FOLDED_WORDS.log(space.modulus.into()) as usize);
        let each_entry = Bytes::of::<Lanes>(FOLDS_AT_ONCE) + Bytes::of::<[usize; 5]>(space.modulus.into());
        each_entry.times(levels * space.len * usize::from(space.modulus))
    }

    pub fn new(space: &'a Space, rows: &'a [Row], control: &Control) -> Result<Self, Limit> {
        // A task should be short, and have a word for each lane.
        let most_inner = (count_words(rows) / LANES as f64).clamp(1.0, FOLDED_WORDS);
        let split =
            (0..rows.len()).find(|&split| count_words(&rows[split..]) <= most_inner).unwrap_or(rows.len());
        let (outer, inner) = rows.split_at(split);
        // The first step takes a row of zeros, so that it only gathers.
        let column = |at| [0].into_iter().chain(inner.iter().map(|row| row.word.get(at))).collect();
        let mut tables: Vec<_> =
            (0..space.len).map(|at| (column(at), at * usize::from(space.modulus))).collect();
        let mut steps = Vec::new();
        for radix in [1].into_iter().chain(inner.iter().map(|row| row.radix)) {
            steps.push(Step::new(&mut tables, radix, space.modulus, control)?);
        }
        Ok(Self { space, outer, inner, steps })
    }

    /// Offers the lightest word of the coset; if a limit is met, the lightest so far.
    pub fn search(&self, job: &mut Job) -> Result<(), Limit> {
        let (start, control) = (job.best.word.clone(), job.control);
        let tasks = (count_words(self.outer) as u64).div_ceil(LANES as u64);
        for first in (0..tasks).step_by(FOLDS_AT_ONCE) {
            control.advance(first as f64 / tasks as f64)?;
            let run = |(): &mut (), task| self.lightest(&start, task, control);
            for word in parallel::try_map((first..tasks).take(FOLDS_AT_ONCE), || (), run)? {
                job.offer(self.space.weigh(&word), word);
            }
        }
        Ok(())
    }

    /// The lightest word that the inner rows make of one task's words.
    fn lightest(&self, start: &Digits, task: u64, control: &Control) -> Result<Digits, Limit> {
        control.check()?;
        let (space, mut pace) = (self.space, control.pace());
        let starts: Vec<_> =
            (task * LANES as u64..).take(LANES).map(|z| self.add(start, self.outer, z)).collect();
        let costs = |(at, more): (usize, u8)| -> Lanes {
            let digit =
                |lane: usize| (u16::from(starts[lane].get(at)) + u16::from(more)) % u16::from(space.modulus);
            std::array::from_fn(|lane| space.price(at, digit(lane) as u8).min(MOST_COST) as u16)
        };
        let entries = (0..space.len).flat_map(|at| (0..space.modulus).map(move |more| (at, more)));
        let entries = entries.map(|entry| pace.spend(DIGIT.times(LANES)).map(|()| costs(entry)));
        let mut levels = vec![entries.collect::<Result<Vec<_>, _>>()?];
        levels.extend(self.steps.iter().map(|step| vec![[0; LANES]; step.entries]));
        let (lane, z) = dispatch!(space.simd, _ => self.least(&mut levels));
        Ok(self.add(&starts[lane], self.inner, z))
    }

    /// The first lane and number of the inner rows that cost least. It counts like an odometer, and takes again the
    /// steps from the row that has turned.
    #[inline(always)]
    fn least(&self, levels: &mut [Vec<Lanes>]) -> (usize, u64) {
        let (mut counts, mut turned) = (vec![0; self.steps.len()], 0);
        let (mut least, mut place) = (u16::MAX, (0, 0));
        for z in 0.. {
            for at in turned..self.steps.len() {
                let [before, after] = &mut levels[at..at + 2] else { unreachable!("the range has two") };
                for (entry, terms) in after.iter_mut().zip(&self.steps[at].sums[counts[at]]) {
                    let mut sum = [0u16; LANES];
                    for &term in terms {
                        let term = &before[term as usize];
                        for lane in 0..LANES {
                            sum[lane] = sum[lane].saturating_add(term[lane]);
                        }
                    }
                    *entry = sum;
                }
            }
            let costs = &levels[self.steps.len()][0];
            let lowest = costs.iter().copied().fold(u16::MAX, u16::min);
            if lowest < least {
                (least, place) = (lowest, (costs.iter().position(|&cost| cost == lowest).unwrap_or(0), z));
            }
            let Some(next) = (0..counts.len()).rfind(|&at| counts[at] + 1 < self.steps[at].sums.len()) else {
                break;
            };
            counts[next] += 1;
            counts[next + 1..].fill(0);
            turned = next;
        }
        place
    }

    /// Adds each row as often as a digit of `z` says, the last row by the lowest digit.
    fn add(&self, word: &Digits, rows: &[Row], mut z: u64) -> Digits {
        let mut word = word.clone();
        for row in rows.iter().rev() {
            self.space.add(&mut word, &row.word, (z % u64::from(row.radix)) as u8);
            z /= u64::from(row.radix);
        }
        word
    }
}

impl Step {
    /// Chooses the first row of the columns of `tables`, each of which comes with the place of its first entry, and
    /// leaves there the tables that follow.
    fn new(
        tables: &mut Vec<(Vec<u8>, usize)>,
        radix: u8,
        modulus: u8,
        control: &Control,
    ) -> Result<Self, Limit> {
        let product = |a: u8, b: u8| usize::from(a) * usize::from(b) % usize::from(modulus);
        let units: Vec<_> = (1..modulus).filter(|&unit| gcd(unit, modulus) == 1).collect();
        let (mut starts, mut step) =
            (FxHashMap::default(), Self { entries: 0, sums: vec![Vec::new(); radix.into()] });
        for (column, before) in std::mem::take(tables) {
            control.check()?;
            let scaled = |unit| (column[1..].iter().map(|&digit| product(digit, unit) as u8).collect(), unit);
            let (rest, unit): (Vec<u8>, u8) = units.iter().copied().map(scaled).min().expect("1 is a unit");
            // What can no longer move needs only the entry for 0.
            let len = if rest.iter().all(|&digit| digit == 0) { 1 } else { modulus };
            let after = *starts.entry(rest.clone()).or_insert_with(|| {
                tables.push((rest, step.entries));
                step.entries += usize::from(len);
                step.entries - usize::from(len)
            });
            for (count, sums) in (0..).zip(&mut step.sums) {
                sums.resize(step.entries, Vec::new());
                for more in 0..len {
                    let moved = (usize::from(more) + product(count, column[0])) % usize::from(modulus);
                    sums[after + product(more, unit)].push((before + moved) as u32);
                }
            }
        }
        Ok(step)
    }
}
