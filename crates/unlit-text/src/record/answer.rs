//! The answer for one board.

use serde::{Deserialize, Serialize};
use unlit_core::{Answer, Goal, Limit, Move, Obstacle, Rules, Shape, Solution, Ties};

use super::{JsonRun, List};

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
        /// Buttons, once for each press. Where counts may be large, `counts` or `moves` stands in for the lists.
        pub presses: Option<List<'a, usize>>,
        /// Cells, once for each hold.
        pub holds: Option<List<'a, usize>>,
        /// Where buttons go both ways, those to press backwards.
        pub reverses: Option<List<'a, usize>>,
        /// Where order matters, every move in the order of play, such as `[2, "r3", "h7"]`. If a button may be pressed
        /// more than 255 times, a move may have a count: `"3*1000"`.
        #[cfg_attr(test, ts(optional, type = "(number | string)[]"))]
        pub moves: Option<List<'a, JsonRun>>,
        /// Where order is free and a button may be pressed more than 255 times, how often each is. Reverses are negative.
        pub counts: Option<Vec<i64>>,
        /// Beside `counts`, how often each cell is held, if the rules have holds.
        pub hold_counts: Option<Vec<u64>>,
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
        /// Cells to change by themselves, after which there is a solution, if some are known.
        pub repair: Option<List<'a, usize>>,
        /// Whether it is proven that no repair is smaller.
        pub repair_optimal: Option<bool>,
        /// The cells that could be the only wrong one, or else those of the smallest repairs. The command shows them in drawings alone.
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
    pub fn new(rules: &'a Rules, shape: &Shape, name: Option<&'a str>, answer: &'a Answer) -> Self {
        let record = match answer {
            Answer::Optimal(solution) | Answer::Feasible(solution) => {
                Self::of_solution(rules, shape, solution)
            }
            Answer::Unsolvable(obstacle) => Self::of_obstacle(obstacle),
            Answer::Unknown(limit) => Self { limit: limit_name(Some(*limit)), ..Self::default() },
        };
        Self { status: Some(answer.into()), name, ..record }
    }

    fn of_solution(rules: &'a Rules, shape: &Shape, solution: &'a Solution) -> Self {
        let record = match rules.has_large_counts() {
            false => Self::of_lists(rules, solution),
            true if rules.is_ordered() => Self::default(),
            true => Self::of_counts(rules, shape, solution),
        };
        Self {
            cost: Some(solution.cost()),
            lower_bound: Some(solution.lower_bound()),
            moves: rules.is_ordered().then(|| List::of(solution.runs().map(JsonRun))),
            limit: limit_name(solution.limit().or(solution.ties().and_then(Ties::limit))),
            ..record
        }
    }

    fn of_counts(rules: &Rules, shape: &Shape, solution: &Solution) -> Self {
        Self {
            counts: Some(solution.turns(rules.buttons(shape))),
            hold_counts: rules.hold_cost().map(|_| solution.counts(Move::Hold, shape.cells())),
            ..Self::default()
        }
    }

    fn of_lists(rules: &'a Rules, solution: &'a Solution) -> Self {
        let named = rules.wiring().filter(|buttons| buttons.iter().any(|button| button.name().is_some()));
        let name = named.map(|buttons| move |number: usize| buttons[number - 1].name());
        let tie = |tie: &'a Solution| Tie { presses: List::of(tie.presses()), holds: List::of(tie.holds()) };
        let (ties, both_ways) = (solution.ties(), rules.both_ways());
        let (cheapest_count, cheapest_at_least) = counts(ties);
        Self {
            presses: Some(List::of(solution.presses())),
            holds: Some(List::of(solution.holds())),
            reverses: both_ways.then(|| List::of(solution.reverses())),
            left: (*rules.goal() == Goal::Fewest).then(|| List::of(solution.left())),
            press_names: name.map(|name| List::of(solution.presses().map(name))),
            reverse_names: name.filter(|_| both_ways).map(|name| List::of(solution.reverses().map(name))),
            cheapest_count,
            cheapest_at_least,
            cheapest: ties.map(|ties| ties.listed().iter().map(tie).collect()),
            ..Self::default()
        }
    }

    fn of_obstacle(obstacle: &'a Obstacle) -> Self {
        let (ties, has_repair) = (obstacle.ties(), !obstacle.repair.is_empty());
        let (repair_count, repairs_at_least) = counts(ties);
        Self {
            witness: obstacle.witness().map(List::of),
            repair: has_repair.then(|| List::of(obstacle.repair())),
            repair_optimal: has_repair.then_some(obstacle.is_repair_optimal()),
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
