//! The cheapest way to pair up some points, by a programme over the sets that are still unpaired.
//!
//! With two states this makes mending exact: the cheapest change that mends some lines is a set of cheapest paths
//! that pair them up. The first unpaired point always goes next, so 24 points lead to 75,000 sets and not to 2^24.

use rustc_hash::FxHashMap;

use super::tuning;
use unlit_core::Limit;
use unlit_core::control::Pace;

/// `distances` is square, with an even side of at most 32.
pub(super) fn cheapest_pairs(distances: &[Vec<i64>], pace: &mut Pace) -> Result<Vec<(usize, usize)>, Limit> {
    let mut known = FxHashMap::default();
    let mut unpaired = ((1u64 << distances.len()) - 1) as u32;
    least_cost(distances, unpaired, &mut known, pace)?;
    let mut pairs = Vec::new();
    while unpaired != 0 {
        let (first, (_, partner)) = (unpaired.trailing_zeros() as usize, known[&unpaired]);
        pairs.push((first, partner));
        unpaired ^= 1 << first | 1 << partner;
    }
    Ok(pairs)
}

/// `known` gets each set's least cost, and the partner that its first point then has.
fn least_cost(
    distances: &[Vec<i64>],
    unpaired: u32,
    known: &mut FxHashMap<u32, (i64, usize)>,
    pace: &mut Pace,
) -> Result<i64, Limit> {
    if unpaired == 0 {
        return Ok(0);
    }
    if let Some(&(cost, _)) = known.get(&unpaired) {
        return Ok(cost);
    }
    pace.spend(tuning::GUESS)?;
    let first = unpaired.trailing_zeros() as usize;
    let mut best = (i64::MAX, first);
    for partner in (first + 1..distances.len()).filter(|partner| unpaired >> partner & 1 == 1) {
        let rest = least_cost(distances, unpaired ^ (1 << first | 1 << partner), known, pace)?;
        best = best.min((distances[first][partner] + rest, partner));
    }
    known.insert(unpaired, best);
    Ok(best.0)
}
