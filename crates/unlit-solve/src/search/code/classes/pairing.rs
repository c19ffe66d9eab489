//! Tries pairs of listed assignments, by falling `F₁ + 3F₂`.
//!
//! All pairs from the same two tiers share that number, and make a *run*. A run is cut into *tiles* for the threads.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::dispatch;
use rustc_hash::FxHashSet;

use super::super::columns::add_rows;
use super::super::echelon::Row;
use super::super::job::Job;
use super::super::space::Space;
use super::super::tuning::{self, FILTERED_SIDE, PLAIN_SIDE};
use super::filter::Filter;
use super::pair::ClassPair;
use super::shortlist::{Shortlist, Tier};
use unlit_core::control::{Bytes, Control};
use unlit_core::packed::Digits;
use unlit_core::{Limit, parallel};

pub(super) struct Pairing<'a> {
    pub space: &'a Space,
    pub rows: &'a [Row],
    pub pairs: Vec<&'a ClassPair>,
    pub lists: &'a [Shortlist],
    /// The word that `z = 0` names.
    pub start: &'a Digits,
}

/// A tier of a best class with a tier of a second-best one.
struct Run<'a> {
    /// `F₁ + 3F₂`.
    most_gain: i64,
    pair: &'a ClassPair,
    first: &'a Tier,
    second: &'a Tier,
}

/// Part of a run. The first range counts free bits too, in its low bits.
struct Tile<'a> {
    pair: &'a ClassPair,
    ranges: [Range<usize>; 2],
    /// For each of the other two classes. A good word passes one of them, if there are any.
    filters: [Option<&'a Filter>; 2],
}

impl Pairing<'_> {
    /// Proves the best word, or as much as the lists' length allows.
    pub fn run(&self, job: &mut Job) -> Result<(), Limit> {
        // Gain and cost add up to a constant: each unit of cost is two of gain.
        let constant = self.start_gain() + 2 * job.best.cost as i64;
        let cost_at = |gain: i64| (constant - gain + 1).max(0) as u64 / 2;
        let unlisted = self.most_unlisted();
        job.raise_bound(cost_at(self.lists.iter().map(Shortlist::top).sum()));

        let runs = self.runs(job.control)?;
        let mut done = 0.0;
        for equal_runs in runs.chunk_by(|a, b| a.most_gain == b.most_gain) {
            job.searched_below(cost_at(equal_runs[0].most_gain.max(unlisted)));
            // Fixed for these runs, so that what is tried does not depend on the threads' timing.
            let (control, ceiling) = (job.control, job.best.cost);
            let wanted = constant - 2 * (ceiling as i64 - 1);
            if equal_runs[0].most_gain < wanted || job.best.is_proven() {
                break;
            }
            let total: f64 = runs.iter().take_while(|run| run.most_gain >= wanted).map(Run::size).sum();
            control.advance(done / total)?;
            done += equal_runs.iter().map(Run::size).sum::<f64>();
            let mut tiles = equal_runs.iter().flat_map(|run| self.tiles(run, wanted)).peekable();
            while tiles.peek().is_some() {
                let found = parallel::map(tiles.by_ref().take(tuning::TILES_PER_BATCH), |tile| {
                    self.lightest_in(&tile, ceiling, control)
                });
                for (cost, z) in found.into_iter().flatten().flatten() {
                    job.offer(cost, self.word(self.start.clone(), z));
                }
                control.check()?;
            }
        }
        job.searched_below(cost_at(unlisted));
        Ok(())
    }

    /// Whether the lists are long enough to lead to every word that is as light as the start.
    pub fn sees_all_ties(&self) -> bool {
        self.most_unlisted() < self.start_gain()
    }

    /// Shows `visit` each of those words once, in no fixed order. No word may be lighter than the start.
    pub fn each_tie(&self, visit: &(dyn Fn(Digits) + Sync), control: &Control) -> Result<(), Limit> {
        let (wanted, ceiling) = (self.start_gain(), self.space.weigh(self.start) + 1);
        // Several pairs can lead to one word.
        let names = Mutex::new(FxHashSet::default());
        let take = |_, z| {
            let mut names = names.lock().expect("no holder panics");
            let bytes = tuning::MAP_ENTRY.times(names.len());
            control.afford(bytes)?;
            control.ask_system(bytes, || names.try_reserve(1))?;
            if names.insert(z) {
                visit(self.word(self.start.clone(), z));
            }
            control.check().map(|()| ceiling)
        };
        let runs = self.runs(control)?;
        let runs = runs.iter().take_while(|run| run.most_gain >= wanted);
        let mut tiles = runs.flat_map(|run| self.tiles(run, wanted)).peekable();
        while tiles.peek().is_some() {
            let batch = tiles.by_ref().take(tuning::TILES_PER_BATCH);
            parallel::try_map(batch, || (), |(), tile| self.each_below(&tile, ceiling, take, control))?;
        }
        Ok(())
    }

    fn start_gain(&self) -> i64 {
        self.lists.iter().map(|list| list.start_gain).sum()
    }

    /// The most that a word out of the lists' sight can gain: one of its two best classes is below its cut.
    fn most_unlisted(&self) -> i64 {
        let top = self.lists.iter().map(Shortlist::top).max().unwrap_or(0);
        self.lists.iter().map(|list| top + 3 * (list.cut - 1)).max().unwrap_or(0)
    }

    /// All runs, the most promising first. Of two equal classes, the lower counts as the best.
    fn runs(&self, control: &Control) -> Result<Vec<Run<'_>>, Limit> {
        let tiers: usize = self.lists.iter().map(|list| list.tiers.len()).sum();
        let can_index =
            |pair: &&ClassPair| self.lists[pair.classes[0]].assignments.len() <= usize::MAX >> pair.free;
        if tiers > tuning::MAX_TIERS || !self.pairs.iter().all(can_index) {
            return Err(Limit::BEYOND_ANY_MEMORY);
        }
        control.secure(Bytes::of::<Run>(tiers * tiers))?;
        let mut runs = Vec::new();
        for &pair in &self.pairs {
            let [a, b] = pair.classes;
            for first in &self.lists[a].tiers {
                let seconds = self.lists[b].tiers.iter().filter(|second| (second.gain, a) < (first.gain, b));
                runs.extend(seconds.map(|second| Run {
                    most_gain: first.gain + 3 * second.gain,
                    pair,
                    first,
                    second,
                }));
            }
        }
        runs.sort_by_key(|run| -run.most_gain);
        Ok(runs)
    }

    fn tiles<'a>(&'a self, run: &Run<'a>, wanted: i64) -> impl Iterator<Item = Tile<'a>> {
        let &Run { pair, first, second, .. } = run;
        // The other two classes must make up the rest. So one of them makes half of it, and since neither
        // beats the second, each makes what the second would leave.
        let rest = wanted - first.gain - second.gain;
        let [c, d] = pair.others.map(|class| &self.lists[class]);
        let half = (rest + 1).div_euclid(2);
        let filters = match (c.filter(rest - second.gain), c.filter(half), d.filter(half)) {
            (Some(each), Some(one), _) if each.log_bits <= one.log_bits + 2 => [Some(each), None],
            (_, Some(one), Some(other)) => [Some(one), Some(other)],
            _ => [None, None],
        };
        let side = if filters[0].is_some() { FILTERED_SIDE } else { PLAIN_SIDE };
        let cut = move |range: Range<usize>| {
            let step = range.len().div_ceil(range.len().div_ceil(side).max(1)).max(1);
            range.clone().step_by(step).map(move |at| at..range.end.min(at + step))
        };
        cut(first.unmirrored.start << pair.free..first.unmirrored.end << pair.free).flat_map(move |a| {
            cut(second.all.clone()).map(move |b| Tile { pair, ranges: [a.clone(), b], filters })
        })
    }

    /// The cost and name of the tile's lightest word, if it is below `ceiling`.
    fn lightest_in(
        &self,
        tile: &Tile,
        ceiling: u64,
        control: &Control,
    ) -> Result<Option<(u64, u128)>, Limit> {
        let mut lightest = None;
        let keep = |cost, z| {
            lightest = Some((cost, z));
            Ok(cost)
        };
        self.each_below(tile, ceiling, keep, control)?;
        Ok(lightest)
    }

    /// Gives `take` the cost and name of each word of the tile that is below the ceiling. It returns the new ceiling.
    fn each_below(
        &self,
        tile: &Tile,
        mut ceiling: u64,
        mut take: impl FnMut(u64, u128) -> Result<u64, Limit>,
        control: &Control,
    ) -> Result<(), Limit> {
        control.check()?;
        let Tile { pair, ranges: [firsts, seconds], filters } = tile;
        let [a, b] = pair.classes.map(|class| &self.lists[class]);
        let with_free = |i: usize| a.assignments[i >> pair.free] | ((i % (1 << pair.free)) as u64) << a.rank;
        let firsts: Vec<_> = firsts.clone().map(with_free).collect();
        let seconds = &b.assignments[seconds.clone()];
        let name = |i: usize, j: usize| pair.to_z[0].apply(firsts[i]) ^ pair.to_z[1].apply(seconds[j]);
        let mut pace = control.pace();
        let mut offer = |cost, i, j| {
            if cost < ceiling {
                ceiling = take(cost, name(i, j))?;
            }
            Ok(())
        };
        if filters[0].is_none() {
            let mut scratch = self.space.zero();
            let share = |&bits| self.word(scratch.clone(), pair.to_z[1].apply(bits));
            let shares: Vec<_> = seconds.iter().map(share).collect();
            for (i, &bits) in firsts.iter().enumerate() {
                let word = self.word(self.start.clone(), pair.to_z[0].apply(bits));
                for (j, share) in shares.iter().enumerate() {
                    offer(self.space.weigh_sum(&word, share, &mut scratch), i, j)?;
                }
            }
        }
        for (filter, shift) in filters.iter().flatten().zip([0, 64]) {
            let keys = |side: usize, bits: &[u64]| -> Vec<_> {
                bits.iter().map(|&bits| (pair.to_others[side].apply(bits) >> shift) as u64).collect()
            };
            let (first_keys, second_keys) = (keys(0, &firsts), keys(1, seconds));
            for (i, j) in dispatch!(self.space.simd, _ => filter.sift(&first_keys, &second_keys, &mut pace))?
            {
                pace.spend(self.space.step_work().times(self.rows.len()))?;
                offer(self.space.weigh(&self.word(self.start.clone(), name(i, j))), i, j)?;
            }
        }
        Ok(())
    }

    fn word(&self, mut from: Digits, z: u128) -> Digits {
        add_rows(self.space, &mut from, self.rows, z);
        from
    }
}

impl Run<'_> {
    fn size(&self) -> f64 {
        self.first.unmirrored.len() as f64 * self.second.all.len() as f64 * (self.pair.free as f64).exp2()
    }
}
