//! A cheap way to check the limits from an inner loop.

use super::running::Control;
use super::units::Work;
use crate::Limit;

const CHECK_EVERY: Work = Work::millis(1.0);

/// Checks the limits after about every millisecond of work.
pub struct Pace<'a> {
    control: &'a Control<'a>,
    spent: Work,
}

impl Control<'_> {
    pub fn pace(&self) -> Pace<'_> {
        Pace { control: self, spent: Work::ZERO }
    }
}

impl Pace<'_> {
    /// Counts work that was done or is about to be.
    #[inline]
    pub fn spend(&mut self, work: Work) -> Result<(), Limit> {
        self.spent += work;
        if self.spent < CHECK_EVERY {
            return Ok(());
        }
        self.spent = Work::ZERO;
        self.control.check()
    }
}
