//! Why an answer may be unproven or missing.

/// What ended the work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// No method fits in the memory limit.
    #[error("{}", shortage(*needed))]
    Memory {
        /// The bytes that it would take, or `u64::MAX` if no amount would do.
        needed: u64,
    },
    /// The progress hook asked to stop.
    #[error("the search was cancelled")]
    Cancelled,
}

impl Limit {
    /// `time`, `memory` or `cancelled`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory { .. } => "memory",
            Self::Cancelled => "cancelled",
        }
    }

    /// Says that a method cannot be used, so that another takes its place.
    pub const BEYOND_ANY_MEMORY: Self = Self::Memory { needed: u64::MAX };
}

fn shortage(needed: u64) -> String {
    match needed {
        u64::MAX => "it is too large for the search, however much memory there is".to_owned(),
        _ => format!("it needs about {} MiB of memory, which is over the limit", needed.div_ceil(1 << 20)),
    }
}
