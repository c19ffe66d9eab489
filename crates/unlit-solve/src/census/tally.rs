//! Runs through every combination of the groups' profiles, and adds its ways to those of its par.
//!
//! The combinations of some groups are listed once, in a block that fits the cache. Each combination of the
//! other groups then sweeps that block, with a vector lane for each entry.

use std::ops::{AddAssign, Mul, Range};

use fearless_simd::dispatch;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::profiles::Group;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::{Limit, parallel};

/// The most costs in the block.
const BLOCK: usize = 1 << 17;
const LANES: usize = 64;
/// Sweeps in a task, and tasks between two reports.
const SWEEPS: u64 = 64;
const TASKS: u64 = 64;

pub(super) struct Tally<W = BigUint> {
    /// The number of ways to press the groups' buttons, by par in units.
    pub ways: Vec<W>,
    /// A profile of each group, which together reach the last par.
    pub hardest: Vec<usize>,
}

/// A number of ways: a word where the total fits in one.
trait Ways:
    Clone
    + Send
    + Sync
    + Zero
    + One
    + for<'a> AddAssign<&'a Self>
    + for<'a> Mul<&'a Self, Output = Self>
    + TryFrom<BigUint>
    + Into<BigUint>
{
}

impl Ways for u64 {}
impl Ways for BigUint {}

/// The tally, if it should take at most `budget`. It reorders the groups.
pub(super) fn run(
    groups: &mut [Group],
    patterns: usize,
    budget: Work,
    control: &Control,
) -> Result<Option<Tally>, Limit> {
    groups.sort_by_key(|group| std::cmp::Reverse(group.profiles.len()));
    let (mut listed, mut entries) = (0, 1);
    for index in 0..groups.len() {
        let profiles = groups[index].profiles.len();
        if profiles <= BLOCK / patterns / entries {
            groups[listed..=index].rotate_right(1);
            (listed, entries) = (listed + 1, entries * profiles);
        }
    }
    let (inner, outer) = groups.split_at(listed);
    let sweeps: f64 = outer.iter().map(|group| group.profiles.len() as f64).product();
    let ways_of = |group: &Group| group.profiles.iter().map(|profile| &profile.ways).sum::<BigUint>();
    let bits = groups.iter().map(ways_of).product::<BigUint>().bits();
    let adding = if bits <= 64 { 0.5 } else { 10.0 + bits as f64 / 64.0 };
    let each_pattern = entries.next_multiple_of(LANES) as f64 / 64.0 + outer.len() as f64;
    let sweep = Work::nanos(entries as f64 * adding + patterns as f64 * each_pattern);
    if sweep * sweeps > budget || sweeps > u64::MAX as f64 {
        return Ok(None);
    }
    control.secure(Bytes(2 * LANES as u64 + bits / 8).times(entries + patterns))?;
    Ok(Some(match bits {
        ..=64 => Sweeper::<u64>::new(inner, outer, patterns).run(control)?,
        _ => Sweeper::<BigUint>::new(inner, outer, patterns).run(control)?,
    }))
}

/// The combinations of some groups' profiles, numbered in mixed radix.
struct Combinations<'a, W> {
    groups: &'a [Group],
    ways: Vec<Vec<W>>,
    len: u64,
}

impl<'a, W: Ways> Combinations<'a, W> {
    fn new(groups: &'a [Group]) -> Self {
        let narrow = |ways: &BigUint| W::try_from(ways.clone()).ok().expect("the total fits");
        let ways = groups.iter().map(|group| group.profiles.iter().map(|p| narrow(&p.ways)).collect());
        Self { groups, ways: ways.collect(), len: groups.iter().map(|g| g.profiles.len() as u64).product() }
    }

    fn profiles(&self, mut index: u64) -> impl Iterator<Item = usize> {
        self.groups.iter().map(move |group| {
            let profile = index % group.profiles.len() as u64;
            index /= group.profiles.len() as u64;
            profile as usize
        })
    }

    /// Sets a combination's cost under each quiet pattern, and returns its ways.
    fn get(&self, index: u64, costs: &mut [u16]) -> W {
        costs.fill(0);
        let mut product = W::one();
        for ((group, ways), profile) in self.groups.iter().zip(&self.ways).zip(self.profiles(index)) {
            let by_class = &group.profiles[profile].costs;
            costs.iter_mut().zip(&group.class_of).for_each(|(cost, &c)| *cost += by_class[usize::from(c)]);
            product = product * &ways[profile];
        }
        product
    }
}

struct Sweeper<'a, W> {
    inner: Combinations<'a, W>,
    outer: Combinations<'a, W>,
    patterns: usize,
    /// For each run of inner combinations, their costs under each pattern.
    block: Vec<[u16; LANES]>,
    block_ways: Vec<W>,
}

impl<'a, W: Ways> Sweeper<'a, W> {
    fn new(inner: &'a [Group], outer: &'a [Group], patterns: usize) -> Self {
        let (inner, outer) = (Combinations::new(inner), Combinations::new(outer));
        let mut block = vec![[0; LANES]; (inner.len as usize).div_ceil(LANES) * patterns];
        let (mut costs, mut block_ways) = (vec![0; patterns], Vec::new());
        for entry in 0..inner.len as usize {
            block_ways.push(inner.get(entry as u64, &mut costs));
            let rows = &mut block[entry / LANES * patterns..];
            rows.iter_mut().zip(&costs).for_each(|(row, &cost)| row[entry % LANES] = cost);
        }
        Self { inner, outer, patterns, block, block_ways }
    }

    fn run(&self, control: &Control) -> Result<Tally, Limit> {
        let mut total = Tally { ways: Vec::new(), hardest: Vec::new() };
        let (mut done, end) = (0, self.outer.len);
        while done < end {
            let starts = (done..end).step_by(SWEEPS as usize).take(TASKS as usize);
            let tasks = starts.map(|start| start..end.min(start + SWEEPS));
            for part in parallel::try_map(tasks, || (), |(), sweeps| self.sweep(sweeps, control))? {
                if part.ways.len() > total.ways.len() {
                    total.ways.resize(part.ways.len(), BigUint::ZERO);
                    total.hardest = part.hardest;
                }
                total.ways.iter_mut().zip(part.ways).for_each(|(total, ways)| *total += ways.into());
            }
            done = end.min(done + SWEEPS * TASKS);
            control.advance(done as f64 / end as f64)?;
        }
        Ok(total)
    }

    fn sweep(&self, sweeps: Range<u64>, control: &Control) -> Result<Tally<W>, Limit> {
        let mut tally = Tally { ways: Vec::<W>::new(), hardest: Vec::new() };
        let (mut costs, mut sums) = (vec![0; self.patterns], Vec::new());
        let mut pars = vec![[0; LANES]; self.block.len() / self.patterns];
        for index in sweeps {
            control.check()?;
            let ways = self.outer.get(index, &mut costs);
            let entries = self.block_ways.len();
            let highest = dispatch!(control.simd(), _ => least_sums(&self.block, &costs, &mut pars, entries));
            let pars = &pars.as_flattened()[..entries];
            if usize::from(highest) >= tally.ways.len() {
                tally.ways.resize(usize::from(highest) + 1, W::zero());
                sums.resize(usize::from(highest) + 1, W::zero());
                let entry = pars.iter().take_while(|&&par| par < highest).count();
                tally.hardest = self.inner.profiles(entry as u64).chain(self.outer.profiles(index)).collect();
            }
            pars.iter().zip(&self.block_ways).for_each(|(&par, ways)| sums[usize::from(par)] += ways);
            for (total, sum) in tally.ways.iter_mut().zip(&mut sums).filter(|(_, sum)| !sum.is_zero()) {
                *total += &(std::mem::replace(sum, W::zero()) * &ways);
            }
        }
        Ok(tally)
    }
}

/// Sets each entry's par, its least cost over the patterns once `offsets` are added. Returns the highest.
#[inline(always)]
fn least_sums(block: &[[u16; LANES]], offsets: &[u16], pars: &mut [[u16; LANES]], entries: usize) -> u16 {
    for (rows, pars) in block.chunks_exact(offsets.len()).zip(&mut *pars) {
        let mut least = [u16::MAX; LANES];
        for (row, &offset) in rows.iter().zip(offsets) {
            for lane in 0..LANES {
                least[lane] = least[lane].min(row[lane].wrapping_add(offset));
            }
        }
        *pars = least;
    }
    let mut highest = 0;
    for &par in &pars.as_flattened()[..entries] {
        highest = highest.max(par);
    }
    highest
}
