//! What stands between a block and the one before.

use super::framing::Stated;
use crate::ReadError;
use crate::notation::error::quote;
use crate::notation::layout::{labels, row};
use crate::notation::line::Line;
use crate::notation::source::Mark;

#[derive(Default)]
pub(in crate::read) struct Heading {
    /// The last line of text and its number, and the text before that.
    pub text: Option<(String, u64)>,
    pub earlier: Option<String>,
    /// Whether that line is right above the block, so that it may label its columns.
    pub is_adjacent: bool,
    /// A name that the block gives itself.
    pub own_name: Option<String>,
    pub stated: Vec<(Stated, Mark)>,
    pub parting: Parting,
}

/// What kinds of line part two blocks.
#[derive(Clone, Copy, Default)]
pub(in crate::read) struct Parting {
    /// A name, a comment or a number.
    pub has_text: bool,
    /// A name that is the last one with another number.
    pub is_in_series: bool,
    pub has_blank: bool,
    /// A spreadsheet's empty row.
    pub has_empty_row: bool,
    /// The start of another example, whose boards are counted anew.
    pub starts_example: bool,
}

impl Heading {
    pub fn add_blank(&mut self) {
        (self.parting.has_blank, self.is_adjacent) = (true, false);
    }

    pub fn add_comment(&mut self) {
        (self.parting.has_text, self.is_adjacent) = (true, false);
    }

    pub fn add_text(&mut self, line: &Line) -> Result<(), ReadError> {
        if self.title().is_some_and(|title| is_labels(title, 3)) {
            return Err(line.error(line.content(), "expected the rows that the line above labels"));
        }
        self.earlier = self.text.replace((line.text.to_string(), line.number)).map(|(text, _)| text);
        self.is_adjacent = true;
        Ok(())
    }

    /// Adds a count or a size. A board may have one of each above it.
    pub fn add_stated(&mut self, stated: Stated, mark: Mark) -> Result<(), ReadError> {
        if stated == Stated::Number(u64::MAX) {
            return Err(mark.error("this number is too large"));
        }
        self.stated.extend((!stated.is_closing()).then_some((stated, mark)));
        self.add_comment();
        Ok(())
    }

    /// Whether its first number may count boards.
    pub fn has_count(&self) -> bool {
        matches!(self.stated[..], [(Stated::Number(_), _), ..])
    }

    /// Whether it has all the numbers that it can.
    pub fn has_size(&self) -> bool {
        matches!(self.stated[..], [(Stated::Size(..), _)] | [_, _])
    }

    /// The line of text right above the block.
    pub fn title(&self) -> Option<&str> {
        self.text.as_ref().filter(|_| self.is_adjacent).map(|(text, _)| text.trim())
    }

    /// Whether a line is dashes below a title, and as long.
    pub fn is_underlined_by(&self, line: &[u8]) -> bool {
        let line = line.trim_ascii();
        self.title().is_some_and(|title| title.chars().count() == line.len())
            && line.iter().all(|mark| b"-=".contains(mark))
    }

    /// Whether the title may label the columns of a table.
    pub fn may_label(&self) -> bool {
        self.title().is_some_and(|title| title.contains([',', ';', '\t']) || is_labels(title, 2))
    }

    /// Checks what is left at the end of the input.
    pub fn close(self, had_block: bool) -> Result<(), ReadError> {
        match (self.stated.last(), self.text) {
            (Some((_, mark)), _) => Err(mark.error("expected a board below this line")),
            (_, Some((text, number))) if !had_block => {
                let line = Line::new(number, &text);
                let why = match text.contains("</") {
                    true => "expected a board, but this is HTML or XML; copy the board's rows out of it"
                        .to_owned(),
                    false => format!("expected a board, found only text such as {}", quote(line.content())),
                };
                Err(line.error(line.content(), why))
            }
            _ => Ok(()),
        }
    }
}

/// Whether so many of the last words of a line count on.
fn is_labels(text: &str, count: usize) -> bool {
    let words: Vec<_> = text.rsplit(row::is_separator).filter(|word| !word.is_empty()).take(count).collect();
    words.len() == count && labels::count_on(&words)
}
