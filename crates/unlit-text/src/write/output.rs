//! The ways to write answers down, and what each can show.

use std::str::FromStr;

use super::{Sheet, steps};
use crate::notation::error::choose;
use crate::notation::{Format, ReadError};
use unlit_core::{Rules, Shape};

/// A way to write answers down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    /// The cost and the moves, as in `3 1 h16`.
    Moves,
    /// The cost alone.
    Cost,
    /// The board with the answer marked on it, in text.
    Drawing,
    /// The same as a picture. All boards go on one [`Sheet`].
    Svg,
    /// The presses as a bitmap: P1 if the boards were, and otherwise P4.
    Pbm,
    /// An object a line.
    Json,
    /// How often each button is pressed, in the board's shape.
    Grid,
    /// How to solve it by hand, with the board after each stage.
    Steps,
    /// The same as a picture. All boards go on one [`Sheet`].
    StepsSvg,
}

/// Every output, with the name that selects it.
pub const OUTPUTS: &[(&str, Output)] = &[
    ("drawing", Output::Drawing),
    ("steps", Output::Steps),
    ("moves", Output::Moves),
    ("cost", Output::Cost),
    ("grid", Output::Grid),
    ("json", Output::Json),
    ("svg", Output::Svg),
    ("steps-svg", Output::StepsSvg),
    ("pbm", Output::Pbm),
];

impl Output {
    /// What people who have boards in this format expect back. Bitmaps are not for a terminal.
    #[doc(hidden)]
    pub fn usual_for(format: Format, is_terminal: bool) -> Self {
        match format {
            Format::Ecu => Self::Moves,
            Format::TopCoder | Format::Aoc => Self::Cost,
            Format::PlainPbm | Format::Pbm if !is_terminal => Self::Pbm,
            _ => Self::Drawing,
        }
    }

    /// Whether a blank line stands between two answers.
    pub(super) fn is_spaced(self) -> bool {
        matches!(self, Self::Drawing | Self::Grid | Self::Steps)
    }

    /// Why it cannot show the answers to boards of this shape, if it cannot.
    pub(super) fn refusal(self, rules: &Rules, shape: &Shape) -> Option<String> {
        let why = match self {
            Self::Svg if shape.cells() > Sheet::MAX_CELLS => {
                let most = Sheet::MAX_CELLS;
                return Some(format!(
                    "svg shows at most {most} cells, and the board is {shape}; pbm takes any size"
                ));
            }
            Self::Steps | Self::StepsSvg if shape.cells() > steps::MAX_CELLS => {
                let most = steps::MAX_CELLS;
                return Some(format!(
                    "steps are shown for at most {most} cells, and the board is {shape}; drawing takes any size"
                ));
            }
            Self::Pbm if rules.hold_cost().is_some() => "holds",
            Self::Pbm if rules.states() > 2 => "more than two states",
            Self::Pbm if rules.is_ordered() => "the order of presses",
            Self::Pbm if !rules.buttons_sit_on(shape) => "buttons that sit on no cell",
            Self::Pbm if shape.short_row().is_some() => "rows of unequal length",
            _ => return None,
        };
        Some(format!("pbm cannot show {why}; choose another output"))
    }
}

impl FromStr for Output {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        choose("the output", name, OUTPUTS)
    }
}
