//! The route of a board with presses alone, in any order: one solution by algebra, and then the cheapest.

use std::sync::{Arc, OnceLock};

use super::codes;
use crate::reduce::{Reduced, Reduction};
use crate::search::{Best, Code, Problem, Purpose, Question, schedule};
use unlit_core::control::{Control, kept};
use unlit_core::model::{Presses, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Limit, Obstacle, Solution};

/// The most cells times rows of a code in which a repair is sought, unless that is the main job.
const MOST_FOR_SIDE_JOB: u64 = 1 << 30;

/// Each part is made when a board first needs it.
pub struct PressRoute {
    pub puzzle: Arc<Puzzle>,
    reduction: OnceLock<Reduction>,
    /// What leads from one solution to the others, and from one repair to the others.
    solutions: OnceLock<Code>,
    repairs: OnceLock<Code>,
}

impl PressRoute {
    pub(super) fn new(puzzle: Arc<Puzzle>) -> Self {
        Self { puzzle, reduction: OnceLock::new(), solutions: OnceLock::new(), repairs: OnceLock::new() }
    }

    pub fn reduction(&self, control: &Control) -> Result<&Reduction, Limit> {
        kept(&self.reduction, || Reduction::new(&self.puzzle, control))
    }

    pub(super) fn solve(&self, gap: Digits, control: &Control) -> Result<Answer, Limit> {
        let bound = self.counting_bound(&gap, control)?;
        Ok(match self.reduction(control)?.solve(gap, control)? {
            Reduced::Solvable(presses) => {
                let Best { word, cost, bound } = self.cheapest(presses, bound, Purpose::MOVES, control)?;
                Solution::new(cost, bound, Presses::Counts(word), Digits::default()).into()
            }
            Reduced::Unsolvable { witness, repair } => {
                Answer::Unsolvable(self.obstacle(witness, repair, control))
            }
        })
    }

    /// Searches from one solution, with order set aside. See [`schedule::run`].
    pub(super) fn cheapest(
        &self,
        presses: Digits,
        bound: u64,
        purpose: Purpose,
        control: &Control,
    ) -> Result<Best, Limit> {
        let (reduction, cost) = (self.reduction(control)?, self.puzzle.cost_of(&presses));
        let bound = if reduction.quiet_orders().is_empty() { cost } else { bound };
        let start = Best { word: presses, cost, bound };
        if start.is_proven() || control.limits.any {
            return Ok(start);
        }
        let problem = Problem {
            puzzle: &self.puzzle,
            question: Question::CheapestPresses,
            code_rows: reduction.quiet_orders().len().min(self.puzzle.cells()),
            code: &|| kept(&self.solutions, || codes::of_presses(&self.puzzle, reduction, control)),
            control,
        };
        let start = start.map(|word| problem.moves_of(word));
        Ok(schedule::run(problem, start, purpose).map(|moves| moves.presses))
    }

    /// Makes a repair as small as it can be made in a moment.
    pub(super) fn obstacle(&self, witness: Digits, repair: Digits, control: &Control) -> Obstacle {
        let mut best = Best { cost: repair.sum(), bound: 1, word: repair };
        if !control.limits.any_repair {
            control.hand_over(|| {
                Some(Answer::Unsolvable(Obstacle { witness: Some(witness.clone()), ..Obstacle::bare() }))
            });
            best = self.smallest_repair(best, Purpose::Aside(control.patience()), control);
        }
        let is_smallest = best.is_proven();
        Obstacle::new(Some(witness), best.word, is_smallest)
    }

    /// Searches from one repair. See [`schedule::run`].
    pub(super) fn smallest_repair(&self, start: Best, purpose: Purpose, control: &Control) -> Best {
        if start.is_proven() {
            return start;
        }
        let Ok(reduction) = self.reduction(control) else { return start };
        let (puzzle, rows) = (&*self.puzzle, codes::repair_rows(&self.puzzle, reduction));
        let code = || {
            if matches!(purpose, Purpose::Aside(_)) && puzzle.cells() as u64 * rows as u64 > MOST_FOR_SIDE_JOB
            {
                return Err(Limit::BEYOND_ANY_MEMORY);
            }
            kept(&self.repairs, || codes::of_repairs(puzzle, reduction, control))
        };
        let problem =
            Problem { puzzle, question: Question::SmallestRepair, code: &code, code_rows: rows, control };
        let start = start.map(|word| problem.moves_of(word));
        schedule::run(problem, start, purpose).map(|moves| moves.holds)
    }

    /// Every wrong cell needs a press that reaches it. A lone solution needs no bound, and saves the count.
    fn counting_bound(&self, gap: &Digits, control: &Control) -> Result<u64, Limit> {
        let puzzle = &self.puzzle;
        if puzzle.is_goal_same() || self.reduction(control)?.quiet_orders().is_empty() {
            return Ok(0);
        }
        let presses = gap.to_bits().count_ones().div_ceil(puzzle.most_effects().max(1) as u64);
        Ok(presses * u64::from(puzzle.least_press_cost()))
    }
}
