//! Why rules, or a board under them, make no sense.

use super::{MAX_CELLS, MAX_COST, MAX_COUNT, Shape};
use crate::words::quote;

/// Rules that make no sense, or a board that does not fit them. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shape has no cells.
    #[error("a board needs at least one cell")]
    NoCells,
    /// The shape has more than four billion cells.
    #[error("{size} is too large: a board has at most {MAX_CELLS} cells")]
    TooManyCells { size: String },
    /// A board that is parsed from a string has a cell that is no state.
    #[error("{} is not a state", quote(text))]
    NoState { text: String },
    /// A state that was given as a number is negative, or needs more than 32 bits.
    #[error("the state of cell {cell} is not from 0 to {MAX_COUNT}")]
    StateRange { cell: usize },
    /// A word that is parsed as a [run](super::Run) is none.
    #[error(
        "expected a button such as 7, a hold such as h7, a reverse such as r7, or a count such as 7*250, found {}",
        quote(text)
    )]
    NoMove { text: String },
    /// The states that were given are not one for each cell.
    #[error("the shape has {expected} cells, but {found} states were given")]
    CellCount { expected: usize, found: usize },
    /// The job needs rules that have a shape.
    #[error("these rules need a size or a shape")]
    NoShape,
    /// The board has another shape than the rules demand.
    #[error("the board is {found}, but the rules need {expected}")]
    WrongShape { expected: Shape, found: Shape },
    /// A cell's state is not below the number of states.
    #[error("cell {cell} is in state {state}, but with {states} states the highest is {}", states - 1)]
    BoardState { cell: usize, state: u32, states: u32 },
    /// The pattern needs rows of equal length.
    #[error("row {row} is shorter than another; only hex and wired boards may have rows of unequal length")]
    ShortRow { row: usize },
    /// The hex pattern needs each row to differ by one from the row above.
    #[error("with the hex pattern, row {row} must be one cell longer or shorter than the row above")]
    HexRows { row: usize },
    /// The hex pattern is combined with a wrap.
    #[error("the hex pattern cannot wrap: its rows differ in length, so opposite edges do not line up")]
    HexWithWrap,
    /// There are fewer than two states, or more than a billion.
    #[error("the number of states must be from 2 to {MAX_COUNT}, not {states}")]
    NumberOfStates { states: u32 },
    /// A move costs more than a million.
    #[error("a move may cost at most {MAX_COST}, not {cost}")]
    CostTooHigh { cost: u32 },
    /// [Ties](crate::Limits::with_ties) are asked for under a rule for which they are not counted.
    #[error("the cheapest solutions cannot be counted with {what}")]
    TiesWith { what: &'static str },
    /// A counter starts or must end above a billion.
    #[error("a counter goes up to {MAX_COUNT}, not {value}")]
    CounterTooHigh { value: u32 },
    /// Counters are combined with a rule that has no meaning for them.
    #[error("counters cannot be used with {what}")]
    CountersWith { what: &'static str },
    /// Two parts of the rules make no sense together.
    #[error("{what}")]
    Conflict { what: &'static str },
    /// A job cannot be done under some rule.
    #[error("{job} cannot be used with {what}")]
    Unsupported { job: &'static str, what: &'static str },
    /// The tiles, or the states of each cell, are drawn on another shape than the board's.
    #[error("the {what} are drawn {drawn}, but the board is {board}")]
    DrawnShape { what: &'static str, drawn: Shape, board: Shape },
    /// The tiles have a mark that the legend lacks.
    #[error("the tile {mark:?} is not in the legend; an ordinary cell is . and a hole is ~")]
    UnknownTile { mark: char },
    /// The legend explains a mark that is no letter.
    #[error("the legend explains letters, and {mark:?} is none")]
    LegendKey { mark: char },
    /// A button on which a walk may start does not exist.
    #[error("the walk starts on button {button}, but the buttons are 1 to {buttons}")]
    StartButton { button: usize, buttons: usize },
    /// A drawn pattern has no centre.
    #[error(
        "a drawn pattern must be a rectangle with odd sides, so that it has a centre; this one is {shape}"
    )]
    PatternShape { shape: Shape },
    /// A drawn pattern has a state above 1.
    #[error("a drawn pattern has only 0 and 1, not {state}, unless it is made with amounts")]
    PatternState { state: u32 },
    /// A pattern's amount is not below the number of states, either way.
    #[error("the pattern adds {amount} to a cell, but {}", most_amount(*states))]
    PatternAmount { amount: i32, states: Option<u32> },
    /// A drawn goal has another shape than the board.
    #[error("the goal is {goal}, but the board is {board}")]
    GoalShape { goal: Shape, board: Shape },
    /// A state in a drawn goal is not below the number of states.
    #[error("the goal has a cell in state {state}, but with {states} states the highest is {}", states - 1)]
    GoalState { state: u32, states: u32 },
    /// A button changes a cell that does not exist.
    #[error("button {button} changes cell {cell}, but the board's cells are 1 to {cells}")]
    WiringCell { button: usize, cell: usize, cells: usize },
    /// A button's amount is not below the number of states, either way. Cells that do not come round take any
    /// amount up to a billion.
    #[error("button {button} adds {amount} to cell {cell}, but {}", most_amount(*states))]
    AmountTooHigh { button: usize, cell: usize, amount: i32, states: Option<u32> },
    /// A button takes from a counter.
    #[error("button {button} adds {amount} to cell {cell}, but counters only count up")]
    CountsDown { button: usize, cell: usize, amount: i32 },
    /// A button lists a cell with two different amounts.
    #[error("button {button} has two different amounts for cell {cell}")]
    TwoAmounts { button: usize, cell: usize },
    /// An edge ends at a cell that does not exist.
    #[error("the graph has a vertex {vertex}, but the board's cells are 1 to {cells}")]
    GraphVertex { vertex: usize, cells: usize },
    /// An order rule is combined with holds.
    #[error(
        "an order rule cannot be used with holds: it says which presses are legal, and a hold is no press"
    )]
    OrderWithHolds,
    /// An order rule is combined with buttons that sit on no cell.
    #[error("an order rule needs a button on each cell, but there are {buttons} buttons and {cells} cells")]
    OrderWithoutCells { buttons: usize, cells: usize },
    /// An order rule is combined with buttons that go both ways.
    #[error(
        "an order rule cannot be used with both-ways: it says which presses are legal, and a reverse is no press"
    )]
    OrderWithReverses,
    /// An option that speaks of a button's own cell is combined with buttons that have none.
    #[error("{what} needs a button on each cell, but these buttons sit on no cell")]
    ButtonsOffCells { what: &'static str },
    /// The buttons are stated to sit on the cells, but are not as many.
    #[error("the rules put a button on each cell, but there are {buttons} buttons and {cells} cells")]
    ButtonCount { buttons: usize, cells: usize },
    /// A button that is locked does not exist.
    #[error("button {button} is locked, but the buttons are 1 to {buttons}")]
    LockedButton { button: usize, buttons: usize },
    /// Presses must fit, but none could overhang.
    #[error("fit needs a pattern that can overhang the board; rows, columns, wiring and graphs never do")]
    NothingToFit,
    /// The goal `fewest` is combined with a rule that it has no place for.
    #[error("the goal fewest cannot be used with {what}: it counts the lights left on when presses are free")]
    FewestWith { what: &'static str },
    /// The solver's answer failed the solver's own check, and was withheld. This is a bug in Unlit.
    #[error("internal error: {what}; please report this board and its rules as a bug")]
    Internal { what: String },
    /// No [game](super::Game) has this name.
    #[error("there is no game called {name:?}; {}", match suggestion {
        Some(game) => format!("did you mean {game:?}?"),
        None => format!("the games are {}", games.join(", ")),
    })]
    UnknownGame { name: String, suggestion: Option<&'static str>, games: Vec<&'static str> },
}

fn most_amount(states: Option<u32>) -> String {
    match states {
        Some(states) => format!("with {states} states the most is {} either way", states - 1),
        None => format!("the most is {MAX_COUNT} either way"),
    }
}
