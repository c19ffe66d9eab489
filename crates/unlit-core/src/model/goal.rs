//! What counts as solved.

use super::Shape;

/// The boards that count as solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Every cell is 0.
    #[default]
    Off,
    /// Every cell is 1.
    On,
    /// All cells are equal, in whichever state is cheapest.
    Same,
    /// Each cell is as drawn.
    Drawn(GoalDrawing),
    /// As few lights are on as can be. It needs two states. Presses are free, and the cost is the number of
    /// lights that are [left](crate::Solution::left).
    Fewest,
}

/// A drawing of a goal, in which a cell may be free to end in any state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalDrawing {
    pub shape: Shape,
    pub states: Vec<Option<u8>>,
}

impl GoalDrawing {
    /// A drawing from the wanted state of each cell in reading order; `None` is any state.
    pub fn new(shape: Shape, states: impl IntoIterator<Item = Option<u8>>) -> Self {
        Self { shape, states: states.into_iter().collect() }
    }

    /// The outline of the boards that it is a goal for.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The wanted state of each cell in reading order; `None` is any state.
    pub fn states(&self) -> impl ExactSizeIterator<Item = Option<u8>> + Clone {
        self.states.iter().copied()
    }
}
