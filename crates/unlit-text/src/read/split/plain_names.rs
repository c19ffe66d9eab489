//! Lines that are sure to be names and nothing more, for callers who take boards in bulk.

use super::prose::{self, Section};
use crate::notation::layout::profile::Tally;
use crate::notation::layout::token;
use crate::notation::symbols::Symbols;
use crate::read::roles::role;

/// A quick test, under the symbols of one input, that turns away many names but never admits another line.
pub struct PlainNames(pub(in crate::read) Symbols);

impl PlainNames {
    /// Whether a line is ordinary words, none of which is like a cell, a label or a rule.
    pub fn admit(&self, line: &[u8]) -> bool {
        let Self(symbols) = self;
        let is_words = line.first().is_some_and(u8::is_ascii_alphabetic)
            && line.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b' ' || byte == b'\'')
            && line.iter().filter(|&&byte| symbols.of_byte(byte).is_known()).count() < 2;
        let Some(name) = str::from_utf8(line).ok().filter(|_| is_words) else { return false };
        let tally = match name.contains(' ') {
            true => Tally::of(name.split(' '), symbols),
            false => Tally::of(token::symbols(name), symbols),
        };
        name.rsplit(' ').next().is_some_and(|last| last.len() > 2)
            && name.split(' ').all(|word| !symbols.resembles_cell(word) && word != "omitted")
            && !tally.is_like_cells()
            && prose::flag(name).is_none()
            && Section::of(name).is_none()
            && role(name).is_none()
    }
}
