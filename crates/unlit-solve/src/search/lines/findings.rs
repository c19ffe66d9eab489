//! What a search of lines has found, and how the findings of its threads come together.

use std::ops::Range;

use super::costs::Leaf;
use super::tuning;
use unlit_core::control::Pace;
use unlit_core::packed::Digits;
use unlit_core::{Limit, parallel};

/// Works out what a leaf is truly worth.
pub(super) type Settle<'a> = dyn Fn(&Leaf, &mut Findings, &mut Pace) -> Result<(), Limit> + 'a;

pub(in crate::search) struct Findings {
    /// Only words below this are wanted. Once there is a word, it is that word's cost.
    pub ceiling: u64,
    pub word: Option<Digits>,
    /// The least that a word may cost among the leaves that could not be settled.
    pub doubt: u64,
    /// Whether the search is meant to prove something. If not, leaves may be settled in haste.
    pub is_exhaustive: bool,
    pub stopped: Option<Limit>,
}

impl Findings {
    pub(super) fn exhaustive(ceiling: u64) -> Self {
        Self { ceiling, word: None, doubt: u64::MAX, is_exhaustive: true, stopped: None }
    }

    pub(super) fn sample(ceiling: u64) -> Self {
        Self { is_exhaustive: false, ..Self::exhaustive(ceiling) }
    }

    pub fn offer(&mut self, cost: u64, word: impl FnOnce() -> Digits) {
        if cost < self.ceiling {
            self.ceiling = cost;
            self.word = Some(word());
        }
    }

    /// A cost that no word is below, if the search was exhaustive and ran to its end.
    pub fn bound(&self) -> Option<u64> {
        (self.is_exhaustive && self.stopped.is_none()).then_some(self.ceiling.min(self.doubt))
    }

    /// Runs tasks side by side. Those of one batch start from the same ceiling and are taken in order, so the result
    /// does not depend on the threads. What was found is kept even if a limit is met.
    pub(super) fn gather(
        &mut self,
        mut tasks: Range<u64>,
        run: &(dyn Fn(u64, &mut Self) -> Result<(), Limit> + Sync),
    ) -> Result<(), Limit> {
        while !tasks.is_empty() {
            let results = parallel::map(tasks.by_ref().take(tuning::TASKS_AT_ONCE as usize), |task| {
                let mut own = Self { word: None, ..*self };
                own.stopped = run(task, &mut own).err();
                own
            });
            let stopped = results.iter().find_map(|result| result.stopped);
            for result in results {
                self.doubt = self.doubt.min(result.doubt);
                if let Some(word) = result.word {
                    self.offer(result.ceiling, || word);
                }
            }
            if let Some(limit) = stopped {
                return Err(limit);
            }
        }
        Ok(())
    }
}
