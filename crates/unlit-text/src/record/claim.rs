//! What someone's answer says, to be judged.

use unlit_core::{Answer, Move, Run};

use super::{List, Record, Status};

/// What an answer says about a board. Nothing in it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// These moves solve the board.
    Solution {
        /// The moves, in the order of play.
        moves: Vec<Run>,
        /// What they are said to cost. JSON may leave it out.
        cost: Option<u64>,
        /// No solution is said to cost less.
        lower_bound: Option<u64>,
        /// Whether the status is `optimal`.
        is_optimal: bool,
        /// The lights that are said to be left on, under the goal `fewest`.
        left: Option<Vec<usize>>,
    },
    /// A cheapest solution costs this.
    Par(u64),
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
    /// The claim that these moves, or runs of them, solve the board, and no more.
    pub fn from_moves(moves: impl IntoIterator<Item = impl Into<Run>>) -> Self {
        Self::Solution {
            moves: moves.into_iter().map(Into::into).collect(),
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
                moves: solution.runs().collect(),
                cost: Some(solution.cost()),
                lower_bound: Some(solution.lower_bound()),
                is_optimal: matches!(answer, Answer::Optimal(_)),
                left: Some(solution.left().collect()).filter(|left: &Vec<_>| !left.is_empty()),
            },
            Answer::Unsolvable(obstacle) => Self::Unsolvable {
                witness: obstacle.witness().map(Iterator::collect),
                repair: (!obstacle.repair.is_empty()).then(|| obstacle.repair().collect()),
                is_repair_optimal: obstacle.is_repair_optimal(),
            },
            Answer::Unknown(_) => Self::Unknown,
        }
    }
}

impl Record<'_> {
    /// What the record claims. It needs a status or some moves.
    pub fn into_claim(mut self) -> Result<Claim, &'static str> {
        fn items<T>(list: Option<List<'_, T>>) -> Option<Vec<T>> {
            list.map(Vec::from_iter)
        }
        let moves = self.take_moves();
        Ok(match self.status {
            Some(Status::Unknown) => Claim::Unknown,
            Some(Status::Unsolvable) => Claim::Unsolvable {
                witness: items(self.witness),
                repair: items(self.repair),
                is_repair_optimal: self.repair_optimal == Some(true),
            },
            None if moves.is_none() => {
                return Err("expected an answer with the key \"status\" or \"presses\"");
            }
            status => Claim::Solution {
                moves: moves.unwrap_or_default(),
                cost: self.cost,
                lower_bound: self.lower_bound,
                is_optimal: status == Some(Status::Optimal),
                left: items(self.left),
            },
        })
    }

    /// The moves, in whichever form the record gives them. `moves` wins, since it alone has their order.
    pub(super) fn take_moves(&mut self) -> Option<Vec<Run>> {
        if let Some(moves) = self.moves.take() {
            return Some(moves.into_iter().map(|run| run.0).collect());
        }
        let lists = [self.presses.take(), self.reverses.take(), self.holds.take()];
        let (counts, hold_counts) = (self.counts.take(), self.hold_counts.take());
        if lists.iter().all(Option::is_none) && counts.is_none() && hold_counts.is_none() {
            return None;
        }
        let kinds = [Move::Press as fn(_) -> _, Move::Reverse, Move::Hold];
        let listed =
            lists.into_iter().zip(kinds).flat_map(|(list, kind)| list.into_iter().flatten().map(kind));
        let counted = |kind: fn(usize) -> Move, sign: i64| {
            let counts = (1..).zip(counts.iter().flatten()).filter(move |(_, count)| count.signum() == sign);
            counts.map(move |(button, count)| Run { step: kind(button), times: count.unsigned_abs() })
        };
        let held = (1..).zip(hold_counts.into_iter().flatten()).filter(|&(_, times)| times > 0);
        let held = held.map(|(cell, times)| Run { step: Move::Hold(cell), times });
        let turns = counted(Move::Press, 1).chain(counted(Move::Reverse, -1));
        Some(listed.map(Run::from).chain(turns).chain(held).collect())
    }
}
