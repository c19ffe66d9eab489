//! The answer for one board.

use serde::{Deserialize, Serialize};
use unlit_core::{Answer, Goal, Limit, Obstacle, Rules, Solution, Ties};

use super::List;

record! {
    /// The answer for one board. Cells and buttons count from 1, and a key that does not apply is left out.
    #[derive(Deserialize)]
    #[cfg_attr(test, ts(rename = "AnswerRecord"))]
    #[serde(expecting = "an answer, such as {\"presses\": [1, 5]}")]
    pub struct Record<'a> {
        /// `optimal` means proven cheapest. A `feasible` solution may be beaten, down to `lower_bound`.
        pub status: Option<Status>,
        /// What the moves cost.
        pub cost: Option<u64>,
        /// No solution costs less.
        pub lower_bound: Option<u64>,
        /// Buttons in a playable order, once for each press.
        pub presses: Option<List<'a, usize>>,
        /// Cells, once for each hold.
        pub holds: Option<List<'a, usize>>,
        /// Where buttons go both ways, those to press backwards.
        pub reverses: Option<List<'a, usize>>,
        /// Under the goal `fewest`, the lights that stay on.
        pub left: Option<List<'a, usize>>,
        /// If any button has a name, those of `presses`.
        #[serde(skip_deserializing)]
        pub press_names: Option<List<'a, Option<&'a str>>>,
        /// The same for `reverses`.
        #[serde(skip_deserializing)]
        pub reverse_names: Option<List<'a, Option<&'a str>>>,
        /// A weight for each cell: no move changes the weighted sum of the states, and board and goal differ in it.
        pub witness: Option<List<'a, u8>>,
        /// Cells to change by themselves, after which there is a solution.
        pub repair: Option<List<'a, usize>>,
        /// Whether it is proven that no repair is smaller.
        pub repair_optimal: Option<bool>,
        /// The cells that are in some smallest repair. The command shows them in drawings alone.
        pub suspects: Option<Vec<usize>>,
        /// The number of cheapest solutions, in digits, if it was asked for.
        pub cheapest_count: Option<String>,
        /// In its place, if a limit ended the count.
        pub cheapest_at_least: Option<String>,
        /// The first of those solutions.
        pub cheapest: Option<Vec<Tie<'a>>>,
        /// The number of smallest repairs, likewise.
        pub repair_count: Option<String>,
        /// In its place, if a limit ended the count.
        pub repairs_at_least: Option<String>,
        /// The first of those repairs.
        pub repairs: Option<Vec<Vec<usize>>>,
        /// What ended the work before a proof.
        #[cfg_attr(test, ts(optional, type = r#""time" | "memory" | "cancelled""#))]
        pub limit: Option<String>,
        /// The name that the input gave the board.
        #[serde(skip_deserializing)]
        pub name: Option<&'a str>,
    }
}

/// The kind of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Optimal,
    Feasible,
    Unsolvable,
    Unknown,
}

impl From<&Answer> for Status {
    fn from(answer: &Answer) -> Self {
        match answer {
            Answer::Optimal(_) => Self::Optimal,
            Answer::Feasible(_) => Self::Feasible,
            Answer::Unsolvable(_) => Self::Unsolvable,
            Answer::Unknown(_) => Self::Unknown,
        }
    }
}

/// One of the cheapest solutions.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tie<'a> {
    pub presses: List<'a, usize>,
    pub holds: List<'a, usize>,
}

impl<'a> Record<'a> {
    /// All that an answer under these rules has to say, but for the suspects.
    pub fn new(rules: &'a Rules, name: Option<&'a str>, answer: &'a Answer) -> Self {
        let record = match answer {
            Answer::Optimal(solution) | Answer::Feasible(solution) => Self::of_solution(rules, solution),
            Answer::Unsolvable(obstacle) => Self::of_obstacle(obstacle),
            Answer::Unknown(limit) => Self { limit: limit_name(Some(*limit)), ..Self::default() },
        };
        Self { status: Some(answer.into()), name, ..record }
    }

    fn of_solution(rules: &'a Rules, solution: &'a Solution) -> Self {
        let named = rules.wiring().filter(|buttons| buttons.iter().any(|button| button.name().is_some()));
        let name = named.map(|buttons| move |number: usize| buttons[number - 1].name());
        let tie = |tie: &'a Solution| Tie { presses: List::of(tie.presses()), holds: List::of(tie.holds()) };
        let (ties, both_ways) = (solution.ties(), rules.both_ways());
        let (cheapest_count, cheapest_at_least) = counts(ties);
        Self {
            cost: Some(solution.cost()),
            lower_bound: Some(solution.lower_bound()),
            presses: Some(List::of(solution.presses())),
            holds: Some(List::of(solution.holds())),
            reverses: both_ways.then(|| List::of(solution.reverses())),
            left: (*rules.goal() == Goal::Fewest).then(|| List::of(solution.left())),
            press_names: name.map(|name| List::of(solution.presses().map(name))),
            reverse_names: name.filter(|_| both_ways).map(|name| List::of(solution.reverses().map(name))),
            cheapest_count,
            cheapest_at_least,
            cheapest: ties.map(|ties| ties.listed().iter().map(tie).collect()),
            limit: limit_name(solution.limit().or(ties.and_then(Ties::limit))),
            ..Self::default()
        }
    }

    fn of_obstacle(obstacle: &'a Obstacle) -> Self {
        let ties = obstacle.ties();
        let (repair_count, repairs_at_least) = counts(ties);
        Self {
            witness: obstacle.witness().map(List::of),
            repair: Some(List::of(obstacle.repair())),
            repair_optimal: Some(obstacle.is_repair_optimal()),
            cheapest_count: ties.map(|_| "0".to_owned()),
            cheapest: ties.map(|_| Vec::new()),
            repair_count,
            repairs_at_least,
            repairs: ties.map(|ties| ties.listed().to_vec()),
            limit: limit_name(ties.and_then(Ties::limit)),
            ..Self::default()
        }
    }
}

/// The count if it is complete, or else what a limit left of it.
fn counts<T>(ties: Option<&Ties<T>>) -> (Option<String>, Option<String>) {
    let count = ties.map(|ties| ties.count().to_string());
    if ties.and_then(Ties::limit).is_none() { (count, None) } else { (None, count) }
}

fn limit_name(limit: Option<Limit>) -> Option<String> {
    limit.map(|limit| limit.name().to_owned())
}
