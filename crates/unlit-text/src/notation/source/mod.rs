//! The input: a buffer that can be looked into before it is consumed, and where in the text it stands.

mod blame;
mod buffer;
mod decode;
mod lines;

pub use blame::Mark;
pub use buffer::{Input, Source};
pub use decode::decode;
pub(crate) use lines::Span;
