//! A run of the generator: keeps its boards different, and knows when to stop.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::bulk::{self, Bulk};
use super::playable::Playable;
use super::pool::Pool;
use super::refusal::{Shortfall, too_few};
use super::seen::Seen;
use super::source::{self, Attempt, Hunt, Source};
use super::supply::{Supply, Survey};
use super::{Dice, Error, Request, single};
use crate::solver::Plan;
use crate::symmetry::Motion;
use unlit_core::control::{Bytes, Control};
use unlit_core::packed::Values;
use unlit_core::{Board, Limit, Limits};

/// How long to spend on counting the boards: before the first one, to sharpen a refusal that is already certain,
/// and once the search is in trouble.
const GLANCE: Duration = Duration::from_millis(30);
const SECOND_LOOK: Duration = Duration::from_secs(1);
const STUDY: Duration = Duration::from_secs(5);
/// With more cells and no par to meet, running out of boards is too unlikely to be worth a glance.
const GLANCE_CELLS: usize = 1024;
/// The time without a new board after which a search is in trouble, and after which one with no time limit
/// gives up, unless it knows that there is a board to find.
const TROUBLE: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(60);

/// With more boards than this, a count that is too high is refused at once, and not only after they are covered.
const MOST_COVERED: u64 = 1 << 16;

/// High pars have ties more often, so a par gets this many tries before another of the range is drawn. Seeded
/// boards depend on it.
const TIE_RETRIES: u32 = 24;

/// A board that was generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    board: Board,
    par: Option<u64>,
}

impl Level {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its proven par: always there if the request has a par, and [on request](Request::with_find_par) if
    /// the proof fits the limits.
    pub fn par(&self) -> Option<u64> {
        self.par
    }
}

/// The boards of a [`Request`], each made when it is asked for. An error is the last item.
pub struct Levels<'a> {
    plan: Arc<Plan>,
    request: Request,
    /// Where each par gets its own boards, those that come after the one in `request`.
    later_pars: Option<RangeInclusive<u64>>,
    limits: Limits<'a>,
    pool: Pool,
    playable: Option<Playable>,
    source: Source,
    dice: Dice,
    seen: Seen,
    /// How many of the boards that were seen came out. The others had several cheapest solutions.
    made: u64,
    supply: Supply,
    is_studied: bool,
    has_failed: bool,
}

impl<'a> Levels<'a> {
    pub(super) fn new(plan: Arc<Plan>, request: &Request, limits: &Limits<'a>) -> Result<Self, Error> {
        request.check()?;
        let Some((first, last)) =
            request.par.clone().filter(|_| request.per_par).map(|pars| pars.into_inner())
        else {
            return Self::start(plan, request, limits);
        };
        // The highest par is the likeliest to be refused, which is better done before the first board.
        Self::start(Arc::clone(&plan), &request.clone().with_par(last..=last), limits)?;
        let mut later_pars = first..=last;
        later_pars.next();
        Ok(Self {
            later_pars: Some(later_pars),
            ..Self::start(plan, &request.clone().with_par(first..=first), limits)?
        })
    }

    fn start(plan: Arc<Plan>, request: &Request, limits: &Limits<'a>) -> Result<Self, Error> {
        if plan.puzzle.rules.has_counters() {
            return Err(unlit_core::Error::Unsupported {
                job: "generating",
                what: "counters: they have no last state",
            }
            .into());
        }
        let limits = limits.for_par();
        let (puzzle, control) = (&plan.puzzle, &Control::new(&limits));
        control.afford(Bytes(puzzle.board_bytes().saturating_mul(if request.unique { 16 } else { 4 })))?;
        let request = &single::within_reach(&plan, request, control)?;
        let pool = Pool::new(&plan, request, control)?;
        let source = Source::new(&plan, request, &pool, control)?;
        let mut levels = Self {
            seen: Seen::new(if request.unique { Motion::symmetries(puzzle) } else { Vec::new() }),
            playable: Playable::new(&plan, &pool, control)?,
            plan,
            request: request.clone(),
            later_pars: None,
            limits,
            pool,
            source,
            dice: Dice::new(request.seed),
            made: 0,
            supply: Supply::default(),
            is_studied: false,
            has_failed: false,
        };
        if request.par.is_some() || request.unsolvable || levels.plan.puzzle.cells() <= GLANCE_CELLS {
            levels.supply = match levels.survey(GLANCE) {
                // A closer look may have more to say, such as the exact worst case.
                Err(refusal @ Error::Impossible { .. }) => {
                    return Err(levels.survey(SECOND_LOOK).err().unwrap_or(refusal));
                }
                supply => supply?,
            };
        }
        levels.check_supply()?;
        Ok(levels)
    }

    /// A much faster way to the same boards, where they are many and small and nothing is asked of them.
    #[doc(hidden)]
    pub fn in_bulk(&mut self) -> Option<Bulk<'_>> {
        let (puzzle, request) = (&self.plan.puzzle, &self.request);
        let is_plain = matches!((&self.source, &self.pool), (Source::Uniform, Pool::All))
            && !(request.unique || request.one_solution || request.find_par || self.has_failed)
            && self.made == 0
            && self.supply.boards.is_some();
        let is_worthwhile = is_plain && request.count >= bulk::WORTHWHILE;
        is_worthwhile.then(|| Bulk::new(puzzle, request.count, &mut self.dice, &self.limits))?
    }

    /// Counts the boards. Running out of time or memory only leaves their number unknown.
    fn survey(&self, budget: Duration) -> Result<Supply, Error> {
        let time = (budget + TROUBLE).min(self.limits.time.map_or(Duration::MAX, |time| time / 2));
        let Self { plan, request, pool, source, .. } = self;
        let quiet = if let Source::Climb(quiet) = source { Some(quiet) } else { None };
        let control = &Control::new(&self.limits.with_time(time));
        let survey = Survey { plan, request, pool, playable: self.playable.as_ref(), quiet, budget, control };
        match survey.run() {
            Err(Error::GaveUp { limit, .. }) if limit != Some(Limit::Cancelled) => Ok(self.supply),
            supply => supply,
        }
    }

    /// Refuses a count that the supply cannot meet. How many boards differ under the motions is known only
    /// when they cover it.
    fn check_supply(&self) -> Result<(), Error> {
        let (count, made) = (self.request.count, self.made);
        match self.supply.boards {
            Some(boards) if boards == self.seen.covered() && made < count => {
                Err(too_few(&self.request, made, self.seen.len() < boards as usize && made > 0))
            }
            // The supply includes the boards with several solutions.
            Some(_) if self.request.one_solution => Ok(()),
            Some(boards) if boards < count && (!self.seen.has_motions() || boards > MOST_COVERED) => {
                Err(too_few(&self.request, boards, false))
            }
            _ => Ok(()),
        }
    }

    /// Goes on to another par. The dice go on too, since the same throws would give boards that look alike.
    fn move_to(&mut self, par: u64) -> Result<(), Error> {
        let mut next =
            Self::start(Arc::clone(&self.plan), &self.request.clone().with_par(par..=par), &self.limits)?;
        std::mem::swap(&mut next.dice, &mut self.dice);
        *self = Self { later_pars: self.later_pars.take(), ..next };
        Ok(())
    }

    fn make(&mut self) -> Result<Level, Error> {
        self.check_supply()?;
        let is_uniform = self.request.par.is_none();
        let control = Control::new(&if is_uniform { self.limits.with_any_solution() } else { self.limits });
        self.afford_another(&control)?;
        let mut hunt = Hunt::default();
        let (states, mut par) = self.find(&mut hunt, &control).map_err(|error| match error {
            Error::GaveUp { limit, .. } => self.give_up(&hunt, limit),
            error => error,
        })?;
        if self.request.find_par && par.is_none() && !self.request.unsolvable {
            par = match source::par(&self.plan, &states, &Control::new(&self.limits)) {
                Err(Error::GaveUp { limit, .. }) if limit != Some(Limit::Cancelled) => None,
                par => par?,
            };
        }
        Ok(Level { board: Board::from_values(self.plan.puzzle.shape.clone(), states)?, par })
    }

    fn afford_another(&self, control: &Control) -> Result<(), Limit> {
        control.afford(Bytes(100 + self.plan.puzzle.board_bytes()).times(self.seen.len() + 1))
    }

    /// Whether it is proven that there is another board to find.
    fn is_sure_of_another(&self) -> bool {
        self.supply.boards.is_some() && !self.request.one_solution
    }

    /// The next new board, and its par if the search proved that.
    fn find(&mut self, hunt: &mut Hunt, control: &Control) -> Result<(Values, Option<u64>), Error> {
        let pars = self.request.par.clone().unwrap_or(0..=u64::MAX);
        if self.request.par.is_some() {
            control.begin("looking for a board with that par");
        }
        // The par of a board that had several cheapest solutions, and how many more tries are aimed at it.
        let (mut retried, mut retries) = (0, 0);
        loop {
            let pars = if retries > 0 { retried..=retried } else { pars.clone() };
            let Self { plan, pool, playable, dice, source, .. } = self;
            let found =
                Attempt { plan, pool, playable: playable.as_ref(), dice, hunt, control }.run(source, &pars);
            if let Some((states, par)) = found?
                && self.seen.insert(&states, &self.pool)
            {
                if !self.request.one_solution || single::has_one_solution(&self.plan, &states, &self.limits)?
                {
                    self.made += 1;
                    return Ok((states, par));
                }
                self.check_supply()?;
                self.afford_another(control)?;
                if let (Some(par), 0) = (par, retries) {
                    (retried, retries) = (par, TIE_RETRIES);
                }
            }
            retries = retries.saturating_sub(1);
            if control.elapsed() >= TROUBLE && self.supply.boards.is_none() && !self.is_studied {
                self.is_studied = true;
                self.supply = self.survey(STUDY)?;
                self.check_supply()?;
            }
            if control.elapsed() >= PATIENCE && !self.is_sure_of_another() && self.limits.time.is_none() {
                return Err(self.give_up(hunt, None));
            }
        }
    }

    /// Says what is known, where the search itself knows only the limit.
    fn give_up(&self, hunt: &Hunt, limit: Option<Limit>) -> Error {
        let Self { request, made, supply, .. } = self;
        let (is_sure, highest_par) = (self.is_sure_of_another(), hunt.highest_par);
        Shortfall { request, made: *made, is_sure, highest_par, ceiling: supply.ceiling, limit }.into()
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.request.count == 0 {
            return None;
        }
        let level = match self.made == self.request.count {
            true => {
                self.later_pars.as_mut()?.next().map(|par| self.move_to(par).and_then(|()| self.make()))?
            }
            false => self.make(),
        };
        self.has_failed = level.is_err();
        Some(level)
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").field("request", &self.request).finish_non_exhaustive()
    }
}
