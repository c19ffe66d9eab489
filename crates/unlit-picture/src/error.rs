//! Why a picture was not read.

use crate::geometry::Point;

/// The most pixels that a picture may have. The largest photos of most phones have 50 million.
pub(crate) const MAX_PIXELS: u64 = 64_000_000;

/// Why a picture was not read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum Error {
    #[error("this is not a PNG, JPEG, GIF or WebP picture")]
    UnknownFormat,
    #[error("{name} pictures are not read; save it as PNG or JPEG")]
    #[non_exhaustive]
    OtherFormat { name: &'static str },
    #[error("the picture is damaged: {cause}")]
    #[non_exhaustive]
    Damaged { cause: String },
    #[error("the picture has {width}x{height} pixels, and the limit is {} million; scale it down", MAX_PIXELS / 1_000_000)]
    #[non_exhaustive]
    TooLarge { width: u32, height: u32 },
    #[error("the picture's size calls for {expected} bytes of pixels, but there are {found}")]
    #[non_exhaustive]
    WrongLength { expected: usize, found: usize },
    #[error("found no board in the picture")]
    NoBoard,
    #[error("the corner {},{} is outside the picture, which is {width} pixels wide and {height} high", corner.x, corner.y)]
    #[non_exhaustive]
    CornerOutside { corner: Point, width: u32, height: u32 },
    #[error("the corners must be the centres of four different cells, clockwise from the top left")]
    CornersOutOfOrder,
    #[error("the picture's looks are {}, and each needs a different state, from 0 to {}", looks.join(", "), states - 1)]
    #[non_exhaustive]
    WrongLooks { looks: Vec<String>, states: u8 },
    #[error("no look is {colour}; the picture's are {}", looks.join(", "))]
    #[non_exhaustive]
    UnknownLook { colour: String, looks: Vec<String> },
    #[error("a board has at least two states")]
    TooFewStates,
    #[error("the picture shows hexagons, but the rules are for squares")]
    UnexpectedHexagons,
    #[error("the picture shows a board of {found}, but the rules are for {expected}")]
    #[non_exhaustive]
    UnexpectedShape { found: String, expected: String },
    #[error("the presses cannot be marked on the picture, as the buttons sit on no cell")]
    ButtonsOffCells,
}
