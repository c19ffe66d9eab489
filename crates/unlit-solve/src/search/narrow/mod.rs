//! Searches for puzzles whose buttons can be decided one at a time with little to remember.
//!
//! Decide the buttons of a board with 5 columns in reading order. Once the buttons above, beside and below a
//! cell are decided, nothing can change it but holds, so its cost is known and it can be forgotten. Only the
//! ten cells of the last two rows are still *open*, and two ways to press the earlier buttons that leave those
//! ten alike have the same future. So there are 2^10 states to tell apart, however long the board is.
//!
//! | File | Job |
//! | --- | --- |
//! | [`elimination`] | An order of the buttons that keeps few cells open |
//! | [`strip`], [`table`], [`kernel`], [`programme`] | The exact dynamic programme over every state |
//! | [`cut`], [`relaxation`] | Where the states are too many, a lower bound from the programme on narrow strips |
//! | [`pricing`], [`priced`], [`lanes`] | The prices along the seams that make the strips agree |
//! | [`beam`], [`layer`], [`expansion`] | A search that follows only the states which that bound leaves in doubt |
//! | [`round`] | Which strips and how wide a beam a [`budget`] is best spent on |
//! | [`regions`] | The same, piece by piece, on a board that is wide in every direction |
//! | [`ties`](mod@ties) | Once par is known, a count of all the solutions that cost it |
//!
//! Every method lets holds put right whatever the presses leave wrong. Where the rules have no holds, a hold is
//! priced above a known solution, so no cheapest answer has one.

mod beam;
mod budget;
mod checkpoints;
mod cut;
mod elimination;
mod expansion;
mod kernel;
mod lanes;
mod layer;
mod priced;
#[cfg(test)]
mod priced_tests;
mod pricing;
mod programme;
mod regions;
mod relaxation;
mod round;
mod strip;
mod table;
#[cfg(test)]
pub(super) mod tests;
mod ties;
mod tuning;

pub(super) use budget::Budget;
pub(super) use elimination::{EliminationOrder, widest};
pub(super) use programme::WholeProgramme;
pub(super) use regions::{Covering, Regions};
pub(super) use round::Strips;
pub(crate) use ties::ties;
