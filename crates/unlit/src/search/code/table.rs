//! The cheapest way to every syndrome, worked out once; each board is then a few look-ups.
//!
//! Moves commute, so this is a knapsack: one pass over the table for each move, and for each doubling of it.

use super::space::Space;
use super::syndromes::{Syndrome, Syndromes};
use crate::Limit;
use crate::control::Control;
use crate::packed::Digits;

const ITEM_BITS: u32 = 24;
const ITEM_MASK: u64 = (1 << ITEM_BITS) - 1;
const UNREACHED: u64 = u64::MAX >> 1;
const MAX_STATES: f64 = (1u32 << 30) as f64;

pub(super) struct Table {
    items: Vec<Item>,
    /// For each syndrome its cost, above the number of the last item on the way there.
    entries: Vec<u64>,
}

/// One coordinate taken a power of two times.
struct Item {
    coordinate: usize,
    times: u8,
    undo: Syndrome,
}

impl Table {
    pub const BYTES_PER_STATE: u64 = 8;

    /// Roughly the nanoseconds that it takes to build, if it can be built.
    pub fn work(space: &Space, states: f64) -> Option<f64> {
        let items = states.min(space.len as f64) * f64::from((space.modulus - 1).ilog2() + 1);
        (states <= MAX_STATES && items < ITEM_MASK as f64).then_some(1.5 * states * items)
    }

    pub fn new(group: &Syndromes, control: &Control) -> Result<Self, Limit> {
        let radices: Vec<usize> = group.scales.iter().map(|scale| (group.modulus / scale).into()).collect();
        let states = radices.iter().fold(1usize, |states, &radix| states.saturating_mul(radix));
        control.afford((states as u64).saturating_mul(Self::BYTES_PER_STATE))?;
        let mut table = Self { items: Vec::new(), entries: vec![0; states] };
        for chunk in table.entries[1..].chunks_mut(1 << 20) {
            chunk.fill(UNREACHED);
            control.check()?;
        }
        let mut pace = control.pace();
        for (done, step) in group.moves.iter().enumerate() {
            for times in (0..=(step.choice.radix - 1).ilog2()).map(|power| 1 << power) {
                let undo = group.negate(group.times(step.effect, times));
                let toll = (step.choice.price * u64::from(times)) << ITEM_BITS | table.items.len() as u64;
                table.items.push(Item { coordinate: step.coordinate, times, undo });
                // Subtracting works on each digit alone, so two small maps stand for one of the table's size.
                let shifts: Vec<_> = radices.iter().copied().zip(digits(group, undo)).collect();
                let (low, high) = shifts.split_at(shifts.len().div_ceil(2));
                let (low, high) = (shifted(low), shifted(high));
                for (row, from_row) in high.into_iter().enumerate() {
                    pace.spend(2.0 * low.len() as f64)?;
                    let (to, from) = (row * low.len(), from_row * low.len());
                    for (column, from_column) in low.iter().enumerate() {
                        // On a tie the earlier item stays, so the way back never runs in a circle.
                        let through = (table.entries[from + from_column] & !ITEM_MASK) + toll;
                        table.entries[to + column] = table.entries[to + column].min(through);
                    }
                }
            }
            if states > 1 << 20 {
                control.advance((done + 1) as f64 / group.moves.len() as f64)?;
            }
        }
        Ok(table)
    }

    /// The lightest word with this syndrome, which some word must have.
    pub fn lightest(&self, space: &Space, group: &Syndromes, mut syndrome: Syndrome) -> Digits {
        let mut word = space.word(Digits::zeros(space.len));
        while syndrome != 0 {
            let radices = group.scales.iter().map(|scale| usize::from(group.modulus / scale));
            let place = |(index, size), (radix, digit)| (index + size * digit, size * radix);
            let (index, _) = radices.zip(digits(group, syndrome)).fold((0, 1), place);
            let item = &self.items[(self.entries[index] & ITEM_MASK) as usize];
            word.add(item.coordinate, item.times, space.modulus);
            syndrome = group.add(syndrome, item.undo);
        }
        word
    }
}

fn digits(group: &Syndromes, syndrome: Syndrome) -> impl Iterator<Item = usize> {
    group.digits(syndrome).zip(&group.scales).map(|(digit, scale)| (digit / scale).into())
}

/// For each number in a mixed radix, least significant first, that number with each digit's shift added.
fn shifted(shifts: &[(usize, usize)]) -> Vec<usize> {
    shifts.iter().fold(vec![0], |lower, &(radix, shift)| {
        let with_digit = |digit: usize| {
            lower.iter().map(|low| low + (digit + shift) % radix * lower.len()).collect::<Vec<_>>()
        };
        (0..radix).flat_map(with_digit).collect()
    })
}
