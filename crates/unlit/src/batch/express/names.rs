//! The name at the start of a record, which is the one part of it whose length varies.

use unlit_text::read::PlainNames;

/// What comes before a name, and what it may be made of. Any other is left to the reader, since it may say something
/// about its board.
pub(super) struct Name {
    head: Vec<u8>,
    kind: Kind,
}

enum Kind {
    /// A string of JSON, with no escapes.
    Quoted,
    /// A number, after a head that has the rest of the name.
    Numbered,
    /// A line of ordinary words.
    Plain(Box<PlainNames>),
}

impl Name {
    /// How `name` stands in the record that gave it, and the rest of that record.
    pub fn learn<'r>(record: &'r [u8], name: &str, plain: Option<PlainNames>) -> Option<(Self, &'r [u8])> {
        let text = record.trim_ascii_start();
        let json = text.strip_prefix(b",").unwrap_or(record).trim_ascii_start();
        let stem = name.trim_end_matches(':').trim_end_matches(|digit: char| digit.is_ascii_digit());
        let is_stem = |byte: u8| byte.is_ascii_alphabetic() || b" _#-".contains(&byte);
        let (rest, kind) = match json.strip_prefix(b"{\"name\":") {
            Some(value) => (value.trim_ascii_start().strip_prefix(b"\"")?, Kind::Quoted),
            None if stem == name => (text, Kind::Plain(plain?.into())),
            None if stem.len() > 2 && stem.bytes().all(is_stem) => {
                (text.strip_prefix(stem.as_bytes())?, Kind::Numbered)
            }
            None => return None,
        };
        let name = Self { head: record[..record.len() - rest.len()].to_vec(), kind };
        let rest = &record[name.end_in(record)?..];
        Some((name, rest))
    }

    pub fn is_json(&self) -> bool {
        matches!(self.kind, Kind::Quoted)
    }

    /// Where the name ends, if a text starts like the record.
    #[inline]
    pub fn end_in(&self, text: &[u8]) -> Option<usize> {
        let rest = text.strip_prefix(&self.head[..])?;
        let length = match &self.kind {
            // Records are counted by their closing braces.
            Kind::Quoted => rest.iter().position(|&byte| byte < b' ' || matches!(byte, b'"' | b'\\' | b'}')),
            Kind::Numbered => rest.iter().position(|byte| !byte.is_ascii_digit()),
            Kind::Plain(names) => {
                rest.iter().position(|&byte| byte < b' ').filter(|&end| names.admit(&rest[..end]))
            }
        };
        length.filter(|&length| length > 0).map(|length| self.head.len() + length)
    }
}
