//! A problem written out as lists, for the methods that look at which button reaches which cell.

use super::best::Best;
use super::instance::Instance;
use super::narrow::{Budget, EliminationOrder, widest};
use super::network::{Network, Objective, shifted, shifts};
use super::problem::{Moves, Problem, Question};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Work};
use unlit_core::packed::Digits;

/// With more buttons, one round on a whole wide board would take minutes. An estimate.
const MOST_TURNS: usize = 1 << 18;

pub(super) struct Listing {
    pub network: Network,
    /// An order of the buttons that keeps few cells open, if one was found.
    pub order: Option<EliminationOrder>,
    /// How many boards the goal allows.
    pub instances: usize,
    /// The fewest cells that are wrong in any of them.
    pub wrong_cells: usize,
    /// Whether the [narrow](super::narrow) methods stand a chance against the search of the code.
    pub suits_narrow: bool,
    /// What a method may hold.
    memory: Bytes,
}

impl Listing {
    /// Lists a problem, with an instance for each board that the goal allows.
    pub fn new(problem: &Problem, best: &Best<Moves>) -> Result<(Self, Vec<Instance>), Limit> {
        let Problem { puzzle, control, .. } = *problem;
        let objective = match problem.question {
            Question::CheapestPresses => Objective::Presses { known_cost: best.cost },
            Question::SmallestRepair => Objective::Holds,
            Question::CheapestMoves(holds) => Objective::Moves { hold_cost: holds.hold_cost },
        };
        let network = Network::new(puzzle, objective, control)?;
        let gap = gap(problem, &best.word);
        let mut instances = Vec::new();
        for shift in shifts(puzzle) {
            control.check()?;
            let gap = shifted(puzzle, &gap, shift).into_bytes();
            instances.push(Instance::new(&network, gap, vec![0; network.buttons()]));
        }
        let shorter_side = puzzle.shape.rows().min(puzzle.shape.columns());
        let is_worth_ordering =
            network.buttons() <= MOST_TURNS || shorter_side <= widest(network.states) as usize;
        let order = if is_worth_ordering { EliminationOrder::new(&network, control)? } else { None };
        let suits_narrow = suits_narrow(problem, order.as_ref());
        let memory = control.memory() - Network::bytes(puzzle, network.links());
        let wrong_cells = |instance: &Instance| instance.gap.iter().filter(|&&gap| gap != 0).count();
        let wrong_cells = instances.iter().map(wrong_cells).min().unwrap_or(0);
        Ok((
            Self { network, order, instances: instances.len(), wrong_cells, suits_narrow, memory },
            instances,
        ))
    }

    /// What a method may spend in a round of this length.
    pub fn budget(&self, work: Work) -> Budget {
        Budget { work, memory: self.memory }
    }

    /// Lowers the memory that methods plan for, and says whether there was any to give up.
    pub fn halve_memory(&mut self) -> bool {
        let had_some = self.memory > Bytes(0);
        self.memory = self.memory * 0.5;
        had_some
    }

    /// Whether a beam can go over the whole board.
    pub fn fits_beam(&self) -> bool {
        self.order.as_ref().is_some_and(|order| order.width <= widest(self.network.states))
    }
}

/// What the moves must add to each cell, given one answer.
fn gap(problem: &Problem, answer: &Moves) -> Digits {
    let puzzle = problem.puzzle;
    match problem.question {
        // The board has gone into the reduction, but its gap is whatever a solution adds.
        Question::CheapestPresses => {
            let mut gap = Digits::zeros(puzzle.cells());
            puzzle.press_all(&mut gap, &answer.presses);
            let binding = |(cell, gap)| if puzzle.wanted(cell).is_some() { gap } else { 0 };
            gap.iter().enumerate().map(binding).collect()
        }
        // Two repairs of one board differ by what presses can do, so any repair can stand for the board.
        Question::SmallestRepair => answer.holds.clone(),
        Question::CheapestMoves(holds) => holds.gap.clone(),
    }
}

/// The search of a code takes time exponential in its dimension or that of its dual, and the narrow methods in the
/// width. King on 5x200 has 204 quiet patterns but a width of 12. Plus on a full rectangle without holds never
/// passes, as chasing shows that its nullity is at most half of its width.
fn suits_narrow(problem: &Problem, order: Option<&EliminationOrder>) -> bool {
    let coordinates = match problem.question {
        Question::CheapestPresses => problem.puzzle.buttons(),
        Question::SmallestRepair => problem.puzzle.cells(),
        Question::CheapestMoves(_) => return true,
    };
    let dimension = problem.code_rows.min(coordinates.saturating_sub(problem.code_rows));
    order.is_some_and(|order| (order.width as usize) < 2 * dimension)
}
