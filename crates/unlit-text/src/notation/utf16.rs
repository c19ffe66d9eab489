//! UTF-16, as Windows tools save text, decoded on the fly.

#[derive(Debug)]
pub(crate) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// The start of a character whose end has not arrived.
    pending: Vec<u8>,
}

impl Utf16 {
    /// Recognises a byte-order mark, an ASCII character, or a square or circle. None is a start of UTF-8 text.
    pub fn detect(first: [u8; 2]) -> Option<Self> {
        let orders: [fn([u8; 2]) -> u16; 2] = [u16::from_le_bytes, u16::from_be_bytes];
        let unit = orders
            .into_iter()
            .find(|unit| matches!(unit(first), 0xFEFF | 0x01..=0x7F | 0x25A0 | 0x25A1 | 0x25CB | 0x25CF))?;
        Some(Self { unit, pending: Vec::new() })
    }

    /// The whole characters that `bytes` completes. No bytes means the end of the input.
    pub fn decode(&mut self, bytes: &[u8]) -> String {
        if bytes.is_empty() {
            return self.pending.drain(..).take(1).map(|_| char::REPLACEMENT_CHARACTER).collect();
        }
        self.pending.extend(bytes);
        let mut units: Vec<_> = self.pending.as_chunks().0.iter().copied().map(self.unit).collect();
        units.pop_if(|first_half| (0xD800..0xDC00).contains(first_half));
        self.pending.drain(..2 * units.len());
        String::from_utf16_lossy(&units)
    }
}

/// The text of a whole file in UTF-8 or UTF-16, without its byte-order mark.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = match bytes.first_chunk().copied().and_then(Utf16::detect) {
        Some(mut utf16) => utf16.decode(&bytes) + &utf16.decode(&[]),
        None => {
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
        }
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    text
}
