//! Work on all threads where the build has them, and in a plain loop where it does not.
//!
//! Results come back in input order, so they never depend on the number of threads.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Maps every item, stopping early at an error. `scratch` makes the buffers that a thread reuses.
/// A lone item runs on the calling thread, so small jobs never start the pool.
pub fn try_map<T: Send, S, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    scratch: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, T) -> Result<R, E> + Sync + Send,
) -> Result<Vec<R>, E> {
    let items: Vec<T> = items.into_iter().collect();
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        return items.into_par_iter().map_init(scratch, work).collect();
    }
    let mut scratch = scratch();
    items.into_iter().map(|item| work(&mut scratch, item)).collect()
}

/// Maps every item.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    let Ok(results) = try_map(items, || (), |(), item| Ok::<_, std::convert::Infallible>(work(item)));
    results
}

/// How many items may be worked on at once.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}
