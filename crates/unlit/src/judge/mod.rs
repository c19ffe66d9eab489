//! Judges anyone's answers. Moves and witnesses are replayed; the solver is asked only what a replay cannot
//! tell, which is par and whether any solution exists.
//!
//! ```
//! use unlit::format::Claim;
//! use unlit::judge::Judge;
//! use unlit::{Limits, Move, Rules, Solver};
//!
//! let (solver, board) = (Solver::new(&Rules::default())?, "XX-/X--/---".parse()?);
//! let claim = Claim::from_moves([Move::Press(2)]);
//! let verdict = Judge::default().verdict(&solver, &board, &claim, &Limits::default())?;
//! assert_eq!(verdict.to_string(), "wrong: light 3 is still on");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use crate::format::{Claim, Format};
use crate::verify::{Fault, Replay};
use crate::{Answer, Board, Error, Goal, Limit, Limits, Move, Solver};

/// The most presses that the ECU problem accepts.
const ECU_PRESSES: usize = 200;

/// What an answer must do, besides telling the truth. By default, any solution is right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Judge {
    pub(crate) max_presses: Option<usize>,
    pub(crate) demands_par: bool,
}

/// What a [`Judge`] makes of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// All that the answer says is true, and it meets the demands.
    Right,
    /// This is the first thing wrong with it.
    Wrong(Mistake),
    /// Nothing wrong was found, but a limit kept the solver from confirming all of it.
    Undecided,
}

/// What is wrong with an answer. The message says what.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line explains its fields")]
pub enum Mistake {
    /// The moves, the witness or the repair fail when they are replayed.
    #[error(transparent)]
    Replay(#[from] Fault),
    /// The answers end before the boards do.
    #[error("there is no answer for this board")]
    Missing,
    /// The boards end before the answers do.
    #[error("there is an answer, but no such board")]
    Extra,
    /// The answer says `unknown`.
    #[error("the answer is unknown")]
    Unknown,
    /// The answer is a cost alone, as the `cost` output writes.
    #[error("there is a cost of {stated}, but no moves to replay")]
    #[non_exhaustive]
    NoMoves { stated: u64 },
    /// The solution has more presses than the judge allows.
    #[error("there are {presses} presses, and the most allowed is {most}")]
    #[non_exhaustive]
    TooManyPresses { presses: usize, most: usize },
    /// The moves do not cost what the answer says.
    #[error("the stated cost is {stated}, but the moves cost {cost}")]
    #[non_exhaustive]
    WrongCost { stated: u64, cost: u64 },
    /// The lights that the moves leave on are not those that the answer lists.
    #[error("light {cell} is {}", if *lit { "left on, but is not listed" } else { "listed, but is not left on" })]
    #[non_exhaustive]
    WrongLeft { cell: usize, lit: bool },
    /// Par is claimed or demanded, but there is a cheaper solution.
    #[error("the moves cost {cost}, but there is a solution that costs {cheaper}")]
    #[non_exhaustive]
    NotOptimal { cost: u64, cheaper: u64 },
    /// There is a solution below the answer's lower bound.
    #[error("the lower bound is {bound}, but there is a solution that costs {cheaper}")]
    #[non_exhaustive]
    FalseBound { bound: u64, cheaper: u64 },
    /// The answer says `unsolvable`, but there is a solution.
    #[error("the board has a solution")]
    Solvable,
    /// The board has no solution after the repair either.
    #[error("the repair leaves the board unsolvable")]
    UselessRepair,
    /// The repair is said to be smallest, but there is a smaller one.
    #[error("the repair takes {holds} holds, but there is one that takes {fewer}")]
    #[non_exhaustive]
    RepairNotSmallest { holds: usize, fewer: usize },
}

/// `right`, or `wrong: ` or `undecided: ` and why.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right => f.write_str("right"),
            Self::Wrong(mistake) => write!(f, "wrong: {mistake}"),
            Self::Undecided => f.write_str("undecided: a limit was reached before it was confirmed"),
        }
    }
}

impl Judge {
    /// The demands that come with boards in this format: the ECU problem allows 200 presses.
    pub fn for_format(format: Format) -> Self {
        Self { max_presses: (format == Format::Ecu).then_some(ECU_PRESSES), ..Self::default() }
    }

    /// Allows a solution at most this many presses.
    #[must_use]
    pub fn with_max_presses(self, most: usize) -> Self {
        Self { max_presses: Some(most), ..self }
    }

    /// Demands par of every solution, whether it claims to be optimal or not.
    #[must_use]
    pub fn with_optimal(self) -> Self {
        Self { demands_par: true, ..self }
    }

    /// Judges one answer under the solver's rules. It is an error if the board does not fit them.
    pub fn verdict(
        &self,
        solver: &Solver,
        board: &Board,
        claim: &Claim,
        limits: &Limits,
    ) -> Result<Verdict, Error> {
        let replay = Replay::new(solver.rules(), board.clone())?;
        let mut case = Case { solver, board, limits, is_doubtful: false, bug: None };
        let heard = self.hear(&mut case, replay, claim);
        if let Some(bug) = case.bug {
            return Err(bug);
        }
        Ok(match heard {
            Err(mistake) => Verdict::Wrong(mistake),
            Ok(()) if case.is_doubtful => Verdict::Undecided,
            Ok(()) => Verdict::Right,
        })
    }

    fn hear(&self, case: &mut Case, mut replay: Replay, claim: &Claim) -> Result<(), Mistake> {
        match claim {
            // Lights can be left on with no move at all.
            Claim::Solution { moves, cost: Some(stated @ 1..), .. }
                if moves.is_empty() && *case.solver.rules().goal() != Goal::Fewest =>
            {
                Err(Mistake::NoMoves { stated: *stated })
            }
            Claim::Solution { moves, cost: stated, lower_bound, is_optimal, left } => {
                let cost = self.play(&mut replay, moves)?;
                if let Some(left) = left.as_ref().filter(|_| *case.solver.rules().goal() == Goal::Fewest) {
                    check_left(left, replay.board())?;
                }
                if let Some(stated) = stated.filter(|&stated| stated != cost) {
                    return Err(Mistake::WrongCost { stated, cost });
                }
                let bound = lower_bound.unwrap_or(0);
                if bound > cost {
                    return Err(Mistake::FalseBound { bound, cheaper: cost });
                }
                match self.demands_par || *is_optimal {
                    true => case.solution_below(cost).map(|cheaper| Mistake::NotOptimal { cost, cheaper }),
                    false => case.solution_below(bound).map(|cheaper| Mistake::FalseBound { bound, cheaper }),
                }
                .map_or(Ok(()), Err)
            }
            Claim::Unsolvable { witness, repair, is_repair_optimal } => {
                match witness {
                    Some(weights) => replay.check_witness(weights.iter().copied())?,
                    None if case.is_solvable(case.board.clone()) == Some(true) => {
                        return Err(Mistake::Solvable);
                    }
                    None => {}
                }
                repair.as_ref().map_or(Ok(()), |repair| case.check_repair(repair, *is_repair_optimal))
            }
            Claim::Unknown => Err(Mistake::Unknown),
        }
    }

    /// The cost of the moves, if they are allowed and reach the goal.
    fn play(&self, replay: &mut Replay, moves: &[Move]) -> Result<u64, Mistake> {
        let presses = moves.iter().filter(|step| matches!(step, Move::Press(_) | Move::Reverse(_))).count();
        if let Some(most) = self.max_presses.filter(|&most| presses > most) {
            return Err(Mistake::TooManyPresses { presses, most });
        }
        replay.play_all(moves.iter().copied())?;
        Ok(replay.finish()?)
    }
}

fn check_left(listed: &[usize], board: &Board) -> Result<(), Mistake> {
    let listed = BTreeSet::from_iter(listed.iter().copied());
    let lit = BTreeSet::from_iter(board.digits().numbers());
    match listed.symmetric_difference(&lit).next() {
        Some(&cell) => Err(Mistake::WrongLeft { cell, lit: lit.contains(&cell) }),
        None => Ok(()),
    }
}

/// The questions about one board that go to the solver. The board is known to fit its rules.
struct Case<'a> {
    solver: &'a Solver,
    board: &'a Board,
    limits: &'a Limits<'a>,
    /// Whether a limit left some question open.
    is_doubtful: bool,
    /// The solver's internal error, if it had one. The verdict is then void.
    bug: Option<Error>,
}

impl Case<'_> {
    fn ask(&mut self, board: Board, limits: &Limits) -> Answer {
        self.solver.solve_within(board, limits).unwrap_or_else(|bug| {
            self.bug = Some(bug);
            Answer::Unknown(Limit::Cancelled)
        })
    }

    /// The cost of a solution that is cheaper than `bound`, if one is found.
    fn solution_below(&mut self, bound: u64) -> Option<u64> {
        if bound == 0 {
            return None;
        }
        let answer = self.ask(self.board.clone(), self.limits);
        self.is_doubtful |= answer.solution().is_none_or(|best| best.lower_bound() < bound);
        answer.solution().map(|best| best.cost()).filter(|&cost| cost < bound)
    }

    fn is_solvable(&mut self, board: Board) -> Option<bool> {
        let answer = self.ask(board, &self.limits.with_any_solution());
        let is_known = !matches!(answer, Answer::Unknown(_));
        self.is_doubtful |= !is_known;
        is_known.then(|| answer.solution().is_some())
    }

    fn check_repair(&mut self, repair: &[usize], is_smallest: bool) -> Result<(), Mistake> {
        let mut mended = self.board.clone();
        for &cell in repair {
            if !(1..=mended.shape().cells()).contains(&cell) {
                return Err(Fault::NoSuchCell { cell }.into());
            }
            mended.digits_mut().add(cell - 1, 1, self.solver.rules().states());
        }
        if self.is_solvable(mended) == Some(false) {
            return Err(Mistake::UselessRepair);
        }
        // An unsolvable board needs at least one hold.
        if is_smallest && repair.len() > 1 {
            match self.ask(self.board.clone(), self.limits) {
                Answer::Unsolvable(best) if best.repair().count() < repair.len() => {
                    return Err(Mistake::RepairNotSmallest {
                        holds: repair.len(),
                        fewer: best.repair().count(),
                    });
                }
                Answer::Unsolvable(best) if best.is_repair_optimal() => {}
                _ => self.is_doubtful = true,
            }
        }
        Ok(())
    }
}
