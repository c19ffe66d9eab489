//! Chasing the lights: once the top row's presses are chosen, each row forces the presses in the row below.

use fearless_simd::dispatch;

use crate::Limit;
use crate::control::Control;
use crate::packed::{Bits, low_bits, word_at};

/// About how many words are chased between checks of the limits.
const WORDS_PER_CHECK: usize = 1 << 18;

/// The lights left in the last row after chasing with no press in the top row. `lights` is only read.
pub(super) fn leftover(lights: &mut Bits, width: usize, control: &Control) -> Result<Vec<u64>, Limit> {
    chase::<false>(lights, &Bits::zeros(width), control)
}

/// Replaces `lights` with the presses that follow from `top`, which must leave nothing lit.
pub(super) fn press(lights: &mut Bits, top: &Bits, control: &Control) -> Result<(), Limit> {
    let leftover = chase::<true>(lights, top, control)?;
    debug_assert!(leftover.iter().all(|&word| word == 0));
    Ok(())
}

fn chase<const WRITE: bool>(lights: &mut Bits, top: &Bits, control: &Control) -> Result<Vec<u64>, Limit> {
    let (width, words) = (top.len(), top.words().len());
    let height = lights.len() / width;
    // A zero word on each side spares the edges a special case.
    let mut presses = [vec![0; words + 2], [&[0], top.words(), &[0]].concat()];
    let batch = WORDS_PER_CHECK.div_ceil(words);
    for first in (0..height).step_by(batch) {
        let starts = (first..height.min(first + batch)).map(|row| row * width);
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
        let below = word_at(lights.words(), start) ^ above ^ here << 1 ^ here ^ here >> 1;
        if WRITE {
            lights.write_word(start, width, here);
        }
        (above, here) = (here, below & low_bits(width));
    }
    (presses[0][1], presses[1][1]) = (above, here);
}
