//! The vector kernel of the transform: a run of blocks, each transformed within the cache.
//!
//! A block takes three steps, so that no stage ever has to move values between the lanes of a vector:
//!
//! 1. Each column is added to one vector, already transformed across the lanes.
//! 2. Each eighth of the block is transformed across its vectors, within the first-level cache.
//! 3. The last three stages join the eighths. Their results are compared with the floor, and never stored.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::super::columns::Column;
use unlit_core::packed::ones;

/// Vectors left unused after each eighth of a block, so that the eighths fall on different cache sets.
const PADDING: usize = 6;

/// Receives the values of `z` whose gain reaches a floor, in no fixed order.
pub(in super::super) trait Sink: Sync {
    fn floor(&self) -> i64;
    /// Returns the floor from now on.
    fn take(&self, z: u64, gain: i64) -> i64;
}

/// The blocks for some values of the high bits of `z`. The low `bits` pick a vector and a lane in it.
pub(super) struct Blocks<'a> {
    pub columns: &'a [Column<u64>],
    pub rank: u32,
    pub bits: u32,
    pub highs: Range<u64>,
    /// No sum on the way to a gain passes this.
    pub reach: i64,
    pub sink: &'a dyn Sink,
}

/// A column as a block needs it.
struct PlacedColumn<Weight> {
    /// The bits of its mask that decide its sign in a block.
    high: u64,
    /// Where it is added.
    vector: u32,
    /// Its signs across the lanes. The next wave is the opposite one.
    wave: u8,
    weight: Weight,
}

trait Lane: Copy + Into<i64> + TryFrom<i64> + Default {
    /// A value that is known to fit.
    #[inline(always)]
    fn of(value: i64) -> Self {
        Self::try_from(value).unwrap_or_default()
    }
}

impl<T: Copy + Into<i64> + TryFrom<i64> + Default> Lane for T {}

impl Blocks<'_> {
    /// Runs in the narrowest lanes that hold every sum.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S) {
        if self.reach < i16::MAX.into() {
            self.run_in::<S, S::i16s>(simd);
        } else if self.reach < i32::MAX.into() {
            self.run_in::<S, S::i32s>(simd);
        } else {
            self.run_in::<S, S::i64s>(simd);
        }
    }

    #[inline(always)]
    fn run_in<S: Simd, V: SimdInt<S, Element: Lane>>(&self, simd: S) {
        let zero = V::splat(simd, Lane::of(0));
        let eighth = (1 << self.bits) / V::LEN / 8;
        let mut block = vec![zero; 8 * (eighth + PADDING)];

        // A column enters already transformed across the lanes: as a row of a Hadamard matrix, or minus one.
        let mut waves = [zero; 64];
        for (row, wave) in waves.iter_mut().enumerate().take(2 * V::LEN) {
            *wave =
                V::from_fn(simd, |lane| Lane::of(1 - 2 * i64::from((row & (2 * lane + 1)).count_ones() % 2)));
        }
        let place = |&Column { mask, weight }: &Column<u64>| {
            let vector = (mask as usize / V::LEN) % (8 * eighth);
            PlacedColumn::<V::Element> {
                high: mask >> self.bits,
                vector: (vector + vector / eighth * PADDING) as u32,
                wave: (mask as usize % V::LEN * 2) as u8,
                weight: Lane::of(weight),
            }
        };
        let columns: Vec<_> = self.columns.iter().map(place).collect();

        for high in self.highs.clone() {
            for column in &columns {
                let wave = usize::from(column.wave) + (column.high & high).count_ones() as usize % 2;
                block[column.vector as usize] += waves[wave % 64] * column.weight;
            }
            for part in block.chunks_exact_mut(eighth + PADDING) {
                transform(&mut part[..eighth]);
            }
            self.finish(simd, &mut block, eighth, high);
        }
    }

    /// The last three stages, whose results are only looked at. Clears the block behind them.
    #[inline(always)]
    fn finish<S: Simd, V: SimdInt<S, Element: Lane>>(
        &self,
        simd: S,
        block: &mut [V],
        eighth: usize,
        high: u64,
    ) {
        let zero = V::splat(simd, Lane::of(0));
        let fit = |floor: i64| Lane::of(floor.clamp(-self.reach, self.reach + 1));
        let mut floor = V::splat(simd, fit(self.sink.floor()));
        let [a, b, c, d, e, f, g, h] = eighths(block, eighth + PADDING, eighth);
        for at in 0..eighth {
            let gains = radix8([a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]]);
            [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]] = [zero; 8];
            let [s, t, u, v, w, x, y, z] = gains;
            if s.max(t).max(u.max(v)).max(w.max(x).max(y.max(z))).simd_ge(floor).any_true() {
                for (part, gain) in [s, t, u, v, w, x, y, z].iter().enumerate() {
                    for lane in ones(gain.simd_ge(floor).to_bitmask()) {
                        let z = high << self.bits | ((part * eighth + at) * V::LEN + lane) as u64;
                        if z >> self.rank == 0 {
                            floor = V::splat(simd, fit(self.sink.take(z, gain[lane].into())));
                        }
                    }
                }
            }
        }
    }
}

/// The whole transform across vectors, three stages a pass while there are that many left.
#[inline(always)]
fn transform<S: Simd, V: SimdInt<S>>(vectors: &mut [V]) {
    for eight in vectors.as_chunks_mut::<8>().0 {
        *eight = radix8(*eight);
    }
    let mut stride = if vectors.len() >= 8 { 8 } else { 1 };
    while 8 * stride <= vectors.len() {
        for group in vectors.chunks_exact_mut(8 * stride) {
            let [a, b, c, d, e, f, g, h] = eighths(group, stride, stride);
            for i in 0..stride {
                [a[i], b[i], c[i], d[i], e[i], f[i], g[i], h[i]] =
                    radix8([a[i], b[i], c[i], d[i], e[i], f[i], g[i], h[i]]);
            }
        }
        stride *= 8;
    }
    while stride < vectors.len() {
        for group in vectors.chunks_exact_mut(2 * stride) {
            let (low, high) = group.split_at_mut(stride);
            for i in 0..stride {
                [low[i], high[i]] = butterfly(low[i], high[i]);
            }
        }
        stride *= 2;
    }
}

/// Eight runs of `len` vectors, `stride` apart.
#[inline(always)]
fn eighths<V>(vectors: &mut [V], stride: usize, len: usize) -> [&mut [V]; 8] {
    let (low, high) = vectors.split_at_mut(4 * stride);
    let ((ab, cd), (ef, gh)) = (low.split_at_mut(2 * stride), high.split_at_mut(2 * stride));
    let ((a, b), (c, d)) = (ab.split_at_mut(stride), cd.split_at_mut(stride));
    let ((e, f), (g, h)) = (ef.split_at_mut(stride), gh.split_at_mut(stride));
    [
        &mut a[..len],
        &mut b[..len],
        &mut c[..len],
        &mut d[..len],
        &mut e[..len],
        &mut f[..len],
        &mut g[..len],
        &mut h[..len],
    ]
}

/// Three stages on eight vectors, which stay in registers throughout.
#[inline(always)]
fn radix8<S: Simd, V: SimdInt<S>>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let ([a, b], [c, d], [e, f], [g, h]) =
        (butterfly(a, b), butterfly(c, d), butterfly(e, f), butterfly(g, h));
    let ([a, c], [b, d], [e, g], [f, h]) =
        (butterfly(a, c), butterfly(b, d), butterfly(e, g), butterfly(f, h));
    let ([a, e], [b, f], [c, g], [d, h]) =
        (butterfly(a, e), butterfly(b, f), butterfly(c, g), butterfly(d, h));
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn butterfly<S: Simd, V: SimdInt<S>>(a: V, b: V) -> [V; 2] {
    [a + b, a - b]
}
