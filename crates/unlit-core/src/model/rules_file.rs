//! The way from [`Rules`] to the rules file, whose grammar is in `unlit-text`.
//!
//! That crate holds the only implementation of [`RulesFile`], so the compiler infers `Format`, and callers never
//! name it.

use super::Rules;

/// Reading and writing rules in some `Format`.
pub trait RulesFile<Format>: Sized {
    type Error;

    fn read(text: &str) -> Result<Self, Self::Error>;
    fn write(&self) -> String;
}

impl Rules {
    /// Reads a rules file. Like all rules, the result is validated when it is used.
    pub fn from_json<Format>(text: &str) -> Result<Self, <Self as RulesFile<Format>>::Error>
    where
        Self: RulesFile<Format>,
    {
        Self::read(text)
    }

    /// Writes a rules file on one line, leaving out the defaults. A vast wiring can make it longer than the
    /// 32 MiB that [`from_json`](Self::from_json) reads.
    pub fn to_json<Format>(&self) -> String
    where
        Self: RulesFile<Format>,
    {
        self.write()
    }
}
