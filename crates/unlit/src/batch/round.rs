//! A short spell in which all threads work on boards side by side.

use std::ops::ControlFlow;
use std::time::Duration;

use unlit_core::control::Control;
use unlit_core::{Answer, Limits, Progress, parallel};

/// No board is started later in a round, so that results keep coming and Ctrl-C is felt.
const LENGTH: Duration = Duration::from_millis(200);

/// A board that takes longer is given up, to be solved again with all threads and a progress line. This is
/// the most work that can be lost on it.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);

/// Boards that are done sooner never touch what the threads share.
const UNWATCHED: Duration = Duration::from_millis(10);

pub(super) struct Round<'a> {
    /// For each board. They plan as the batch's own do, so a final answer is the one that the board gets alone.
    pub limits: Limits<'a>,
    whole: &'a Control<'a>,
}

impl Round<'_> {
    /// Does `work`, which has this many tasks for the threads.
    pub fn run<T>(limits: &Limits, tasks: usize, work: impl FnOnce(&Round) -> T) -> T {
        let whole = untimed(limits);
        let hook = |progress: &Progress| match progress.elapsed {
            elapsed if elapsed < UNWATCHED => ControlFlow::Continue(()),
            elapsed if elapsed < PATIENCE && whole.check().is_ok() => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let mut limits = limits.with_progress(&hook);
        // Counting the threads starts them, which a lone task does not need.
        if tasks > 1 {
            limits.memory_share = limits.memory / parallel::threads().min(tasks) as u64;
        }
        work(&Round { limits, whole: &whole })
    }

    pub fn is_over(&self) -> bool {
        self.whole.elapsed() > LENGTH
    }
}

/// Asks the progress hook, between boards.
pub(super) fn is_cancelled(limits: &Limits) -> bool {
    untimed(limits).check().is_err()
}

fn untimed<'a>(limits: &Limits<'a>) -> Control<'a> {
    let mut limits = *limits;
    limits.time = None;
    Control::new(&limits)
}

/// Whether an answer is all that these limits asked for.
pub(super) fn is_final(answer: &Answer, limits: &Limits) -> bool {
    match answer {
        Answer::Optimal(solution) => solution.ties().is_none_or(|ties| ties.limit().is_none()),
        Answer::Feasible(_) => limits.any,
        Answer::Unsolvable(obstacle) => match obstacle.ties() {
            Some(ties) => ties.limit().is_none(),
            None => limits.any_repair || obstacle.is_repair_optimal(),
        },
        Answer::Unknown(_) => false,
    }
}
