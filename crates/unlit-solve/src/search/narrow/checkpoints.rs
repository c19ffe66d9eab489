//! Griewank's binomial schedule: how to visit a chain of tables against the direction in which they are made,
//! when only a few can be kept.
//!
//! With `c` checkpoints, and no table made more than `p` times, `C(c + p, p) - 1` legs can be reversed. Two
//! checkpoints and three passes serve 9 legs; ten checkpoints and three passes serve 285.

/// How many legs can be reversed with so many checkpoints, if none is made more than `passes` times.
fn reach(checkpoints: usize, passes: usize) -> usize {
    let (few, many) = (checkpoints.min(passes) as u64, checkpoints.max(passes) as u64);
    let binomial = (1..=few).try_fold(1u64, |product, i| Some(product.checked_mul(many + i)? / i));
    binomial.and_then(|count| usize::try_from(count - 1).ok()).unwrap_or(usize::MAX)
}

/// The most times that one table is made.
pub(super) fn passes(legs: usize, checkpoints: usize) -> usize {
    (1..legs).find(|&passes| reach(checkpoints, passes) >= legs - 1).unwrap_or(1)
}

/// How many of `legs` legs to go back before leaving the next checkpoint.
pub(super) fn hop(legs: usize, checkpoints: usize) -> usize {
    legs.saturating_sub(reach(checkpoints - 1, passes(legs + 1, checkpoints))).max(1)
}
