//! Why rules, or a board under them, make no sense.

use super::{MAX_CELLS, MAX_COST, Shape};

/// Rules that make no sense, or a board that does not fit them. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("a board needs at least one cell")]
    NoCells,
    #[error("{shape} is too large: a board has at most {MAX_CELLS} cells")]
    #[non_exhaustive]
    TooManyCells { shape: Shape },
    #[error("the shape has {expected} cells, but {found} states were given")]
    #[non_exhaustive]
    CellCount { expected: usize, found: usize },
    #[error("these rules need a size or a shape")]
    NoShape,
    #[error("the board is {found}, but the rules need {expected}")]
    #[non_exhaustive]
    WrongShape { expected: Shape, found: Shape },
    #[error("cell {cell} is in state {state}, but with {states} states the highest is {}", states - 1)]
    #[non_exhaustive]
    BoardState { cell: usize, state: u8, states: u8 },
    #[error("row {row} is shorter than another; only hex and wired boards may have rows of unequal length")]
    #[non_exhaustive]
    ShortRow { row: usize },
    #[error("with the hex pattern, row {row} must be one cell longer or shorter than the row above")]
    #[non_exhaustive]
    HexRows { row: usize },
    #[error("the hex pattern cannot wrap: its rows differ in length, so opposite edges do not line up")]
    HexWithWrap,
    #[error("the number of states must be from 2 to 255, not {states}")]
    #[non_exhaustive]
    TooFewStates { states: u8 },
    #[error("a move may cost at most {MAX_COST}, not {cost}")]
    #[non_exhaustive]
    CostTooHigh { cost: u32 },
    #[error(
        "a drawn pattern must be a rectangle with odd sides, so that it has a centre; this one is {shape}"
    )]
    #[non_exhaustive]
    PatternShape { shape: Shape },
    #[error("a drawn pattern has only 0 and 1, not {state}; wired buttons can have other amounts")]
    #[non_exhaustive]
    PatternState { state: u8 },
    #[error("the goal is {goal}, but the board is {board}")]
    #[non_exhaustive]
    GoalShape { goal: Shape, board: Shape },
    #[error("the goal has a cell in state {state}, but with {states} states the highest is {}", states - 1)]
    #[non_exhaustive]
    GoalState { state: u8, states: u8 },
    #[error("button {button} changes cell {cell}, but the board's cells are 1 to {cells}")]
    #[non_exhaustive]
    WiringCell { button: usize, cell: usize, cells: usize },
    #[error("button {button} adds {amount} to cell {cell}, but with {states} states the most is {}", states - 1)]
    #[non_exhaustive]
    AmountTooHigh { button: usize, cell: usize, amount: u8, states: u8 },
    #[error("button {button} has two different amounts for cell {cell}")]
    #[non_exhaustive]
    TwoAmounts { button: usize, cell: usize },
    #[error("the graph has a vertex {vertex}, but the board's cells are 1 to {cells}")]
    #[non_exhaustive]
    GraphVertex { vertex: usize, cells: usize },
    #[error(
        "an order rule cannot be used with holds: it says which presses are legal, and a hold is no press"
    )]
    OrderWithHolds,
    #[error("an order rule needs a button on each cell, but there are {buttons} buttons and {cells} cells")]
    #[non_exhaustive]
    OrderWithoutCells { buttons: usize, cells: usize },
    #[error("there is no game called {name:?}; {}", match suggestion {
        Some(game) => format!("did you mean {game:?}?"),
        None => format!("the games are {}", super::games::names()),
    })]
    #[non_exhaustive]
    UnknownGame { name: String, suggestion: Option<&'static str> },
}
