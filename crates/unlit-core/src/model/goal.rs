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
    /// Every cell is in this state.
    All(u32),
    /// All cells are equal, in whichever state is cheapest.
    Same,
    /// Each cell is as drawn.
    Drawn(GoalDrawing),
    /// As few lights are on as can be. It needs two states. Presses are free, and the cost is the number of
    /// lights that are [left](crate::Solution::left).
    Fewest,
}

impl Goal {
    /// The state in which the cell with this index must end, or `None` if it is free. With [`Goal::Same`] it is 0,
    /// and the caller allows for adding one number to every cell.
    #[doc(hidden)]
    #[inline]
    pub fn state_of(&self, cell: usize) -> Option<u32> {
        match self {
            Self::Off | Self::Same | Self::Fewest => Some(0),
            Self::On => Some(1),
            Self::All(state) => Some(*state),
            Self::Drawn(drawing) => drawing.states[cell],
        }
    }
}

/// A drawing of a goal, in which a cell may be free to end in any state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalDrawing {
    #[doc(hidden)]
    pub shape: Shape,
    #[doc(hidden)]
    pub states: Vec<Option<u32>>,
}

impl GoalDrawing {
    /// A drawing from the wanted state of each cell in reading order; `None` is any state.
    pub fn new(shape: Shape, states: impl IntoIterator<Item = Option<u32>>) -> Self {
        Self { shape, states: states.into_iter().collect() }
    }

    /// The outline of the boards that it is a goal for.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The wanted state of each cell in reading order; `None` is any state.
    pub fn states(&self) -> impl ExactSizeIterator<Item = Option<u32>> + Clone {
        self.states.iter().copied()
    }
}
