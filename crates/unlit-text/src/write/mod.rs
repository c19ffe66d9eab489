//! Answers and boards as text and pictures.
//!
//! An [`AnswerWriter`] is a stream of answers. Its [`Printer`] writes each one, through the file for its [`Output`].
//! Drawings and SVG both show a [`Figure`], whose sentences come from `words`.

mod boards;
mod counts;
mod description;
mod drawing;
mod figure;
mod histogram;
mod lines;
mod output;
mod printer;
mod steps;
mod svg;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub use boards::write_json_rows;
pub use boards::{BoardWriter, WriteError, board_line};
pub use figure::Figure;
pub use histogram::Histogram;
pub use lines::json_line;
pub use output::{OUTPUTS, Output};
pub use printer::{Printed, Shown, Subject};
pub use printer::{Printer, Room};
pub use svg::Sheet;
pub use words::Caption;
pub use words::{common_factor, plain, reason, tie_count};
pub use writer::{AnswerWriter, PendingAnswer, Written};
