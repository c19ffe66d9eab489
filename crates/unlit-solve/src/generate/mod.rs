//! Makes levels: solvable boards, at an exact par if one is asked for.
//!
//! ```
//! # mod unlit { pub use {unlit_core::*, unlit_solve::*}; }
//! use unlit::generate::Request;
//! use unlit::{Limits, Rules, Solver};
//!
//! let solver = Solver::new(&Rules::grid(5, 5))?;
//! let request = Request::new(7).with_count(3).with_par(15..=15);
//! for level in solver.generate(&request, &Limits::default())? {
//!     assert_eq!(level?.par(), Some(15));
//! }
//!
//! let refusal = solver.generate(&request.with_par(16..=20), &Limits::default()).unwrap_err();
//! assert_eq!(refusal.to_string(), "no board has a par from 16 to 20: the worst case is 15");
//! # Ok::<(), unlit::generate::Error>(())
//! ```

mod bulk;
mod climb;
mod dice;
mod levels;
mod playable;
mod played;
mod pool;
mod refusal;
mod request;
mod seen;
mod single;
mod source;
mod supply;
mod symmetric;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use climb::Climb;
pub(crate) use dice::Dice;
pub use levels::{Level, Levels};
pub(crate) use played::any_board;
pub(crate) use pool::solvable;
pub use request::{Error, Request, Symmetry};

use crate::Solver;
use unlit_core::Limits;

impl Solver {
    /// Makes different solvable boards, for rules that have a shape. The limits apply to each board.
    ///
    /// With no par in the request, every solvable board is equally likely, unless cells do not come round and very
    /// few boards are solvable. With one, every board of that par
    /// can come up, though not equally often. A request that cannot be met is refused here if that is quick
    /// to see, and otherwise ends the levels with an error.
    pub fn generate<'a>(&self, request: &Request, limits: &Limits<'a>) -> Result<Levels<'a>, Error> {
        Levels::new(self.own_plan()?, request, limits)
    }
}
