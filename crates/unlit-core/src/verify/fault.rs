//! What a replay can find wrong.

use crate::Move;

/// The first thing wrong with an answer. The message says what.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The button that is pressed does not exist.
    #[error("there is no button {button}")]
    NoSuchButton { button: usize },
    /// The cell that is held does not exist.
    #[error("there is no light {cell} to hold")]
    NoSuchCell { cell: usize },
    /// A cell is held, but the rules have no holds.
    #[error("these rules have no holds")]
    HoldsForbidden,
    /// The button that is pressed is locked, by number or because its pattern does not fit.
    #[error("button {button} is locked")]
    Locked { button: usize },
    /// A button is pressed backwards, but the rules' buttons go one way.
    #[error("these rules have no reverses")]
    ReversesForbidden,
    /// The order rule forbids this press. Turns count from 1.
    #[error("press {turn} breaks the order rule: button {button} is {}", if *lit { "lit" } else { "dark" })]
    OutOfOrder { turn: usize, button: usize, lit: bool },
    /// This move would take a cell past an end at which it stops.
    #[error("move {turn} ({step}) would take light {cell} past its {} state", if *is_last { "last" } else { "first" })]
    PastEnd { turn: u64, step: Move, cell: usize, is_last: bool },
    /// A walk cannot step to this button from the one before, or begin on it.
    #[error("press {turn} leaves the walk: {}", match from {
        Some(from) => format!("button {button} is not one step from button {from}"),
        None => format!("it cannot start on button {button}"),
    })]
    OffWalk { turn: usize, button: usize, from: Option<usize> },
    /// With two states, a cell does not end as the goal wants.
    #[error("light {cell} is still {}", if *lit { "on" } else { "off" })]
    WrongLight { cell: usize, lit: bool },
    /// With more states, a cell does not end as the goal wants.
    #[error("light {cell} ends in state {state}, not {wanted}")]
    WrongState { cell: usize, state: u32, wanted: u32 },
    /// A counter does not end at its goal. One that has outgrown 32 bits has the value `u32::MAX`.
    #[error("counter {cell} ends at {value}{}, not {wanted}", if *value == u32::MAX { " or more" } else { "" })]
    WrongCounter { cell: usize, value: u32, wanted: u32 },
    /// With [`Goal::Same`](crate::Goal::Same), a cell ends unlike the first.
    #[error("light {cell} ends unlike light 1")]
    NotSame { cell: usize },
    /// The rules have no [modulus](crate::Rules::modulus), or clamp their cells, so no weighted sum is kept.
    #[error("no witness proves anything under these rules")]
    WitnessForbidden,
    /// The weighted sum changes when this cell comes round.
    #[error("light {cell} changes the witness's sum when it comes round")]
    WitnessWraps { cell: usize },
    /// The weights are not one for each cell.
    #[error("the witness has {weights} weights for {cells} lights")]
    WitnessLength { weights: usize, cells: usize },
    /// This move changes the weighted sum.
    #[error("move {step} changes the witness's sum")]
    WitnessMoved { step: Move },
    /// The boards that count as solved do not all have one weighted sum.
    #[error("the goal allows boards with different witness sums")]
    WitnessAmbiguous,
    /// The weighted sum does not tell the board from the goal.
    #[error("board and goal have the same witness sum")]
    WitnessAgrees,
}
