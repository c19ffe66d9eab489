//! The digits that a search chooses, and how many ways there are to choose them within a budget.

use super::super::tuning;

/// One digit to choose: a count below `radix`, at `price` each.
#[derive(Clone, Copy)]
pub(in super::super) struct Choice {
    pub price: u64,
    pub radix: u8,
    /// Whether a count may also be reached backwards, from the radix down.
    pub is_two_way: bool,
}

impl Choice {
    #[inline]
    pub fn cost(self, count: u8) -> u64 {
        self.price * u64::from(if self.is_two_way { count.min(self.radix - count) } else { count })
    }
}

/// About how many ways there are to make `choices` within `budget`. Small budgets are counted exactly.
pub(in super::super) fn count_within(choices: &[Choice], budget: u64) -> f64 {
    let unit = budget.div_ceil(tuning::BUDGET_RESOLUTION).max(1);
    // The ways to make the choices so far, for each amount of units that may be spent on them.
    let mut ways = vec![1.0; (budget / unit) as usize + 1];
    for &choice in choices {
        for units in (0..ways.len()).rev() {
            let left = |count| (units as u64).checked_sub(choice.cost(count) / unit);
            ways[units] = (0..choice.radix).filter_map(left).map(|left| ways[left as usize]).sum();
        }
    }
    ways[ways.len() - 1]
}
