//! The one place that looks at every rule, to say which methods suit a puzzle.
//!
//! A method that ignored a rule would prove the answer to another puzzle. So [`Class::of`] takes the rules apart
//! with no `..`, and a new rule does not compile until it has a place here. Fast paths in turn take the class
//! apart with no `..` and name what they accept, never what they reject.

use super::{Controls, Ends, Goal, Order, Pattern, Rules, Shape, Wrap};

/// What kind of puzzle some rules pose on a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub play: Play,
    pub pricing: Pricing,
    pub reach: Reach,
    pub locks: Locks,
    pub target: Target,
}

/// What a solution is made of. It decides the solver's route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// Presses, in any order.
    Presses,
    /// Presses, and holds at this cost.
    Holds(u32),
    /// Presses, in an order that a rule allows.
    Ordered,
    /// Free presses that leave the fewest lights on.
    Fewest,
    /// Moves in any order, where the cells are counters, differ in their states or have more than 255.
    Counts,
    /// Moves in an order that end stops or a walk allow, or an order rule on cells as for `Counts`.
    Mechanism,
}

impl Play {
    /// Whether all is arithmetic modulo one number of at most 255, an order rule aside. Only then may a method use
    /// the puzzle's [`states`](super::Puzzle::states), [`effects`](super::Puzzle::effects) and [`gap`](super::Puzzle::gap).
    pub fn is_modular(self) -> bool {
        match self {
            Self::Presses | Self::Holds(_) | Self::Ordered | Self::Fewest => true,
            Self::Counts | Self::Mechanism => false,
        }
    }
}

/// What it costs to advance a button by some count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pricing {
    /// So many presses.
    OneWay,
    /// So many presses, or the reverses that come to the same, whichever are fewer.
    TwoWay,
}

impl Pricing {
    /// The fewest moves that advance a button by `times`, which is below the number of states.
    #[inline]
    pub fn moves_for(self, times: u8, states: u8) -> u8 {
        match self {
            Self::OneWay => times,
            Self::TwoWay => times.min(states - times),
        }
    }
}

/// The structure in what the buttons do, locks aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Lights Out itself: the whole plus, on a two-state rectangle without holes.
    Plus(Wrap),
    /// The same steps from every cell, each of which adds 1.
    Stencil,
    /// A cell's whole row and column.
    RowColumn,
    /// A row, or a column.
    Lines,
    /// No structure: only the list of each button's effects tells.
    Listed,
}

/// Which buttons cannot be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locks {
    None,
    /// Just those whose pattern overhangs the board.
    Overhanging,
    /// Some that the rules name, and perhaps the overhanging ones too.
    Named,
}

/// Which boards count as solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// One board.
    Fixed,
    /// Those whose cells are all alike.
    Same,
    /// Those that match one board outside its free cells.
    Partial,
}

impl Class {
    /// Classifies rules that are valid on the shape.
    pub(super) fn of(rules: &Rules, shape: &Shape) -> Self {
        let Rules {
            controls,
            wrap,
            ends,
            down,
            walk,
            goal,
            hold_cost,
            order,
            locked,
            fit,
            no_self,
            both_ways,
            // These choose no method. Every method gets them from the puzzle.
            shape: _,
            press_cost: _,
            on_cells: _,
            // Only a walk has a start, the puzzle has put the tiles in other terms, and the states are asked for below.
            start: _,
            tiles: _,
            states: _,
        } = rules;
        let (states, is_byte) = (rules.states(), rules.are_cells_alike() && rules.states() <= 255);
        let play = match (goal, order, hold_cost) {
            _ if *ends != Ends::Wrap || walk.is_some() => Play::Mechanism,
            (_, Order::Any, _) if !is_byte => Play::Counts,
            _ if !is_byte => Play::Mechanism,
            (Goal::Fewest, Order::Any, None) => Play::Fewest,
            (Goal::Fewest, ..) | (_, Order::LitOnly | Order::Alternate, Some(_)) => {
                unreachable!("validation refuses these rules")
            }
            (_, Order::Any, None) => Play::Presses,
            (_, Order::Any, &Some(cost)) => Play::Holds(cost),
            (_, Order::LitOnly | Order::Alternate, None) => Play::Ordered,
        };
        // On two states that come round, a reverse is a press.
        let has_direction = states > 2 || *ends != Ends::Wrap;
        let pricing = if *both_ways && has_direction { Pricing::TwoWay } else { Pricing::OneWay };
        let reach = match controls {
            _ if *down && has_direction || !play.is_modular() => Reach::Listed,
            Controls::Pattern(pattern) => match pattern {
                Pattern::Plus if states == 2 && shape.is_rectangle() && !no_self => Reach::Plus(*wrap),
                Pattern::Plus
                | Pattern::Cross
                | Pattern::King
                | Pattern::Knight
                | Pattern::Hex
                | Pattern::Drawn(_) => Reach::Stencil,
                Pattern::Amounts(_) => Reach::Listed,
                Pattern::RowColumn if *no_self => Reach::Listed,
                Pattern::RowColumn => Reach::RowColumn,
                Pattern::Lines => Reach::Lines,
            },
            Controls::Wiring(_) | Controls::Graph(_) => Reach::Listed,
        };
        let locks = match (&locked[..], fit) {
            ([], false) => Locks::None,
            ([], true) => Locks::Overhanging,
            ([_, ..], _) => Locks::Named,
        };
        let target = match goal {
            Goal::Same => Target::Same,
            Goal::Drawn(drawing) if drawing.states.contains(&None) => Target::Partial,
            Goal::Off | Goal::On | Goal::All(_) | Goal::Drawn(_) | Goal::Fewest => Target::Fixed,
        };
        Self { play, pricing, reach, locks, target }
    }
}
