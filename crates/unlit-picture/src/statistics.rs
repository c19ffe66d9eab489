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
    let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f32::total_cmp);
    if count % 2 == 1 { upper } else { upper.midpoint(below.iter().copied().fold(f32::MIN, f32::max)) }
}

/// The first item with the least cost.
pub(crate) fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    let priced = items.into_iter().map(|item| (cost(&item), item));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// At most `most` of the items. The golden ratio spreads them evenly, whatever the length of a row.
pub(crate) fn evenly<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let mut indices: Vec<usize> = (0..items.len()).collect();
    indices.sort_unstable_by_key(|&index| (index as u32).wrapping_mul(0x9E37_79B9));
    indices.into_iter().take(most).map(|index| &items[index])
}
