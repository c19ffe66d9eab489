//! The text between boards. A line of it is a name, a comment, a part of a contest's example, or code that only
//! shows the board. Any other is refused.

use super::heading::Heading;
use crate::notation::error::quote;
use crate::notation::layout::kind::LineKind;
use crate::notation::layout::margin;
use crate::notation::layout::token::{is_among, is_digits, is_one_symbol, name_words};
use crate::notation::line::Line;
use crate::notation::symbols::{Cell, Symbols};
use crate::read::context::Context;
use crate::settings::{Setting, beside};
use crate::{Diagnostic, Kind, ReadError};

/// The marks that may come before the first word of a name.
const ORNAMENTS: &str = "-=*#_~+[({<\"'`!@$,; \t";

/// What code may do with a board's variable.
const SHOWING: [&str; 11] = [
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
];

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

#[derive(PartialEq)]
pub(super) enum Section {
    Input,
    Output,
}

impl Section {
    /// The part of an example that a line starts, as `Sample Input 2` or `Output: 3` does.
    pub fn of(text: &str) -> Option<Self> {
        let words = || name_words(text.split([':', '=', '(']).next().unwrap_or(text));
        let mut telling =
            words().filter(|word| !is_among(word, &["sample", "example", "expected", "the", "for"]));
        match telling.next() {
            Some(_) if telling.any(|word| !is_among(word, &["input"])) => None,
            Some(word) if is_among(word, &["output", "returns"]) => Some(Self::Output),
            Some(word) => is_among(word, &["input"]).then_some(Self::Input),
            None => words().next().map(|_| Self::Input),
        }
    }
}

/// A name without the number at its end, if it has one.
fn stem(name: &str) -> Option<&str> {
    let name = name.trim().trim_end_matches([':', '.', ')', ']']);
    Some(name.trim_end_matches(char::is_numeric)).filter(|stem| !stem.is_empty() && stem.len() < name.len())
}

impl Prose {
    /// Whether a line is the last name with another number, as `L10` is after `L9`.
    pub fn is_in_series(&self, line: &str) -> bool {
        self.series.is_some() && self.series.as_deref() == stem(line)
    }

    /// Says whether a line is still the output of an example. TopCoder numbers its examples as `1)`.
    pub(super) fn stays_in_output(&mut self, text: &str) -> bool {
        self.is_in_output =
            Section::of(text) != Some(Section::Input) && !text.strip_suffix(')').is_some_and(is_digits);
        self.is_in_output
    }

    /// Says whether a line starts the output of an example.
    pub(super) fn starts_output(&mut self, line: &Line, had_block: bool, context: &mut Context) -> bool {
        self.is_in_output = Section::of(line.content()) == Some(Section::Output)
            && (had_block || !line.text.contains(['[', '{']));
        if self.is_in_output && had_block && !std::mem::replace(&mut self.had_output, true) {
            context
                .note(format_args!("line {} starts the output of an example, which is ignored", line.number));
        }
        self.is_in_output
    }

    /// Adds a line of text or a comment to the heading of the next block.
    pub(super) fn add(
        &mut self,
        line: &Line,
        kind: LineKind,
        heading: &mut Heading,
        symbols: &Symbols,
    ) -> Result<(), ReadError> {
        let (is_command, text) = margin::prompt(line.content());
        let text = text.trim();
        if let Some(why) = self.fault(text, kind, is_command, symbols) {
            return Err(Diagnostic::new(Kind::TwoReadings, why).at(line.place(text)).into());
        }
        if kind == LineKind::Comment
            || is_command
            || !text.contains(char::is_alphanumeric)
            || Section::of(text).is_some()
        {
            heading.add_comment();
            return Ok(());
        }
        heading.parting.is_in_series = self.is_in_series(text);
        if !heading.parting.is_in_series {
            self.series = stem(text).map(str::to_owned);
        }
        heading.add_text(line)
    }

    /// Why a line cannot be passed over.
    fn fault(&self, text: &str, kind: LineKind, is_command: bool, symbols: &Symbols) -> Option<String> {
        let is_name = text
            .trim_start_matches(|mark: char| {
                ORNAMENTS.contains(mark) || !mark.is_ascii() && !mark.is_alphanumeric()
            })
            .starts_with(char::is_alphanumeric);
        let is_end_of_code = text.chars().all(|mark| "{});".contains(mark));
        if tells_of_elision(text) {
            Some("cells are left out here; print the whole board".to_owned())
        } else if kind == LineKind::Comment {
            None
        } else if text.contains(|mark: char| mark < ' ' && !"\t\x0C\x1A\x1B".contains(mark)) {
            Some(
                "expected a board, but this is binary; text must be UTF-8, or UTF-16 with a byte-order mark"
                    .to_owned(),
            )
        } else if !is_name && !is_end_of_code && !is_command {
            Some(format!("expected a row, a name or a comment, found {}", quote(text)))
        } else if self.variable.as_deref().is_some_and(|variable| changes(variable, text)) {
            Some(format!("{} may change the board, and code is not run; paste what it prints", quote(text)))
        } else {
            has_board(text, symbols).then(|| {
                "expected a name or a board, but this line has both; put a colon between them".to_owned()
            })
        }
    }
}

/// Whether a program says that it has printed only a part, as in `5 more rows` or `omitted 3 rows`.
fn tells_of_elision(text: &str) -> bool {
    let words = || text.split(' ');
    words().zip(words().skip(1)).any(|pair| match pair {
        (number, "more") | ("omitted", number) => is_digits(number),
        (_, next) => next == "omitted",
    })
}

/// Whether a line of code uses the variable for more than showing or solving it.
fn changes(variable: &str, text: &str) -> bool {
    let words =
        || text.split(|mark: char| !mark.is_alphanumeric() && mark != '_').filter(|word| !word.is_empty());
    let is_prose =
        text.contains(' ') && text.chars().all(|mark| mark.is_alphanumeric() || " ,.:?".contains(mark));
    let has_operator = text
        .trim_end_matches('=')
        .contains(|mark: char| !mark.is_alphanumeric() && !" _.,;:()/".contains(mark));
    let is_shown = !has_operator && words().all(|word| word == variable || SHOWING.contains(&word));
    words().any(|word| word == variable) && !is_prose && !is_shown
}

/// Whether one of its words is rows of three or more cells with slashes between them.
fn has_board(text: &str, symbols: &Symbols) -> bool {
    text.split(' ').map(|word| word.trim_end_matches(['.', ',', '?'])).any(|word| {
        let is_row = |row: &str| {
            Some(row.len()) == word.find('/') && row.bytes().all(|cell| symbols.of_byte(cell).is_known())
        };
        word.find('/') > Some(2) && word.split('/').all(is_row)
    })
}

/// Refuses a line that states a rule, as `wrap: both` does, unless the options give that rule too. Says whether it
/// states any.
pub(super) fn check_rules(line: &Line, kind: LineKind, context: &Context) -> Result<bool, ReadError> {
    let (text, mut has_rule) = (line.content(), false);
    if text.contains("&board=") || text.contains("#board=") {
        return Err(line.error(
            text,
            "this is a link, whose other keys are rules; open it in the page, or give them as options",
        ));
    }
    if let Some(states) = stated_states(text).filter(|_| matches!(kind, LineKind::Text | LineKind::Comment))
        && states.parse() != Ok(context.rules().states())
    {
        let why =
            Diagnostic::new(Kind::TwoReadings, format!("this line says that cells have {states:.12} states"));
        return Err(why.with_fix("that rule", "states", states).at(line.place(states)).into());
    }
    let pairs = text.split([',', ';', '(', ')']).filter_map(|part| part.split_once([':', '=']));
    for (key, value) in pairs.chain(flag(text)) {
        if matches!(kind, LineKind::Text | LineKind::Comment) {
            check_legend(line, [key.trim(), value.trim()], &context.symbols)?;
        }
        let (key, value) =
            (key.trim_matches(|mark: char| !mark.is_alphanumeric()), value.trim().trim_matches(['"', '\'']));
        let Some(option) = beside::named_by(key).filter(|option| is_rule(option, value, kind)) else {
            continue;
        };
        has_rule = true;
        if !context.options.says(option.name) {
            let why = Diagnostic::new(
                Kind::TwoReadings,
                format!("{} is a rule, which only options can give", quote(key)),
            );
            let why = match option.takes(value) && !option.is_file() {
                true => why.with_fix("that rule", option.name, value),
                false => why.with_open_fix("that rule", option.name),
            };
            return Err(why.at(line.place(key)).into());
        }
    }
    Ok(has_rule)
}

/// The number in `mod 3` or `3 states`, where that stands apart from any other words of a line.
fn stated_states(text: &str) -> Option<&str> {
    text.split([',', ';', ':', '(', ')', '#']).find_map(|part| {
        let (first, second) = part.trim().split_once([' ', '-'])?;
        let pairs = [(second, first, &["mod", "modulo"]), (first, second, &["states", "state"])];
        pairs
            .into_iter()
            .find_map(|(number, word, words)| (is_digits(number) && is_among(word, words)).then_some(number))
    })
}

/// The option and its value in a line such as `wrap both`.
pub(super) fn flag(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(' ')?;
    let option = beside::named_by(key).filter(|option| !option.is_common_word())?;
    ((option.is_choice() || option.is_number()) && option.takes(value)).then_some((key, value))
}

/// Refuses `0 = on` or `off: X`, where the symbol is not read so.
fn check_legend(line: &Line, sides: [&str; 2], symbols: &Symbols) -> Result<(), ReadError> {
    for (option, state) in [("off", Cell::OFF), ("on", Cell::ON)] {
        let Some(word) = sides.iter().position(|side| side.eq_ignore_ascii_case(option)) else { continue };
        let symbol = sides[1 - word];
        if is_one_symbol(symbol) && symbols.of(symbol) == state.opposite() {
            let why = Diagnostic::new(
                Kind::TwoReadings,
                format!("this line says that {symbol} is {option}, which only options can say"),
            );
            return Err(why.with_fix("that", option, symbol).at(line.place(symbol)).into());
        }
    }
    Ok(())
}

/// Whether a value after the name of an option is meant for it. Cells there are a board, and a size is checked as one.
fn is_rule(option: &Setting, value: &str, kind: LineKind) -> bool {
    let is_board = kind == LineKind::Row
        || !matches!(kind, LineKind::Text | LineKind::Comment) && !value.chars().all(char::is_alphanumeric);
    match option.name {
        _ if value.is_empty() || is_board => false,
        "size" | "start" => false,
        _ => !option.is_common_word() || option.takes(value),
    }
}
