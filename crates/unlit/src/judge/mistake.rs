//! What can be wrong with an answer.

use unlit_core::verify::Fault;

/// What is wrong with an answer. The message says what.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line explains its fields")]
pub enum Mistake {
    /// The moves, the witness or the repair fail when they are replayed.
    #[error(transparent)]
    Replay(#[from] Fault),
    /// The answers end before the boards do.
    #[error("there is no answer for this board")]
    Missing,
    /// The boards end before the answers do.
    #[error("there is an answer, but no such board")]
    Extra,
    /// The answer says `unknown`.
    #[error("the answer is unknown")]
    Unknown,
    /// The answer is a cost alone, as the `cost` output writes.
    #[error("there is a cost of {stated}, but no moves to replay")]
    #[non_exhaustive]
    NoMoves { stated: u64 },
    /// The solution has more presses than the judge allows.
    #[error("there are {presses} presses, and the most allowed is {most}")]
    #[non_exhaustive]
    TooManyPresses { presses: usize, most: usize },
    /// The moves do not cost what the answer says.
    #[error("the stated cost is {stated}, but the moves cost {cost}")]
    #[non_exhaustive]
    WrongCost { stated: u64, cost: u64 },
    /// The lights that the moves leave on are not those that the answer lists.
    #[error("light {cell} is {}", if *lit { "left on, but is not listed" } else { "listed, but is not left on" })]
    #[non_exhaustive]
    WrongLeft { cell: usize, lit: bool },
    /// Par is claimed or demanded, but there is a cheaper solution.
    #[error("the moves cost {cost}, but there is a solution that costs {cheaper}")]
    #[non_exhaustive]
    NotOptimal { cost: u64, cheaper: u64 },
    /// There is a solution below the answer's lower bound.
    #[error("the lower bound is {bound}, but there is a solution that costs {cheaper}")]
    #[non_exhaustive]
    FalseBound { bound: u64, cheaper: u64 },
    /// A cost alone is not par, which is known to lie between two bounds.
    #[error("the cost is {stated}, but par is {}", if least == most { least.to_string() } else { format!("from {least} to {most}") })]
    #[non_exhaustive]
    NotPar { stated: u64, least: u64, most: u64 },
    /// A cost alone is given for a board that has no solution.
    #[error("the board has no solution")]
    NoSolution,
    /// The answer says `unsolvable`, but there is a solution.
    #[error("the board has a solution")]
    Solvable,
    /// The board has no solution after the repair either.
    #[error("the repair leaves the board unsolvable")]
    UselessRepair,
    /// The repair is said to be smallest, but there is a smaller one.
    #[error("the repair takes {holds} holds, but there is one that takes {fewer}")]
    #[non_exhaustive]
    RepairNotSmallest { holds: usize, fewer: usize },
}
