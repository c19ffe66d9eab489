//! Bytes to text. A byte-order mark says that they are UTF-16; without one they pass as they are, as a bitmap must.

use std::io::Read;

#[cfg(not(target_family = "wasm"))]
pub type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

#[cfg(not(target_family = "wasm"))]
pub(super) fn decoded<R: Read>(input: R) -> Decoded<R> {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// JavaScript has decoded the text already, and the page is spared the tables of every encoding.
#[cfg(target_family = "wasm")]
pub type Decoded<R> = R;

#[cfg(target_family = "wasm")]
pub(super) fn decoded<R: Read>(input: R) -> Decoded<R> {
    input
}

/// The text of a whole file, in which bad bytes are replaced.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = Vec::new();
    decoded(&bytes[..]).read_to_end(&mut text).expect("reading from memory cannot fail");
    String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}
