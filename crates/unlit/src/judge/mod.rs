//! Judges anyone's answers. Moves and witnesses are replayed; the solver is asked only what a replay cannot
//! tell, which is par and whether any solution exists. A judge that demands par first tries plain methods of its
//! own, which share nothing with the solver.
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

mod case;
mod mistake;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use self::case::{Case, Solve};
pub use self::mistake::Mistake;
use unlit_core::verify::Replay;
use unlit_core::{Board, Error, Goal, Limits, Move, Run};
use unlit_solve::Solver;
use unlit_text::notation::Format;
use unlit_text::record::Claim;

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

/// A verdict, and what it rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The verdict.
    pub verdict: Verdict,
    /// Whether some part of it has only the solver's word, as no plain method could confirm it within the limits.
    pub rests_on_solver: bool,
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

    /// Demands par of every solution, whether it claims to be optimal or not. Par is confirmed by a plain
    /// method wherever one fits the limits, and otherwise by the solver.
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
        Ok(self.ruling(solver, board, claim, limits)?.verdict)
    }

    /// The [`verdict`](Self::verdict), and whether it rests on the solver.
    pub fn ruling(
        &self,
        solver: &Solver,
        board: &Board,
        claim: &Claim,
        limits: &Limits,
    ) -> Result<Ruling, Error> {
        let solve: Solve = &|board, limits| solver.solve_within(board, limits);
        self.rule(Case::new(solver, solve, board, limits), claim)
    }

    fn rule(&self, mut case: Case, claim: &Claim) -> Result<Ruling, Error> {
        let replay = Replay::new(case.solver.rules(), case.board.clone())?;
        let heard = self.hear(&mut case, replay, claim);
        if let Some(bug) = case.bug {
            return Err(bug);
        }
        let verdict = match heard {
            Err(mistake) => Verdict::Wrong(mistake),
            Ok(()) if case.is_doubtful => Verdict::Undecided,
            Ok(()) => Verdict::Right,
        };
        Ok(Ruling { rests_on_solver: case.has_asked && verdict != Verdict::Undecided, verdict })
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
                let not_optimal = |cheaper| Mistake::NotOptimal { cost, cheaper };
                if self.demands_par {
                    case.solution_below_these(moves, replay.board(), cost).map(not_optimal)
                } else if *is_optimal {
                    case.solution_below(cost).map(not_optimal)
                } else {
                    case.solution_below(bound).map(|cheaper| Mistake::FalseBound { bound, cheaper })
                }
                .map_or(Ok(()), Err)
            }
            Claim::Par(stated) => case.check_par(*stated),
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
    fn play(&self, replay: &mut Replay, moves: &[Run]) -> Result<u64, Mistake> {
        let presses = moves.iter().filter(|run| matches!(run.step, Move::Press(_) | Move::Reverse(_)));
        let presses =
            presses.map(|run| run.times.try_into().unwrap_or(usize::MAX)).fold(0, usize::saturating_add);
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
