//! Chasing the lights: once the top row's presses are chosen, each row forces the presses in the row below.

use std::ops::Range;

use fearless_simd::dispatch;

use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::packed::{Affine, Bits, low_bits, word_at};

/// About how many words are chased between checks of the limits.
const WORDS_PER_CHECK: usize = 1 << 18;

/// The height from which the tables of a [`Leap`] repay their making.
const LEAP_HEIGHT: usize = 1 << 10;

/// The lights left in the last row after chasing with no press in the top row. `lights` is only read.
pub(super) fn leftover(lights: &mut Bits, width: usize, control: &Control) -> Result<Vec<u64>, Limit> {
    chase::<false>(lights, Bits::zeros(width), control)
}

/// Replaces `lights` with the presses that follow from `top`, which must leave nothing lit.
pub(super) fn press(lights: &mut Bits, top: Bits, control: &Control) -> Result<(), Limit> {
    let leftover = chase::<true>(lights, top, control)?;
    debug_assert!(leftover.iter().all(|&word| word == 0));
    Ok(())
}

fn chase<const WRITE: bool>(lights: &mut Bits, top: Bits, control: &Control) -> Result<Vec<u64>, Limit> {
    let (width, words) = (top.len(), top.words().len());
    let height = lights.len() / width;
    // A zero word on each side spares the edges a special case.
    let mut here = top.into_words();
    here.reserve_exact(2);
    here.insert(0, 0);
    here.push(0);
    let mut presses = [vec![0; words + 2], here];
    let batch = WORDS_PER_CHECK.div_ceil(words);
    let leap = Leap::new(width, height);
    for first in (0..height).step_by(batch) {
        let mut rows = first..height.min(first + batch);
        if let Some(leap) = &leap {
            rows = leap.over::<WRITE>(lights, rows, &mut presses);
        }
        let starts = rows.map(|row| row * width);
        match words {
            1 => narrow_rows::<WRITE>(lights, starts, width, &mut presses),
            _ => dispatch!(control.simd(), _ => wide_rows::<WRITE>(lights, starts, width, &mut presses)),
        }
        if first + batch < height {
            control.check()?;
        }
    }
    let [_, mut below] = presses;
    below.remove(0);
    below.pop();
    Ok(below)
}

/// Moves `above` and `here`, two rows of presses, down past the rows of lights that begin at `starts`.
#[inline(always)]
fn wide_rows<const WRITE: bool>(
    lights: &mut Bits,
    starts: impl Iterator<Item = usize>,
    width: usize,
    [above, here]: &mut [Vec<u64>; 2],
) {
    let words = width.div_ceil(64);
    for start in starts {
        let (below, row) = (&mut above[1..=words], &here[1..=words]);
        lights.add_run_to(start, below);
        for (((below, left), word), right) in below.iter_mut().zip(&*here).zip(row).zip(&here[2..]) {
            *below ^= (word << 1 | left >> 63) ^ word ^ (word >> 1 | right << 63);
        }
        below[words - 1] &= low_bits(width - 64 * (words - 1));
        if WRITE {
            lights.write_run(start, width, row);
        }
        std::mem::swap(above, here);
    }
}

/// [`wide_rows`] for rows that fit in a register.
fn narrow_rows<const WRITE: bool>(
    lights: &mut Bits,
    starts: impl Iterator<Item = usize>,
    width: usize,
    presses: &mut [Vec<u64>; 2],
) {
    let (mut above, mut here) = (presses[0][1], presses[1][1]);
    for start in starts {
        let below = row_below(word_at(lights.words(), start), above, here, width);
        if WRITE {
            lights.write_word(start, width, here);
        }
        (above, here) = (here, below);
    }
    (presses[0][1], presses[1][1]) = (above, here);
}

/// The presses that clear what `above` and `here` leave of a row of lights.
#[inline(always)]
fn row_below(lights: u64, above: u64, here: u64, width: usize) -> u64 {
    (lights ^ above ^ here << 1 ^ here ^ here >> 1) & low_bits(width)
}

/// Chases as many short rows at a step as fit in half a word.
///
/// The presses, from the row above to the row below those, are the sum of what follows from the first two rows
/// of presses and what follows from the lights. Both are linear, so both can be looked up.
struct Leap {
    width: usize,
    rows: usize,
    from_presses: Affine<u64>,
    from_lights: Affine<u64>,
}

impl Leap {
    fn new(width: usize, height: usize) -> Option<Self> {
        let rows = Some(32 / width).filter(|&rows| rows >= 2 && height >= LEAP_HEIGHT)?;
        let follow = |presses: u32, lights: u32| {
            let row = |word: u64, index: usize| word >> (index * width) & low_bits(width);
            (0..rows).fold(u64::from(presses) & low_bits(2 * width), |presses, index| {
                let below =
                    row_below(row(lights.into(), index), row(presses, index), row(presses, index + 1), width);
                presses | below << ((index + 2) * width)
            })
        };
        let from_presses = Affine::new(|presses| follow(presses, 0));
        Some(Self { width, rows, from_presses, from_lights: Affine::new(|lights| follow(0, lights)) })
    }

    /// Does as [`narrow_rows`], and returns the rows that are too few for a leap.
    fn over<const WRITE: bool>(
        &self,
        lights: &mut Bits,
        rows: Range<usize>,
        [above, here]: &mut [Vec<u64>; 2],
    ) -> Range<usize> {
        let (width, cells) = (self.width, self.rows * self.width);
        let rest = rows.end - rows.len() % self.rows..rows.end;
        let mut pair = above[1] | here[1] << width;
        for start in (rows.start * width..rest.start * width).step_by(cells) {
            let presses = self.from_presses.get(pair as u32)
                ^ self.from_lights.get(word_at(lights.words(), start) as u32);
            if WRITE {
                lights.write_word(start, cells, presses >> width);
            }
            pair = presses >> cells;
        }
        (above[1], here[1]) = (pair & low_bits(width), pair >> width);
        rest
    }
}
