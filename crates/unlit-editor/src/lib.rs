//! All that an interactive front end needs to know about puzzles, so that it need only draw and listen.
//!
//! A [`Sketch`] is rules with a board. It never changes: an [`Edit`] gives another, and so a front end has undo
//! by keeping the old ones. An edit changes what it names and carries over all else. Where that cannot be done,
//! it says what was lost.
//!
//! ```
//! use unlit_editor::{Edit, Sketch};
//!
//! let sketch = Sketch::open([("board", "1~1/001")])?;
//! let (narrower, losses) = sketch.edit(Edit::Size { rows: 3, columns: 2 })?;
//! assert_eq!(narrower.board().to_string(), "1~/00/00");
//! assert_eq!(losses, ["2 lit cells"]);
//! # Ok::<(), unlit_editor::Refusal>(())
//! ```
//!
//! | File | Job |
//! | --- | --- |
//! | `sketch` | The value itself |
//! | `link`, `problem` | A sketch as text for the address, and as plain data for the solver |
//! | `edit`, `workpiece` | The edits, and the carrying over |
//! | `paste` | Boards from text, under as much of the present rules as fits |
//! | `layout`, `form`, `clauses` | Where the cells are drawn, and the rules part by part and in words |
//! | `play` | Moves |
//! | `deal`, `report` | With the feature `solver`: new boards, and answers as they are shown |

mod clauses;
#[cfg(feature = "solver")]
mod deal;
mod edit;
mod form;
mod layout;
mod link;
mod paste;
mod play;
mod problem;
#[cfg(feature = "solver")]
mod report;
mod sketch;
#[cfg(test)]
mod tests;
mod workpiece;

pub use edit::Edit;
pub use form::{Form, Lever};
pub use layout::{Face, Layout, Place, Tile};
pub use paste::{Origin, Pasted};
pub use play::{Position, Turn};
pub use problem::Problem;
#[cfg(feature = "solver")]
pub use report::{Alternatives, Diagnosis, Report, WorstCase};
pub use sketch::{Refusal, Rows, Sketch};
