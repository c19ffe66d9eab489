//! The search for the lightest word in a coset of the problem's [code](crate::search::code).
//!
//! Without holds it is the main method. With holds, a press and the holds that undo it are a word of the code,
//! and the search joins in only where the other methods are weak.

use std::ops::RangeInclusive;

use crate::search::best::Best;
use crate::search::code::CosetSearch;
use crate::search::listing::Listing;
use crate::search::method::{Method, SETUP_ROUNDS, Search, Turn};
use crate::search::problem::Question;
use unlit_core::Limit;
use unlit_core::control::Work;

// All of these are estimates.

/// The setup of a code, for each pair of its rows and each bit of a row.
const BIT_SETUP: Work = Work::nanos(0.001);
/// While the narrow methods have hope, a proof by the code may take this many of the present round: fewer on a grid,
/// where they are the likelier to win, than on listed wiring.
const PATTERN_PROOF_ROUNDS: f64 = 4.0;
const LIST_PROOF_ROUNDS: f64 = 16.0;
/// With holds, the most buttons and cells for which rows over all of them are quick to work with.
const MOST_MOVES: usize = 4096;
/// With holds, a beam has rounds up to this long to succeed alone. So has the dual bound, unless buttons are few.
const BEAM_ALONE: Work = Work::millis(50.0);
const DUAL_ALONE: Work = Work::millis(4.0);
const FEW_BUTTONS: usize = 64;
/// A hold is dear if it costs this many presses.
const DEAR_HOLD: u64 = 8;

#[derive(Default)]
pub(in crate::search) struct CodeSearch<'a> {
    coset: Option<CosetSearch<'a>>,
}

impl<'a> Method<'a> for CodeSearch<'a> {
    fn first_round(&self, search: &Search<'a>) -> Option<Work> {
        let (puzzle, rows) = (search.problem.puzzle, search.problem.code_rows);
        let len = search.best.word.presses.len() + search.best.word.holds.len();
        let bits = if puzzle.states() == 2 { 1 } else { u8::BITS as usize };
        match search.problem.question {
            Question::CheapestMoves(holds) if holds.is_code_enough => Some(Work::ZERO),
            Question::CheapestMoves(_) => search.listing_round.filter(|_| len <= MOST_MOVES),
            _ => Some(BIT_SETUP.times(rows).times(rows).times(len).times(bits) / SETUP_ROUNDS),
        }
    }

    fn shares(&self, search: &Search<'a>) -> RangeInclusive<f64> {
        let has_strong_rival = search.narrow_proof.is_some() && search.problem.has_pattern();
        if has_strong_rival || search.problem.holds().is_some() { 1.0 / 4.0..=1.0 } else { 1.0..=1.0 }
    }

    fn advance(&mut self, search: &mut Search<'a>, work: Work) -> Result<Turn, Limit> {
        let problem = search.problem;
        let mut is_last = false;
        if problem.holds().is_some() {
            is_last = search.is_last_round()?;
            let (round, listing) = (search.round, search.listing()?);
            if !helps_with_holds(listing) {
                return Ok(Turn::Done);
            } else if round < head_start(listing) {
                return Ok(if is_last { Turn::Done } else { Turn::Waiting });
            }
        }
        let Best { word: moves, cost, bound } = &search.best;
        let coset = match &mut self.coset {
            Some(coset) => coset,
            None => self.coset.insert((problem.code)()?.search(Best {
                word: moves.word(),
                cost: *cost,
                bound: 0,
            })),
        };
        if *cost < coset.cost() {
            coset.offer(moves.word());
        }
        coset.raise_bound(*bound);
        let longest_proof = match search.narrow_proof {
            Some(rival) => rival.min(
                search.round * if problem.has_pattern() { PATTERN_PROOF_ROUNDS } else { LIST_PROOF_ROUNDS },
            ),
            None => Work::UNLIMITED,
        };
        let finished =
            coset.round(work, longest_proof, search.control, &|cost, bound| search.report(cost, bound));
        search.offer(coset.cost(), coset.bound(), || problem.moves_of(coset.word()));
        finished.map(|()| Turn::again_if(!is_last))
    }
}

/// Whether most cells are open at once, or holds are so dear that a good answer has only a few.
fn helps_with_holds(Listing { network, order, .. }: &Listing) -> bool {
    let is_tangled = order.as_ref().is_none_or(|order| 2 * order.width as usize > network.cells());
    is_tangled || network.costs.presses.iter().all(|&press| network.costs.hold >= DEAR_HOLD * press)
}

fn head_start(listing: &Listing) -> Work {
    match listing.network.buttons() {
        _ if listing.fits_beam() => BEAM_ALONE,
        ..=FEW_BUTTONS => Work::ZERO,
        _ => DUAL_ALONE,
    }
}
