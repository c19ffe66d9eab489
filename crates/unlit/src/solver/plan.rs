//! The route of a board through the methods, for one puzzle.

use std::fmt;
use std::sync::OnceLock;

use super::{Kernel, codes, ordered};
use crate::control::{Control, kept};
use crate::model::{Presses, Puzzle};
use crate::packed::Digits;
use crate::reduce::{Reduced, Reduction};
use crate::search::{Best, Code, holds};
use crate::{Board, Goal, Limit, Obstacle, Order, Outcome, Solution};

/// With holds, puzzles of at most this many boards are searched as one code of presses and holds.
const FEW_BOARDS: f64 = (1 << 20) as f64;

/// A puzzle, with whatever has been worked out about it so far.
pub(crate) struct Plan {
    pub puzzle: Puzzle,
    kernel: OnceLock<Option<Kernel>>,
    reduction: OnceLock<Reduction>,
    solutions: OnceLock<Code>,
    repairs: OnceLock<Code>,
}

impl Plan {
    pub fn new(puzzle: Puzzle) -> Self {
        let (kernel, reduction, solutions, repairs) = Default::default();
        Self { puzzle, kernel, reduction, solutions, repairs }
    }

    pub fn kernel(&self) -> Option<&Kernel> {
        self.kernel.get_or_init(|| Kernel::new(&self.puzzle)).as_ref()
    }

    pub fn reduction(&self, control: &Control) -> Result<&Reduction, Limit> {
        kept(&self.reduction, || Reduction::new(&self.puzzle, control))
    }

    pub fn solve(&self, board: Board, control: &Control) -> Result<Outcome, Limit> {
        if let Some(solution) = self.kernel().and_then(|kernel| kernel.solve(control.simd(), &board)) {
            control.begin("tables for small boards");
            return Ok(solution.into());
        }
        if self.puzzle.rules.order != Order::Any {
            return ordered::solve(self, &board, control);
        }
        let gap = self.puzzle.gap(board);
        if let Some(hold_cost) = self.puzzle.rules.hold_cost {
            if f64::from(self.puzzle.states()).powf(self.puzzle.cells() as f64) <= FEW_BOARDS {
                return Ok(self.with_holds(gap, hold_cost, control).into());
            }
            if !self.needs_no_hold(&gap, hold_cost, control) {
                return Ok(holds::cheapest(&self.puzzle, &gap, control).into());
            }
        }
        let bound = self.counting_bound(&gap, control)?;
        Ok(match self.reduction(control)?.solve(gap, control)? {
            Reduced::Solvable(presses) => {
                let report = |cost, bound| control.publish(Some(cost), bound);
                let Best { word, cost, bound } =
                    self.cheapest_presses(presses, bound, f64::INFINITY, control, &report)?;
                Solution {
                    cost,
                    lower_bound: bound,
                    presses: Presses::Counts(word),
                    holds: Digits::default(),
                }
                .into()
            }
            Reduced::Unsolvable { witness, repair } => {
                Outcome::Unsolvable(self.obstacle(witness, repair, control))
            }
        })
    }

    /// Searches from one solution, with order set aside. See [`Code::lightest`].
    pub(super) fn cheapest_presses(
        &self,
        presses: Digits,
        bound: u64,
        patience: f64,
        control: &Control,
        report: &dyn Fn(u64, u64),
    ) -> Result<Best, Limit> {
        let (reduction, cost) = (self.reduction(control)?, self.puzzle.cost_of(&presses));
        let bound = if reduction.quiet_orders().is_empty() { cost } else { bound };
        let start = Best { word: presses, cost, bound };
        if start.is_proven() || control.limits.any {
            return Ok(start);
        }
        report(cost, bound);
        Ok(match kept(&self.solutions, || codes::of_presses(&self.puzzle, reduction, control)) {
            Ok(code) => code.lightest(start, patience, control, report),
            Err(_) => start,
        })
    }

    /// Makes a repair as small as it can be made in a moment.
    pub(super) fn obstacle(&self, witness: Digits, repair: Digits, control: &Control) -> Obstacle {
        let mut best = Best { cost: repair.sum(), bound: 1, word: repair };
        if !best.is_proven()
            && !control.limits.any_repair
            && let Ok(code) =
                kept(&self.repairs, || codes::of_repairs(&self.puzzle, self.reduction(control)?, control))
        {
            best = code.lightest(best, control.patience(), control, &|_, _| {});
        }
        Obstacle { witness: Some(witness), repair_optimal: best.is_proven(), repair: best.word }
    }

    /// Whether presses alone solve the board for no more than one hold costs. Only dear holds are worth asking about.
    fn needs_no_hold(&self, gap: &Digits, hold_cost: u32, control: &Control) -> bool {
        let solve = || self.reduction(control)?.solve(gap.clone(), control);
        hold_cost as usize >= self.puzzle.buttons()
            && matches!(solve(), Ok(Reduced::Solvable(presses)) if self.puzzle.cost_of(&presses) <= hold_cost.into())
    }

    fn with_holds(&self, gap: Digits, hold_cost: u32, control: &Control) -> Solution {
        let (puzzle, buttons) = (&self.puzzle, self.puzzle.buttons());
        let word = std::iter::repeat_n(0, buttons).chain(gap.iter()).collect();
        let mut best = Best { word, cost: gap.sum() * u64::from(hold_cost), bound: 0 };
        if let Ok(code) = kept(&self.solutions, || codes::of_moves(puzzle, control)) {
            best = code
                .lightest(best, f64::INFINITY, control, &|cost, bound| control.publish(Some(cost), bound));
        }
        let (presses, holds) =
            (best.word.iter().take(buttons).collect(), best.word.iter().skip(buttons).collect());
        Solution { cost: best.cost, lower_bound: best.bound, presses: Presses::Counts(presses), holds }
    }

    /// Every wrong cell needs a press that reaches it. A lone solution needs no bound, and saves the count.
    fn counting_bound(&self, gap: &Digits, control: &Control) -> Result<u64, Limit> {
        let puzzle = &self.puzzle;
        if puzzle.rules.goal == Goal::Same || self.reduction(control)?.quiet_orders().is_empty() {
            return Ok(0);
        }
        let least_cost =
            puzzle.uniform_cost().or_else(|| (0..puzzle.buttons()).map(|b| puzzle.press_cost(b)).min());
        let presses = gap.to_bits().count_ones().div_ceil(puzzle.most_effects().max(1) as u64);
        Ok(presses * u64::from(least_cost.unwrap_or(0)))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("shape", &self.puzzle.shape).finish_non_exhaustive()
    }
}
