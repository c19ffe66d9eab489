//! What the solver has to say about a board.

use std::fmt;

use either::Either;

use super::{Limit, Move, Run, Ties};
use crate::packed::Digits;

/// What the solver found for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A solution that is proven cheapest.
    Optimal(Solution),
    /// A solution; a cheaper one may exist, down to its [lower bound](Solution::lower_bound).
    Feasible(Solution),
    /// There is no solution.
    Unsolvable(Obstacle),
    /// A limit was met before anything was found.
    Unknown(Limit),
}

impl Answer {
    /// The solution, proven cheapest or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Feasible(solution) => Some(solution),
            Self::Unsolvable(_) | Self::Unknown(_) => None,
        }
    }

    /// Which of the four it is.
    pub fn status(&self) -> Status {
        match self {
            Self::Optimal(_) => Status::Optimal,
            Self::Feasible(_) => Status::Feasible,
            Self::Unsolvable(_) => Status::Unsolvable,
            Self::Unknown(_) => Status::Unknown,
        }
    }
}

/// A solution is optimal exactly when its bound meets its cost.
impl From<Solution> for Answer {
    fn from(solution: Solution) -> Self {
        if solution.lower_bound == solution.cost { Self::Optimal(solution) } else { Self::Feasible(solution) }
    }
}

/// The cost and the moves, as in `3 1 h16` or `1040 3*1000 r2*40`, or `unsolvable` or `unknown`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(solution) = self.solution() else { return self.status().fmt(f) };
        write!(f, "{}", solution.cost)?;
        solution.runs().try_for_each(|run| write!(f, " {run}"))
    }
}

/// The kind of an [`Answer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The solution is proven cheapest.
    Optimal,
    /// A cheaper solution may exist.
    Feasible,
    /// There is no solution.
    Unsolvable,
    /// A limit was met before anything was found.
    Unknown,
}

impl Status {
    /// `optimal`, `feasible`, `unsolvable` or `unknown`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Moves that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    #[doc(hidden)]
    pub cost: u64,
    #[doc(hidden)]
    pub lower_bound: u64,
    #[doc(hidden)]
    pub presses: Presses,
    /// How often each cell is held; empty where the rules have no holds.
    #[doc(hidden)]
    pub holds: Digits,
    /// How often each button is pressed backwards; empty where that cannot help.
    #[doc(hidden)]
    pub reverses: Digits,
    /// The lights that stay on under the goal `fewest`; otherwise empty.
    #[doc(hidden)]
    pub left: Digits,
    #[doc(hidden)]
    pub limit: Option<Limit>,
    #[doc(hidden)]
    pub ties: Option<Box<Ties<Solution>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Presses {
    /// How often each button is pressed, where order is free.
    Counts(Digits),
    /// Every move, holds and reverses too, where order matters or the counts may outgrow a byte. Only in the second
    /// case is a run longer than one move.
    Runs(Vec<Run>),
}

impl Solution {
    /// What a search found, with each button's count taken forwards.
    pub fn new(cost: u64, lower_bound: u64, presses: Presses, holds: Digits) -> Self {
        let (reverses, left) = Default::default();
        Self { cost, lower_bound, presses, holds, reverses, left, limit: None, ties: None }
    }

    /// What a search found as a list of moves.
    #[doc(hidden)]
    pub fn of_runs(cost: u64, lower_bound: u64, runs: Vec<Run>) -> Self {
        Self::new(cost, lower_bound, Presses::Runs(runs), Digits::default())
    }

    /// What the moves cost, or under [`Goal::Fewest`](crate::Goal::Fewest), how many lights they leave on.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The limit that kept the search from a proof. There is none if the solution is optimal, or if
    /// [any solution](crate::Limits::with_any_solution) was asked for.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// All the cheapest solutions, if they were [asked for](crate::Limits::with_ties).
    pub fn ties(&self) -> Option<&Ties<Solution>> {
        self.ties.as_deref()
    }

    /// The buttons to press, with repeats: ascending where order is free, and otherwise in the order of play.
    pub fn presses(&self) -> impl Iterator<Item = usize> + Clone {
        match &self.presses {
            Presses::Counts(counts) => Either::Left(counts.numbers()),
            Presses::Runs(_) => Either::Right(self.listed(Move::Press)),
        }
    }

    /// The cells to hold, likewise.
    pub fn holds(&self) -> impl Iterator<Item = usize> + Clone {
        self.holds.numbers().chain(self.listed(Move::Hold))
    }

    /// The buttons to press backwards, likewise.
    pub fn reverses(&self) -> impl Iterator<Item = usize> + Clone {
        self.reverses.numbers().chain(self.listed(Move::Reverse))
    }

    /// Every move, in the order of play. Where order is free, that is the presses, the reverses and then the holds.
    /// There may be billions if the rules [have large counts](crate::Rules::has_large_counts).
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.runs().flat_map(Run::moves)
    }

    /// The [moves](Self::moves) as an answer lists them: each with its count if the rules
    /// [have large counts](crate::Rules::has_large_counts), and otherwise one by one.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        match &self.presses {
            Presses::Counts(counts) => {
                let turns =
                    counts.numbers().map(Move::Press).chain(self.reverses.numbers().map(Move::Reverse));
                Either::Left(turns.chain(self.holds.numbers().map(Move::Hold)).map(Run::from))
            }
            Presses::Runs(runs) => Either::Right(runs.iter().copied()),
        }
    }

    /// How often each move of one kind, such as `Move::Press`, is made: for the buttons or cells from 1 to `last`.
    pub fn counts(&self, kind: fn(usize) -> Move, last: usize) -> Vec<u64> {
        let mut counts = vec![0; last];
        for run in self.runs() {
            let (Move::Press(number) | Move::Hold(number) | Move::Reverse(number)) = run.step;
            if run.step == kind(number) && number <= last {
                counts[number - 1] += run.times;
            }
        }
        counts
    }

    /// How often each of so many buttons is pressed, less how often backwards.
    pub fn turns(&self, buttons: usize) -> Vec<i64> {
        let [presses, reverses] = [Move::Press, Move::Reverse].map(|kind| self.counts(kind, buttons));
        presses.into_iter().zip(reverses).map(|(up, down)| up as i64 - down as i64).collect()
    }

    /// The buttons or cells of the moves of one kind, if the moves are listed as runs.
    fn listed(&self, kind: fn(usize) -> Move) -> impl Iterator<Item = usize> + Clone {
        let runs = if let Presses::Runs(runs) = &self.presses { &runs[..] } else { &[] };
        runs.iter().flat_map(move |run| {
            let (Move::Press(number) | Move::Hold(number) | Move::Reverse(number)) = run.step;
            (0..if run.step == kind(number) { run.times } else { 0 }).map(move |_| number)
        })
    }

    /// The lights that the moves leave on under [`Goal::Fewest`](crate::Goal::Fewest), ascending. Other goals
    /// leave none.
    pub fn left(&self) -> impl Iterator<Item = usize> + Clone {
        self.left.numbers()
    }
}

/// Why a board has no solution, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    #[doc(hidden)]
    pub witness: Option<Digits>,
    /// How often each cell is held; empty if no repair is known.
    #[doc(hidden)]
    pub repair: Digits,
    #[doc(hidden)]
    pub repair_optimal: bool,
    /// Cell numbers, ascending.
    #[doc(hidden)]
    pub suspects: Vec<usize>,
    #[doc(hidden)]
    pub ties: Option<Box<Ties<Vec<usize>>>>,
}

impl Obstacle {
    pub fn new(witness: Option<Digits>, repair: Digits, repair_optimal: bool) -> Self {
        Self { witness, repair, repair_optimal, suspects: Vec::new(), ties: None }
    }

    /// An obstacle with neither a witness nor a repair.
    #[doc(hidden)]
    pub fn bare() -> Self {
        Self::new(None, Digits::default(), false)
    }

    /// A weight for each cell, such that no move changes the weighted sum of the states modulo the rules'
    /// [modulus](crate::Rules::modulus), while board and goal have different sums. Absent where only the order
    /// stands in the way, and where the rules have no modulus.
    pub fn witness(&self) -> Option<impl ExactSizeIterator<Item = u8> + Clone> {
        self.witness.as_ref().map(Digits::iter)
    }

    /// Holds that would make the board solvable, ascending, a cell once for each. Here a cell comes round after its
    /// last state, whatever the [ends](crate::Ends). There are none if no repair is known, which can only be with
    /// end stops, walks, counters, or cells that differ or have more than 255 states.
    pub fn repair(&self) -> impl Iterator<Item = usize> + Clone {
        self.repair.numbers()
    }

    /// Whether it is proven that no fewer holds would do.
    pub fn is_repair_optimal(&self) -> bool {
        self.repair_optimal
    }

    /// The cells that could be the only wrong one, by any amount, or else those of the smallest repairs; ascending.
    /// If the board was copied from a solvable one with as few mistakes as can be, they are among these. There are
    /// none where finding them all would take long, or where order matters.
    pub fn suspects(&self) -> &[usize] {
        &self.suspects
    }

    /// All the smallest [repairs](Self::repair), if ties were [asked for](crate::Limits::with_ties).
    pub fn ties(&self) -> Option<&Ties<Vec<usize>>> {
        self.ties.as_deref()
    }
}
