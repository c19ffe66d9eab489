//! Programmes with many more buttons than cells.
//!
//! The fractional optimum presses no more buttons than there are cells, and says how much dearer any other
//! button would make a solution. So the search takes a shortlist of the most promising ones, and doubles it
//! until every button left out is proven too dear to beat the best solution.

use super::tableau::Tableau;
use super::whole::Whole;
use super::{Job, Stop, branch};

/// The buttons on the first shortlist beyond those that the fractional optimum presses.
pub(super) const FIRST_SPARES: usize = 8;

pub(super) fn search<N: Whole>(buttons: &[usize], job: &mut Job) -> Result<(), Stop> {
    let buttons = without_copies(buttons, job);
    let Some(optimum) = Tableau::<N>::of_buttons(&buttons, job)? else { return Ok(()) };
    job.raise_bound(&optimum.least_cost());
    let spares = optimum.spares()?;
    let mut length = FIRST_SPARES.min(spares.len());
    loop {
        let pressed = optimum.presses().map(|(place, _)| place);
        let places = pressed.chain(spares[..length].iter().map(|spare| spare.place));
        branch::search::<N>(&places.map(|place| buttons[place]).collect::<Vec<_>>(), job)?;
        let best = job.best.as_ref().map(|best| best.cost);
        let hopeful = spares.partition_point(|spare| best.is_none() || spare.least_cost.to_u64() < best);
        if hopeful <= length {
            return Ok(());
        }
        // A cheaper solution than the best must press a button that was left out.
        job.raise_bound(&spares[length].least_cost);
        length = hopeful.min(2 * length);
    }
}

/// Of buttons that do the same, only the cheapest.
fn without_copies(buttons: &[usize], job: &Job) -> Vec<usize> {
    let (mut buttons, all) = (buttons.to_vec(), &job.programme.columns);
    buttons.sort_by_key(|&button| (&all[button].entries, all[button].cost));
    buttons.dedup_by_key(|&mut button| &all[button].entries);
    buttons
}
