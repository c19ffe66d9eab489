//! The name at the start of a record, which is the one part of it whose length varies.

/// What comes before a name, and what it may be made of.
pub(super) struct Name {
    /// For a line of text, this includes the name up to its number. A name that differs in more is left to the reader,
    /// since it may say something about its board.
    head: Vec<u8>,
    pub is_json: bool,
}

impl Name {
    /// How `name` stands in the record that gave it, and the rest of that record.
    pub fn learn<'r>(record: &'r [u8], name: &str) -> Option<(Self, &'r [u8])> {
        let json = record.trim_ascii_start().strip_prefix(b",").unwrap_or(record).trim_ascii_start();
        let (start, is_json) = match json.strip_prefix(b"{\"name\":") {
            Some(value) => (record.len() - value.trim_ascii_start().strip_prefix(b"\"")?.len(), true),
            None => {
                let stem = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
                let is_plain = stem.bytes().all(|byte| byte.is_ascii_alphabetic() || b" _#".contains(&byte));
                let rest = record
                    .trim_ascii_start()
                    .strip_prefix(stem.as_bytes())
                    .filter(|_| is_plain && stem.len() > 2)?;
                (record.len() - rest.len(), false)
            }
        };
        let name = Self { head: record[..start].to_vec(), is_json };
        let rest = &record[name.end_in(record)?..];
        Some((name, rest))
    }

    /// Where the name ends, if a text starts like the record.
    #[inline]
    pub fn end_in(&self, text: &[u8]) -> Option<usize> {
        let rest = text.strip_prefix(&self.head[..])?;
        let length = match self.is_json {
            // Records are counted by their closing braces.
            true => rest.iter().position(|&byte| byte < b' ' || matches!(byte, b'"' | b'\\' | b'}')),
            false => rest.iter().position(|byte| !byte.is_ascii_digit()),
        };
        length.filter(|&length| length > 0).map(|length| self.head.len() + length)
    }
}
