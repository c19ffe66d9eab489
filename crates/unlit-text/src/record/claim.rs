//! What someone's answer says, to be judged.

use unlit_core::{Answer, Move};

use super::{List, Record, Status};

/// What an answer says about a board. Nothing in it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// These moves solve the board.
    Solution {
        /// The moves, in the order of play.
        moves: Vec<Move>,
        /// What they are said to cost. JSON may leave it out.
        cost: Option<u64>,
        /// No solution is said to cost less.
        lower_bound: Option<u64>,
        /// Whether the status is `optimal`.
        is_optimal: bool,
        /// The lights that are said to be left on, under the goal `fewest`.
        left: Option<Vec<usize>>,
    },
    /// The board has no solution.
    Unsolvable {
        /// A weight for each cell that is said to prove it.
        witness: Option<Vec<u8>>,
        /// The cells to hold that are said to mend it.
        repair: Option<Vec<usize>>,
        /// Whether no fewer holds are said to do.
        is_repair_optimal: bool,
    },
    /// No answer was found.
    Unknown,
}

impl Claim {
    /// The claim that these moves solve the board, and no more.
    pub fn from_moves(moves: impl IntoIterator<Item = Move>) -> Self {
        Self::Solution {
            moves: moves.into_iter().collect(),
            cost: None,
            lower_bound: None,
            is_optimal: false,
            left: None,
        }
    }
}

/// All that the answer says.
impl From<&Answer> for Claim {
    fn from(answer: &Answer) -> Self {
        match answer {
            Answer::Optimal(solution) | Answer::Feasible(solution) => Self::Solution {
                moves: solution.moves().collect(),
                cost: Some(solution.cost()),
                lower_bound: Some(solution.lower_bound()),
                is_optimal: matches!(answer, Answer::Optimal(_)),
                left: Some(solution.left().collect()).filter(|left: &Vec<_>| !left.is_empty()),
            },
            Answer::Unsolvable(obstacle) => Self::Unsolvable {
                witness: obstacle.witness().map(Iterator::collect),
                repair: Some(obstacle.repair().collect()),
                is_repair_optimal: obstacle.is_repair_optimal(),
            },
            Answer::Unknown(_) => Self::Unknown,
        }
    }
}

impl Record<'_> {
    /// What the record claims. It needs a status or some moves.
    pub fn into_claim(self) -> Result<Claim, &'static str> {
        fn items<T>(list: Option<List<'_, T>>) -> Option<Vec<T>> {
            list.map(Vec::from_iter)
        }
        let lists = [
            (self.presses, Move::Press as fn(_) -> _),
            (self.reverses, Move::Reverse),
            (self.holds, Move::Hold),
        ];
        Ok(match self.status {
            Some(Status::Unknown) => Claim::Unknown,
            Some(Status::Unsolvable) => Claim::Unsolvable {
                witness: items(self.witness),
                repair: items(self.repair),
                is_repair_optimal: self.repair_optimal == Some(true),
            },
            None if lists.iter().all(|(list, _)| list.is_none()) => {
                return Err("expected an answer with the key \"status\" or \"presses\"");
            }
            status => Claim::Solution {
                moves: lists
                    .into_iter()
                    .flat_map(|(list, kind)| list.into_iter().flatten().map(kind))
                    .collect(),
                cost: self.cost,
                lower_bound: self.lower_bound,
                is_optimal: status == Some(Status::Optimal),
                left: items(self.left),
            },
        })
    }
}
