//! The lines between boards: names, comments, numbers, and the prose of a contest's statement.

use super::framing::{Framing, Stated};
use crate::notation::error::quote;
use crate::notation::layout::kind::LineKind;
use crate::notation::layout::token::{is_among, is_digits, name_words};
use crate::notation::layout::{labels, margin, row};
use crate::notation::line::Line;
use crate::notation::source::Mark;
use crate::read::context::Context;
use crate::settings::beside;
use crate::{Diagnostic, Kind, ReadError};

/// What stands between a block and the one before.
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
    pub has_comment: bool,
    pub has_blank: bool,
    /// Whether it has a spreadsheet's empty row.
    pub has_empty_row: bool,
    /// Whether it starts another example, whose boards are counted anew.
    pub starts_example: bool,
}

/// What the text between boards has shown so far.
#[derive(Clone, Default, PartialEq)]
pub(in crate::read) struct Prose {
    /// The last name without its number, if it had one.
    series: Option<String>,
    /// The variable that holds the last board.
    pub variable: Option<String>,
    /// Whether these lines are the output of an example, and whether any have been.
    pub is_in_output: bool,
    had_output: bool,
}

impl Heading {
    pub fn add_blank(&mut self) {
        (self.has_blank, self.is_adjacent) = (true, false);
    }

    pub fn add_stated(&mut self, stated: Stated, mark: Mark) -> Result<(), ReadError> {
        self.is_adjacent = false;
        match self.stated[..] {
            _ if stated == Stated::Number(u64::MAX) => return Err(mark.error("this number is too large")),
            _ if stated.is_closing() => {}
            [] | [(Stated::Number(_), _)] => self.stated.push((stated, mark)),
            _ => return Err(mark.error("expected a board below the numbers above")),
        }
        Ok(())
    }

    /// Whether its first number may count boards.
    pub fn has_count(&self) -> bool {
        matches!(self.stated[..], [(Stated::Number(_), _), ..])
    }

    pub fn has_size(&self) -> bool {
        matches!(self.stated[..], [.., (Stated::Size(..), _)] | [_, _])
    }

    fn title(&self) -> Option<&str> {
        self.text.as_ref().filter(|_| self.is_adjacent).map(|(text, _)| text.trim())
    }

    /// Whether a line is dashes below a title, and as long.
    pub fn is_underlined_by(&self, line: &str) -> bool {
        let line = line.trim();
        self.title().is_some_and(|title| title.chars().count() == line.len())
            && line.bytes().all(|mark| b"-=".contains(&mark))
    }

    /// Whether the title may label the columns of a table that starts with this line, or be underlined by it.
    pub fn may_be_of_table(&self, line: &[u8]) -> bool {
        self.title().is_some_and(|title| {
            let mut words = title.split(row::is_separator).filter(|word| !word.is_empty()).rev();
            let is_counting = words
                .next()
                .zip(words.next())
                .is_some_and(|(last, before)| labels::count_on(&[before, last]));
            is_counting
                || title.contains([',', ';', '\t'])
                || title.len() == line.len() && line.iter().all(|&mark| mark == b'-')
        })
    }

    /// Checks what is left at the end of the input.
    pub fn close(self, context: &Context) -> Result<(), ReadError> {
        match (self.stated.last(), self.text) {
            (Some((_, mark)), _) => Err(mark.error("expected a board below this line")),
            (_, Some((text, number)))
                if context.boards == 0 && context.promise.is_none() && context.mark.line == 0 =>
            {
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

/// A name without the number at its end.
fn stem(name: &str) -> &str {
    name.trim().trim_end_matches([':', '.', ')', ']']).trim_end_matches(char::is_numeric)
}

/// Whether a line starts the input of an example, or its output.
fn section(text: &str) -> Option<&'static str> {
    let head = text.split([':', '=', '(']).next().unwrap_or(text);
    let mut words = name_words(head)
        .filter(|word| !is_among(word, &["sample", "example", "expected", "the", "test", "for"]));
    match (words.next(), words.next()) {
        (Some(word), next)
            if next.is_none_or(|next| is_among(next, &["input"]))
                && is_among(word, &["output", "returns"]) =>
        {
            Some("output")
        }
        (Some(word), None) if is_among(word, &["input"]) => Some("input"),
        (None, _) if name_words(head).any(|word| is_among(word, &["example", "sample"])) => Some("input"),
        _ => None,
    }
}

impl Prose {
    pub fn is_settled(&self) -> bool {
        !self.is_in_output
    }

    /// Whether a line is the last name with another number, as `L10` is after `L1`.
    pub fn is_in_series(&self, line: &str) -> bool {
        self.series.as_deref().is_some_and(|series| series == stem(line) && series.len() < line.trim().len())
    }

    /// Passes a line of an example's output, unless it starts the next example.
    pub(super) fn pass_output(&mut self, line: &Line, heading: &mut Heading, framing: &mut Framing) -> bool {
        let text = line.content();
        let is_numbered = text.strip_suffix(')').is_some_and(is_digits);
        self.is_in_output = section(text) != Some("input") && !is_numbered;
        if !self.is_in_output {
            (*heading, *framing) =
                (Heading { starts_example: true, has_blank: true, ..Heading::default() }, Framing::default());
        }
        self.is_in_output
    }

    /// Says whether a line starts an example's output.
    pub(super) fn starts_output(&mut self, line: &Line, context: &mut Context) -> bool {
        self.is_in_output = section(line.content()) == Some("output")
            && (context.mark.line > 0 || !line.text.contains(['[', '{']));
        if self.is_in_output && context.mark.line > 0 && !std::mem::replace(&mut self.had_output, true) {
            context
                .note(format_args!("line {} starts the output of an example, which is ignored", line.number));
        }
        self.is_in_output
    }

    /// Refuses a line that states a rule, as `wrap: both` does. If the options give that rule, says to pass the line.
    pub(super) fn take_option(
        &self,
        line: &Line,
        kind: LineKind,
        context: &Context,
    ) -> Result<bool, ReadError> {
        let text = line.content();
        if text.contains("&board=") || text.contains("#board=") {
            let why =
                "this is a link, whose other keys are rules; open it in the page, or give them as options";
            return Err(line.error(text, why));
        }
        let mut is_taken = false;
        for part in text.split([',', ';', '(', ')']) {
            let Some((key, value)) = part.split_once([':', '=']) else { continue };
            let (key, value) = (
                key.trim_matches(|mark: char| !mark.is_alphanumeric()),
                value.trim().trim_matches(['"', '\'']),
            );
            let Some(option) = beside::named_by(key) else { continue };
            // A variable of such a name may well hold the board, and a size is checked against it.
            let is_board = kind != LineKind::Text
                && kind != LineKind::Comment
                && !value.chars().all(char::is_alphanumeric);
            let is_size = option.name == "size" || option.name == "shape" && value.is_empty();
            if value.is_empty()
                || is_board
                || is_size
                || option.is_common_word() && (option.name == "start" || !option.takes(value))
                || kind == LineKind::Row
            {
                continue;
            }
            if !context.options.says(option.name) {
                let why = Diagnostic::new(
                    Kind::TwoReadings,
                    format!("{} is a rule, and a board's text cannot give one", quote(part.trim())),
                );
                let why = match option.takes(value) && !option.is_file() {
                    true => why.with_fix("that rule", option.name, value),
                    false => why.with_open_fix("that rule", option.name),
                };
                return Err(why.at(line.place(key)).into());
            }
            is_taken = kind == LineKind::Text;
        }
        Ok(is_taken)
    }

    /// Adds a line that starts no block to the heading of the next.
    pub(super) fn add(
        &mut self,
        line: &Line,
        kind: LineKind,
        heading: &mut Heading,
        context: &Context,
    ) -> Result<(), ReadError> {
        let (is_command, text) = margin::prompt(line.content());
        if ["max.print", " omitted", " more row", " more variable", " more item"]
            .iter()
            .any(|words| text.contains(words))
            && text.contains(char::is_numeric)
        {
            let why = Diagnostic::new(Kind::TwoReadings, "cells are left out here; print the whole board");
            return Err(why.at(line.place(text)).into());
        }
        if kind == LineKind::Text {
            self.check(line, text.trim(), context)?;
        }
        match kind {
            LineKind::Text
                if !is_command && text.contains(char::is_alphanumeric) && section(text).is_none() =>
            {
                if !self.is_in_series(text) {
                    self.series = Some(stem(text).to_owned()).filter(|stem| {
                        !stem.is_empty()
                            && text.trim().trim_end_matches([':', '.', ')', ']']).len() > stem.len()
                    });
                }
                heading.earlier =
                    heading.text.replace((line.text.to_string(), line.number)).map(|(text, _)| text);
                heading.is_adjacent = true;
            }
            LineKind::Text | LineKind::Comment => (heading.has_comment, heading.is_adjacent) = (true, false),
            LineKind::Row | LineKind::Border if heading.is_underlined_by(text) => heading.is_adjacent = false,
            _ => {
                heading.has_empty_row |= kind == LineKind::Separators && !line.text.trim().is_empty();
                heading.add_blank();
            }
        }
        Ok(())
    }

    /// Refuses text that is neither a name nor prose: bytes of a binary file, code that may change the last board,
    /// and words with a board among them.
    fn check(&self, line: &Line, text: &str, context: &Context) -> Result<(), ReadError> {
        if let Some(at) = text.find(|mark: char| mark < ' ' && !"\t\x0C\x1A\x1B".contains(mark)) {
            return Err(line.error(
                &text[at..],
                "expected a board, but this is binary; text must be UTF-8, or UTF-16 with a byte-order mark",
            ));
        }
        let goes_on = text
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic) && (rest.contains('(') || rest == "T"));
        if goes_on
            || text.starts_with(['^', '\\']) && text.contains("right")
            || ["|>", "%>%", "^"].iter().any(|mark| text.starts_with(mark))
            || self.changes_variable(text)
        {
            let why =
                format!("{} may change the board, and code is not run; paste what it prints", quote(text));
            return Err(Diagnostic::new(Kind::TwoReadings, why).at(line.place(text)).into());
        }
        let is_board = |word: &&str| {
            let is_row = |row: &str| {
                row.len() > 2
                    && row.len() == word.find('/').unwrap_or(0)
                    && row.bytes().all(|cell| context.symbols.of_byte(cell).is_known())
            };
            word.trim_end_matches(['.', ',', '?']).split('/').all(is_row)
        };
        match text.split(' ').find(is_board).filter(|word| {
            !margin::ends_in_numbering(&text[..line.offset(word) - line.offset(text)])
                || word.matches('/').count() > 1
        }) {
            Some(word) => Err(line
                .error(word, "expected a name or a board, but this line has both; put a colon between them")),
            None => Ok(()),
        }
    }

    /// Whether a line of code uses the variable for more than showing or solving it.
    fn changes_variable(&self, text: &str) -> bool {
        const HARMLESS: [&str; 12] = [
            "print",
            "println",
            "disp",
            "display",
            "console",
            "log",
            "pprint",
            "show",
            "solve",
            "return",
            "MatrixForm",
            "ans",
        ];
        let Some(variable) = &self.variable else { return false };
        let words = || {
            text.split(|mark: char| !mark.is_alphanumeric() && mark != '_').filter(|word| !word.is_empty())
        };
        let is_code =
            text.contains(['=', '(', '[', '\'', '~', '!', '<']) || text.contains(&format!("{variable}."));
        let has_operator = text.trim_end_matches('=').contains(|mark: char| "=['~!<-+*^%&|".contains(mark));
        words().any(|word| word == variable)
            && is_code
            && (has_operator || words().any(|word| word != variable && !HARMLESS.contains(&word)))
    }
}
