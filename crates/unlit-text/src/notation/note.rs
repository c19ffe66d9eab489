//! Remarks on how text was understood, and how messages name an option.

use std::fmt;

use super::error::printable;

/// How a front end writes an option, given its long name and perhaps a value for it.
///
/// Every note and error that advises an option gets its words from here, so that each front end names its own.
/// The words must do as the subject or the object of a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Spelling(pub fn(name: &str, value: Option<&str>) -> String);

impl Spelling {
    /// `--on` and `--on '#'`, ready for a shell.
    pub const FLAGS: Self = Self(|name, value| match value {
        None => format!("--{name}"),
        Some(value) if value.chars().all(is_safe_in_shell) => format!("--{name} {value}"),
        Some(value) if value.starts_with('-') => format!("--{name}='{}'", value.replace('\'', r"'\''")),
        Some(value) => format!("--{name} '{}'", value.replace('\'', r"'\''")),
    });

    /// `on=` and `on="#"`, as Python's keywords.
    pub const KEYWORDS: Self = Self(|name, value| {
        let keyword = if name == "from" { "from_".to_owned() } else { name.replace('-', "_") };
        match value {
            None => format!("{keyword}="),
            Some(value) if matches!(name, "states" | "hold-cost") && value != "none" => {
                format!("{keyword}={value}")
            }
            Some(value) => format!("{keyword}={}", serde_json::Value::from(value)),
        }
    });

    pub(crate) fn name(self, name: &str) -> String {
        self.0(name, None)
    }
}

impl Default for Spelling {
    fn default() -> Self {
        Self::FLAGS
    }
}

fn is_safe_in_shell(character: char) -> bool {
    character.is_ascii_alphanumeric() || "+,./_".contains(character) || !character.is_ascii()
}

/// Says that text has two readings, which was taken, and how to get the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The kind of doubt. A batch gets one note of each.
    pub kind: &'static str,
    /// What to tell the user. It is safe to print on a terminal.
    pub text: String,
    /// The long name and the value of the option that gives the other reading, if one does.
    pub option: Option<(&'static str, String)>,
}

impl Note {
    pub(crate) fn new(kind: &'static str, text: impl fmt::Display) -> Self {
        Self { kind, text: text.to_string().chars().map(printable).collect(), option: None }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
