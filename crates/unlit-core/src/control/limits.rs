//! What a caller allows for one board.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use fearless_simd::Level;

use super::progress::{Hook, Progress};

/// How hard to work on a board. By default there is no time limit, and 4 GiB of memory (1 GiB on 32-bit
/// targets).
///
/// ```
/// # use unlit_core as unlit;
/// use std::{ops::ControlFlow, time::Duration};
/// use unlit::{Limits, Progress};
///
/// let good_enough = |progress: &Progress| match progress.cost {
///     Some(cost) if cost <= 300 => ControlFlow::Break(()),
///     _ => ControlFlow::Continue(()),
/// };
/// let limits = Limits::default().with_time(Duration::from_secs(5)).with_progress(&good_enough);
/// ```
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    #[doc(hidden)]
    pub time: Option<Duration>,
    #[doc(hidden)]
    pub memory: u64,
    /// What this board may take while others are at work beside it. Asking for more cancels the work, and does not
    /// steer it to another method, so that the answer never depends on the company.
    #[doc(hidden)]
    pub memory_share: u64,
    #[doc(hidden)]
    pub any: bool,
    #[doc(hidden)]
    pub any_repair: bool,
    /// How many ties to list, if they are to be counted.
    #[doc(hidden)]
    pub ties: Option<usize>,
    /// Whether an obstacle names its suspects, even if no ties are counted.
    #[doc(hidden)]
    pub suspects: bool,
    #[doc(hidden)]
    pub simd: Level,
    pub(super) hook: Option<Hook<'a>>,
    /// Tests make the system refuse any request for more bytes than this.
    #[cfg(any(test, feature = "testing"))]
    #[doc(hidden)]
    pub largest_grant: u64,
}

impl Default for Limits<'_> {
    fn default() -> Self {
        let memory = if usize::BITS < 64 { 1 << 30 } else { 4 << 30 };
        Self {
            time: None,
            memory,
            memory_share: u64::MAX,
            any: false,
            any_repair: false,
            ties: None,
            suspects: true,
            simd: Level::new(),
            hook: None,
            #[cfg(any(test, feature = "testing"))]
            largest_grant: u64::MAX,
        }
    }
}

impl<'a> Limits<'a> {
    /// Stops after this long with the best that was found.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Uses only methods that fit in this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes.min(isize::MAX as u64), ..self }
    }

    /// Takes the first solution or repair found, with no search for a cheaper one.
    #[must_use]
    pub fn with_any_solution(self) -> Self {
        Self { any: true, any_repair: true, ties: None, ..self }
    }

    /// Takes the first repair found for an unsolvable board, with no search for a smaller one.
    #[must_use]
    pub fn with_any_repair(self) -> Self {
        Self { any_repair: true, ..self }
    }

    /// Also counts the cheapest solutions, or else the smallest repairs, and lists the first `listed` of them.
    /// See [`Ties`](crate::Ties). Solving is then an error under an order rule, with reverses, or for the goal
    /// [`Fewest`](crate::Goal::Fewest). This and [`with_any_solution`](Self::with_any_solution) undo each other.
    #[must_use]
    pub fn with_ties(self, listed: usize) -> Self {
        Self { ties: Some(listed), any: false, ..self }
    }

    /// For work that has no use for ties, and must not fail where they cannot be counted.
    pub fn without_ties(self) -> Self {
        Self { ties: None, ..self }
    }

    /// For work that needs each board's par and nothing else, whatever the caller would ask of an answer.
    pub fn for_par(self) -> Self {
        Self { any: false, ..self.without_ties().with_any_repair() }
    }

    /// Calls `hook` when a method starts and about every 20 ms while it runs, from any thread but never from
    /// two at once. `Break` ends the work with the best that was found.
    #[must_use]
    pub fn with_progress(self, hook: &'a (dyn Fn(&Progress) -> ControlFlow<()> + Sync)) -> Self {
        Self { hook: Some(hook), ..self }
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
