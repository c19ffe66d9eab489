//! The methods of the [schedule](super::schedule), a file for each.
//!
//! A small method is all in its file. For a large one the file only says when it runs and for how long.

mod algebra;
mod annealing;
mod code_search;
mod descent;
mod dual;
mod line_totals;
mod programme;
mod regions;
mod strips;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use algebra::Algebra;
pub(super) use annealing::Annealing;
pub(super) use code_search::CodeSearch;
pub(super) use descent::Descent;
pub(super) use dual::DualBound;
pub(super) use line_totals::LineTotals;
pub(super) use programme::Programme;
pub(super) use regions::RegionSearch;
pub(super) use strips::StripSearch;
pub(super) use tree::TreeProgramme;
