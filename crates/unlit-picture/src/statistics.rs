//! Summaries of lists of numbers.

/// The mean, or 0 if there are no values.
pub(crate) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

/// The median, or 0 if there are no values.
pub(crate) fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let count = values.len();
    if count == 0 {
        return 0.0;
    }
    let lower = *values.select_nth_unstable_by((count - 1) / 2, f32::total_cmp).1;
    lower.midpoint(*values.select_nth_unstable_by(count / 2, f32::total_cmp).1)
}

/// The first item with the least cost.
pub(crate) fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    let priced = items.into_iter().map(|item| (cost(&item), item));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
