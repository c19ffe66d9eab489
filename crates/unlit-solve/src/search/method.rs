//! What a method of the [schedule](super::schedule) is, and what the methods share.

use std::ops::RangeInclusive;

use super::best::Best;
use super::instance::Instance;
use super::listing::Listing;
use super::problem::{Moves, Problem, Question};
use unlit_core::control::{Control, Work};
use unlit_core::model::Presses;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Solution};

/// A method joins once its setup takes no more than this many of the present round. An estimate.
pub(super) const SETUP_ROUNDS: f64 = 8.0;
/// Listing a puzzle has a fixed part, which keeps it out of batches of easy boards, and a part for each effect of
/// each button. Both are estimates.
const LISTING_WORK: Work = Work::millis(1.0);
const LISTING_WORK_PER_LINK: Work = Work::nanos(100.0);

pub(super) trait Method<'a> {
    /// The length of the first round that is worth joining, or `None` if the method does not suit the problem.
    /// By default that is when the puzzle is worth listing.
    fn first_round(&self, search: &Search<'a>) -> Option<Work> {
        search.listing_round
    }

    /// Its work in rounds: the end of the range after a turn that gained something, and down to the start otherwise.
    fn shares(&self, _: &Search<'a>) -> RangeInclusive<f64> {
        1.0..=1.0
    }

    /// Improves the answer or the bound for about `work`. After an error the method gets no more turns.
    fn advance(&mut self, search: &mut Search<'a>, work: Work) -> Result<Turn, Limit>;
}

/// Whether a method wants another turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    /// It has not worked, since the round is too short for it.
    Waiting,
    Again,
    Done,
}

impl Turn {
    pub fn again_if(has_more_to_give: bool) -> Self {
        if has_more_to_give { Self::Again } else { Self::Done }
    }
}

/// What a search is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// The board's own answer, which this makes from the best moves. The caller hears of its progress.
    Answer(&'a dyn Fn(&Best<Moves>) -> Option<Solution>),
    /// A part of another job, so it ends before a round would be longer than this.
    Aside(Work),
}

impl Purpose<'_> {
    /// The answer where the moves are all there is to it.
    pub const MOVES: Self = Self::Answer(&|best| Some(best.clone().into()));

    fn publish(self, control: &Control, cost: u64, bound: u64) {
        if let Self::Answer(_) = self {
            control.publish(Some(cost), bound);
        }
    }
}

impl From<Best<Moves>> for Solution {
    fn from(Best { word, cost, bound }: Best<Moves>) -> Self {
        Self::new(cost, bound, Presses::Counts(word.presses), word.holds)
    }
}

/// One search in progress.
pub(super) struct Search<'a> {
    pub problem: Problem<'a>,
    pub control: &'a Control<'a>,
    pub best: Best<Moves>,
    /// The length of the present round.
    pub round: Work,
    /// The first round that repays listing the puzzle, unless no method should do that.
    pub listing_round: Option<Work>,
    /// While the narrow methods are at work, what their surest way to a proof would take.
    pub narrow_proof: Option<Work>,
    listing: Option<Result<(Listing, Vec<Instance>), Limit>>,
    /// The cost of the last answer that the instances have seen.
    shared_cost: u64,
    purpose: Purpose<'a>,
    /// The cost and the bound of the last answer that was handed over.
    handed_over: Option<(u64, u64)>,
}

/// What a method on the listing works on.
pub(super) struct Task<'a> {
    pub listing: &'a Listing,
    pub instance: &'a mut Instance,
    /// Only answers that cost less than this are of interest.
    pub cutoff: u64,
}

impl<'a> Search<'a> {
    pub fn new(problem: Problem<'a>, best: Best<Moves>, purpose: Purpose<'a>) -> Self {
        let Problem { puzzle, control, .. } = problem;
        let setup = LISTING_WORK + LISTING_WORK_PER_LINK.times(puzzle.buttons()).times(puzzle.most_effects());
        purpose.publish(control, best.cost, best.bound);
        Self {
            problem,
            control,
            best,
            round: Work::ZERO,
            listing_round: (!problem.is_code_enough()).then_some(setup / SETUP_ROUNDS),
            narrow_proof: None,
            listing: None,
            shared_cost: u64::MAX,
            purpose,
            handed_over: None,
        }
    }

    /// Whether a cheaper answer may exist, and the limits allow looking for it.
    pub fn is_open(&self) -> bool {
        !self.best.is_proven() && self.control.check().is_ok()
    }

    /// Tells of a cost and a bound that a method has reached, but may not have handed in yet.
    pub fn report(&self, cost: u64, bound: u64) {
        self.purpose.publish(self.control, cost.min(self.best.cost), bound.max(self.best.bound));
    }

    /// Gives the best answer to whoever listens, if it is new.
    pub fn hand_over(&mut self) {
        let standing = Some((self.best.cost, self.best.bound));
        if let Purpose::Answer(solution) = self.purpose
            && std::mem::replace(&mut self.handed_over, standing) != standing
        {
            self.control.hand_over(|| solution(&self.best).map(Into::into));
        }
    }

    /// Takes a method's answer and its bound, where they are better.
    pub fn offer(&mut self, cost: u64, bound: u64, moves: impl FnOnce() -> Moves) {
        self.best.offer(cost, moves);
        self.best.raise_bound(bound);
        self.report(cost, bound);
    }

    /// The puzzle as lists, which are made on the first call.
    pub fn listing(&mut self) -> Result<&Listing, Limit> {
        let listed = self.listing.get_or_insert_with(|| Listing::new(&self.problem, &self.best));
        listed.as_ref().map(|(listing, _)| listing).map_err(|&limit| limit)
    }

    /// Whether a longer round could do no better on the listing, for want of memory.
    pub fn is_last_round(&mut self) -> Result<bool, Limit> {
        let round = self.round;
        let listing = self.listing()?;
        Ok(listing.budget(round).is_memory_bound(&listing.network))
    }

    /// Lets `improve` work on each board that the goal allows, if it could still beat the best answer. Where the
    /// system has less memory than the limit allows, `improve` is called again with half as much.
    pub fn for_each_instance(
        &mut self,
        mut improve: impl FnMut(Task) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.listing()?;
        let Some(Ok((listing, instances))) = &mut self.listing else { unreachable!("it has just been made") };
        let (best, question) = (&mut self.best, self.problem.question);
        // A repair does not say which presses go with it.
        let has_new_presses = best.cost < self.shared_cost && !matches!(question, Question::SmallestRepair);
        for instance in instances.iter_mut() {
            if has_new_presses {
                self.control.check()?;
                instance.offer(&listing.network, best.word.presses.iter().collect());
            }
            instance.raise(&listing.network, best.bound);
        }
        for index in 0..instances.len() {
            let (instance, cutoff) = (&mut instances[index], best.cost);
            let mut finished = Ok(());
            while instance.best.bound < cutoff {
                finished = improve(Task { listing, instance, cutoff });
                if !matches!(finished, Err(Limit::Memory { .. })) || !listing.halve_memory() {
                    break;
                }
            }
            best.offer(instance.best.cost, || moves_of(instance, listing, question));
            best.raise_bound(instances.iter().map(|instance| instance.best.bound).min().unwrap_or(0));
            self.shared_cost = best.cost;
            self.purpose.publish(self.control, best.cost, best.bound);
            finished?;
        }
        Ok(())
    }
}

fn moves_of(instance: &Instance, listing: &Listing, question: Question) -> Moves {
    let presses = || instance.best.word.iter().copied().collect();
    let holds = || instance.holds(&listing.network).collect();
    match question {
        Question::CheapestPresses => Moves { presses: presses(), holds: Digits::default() },
        Question::SmallestRepair => Moves { presses: Digits::default(), holds: holds() },
        Question::CheapestMoves(_) => Moves { presses: presses(), holds: holds() },
    }
}
