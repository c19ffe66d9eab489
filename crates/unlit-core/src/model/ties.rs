//! All the answers that are as good as the best.

use super::{Count, Limit};

/// The cheapest solutions of a board, or its smallest repairs: how many there are, and the first few.
///
/// Solutions are in ascending order of how often they press button 1, then button 2 and so on, and then of how
/// often they hold each cell. Repairs are in the same order of their holds.
///
/// ```
/// # use unlit_core as unlit;
/// use unlit::{Board, Limits, Rules, Shape, Solver};
///
/// let board = Board::all_on(Shape::rectangle(4, 4))?;
/// let answer = Solver::new(&Rules::default())?.solve_within(board, &Limits::default().with_ties(1))?;
/// let ties = answer.solution().unwrap().ties().unwrap();
/// assert_eq!(ties.count().to_u64(), Some(2));
/// assert_eq!(ties.listed()[0].presses().collect::<Vec<_>>(), [3, 5, 12, 14]);
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ties<T> {
    pub count: Count,
    pub first: Vec<T>,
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
