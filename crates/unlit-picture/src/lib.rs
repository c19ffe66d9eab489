//! Reads the board of a toggle puzzle from a screenshot or a photo of any game.
//!
//! ```
//! use unlit_picture::{Options, Picture};
//!
//! // Nine tiles on black, of which those on the diagonal are yellow.
//! let pixel = |x: u32, y: u32| match (x % 40, y % 40) {
//!     (4..36, 4..36) if x / 40 == y / 40 => [255, 220, 0],
//!     (4..36, 4..36) => [60, 60, 60],
//!     _ => [0, 0, 0],
//! };
//! let pixels: Vec<u8> = (0..120 * 120).flat_map(|at| pixel(at % 120, at / 120)).collect();
//!
//! let reading = Picture::from_rgb(120, 120, pixels)?.read(&Options::default())?;
//! let states: Vec<u8> = reading.cells().map(|cell| cell.state).collect();
//! assert_eq!(states, [1, 0, 0, 0, 1, 0, 0, 0, 1]);
//! assert!(reading.doubts().is_empty());
//! # Ok::<(), unlit_picture::Error>(())
//! ```
//!
//! A board is one thing repeated on a lattice, in a few looks. The reader knows nothing more about any game:
//! `find` proposes lattices and keeps the one that best fits that description, `sort` tells the looks apart, and
//! `meaning` decides what each stands for. A reading that has [doubts](Reading::doubts) may be of another board, so
//! have a person confirm it.
//!
//! The feature `codecs` adds `Picture::decode` and `Picture::to_png`. The feature `unlit` adds `Options::for_session`,
//! `Reading::entry`, `Reading::questions` and `Picture::marked`, which speak in the types of that crate.

#[cfg(feature = "codecs")]
mod codecs;
mod colour;
mod error;
mod find;
mod geometry;
mod lattice;
#[cfg(feature = "unlit")]
mod marks;
mod meaning;
mod options;
mod picture;
#[cfg(feature = "unlit")]
mod puzzle;
mod pyramid;
#[cfg(feature = "unlit")]
mod questions;
mod read;
mod reading;
mod sort;
mod statistics;

pub use error::Error;
pub use geometry::Point;
pub use options::{Looks, Options, Tiling};
pub use picture::Picture;
pub use reading::{Cell, Doubt, Look, Reading};
