//! All the answers that are as good as the best.

use super::{Count, Limit};

/// The cheapest solutions of a board, or its smallest repairs: how many there are, and the first few.
///
/// Solutions are in ascending order of how often they press button 1, then button 2 and so on, and then of how
/// often they hold each cell. Repairs are in the same order of their holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ties<T> {
    #[doc(hidden)]
    pub count: Count,
    #[doc(hidden)]
    pub first: Vec<T>,
    #[doc(hidden)]
    pub limit: Option<Limit>,
}

impl<T> Ties<T> {
    /// How many there are; or at least, if a [limit](Self::limit) ended the count.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The first, as many as were asked for. If a limit ended the count, these are as cheap as can be, but they
    /// may be fewer and others may come before them.
    pub fn listed(&self) -> &[T] {
        &self.first
    }

    /// The limit that ended the count early, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}
