//! Tries pairs of listed assignments, by falling `F₁ + 3F₂`.

use std::ops::Range;

use fearless_simd::dispatch;

use super::super::best::Job;
use super::super::columns::add_rows;
use super::super::echelon::Row;
use super::super::space::Space;
use super::Pair;
use super::list::{Filter, List};
use crate::packed::Digits;
use crate::sort::Sort;
use crate::{Limit, parallel};

/// The side of a tile of pairs that takes some milliseconds, with filters and without.
const FILTERED_SIDE: usize = 1024;
const PLAIN_SIDE: usize = 128;

pub(super) struct Sweep<'a> {
    pub space: &'a Space,
    pub rows: &'a [Row],
    pub pairs: &'a [Pair],
    pub lists: &'a [List],
    /// The word that `z = 0` names.
    pub start: &'a Digits,
}

/// All pairs from two runs of equal gain. The first range counts free bits too, in its low bits.
struct Tile<'a> {
    pair: &'a Pair,
    ranges: [Range<usize>; 2],
    filters: Option<[&'a Filter; 2]>,
}

impl Sweep<'_> {
    /// Proves the best word, or as much as the lists' length allows.
    pub fn run(&self, job: &mut Job) -> Result<(), Limit> {
        // Gain and cost add up to a constant: each unit of cost is two of gain.
        let constant = self.lists.iter().map(|list| list.start_gain).sum::<i64>() + 2 * job.best.cost as i64;
        let cost_at = |gain: i64| (constant - gain + 1).max(0) as u64 / 2;
        let top = self.lists.iter().map(List::top).max().unwrap_or(0);
        // A word is out of the lists' sight only if one of its two best classes is below its cut.
        let unlisted = self.lists.iter().map(|list| top + 3 * (list.cut - 1)).max().unwrap_or(0);
        job.prove(cost_at(self.lists.iter().map(List::top).sum()));

        let levels: u64 = self.lists.iter().map(|list| list.levels.len() as u64).sum();
        job.control.afford(levels * levels * size_of::<Run>() as u64)?;
        let mut runs = self.runs();
        runs.arrange_by_key(|&(level, ..)| -level);
        let size =
            |(_, pair, [a, b]): &Run| (a.1.len() as f64) * (b.1.len() as f64) * (pair.free as f64).exp2();
        let mut done = 0.0;
        for runs_at_level in runs.chunk_by(|a, b| a.0 == b.0) {
            job.prove(cost_at(runs_at_level[0].0.max(unlisted)));
            // Fixed for the level, so that what is tried does not depend on the threads' timing.
            let wanted = constant - 2 * (job.best.cost as i64 - 1);
            if runs_at_level[0].0 < wanted || job.best.is_proven() {
                break;
            }
            let total: f64 = runs.iter().take_while(|run| run.0 >= wanted).map(size).sum();
            job.control.advance(done / total)?;
            done += runs_at_level.iter().map(size).sum::<f64>();
            let (control, ceiling) = (job.control, job.best.cost);
            let mut tiles = runs_at_level.iter().flat_map(|run| self.tiles(run, wanted)).peekable();
            while tiles.peek().is_some() {
                let try_tile = |tile| control.check().ok().and_then(|()| self.lightest_in(&tile, ceiling));
                for (cost, z) in parallel::map(tiles.by_ref().take(1024), try_tile).into_iter().flatten() {
                    job.offer(cost, self.word(self.start.clone(), z));
                }
                control.check()?;
            }
        }
        job.prove(cost_at(unlisted));
        Ok(())
    }

    /// Every way to take a run from a best class and a run that is no better from a second.
    fn runs(&self) -> Vec<Run<'_>> {
        let mut runs = Vec::new();
        for pair in self.pairs {
            let [a, b] = pair.classes;
            for first in &self.lists[a].levels {
                let seconds = self.lists[b].levels.iter().filter(|second| (second.0, a) < (first.0, b));
                runs.extend(seconds.map(|second| (first.0 + 3 * second.0, pair, [first, second])));
            }
        }
        runs
    }

    fn tiles<'a>(
        &'a self,
        &(_, pair, [first, second]): &Run<'a>,
        wanted: i64,
    ) -> impl Iterator<Item = Tile<'a>> {
        // The other two classes must make up the rest, so one of them makes half of it.
        let half = (wanted - first.0 - second.0 + 1).div_euclid(2);
        let [c, d] = pair.others.map(|class| self.lists[class].filter(half));
        let filters = c.zip(d).map(<[_; 2]>::from);
        let side = if filters.is_some() { FILTERED_SIDE } else { PLAIN_SIDE };
        let cut = move |range: Range<usize>| {
            range.clone().step_by(side).map(move |at| at..range.end.min(at + side))
        };
        cut(first.1.start << pair.free..first.1.end << pair.free).flat_map(move |a| {
            cut(second.1.clone()).map(move |b| Tile { pair, ranges: [a.clone(), b], filters })
        })
    }

    /// The cost and name of the tile's lightest word, if it is below `ceiling`.
    fn lightest_in(&self, tile: &Tile, ceiling: u64) -> Option<(u64, u128)> {
        let Tile { pair, ranges: [firsts, seconds], filters } = tile;
        let [a, b] = pair.classes.map(|class| &self.lists[class]);
        let with_free = |i: usize| a.assignments[i >> pair.free] | ((i % (1 << pair.free)) as u64) << a.rank;
        let (firsts, seconds): (Vec<_>, _) =
            (firsts.clone().map(with_free).collect(), &b.assignments[seconds.clone()]);
        let mut best = None;
        let mut offer = |cost, i: usize, j: usize| {
            if cost < best.map_or(ceiling, |(least, _)| least) {
                best = Some((cost, pair.to_z[0].apply(firsts[i]) ^ pair.to_z[1].apply(seconds[j])));
            }
        };
        let Some(filters) = filters else {
            let zero = self.space.word(Digits::zeros(self.space.len));
            let shares: Vec<_> =
                seconds.iter().map(|&bits| self.word(zero.clone(), pair.to_z[1].apply(bits))).collect();
            let mut scratch = zero;
            for (i, &bits) in firsts.iter().enumerate() {
                let word = self.word(self.start.clone(), pair.to_z[0].apply(bits));
                for (j, share) in shares.iter().enumerate() {
                    offer(self.space.weigh_sum(&word, share, &mut scratch), i, j);
                }
            }
            return best;
        };
        for (filter, half) in filters.iter().zip([0, 64]) {
            let keys: Vec<_> =
                seconds.iter().map(|&bits| (pair.to_others[1].apply(bits) >> half) as u64).collect();
            let mut passed = Vec::new();
            dispatch!(self.space.simd, _ => for (i, &bits) in firsts.iter().enumerate() {
                filter.sift(&keys, (pair.to_others[0].apply(bits) >> half) as u64, |j| passed.push((i, j)));
            });
            for (i, j) in passed {
                let z = pair.to_z[0].apply(firsts[i]) ^ pair.to_z[1].apply(seconds[j]);
                offer(self.space.weigh(&self.word(self.start.clone(), z)), i, j);
            }
        }
        best
    }

    fn word(&self, mut from: Digits, z: u128) -> Digits {
        add_rows(self.space, &mut from, self.rows, z);
        from
    }
}

/// A level `F₁ + 3F₂`, a pair of classes, and a run of equal gain from each.
type Run<'a> = (i64, &'a Pair, [&'a (i64, Range<usize>); 2]);
