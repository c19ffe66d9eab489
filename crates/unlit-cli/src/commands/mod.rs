//! A file for each command: its arguments, and a `run`.

pub mod analyze;
pub mod audit;
pub mod check;
pub mod completions;
mod counters;
pub mod export;
pub mod games;
pub mod generate;
pub mod man;
mod marked;
pub mod show;
pub mod solve;
mod summary;

use unlit::Rules;
use unlit::format::Sheet;

use crate::Failure;

/// Refuses a sheet of so many boards if no viewer would open it.
fn check_sheet(rules: &Rules, boards: u64) -> Result<(), Failure> {
    let cells = rules.shape().map_or(0, |shape| shape.cells() as u64).saturating_mul(boards);
    if cells > Sheet::MAX_CELLS as u64 {
        return Err(Failure::new(format!("a picture has at most {} cells, not {cells}", Sheet::MAX_CELLS)));
    }
    Ok(())
}
