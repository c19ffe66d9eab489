//! How many cosets of a code have each cost as their lightest.
//!
//! The code `000`, `111` has four cosets. One is the code itself, at cost 0, and each of the others has a word with
//! a single one. A component's [table](super::table) holds just these costs. A coset of the whole code is one coset
//! of each component, and its cost is the sum of theirs.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::component::{Component, Form};
use super::space::Space;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::packed::Digits;

pub(crate) struct CosetCosts {
    /// The number of cosets at each cost that some have.
    pub counts: BTreeMap<u64, BigUint>,
    /// The lightest word of a coset with the greatest cost.
    pub heaviest: Digits,
}

/// The count, unless it is estimated to take more than `budget`.
pub(super) fn count(
    space: &Space,
    components: &[Component],
    form: Form,
    unit: u64,
    budget: Work,
    control: &Control,
) -> Result<Option<CosetCosts>, Limit> {
    let (mut work, mut bytes) = (Work::ZERO, Bytes(0));
    for component in components {
        let Some((more_work, more_bytes)) = component.table_needs(control)? else { return Ok(None) };
        work += more_work;
        bytes = bytes + more_bytes;
    }
    if work > budget {
        return Ok(None);
    }
    control.afford(bytes)?;

    let mut all = CosetCosts { counts: BTreeMap::from([(0, 1u8.into())]), heaviest: space.zero() };
    let mut is_inside = Digits::zeros(space.len);
    for component in components {
        let (table, syndromes) = (component.table(control)?, component.syndromes(control)?);
        let (counts, farthest) = table.census(syndromes);
        all.combine(&counts, unit, control)?;
        component.put_back(&table.lightest(&component.space, syndromes, farthest), &mut all.heaviest);
        component.put_back(&std::iter::repeat_n(1, component.space.len).collect(), &mut is_inside);
    }
    // Where no basis word has a coordinate, each of its digits is another coset. With no check on it, none is.
    for at in (0..space.len).filter(|&at| form == Form::Basis && is_inside.get(at) == 0) {
        let mut counts = BTreeMap::new();
        for digit in 0..space.modulus {
            *counts.entry(space.price(at, digit)).or_default() += 1;
        }
        all.combine(&counts, unit, control)?;
        all.heaviest.set(at, (0..space.modulus).max_by_key(|&digit| space.price(at, digit)).unwrap_or(0));
    }
    all.heaviest = space.digits(all.heaviest);
    Ok(Some(all))
}

impl CosetCosts {
    /// Takes in an independent part, with so many cosets at each cost in units.
    fn combine(&mut self, part: &BTreeMap<u64, u64>, unit: u64, control: &Control) -> Result<(), Limit> {
        for (cost, cosets) in std::mem::take(&mut self.counts) {
            control.check()?;
            for (more, &count) in part {
                *self.counts.entry(cost + more * unit).or_default() += &cosets * count;
            }
        }
        Ok(())
    }
}
