//! Moves, alone and repeated.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// One move. Buttons and cells count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Press this button.
    Press(usize),
    /// Add 1 to this cell alone.
    Hold(usize),
    /// Press this button backwards.
    Reverse(usize),
}

/// `7` for a press, `h7` for a hold and `r7` for a reverse.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Press(button) => write!(f, "{button}"),
            Self::Hold(cell) => write!(f, "h{cell}"),
            Self::Reverse(button) => write!(f, "r{button}"),
        }
    }
}

/// A move that is made so many times in a row.
///
/// ```
/// # use unlit_core as unlit;
/// let run: unlit::Run = "r2*40".parse()?;
/// assert_eq!((run.step, run.times), (unlit::Move::Reverse(2), 40));
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The move.
    pub step: Move,
    /// How often it is made.
    pub times: u64,
}

impl Run {
    /// Its moves one by one.
    pub fn moves(self) -> impl Iterator<Item = Move> + Clone {
        (0..self.times).map(move |_| self.step)
    }
}

impl From<Move> for Run {
    fn from(step: Move) -> Self {
        Self { step, times: 1 }
    }
}

/// `3*1000`, or the move alone if it is made once.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => self.step.fmt(f),
            times => write!(f, "{}*{times}", self.step),
        }
    }
}

/// Reads what is displayed. `H7`, `R7` and `7×2` will do as well.
impl FromStr for Run {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        fn number<N: FromStr>(digits: &str) -> Option<N> {
            digits.parse().ok().filter(|_| !digits.starts_with('+'))
        }
        let (step, times) = word.split_once(['*', '×']).unwrap_or((word, "1"));
        let step = match step.split_at_checked(1) {
            Some(("h" | "H", cell)) => number(cell).map(Move::Hold),
            Some(("r" | "R", button)) => number(button).map(Move::Reverse),
            _ => number(step).map(Move::Press),
        };
        let run = step.zip(number(times)).map(|(step, times)| Self { step, times });
        run.ok_or_else(|| Error::NoMove { text: word.to_owned() })
    }
}
