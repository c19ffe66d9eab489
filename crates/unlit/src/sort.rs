//! Sorts that take little room in WebAssembly.
//!
//! The standard library compiles a sort of several kilobytes for each type and order, which comes to an eighth
//! of the web page. There, all share one sort of indices; elsewhere these are the standard ones.

use std::cmp::Ordering;

const IS_SHARED: bool = cfg!(target_family = "wasm");

pub(crate) trait Sort<T> {
    /// Sorts items that are alike when they are equal.
    fn arrange(&mut self)
    where
        T: Ord;

    /// Sorts by a key, and keeps ties in their order.
    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn arrange(&mut self)
    where
        T: Ord,
    {
        if IS_SHARED { through_indices(self, T::cmp) } else { self.sort_unstable() }
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if IS_SHARED { through_indices(self, |a, b| key(a).cmp(&key(b))) } else { self.sort_by_key(key) }
    }
}

fn through_indices<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (a, b) in sorting_swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(a, b);
    }
}

/// For each position in turn, the one to swap it with. Empty if all are in order already.
#[inline(never)]
fn sorting_swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for at in 0..len {
        // An item that started further up has been swapped away since, perhaps more than once.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sort_agrees_with_the_standard_stable_one() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let mut items: Vec<_> = (0..len).map(|tag| (rng.u8(..20), tag)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            through_indices(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
