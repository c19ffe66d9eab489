//! The formats of boards.

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use super::error::choose;

/// A way to write boards down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A count, then 5x5 boards of `X` and `-`.
    Ecu,
    /// `{"1100", "1000", "0000", "0000"}`, where a hold costs 2.
    TopCoder,
    /// Rows of symbols.
    Grid,
    /// Arrays of rows, or objects with a `board` key.
    Json,
    /// A bitmap of digits, P1.
    PlainPbm,
    /// A bitmap of packed bits, P4. When reading, it stands for either kind.
    Pbm,
    /// Game IDs and save files of Simon Tatham's Flip.
    Flip,
    /// The machines of Advent of Code 2025, day 10.
    Aoc,
}

impl Format {
    /// A format for each name.
    pub(crate) const NAMED: [Self; 7] =
        [Self::Ecu, Self::TopCoder, Self::Grid, Self::Json, Self::Pbm, Self::Flip, Self::Aoc];

    /// The name that selects it. Both kinds of bitmap are `pbm`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ecu => "ecu",
            Self::TopCoder => "topcoder",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::PlainPbm | Self::Pbm => "pbm",
            Self::Flip => "flip",
            Self::Aoc => "aoc",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        choose("the format", name, &Self::NAMED.map(|format| (format.name(), format)))
    }
}
