//! The formats in which a command writes boards.

use clap::ValueEnum;
use unlit::format::Format;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BoardOutput {
    Grid,
    Json,
    Pack,
    Ecu,
    Topcoder,
    Pbm,
    Flip,
    Svg,
}

impl BoardOutput {
    /// The format of each board, unless they are written together, as a pack or a picture.
    pub fn format(self, is_terminal: bool) -> Option<Format> {
        match self {
            Self::Grid => Some(Format::Grid),
            Self::Json => Some(Format::Json),
            Self::Ecu => Some(Format::Ecu),
            Self::Topcoder => Some(Format::TopCoder),
            Self::Pbm if is_terminal => Some(Format::PlainPbm),
            Self::Pbm => Some(Format::Pbm),
            Self::Flip => Some(Format::Flip),
            Self::Pack | Self::Svg => None,
        }
    }

    pub fn shows_par(self) -> bool {
        matches!(self, Self::Json | Self::Pack | Self::Svg)
    }
}
