//! Rules applied to one shape.

use super::{
    Board, Class, Controls, Error, Goal, Order, Pattern, Play, Pricing, Rules, Shape, States, Target,
};
use crate::packed::Digits;

/// Valid rules on a known shape: the one definition of what each button does.
///
/// A pattern stays a list of steps, so a puzzle is small however large its board.
///
/// Methods read the rules through these functions, which state the newer options in terms of the older. A locked
/// button has no effects. The goal `fewest` is the goal `off` with free presses and holds at 1, where a hold
/// stands for a light that is left on. The rules that a puzzle holds have no tiles: those have become wiring, states
/// and locks.
///
/// [`changes`](Self::changes) says what a press does under any rules. The functions that speak in bytes, such as
/// [`states`](Self::states) and [`effects`](Self::effects), are for [modular](Play::is_modular) puzzles. They panic
/// on any other, so that a method cannot answer for the wrong puzzle.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub rules: Rules,
    pub shape: Shape,
    pub class: Class,
    /// 1 if play under [`Order::Alternate`] resumes with a dark button, and otherwise 0.
    pub first_turn: usize,
    /// The index of the button from which a walk resumes.
    pub last_press: Option<usize>,
    /// The number of states of a modular puzzle.
    modulus: Option<u8>,
    pub(super) steps: Vec<(isize, isize)>,
    /// What a press adds at each step.
    pub(super) amounts: Vec<i32>,
    /// A puzzle whose presses reach the cells to which a walk may step.
    pub(super) walk: Option<Box<Self>>,
    /// For a graph, both directions of every edge as cell indices, sorted.
    pub(super) arcs: Vec<(u32, u32)>,
}

/// A press adds `amount`, which is not 0, to the cell with index `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub cell: usize,
    pub amount: i32,
}

/// A [`Change`] in a modular puzzle, where the amount is positive and below the number of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effect {
    pub cell: usize,
    pub amount: u8,
}

impl Effect {
    /// Takes the effect back so many times, fewer than `states`.
    pub fn undo(self, board: &mut Digits, times: u8, states: u8) {
        let amount = u16::from(states - times) * u16::from(self.amount) % u16::from(states);
        board.add(self.cell, amount as u8, states);
    }
}

impl Puzzle {
    pub fn new(rules: &Rules, shape: &Shape) -> Result<Self, Error> {
        let rules = rules.without_tiles()?;
        rules.validate_parts()?;
        rules.validate_on(shape)?;
        let mut arcs = Vec::new();
        if let Controls::Graph(edges) = &rules.controls {
            let indices = edges.iter().map(|&(a, b)| (a as u32 - 1, b as u32 - 1));
            arcs.extend(indices.flat_map(|(a, b)| [(a, b), (b, a)]));
            arcs.sort_unstable();
        }
        let steps = rules.pattern().map(Pattern::steps).unwrap_or_default();
        let amounts = rules.pattern().map(Pattern::step_amounts).unwrap_or_default();
        let walk = rules.walk_rules().map(|walk| Self::new(&walk, shape).map(Box::new)).transpose()?;
        let class = Class::of(&rules, shape);
        let modulus = class.play.is_modular().then(|| rules.states() as u8);
        let shape = shape.clone();
        Ok(Self { rules, shape, class, first_turn: 0, last_press: None, modulus, steps, amounts, walk, arcs })
    }

    /// The puzzle that `board` poses under `rules`.
    pub fn for_board(rules: &Rules, board: &Board) -> Result<Self, Error> {
        let puzzle = Self::new(rules, board.shape())?;
        puzzle.admit(board)?;
        Ok(puzzle)
    }

    /// Checks the states of a board that has this puzzle's shape.
    pub fn admit(&self, board: &Board) -> Result<(), Error> {
        let (values, states_of) = (board.values(), |cell| self.rules.states_of(cell));
        let fault = match self.rules.states {
            States::All(_) | States::Counters => values.first_reaching(states_of(0)),
            States::Each { .. } => values.iter().enumerate().find(|&(cell, state)| state >= states_of(cell)),
        };
        fault.map_or(Ok(()), |(cell, state)| {
            Err(match self.rules.states {
                States::Counters => Error::CounterTooHigh { value: state },
                _ => Error::BoardState { cell: cell + 1, state, states: states_of(cell) },
            })
        })
    }

    pub fn cells(&self) -> usize {
        self.shape.cells()
    }

    pub fn buttons(&self) -> usize {
        self.rules.buttons(&self.shape)
    }

    /// Whether the functions that speak in bytes apply.
    pub fn is_modular(&self) -> bool {
        self.modulus.is_some()
    }

    #[inline]
    pub fn states(&self) -> u8 {
        self.modulus.expect("a method for modular puzzles was given another")
    }

    /// About what a board takes in memory.
    pub fn board_bytes(&self) -> u64 {
        match self.rules.states() {
            2 => self.cells() as u64 / 8,
            3..=256 => self.cells() as u64,
            _ => 4 * self.cells() as u64,
        }
    }

    pub fn order(&self) -> Order {
        self.rules.order
    }

    /// Whether the goal is met by any board whose cells are all alike.
    pub fn is_goal_same(&self) -> bool {
        self.class.target == Target::Same
    }

    /// What it costs to add 1 to one cell alone, if that is allowed.
    pub fn hold_cost(&self) -> Option<u32> {
        match self.class.play {
            Play::Holds(cost) => Some(cost),
            Play::Fewest => Some(1),
            Play::Presses | Play::Ordered => None,
            Play::Counts | Play::Mechanism => self.rules.hold_cost,
        }
    }

    pub fn press_cost(&self, button: usize) -> u32 {
        self.rules.wiring().and_then(|buttons| buttons[button].cost).unwrap_or(self.usual_cost())
    }

    /// The cost of each button's press, and 0 for one that is locked: it never adds to par.
    pub fn costs_of_unlocked(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.buttons()).map(|button| if self.is_locked(button) { 0 } else { self.press_cost(button) })
    }

    /// The cost of pressing a button that has none of its own.
    fn usual_cost(&self) -> u32 {
        if self.class.play == Play::Fewest { 0 } else { self.rules.press_cost }
    }

    /// The fewest moves that advance a button by `times`, which is below the number of states.
    #[inline]
    pub fn moves_for(&self, times: u8) -> u8 {
        self.class.pricing.moves_for(times, self.states())
    }

    /// A count that takes the most moves.
    pub fn dearest_count(&self) -> u8 {
        (0..self.states()).max_by_key(|&times| self.moves_for(times)).unwrap_or(0)
    }

    /// The least cost of advancing a button by `times`, which is below the number of states.
    #[inline]
    pub fn price(&self, button: usize, times: u8) -> u64 {
        u64::from(self.press_cost(button)) * u64::from(self.moves_for(times))
    }

    /// The cost of a press, if it is the same for every button.
    pub fn uniform_cost(&self) -> Option<u32> {
        let Some(buttons @ [_, ..]) = self.rules.wiring() else { return Some(self.usual_cost()) };
        let first = self.press_cost(0);
        (1..buttons.len()).all(|button| self.press_cost(button) == first).then_some(first)
    }

    /// No press costs less than this.
    pub fn least_press_cost(&self) -> u32 {
        let least = || (0..self.buttons()).map(|button| self.press_cost(button)).min();
        self.uniform_cost().or_else(least).unwrap_or(0)
    }

    /// The least cost of advancing each button by its count.
    pub fn cost_of(&self, presses: &Digits) -> u64 {
        match (self.uniform_cost(), self.class.pricing) {
            (Some(cost), Pricing::OneWay) => u64::from(cost) * presses.sum(),
            _ => presses.nonzero().map(|(button, times)| self.price(button, times)).sum(),
        }
    }

    /// The effects of every button, for puzzles small enough to list them.
    pub fn all_effects(&self) -> Vec<Vec<Effect>> {
        let effects_of = |button| {
            let mut effects = Vec::new();
            self.effects(button, &mut effects);
            effects
        };
        (0..self.buttons()).map(effects_of).collect()
    }

    /// The cost and the effects of every press, then of every hold, and then of every reverse.
    pub fn all_moves(&self) -> Vec<(u32, Vec<Effect>)> {
        let costs = (0..self.buttons()).map(|button| self.press_cost(button));
        let mut moves: Vec<_> = costs.zip(self.all_effects()).collect();
        if let Some(cost) = self.hold_cost() {
            moves.extend((0..self.cells()).map(|cell| (cost, vec![Effect { cell, amount: 1 }])));
        }
        if self.class.pricing == Pricing::TwoWay {
            let backwards = |effect: &Effect| Effect { amount: self.states() - effect.amount, ..*effect };
            for button in (0..self.buttons()).filter(|&button| !self.is_locked(button)) {
                let (cost, effects) = &moves[button];
                moves.push((*cost, effects.iter().map(backwards).collect()));
            }
        }
        moves
    }

    /// The board of this shape with a state for each cell.
    pub fn board(&self, states: Digits) -> Board {
        Board::from_digits(self.shape.clone(), states).expect("a state for each cell")
    }

    /// A solved board, with 0 wherever the goal leaves a choice: it is what a dark board lacks.
    pub fn goal_states(&self) -> Digits {
        self.gap(self.board(Digits::zeros(self.cells())))
    }

    /// The state in which a cell must end, or `None` if it is free. With [`Goal::Same`] it is 0, and the
    /// caller allows for adding one number to every cell.
    #[inline]
    pub fn wanted(&self, cell: usize) -> Option<u8> {
        debug_assert!(self.is_modular());
        self.rules.goal.state_of(cell).map(|state| state as u8)
    }

    /// Whether cells in these states meet the goal.
    pub fn is_solved(&self, states: &[u8]) -> bool {
        match self.rules.goal {
            Goal::Same => states.iter().all(|&state| state == states[0]),
            _ => {
                (0..).zip(states).all(|(cell, &state)| self.wanted(cell).is_none_or(|wanted| wanted == state))
            }
        }
    }

    /// What the moves must add to each cell: wanted minus present state, and 0 at a free cell.
    pub fn gap(&self, board: Board) -> Digits {
        let states = u16::from(self.states());
        match (board.into_digits(), &self.rules.goal) {
            (lights, Goal::Off | Goal::Same | Goal::Fewest) if states == 2 => lights,
            (Digits::Bits(mut lights), Goal::On) if states == 2 => {
                lights.invert();
                lights.into()
            }
            (present, _) => {
                let gap = |state, wanted| ((u16::from(wanted) + states - u16::from(state)) % states) as u8;
                let cells = present.iter().enumerate();
                cells.map(|(cell, state)| self.wanted(cell).map_or(0, |wanted| gap(state, wanted))).collect()
            }
        }
    }
}
