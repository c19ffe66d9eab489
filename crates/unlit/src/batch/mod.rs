//! Many boards: read, worked on and reported in order, on all threads and in bounded memory.
//!
//! ```text
//! input ─▶ Boards ─▶ Queue ─▶ Job::work, on any thread ─▶ Job::report, in order
//!             └────▶ Job::express, for small boards whose text repeats itself
//! ```
//!
//! A [`Job`] says what is to be done with a board. `boards` reads them, and `queue` gathers them for as long as more
//! input is at hand, so that a board that is typed is still answered at once. `express` is the same route
//! with a machine word for a board and a table for every step. Whichever way a board goes, the output is the same.

mod boards;
mod check;
mod express;
mod job;
mod queue;
mod round;
mod solve;
#[cfg(test)]
mod tests;

use self::boards::Boards;
pub use self::check::Check;
pub use self::job::{Arriving, Attempt, BatchError, Event, Job, Listener, Remark, Tally};
pub use self::queue::Batch;
use self::queue::Queue;
use self::round::is_final;
pub use self::solve::{Solve, Total};
pub use crate::pack::job::Auditing;
use unlit_text::notation::Entry;
use unlit_text::settings::Options;

impl Batch<'_> {
    /// Does the job for every board of an input.
    pub fn run<J: Job<Extra = ()>>(
        &mut self,
        job: &mut J,
        input: impl Arriving,
        options: &Options,
        listener: Listener,
    ) -> Result<(), BatchError> {
        Queue::serve(self, job, listener, |queue| {
            let mut boards = Boards::new(input, options, queue)?.with_extra(|| ());
            while let Some(entry) = boards.next(&mut |run| queue.express(run, J::express))? {
                queue.push_entry(entry, ())?;
            }
            Ok(())
        })
    }

    /// Does the job for boards that come from no text.
    pub fn run_entries<J: Job<Extra = ()>>(
        &mut self,
        job: &mut J,
        entries: impl IntoIterator<Item = Entry>,
        listener: Listener,
    ) -> Result<(), BatchError> {
        Queue::serve(self, job, listener, |queue| {
            entries.into_iter().try_for_each(|entry| queue.push_entry(entry, ()))
        })
    }
}
