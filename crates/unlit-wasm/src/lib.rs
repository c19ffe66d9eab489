//! Unlit for its page. It converts values and holds no logic. Every failure is thrown as an `Error` whose
//! message is for the user.
//!
//! It is built twice. With the feature `editor` it is a small module without the solver, which the page needs
//! before it can show a board. With `engine` it is built for speed, for the page's workers, and reads no text.

#[cfg(feature = "engine")]
pub mod engine;
mod js;
#[cfg(feature = "editor")]
pub mod sketch;
