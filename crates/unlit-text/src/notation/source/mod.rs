//! The input: a buffer that can be looked into before it is consumed, and where in the text it stands.

mod blame;
mod buffer;
mod lines;
mod promise;

pub use blame::Mark;
pub use buffer::{Input, Source};
pub(crate) use lines::Span;
pub(crate) use promise::Promise;
