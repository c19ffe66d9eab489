//! The exit status.

use std::process::ExitCode;

/// How a run went. Of two statuses, the greater is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// A board is unsolvable, or an answer is wrong.
    Negative,
    /// A limit left an answer missing or unproven.
    Limited,
    BadInput,
    Interrupted,
}

impl Status {
    pub const HELP: &str = "\
Exit status:
  0    Every board got the solution asked for, or every answer is right
  1    A board is unsolvable, or an answer is wrong
  2    Bad input or usage, or the output could not be written
  3    A limit left an answer missing or unproven
  130  Ended by Ctrl-C, as a shell reports it";

    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::Limited => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}
