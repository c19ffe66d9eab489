//! Answers in a player's words.

use std::fmt;

use unlit_core::model::Presses;
use unlit_core::packed::Digits;
pub use unlit_core::words::plain;
use unlit_core::{Answer, Board, Ends, Goal, Limit, Move, Obstacle, Order, Rules, Run, Solution, Ties};

/// A repair of more lights than this is counted and not listed.
const MOST_LISTED: usize = 12;
const MOST_SUSPECTS: usize = 40;

/// An answer in one sentence, and in parts for a front end that sets them apart.
///
/// ```
/// use {unlit_core::Rules, unlit_solve::Solver, unlit_text::write::Caption};
///
/// let answer = Solver::new(&Rules::default().with_press_cost(4))?.solve(&"111".parse()?)?;
/// let caption = Caption::of(&answer);
/// assert_eq!((caption.headline.as_str(), caption.cost), ("1 press", Some(4)));
/// assert_eq!(caption.to_string(), "1 press, cost 4, proven cheapest.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// Such as `6 presses`, `2 presses and 1 hold`, `3 lights left on`, `Already solved` or `No solution`.
    pub headline: String,
    /// The cost, unless the headline's count says it.
    pub cost: Option<u64>,
    /// How good a solution is, such as `proven fewest` or `not proven cheapest: par is at least 9`.
    pub proof: Option<String>,
    /// Why there is no answer.
    pub limit: Option<Limit>,
}

impl Caption {
    /// Puts an answer in words.
    pub fn of(answer: &Answer) -> Self {
        match answer {
            Answer::Optimal(solution) | Answer::Feasible(solution) => Self::solved(solution),
            Answer::Unsolvable(_) => Self::unsolvable(),
            Answer::Unknown(limit) => Self::unknown(*limit),
        }
    }

    pub fn unsolvable() -> Self {
        Self::bare("No solution")
    }

    pub fn unknown(limit: Limit) -> Self {
        Self { limit: Some(limit), ..Self::bare("No answer") }
    }

    /// For a solution of presses alone.
    pub fn of_presses(presses: u64, cost: u64, bound: u64) -> Self {
        match presses {
            0 => Self::bare("Already solved"),
            _ => Self::with_proof(count(presses, "press", "presses"), cost == presses, cost, bound),
        }
    }

    fn bare(headline: &str) -> Self {
        Self { headline: headline.to_owned(), ..Self::default() }
    }

    fn solved(solution: &Solution) -> Self {
        let (presses, holds) = match &solution.presses {
            Presses::Counts(counts) => (counts.sum() + solution.reverses.sum(), solution.holds.sum()),
            Presses::Runs(runs) => runs.iter().fold((0, 0), |(presses, holds), run| match run.step {
                Move::Press(_) | Move::Reverse(_) => (presses + run.times, holds),
                Move::Hold(_) => (presses, holds + run.times),
            }),
        };
        let cost = solution.cost();
        let (pressing, holding) = (count(presses, "press", "presses"), count(holds, "hold", "holds"));
        let counts_lights = !solution.left.is_empty();
        let headline = match (presses, holds) {
            (0, 0) if cost == 0 => return Self::bare("Already solved"),
            _ if counts_lights => format!("{} left on", count(cost, "light", "lights")),
            (_, 0) => pressing,
            (0, _) => holding,
            _ => format!("{pressing} and {holding}"),
        };
        let is_count = counts_lights || holds == 0 && cost == presses;
        Self::with_proof(headline, is_count, cost, solution.lower_bound())
    }

    /// `is_count` says that the headline's number is the cost.
    fn with_proof(headline: String, is_count: bool, cost: u64, bound: u64) -> Self {
        let best = if is_count { "fewest" } else { "cheapest" };
        let proof = match bound {
            bound if bound == cost => format!("proven {best}"),
            0 => format!("not proven {best}"),
            bound => format!("not proven {best}: par is at least {bound}"),
        };
        Self { headline, cost: (!is_count).then_some(cost), proof: Some(proof), limit: None }
    }
}

impl fmt::Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        if let Some(cost) = self.cost {
            write!(f, ", cost {cost}")?;
        }
        if let Some(proof) = &self.proof {
            write!(f, ", {proof}")?;
        }
        if let Some(limit) = self.limit {
            write!(f, ": {limit}")?;
        }
        f.write_str(".")
    }
}

/// Why `board` has no solution. It speaks of the lights that a [`Figure`](super::Figure) marks: those whose
/// weight in the witness is not 0.
pub fn reason(rules: &Rules, board: &Board, obstacle: &Obstacle) -> String {
    let (Some(witness), Some(modulus)) = (&obstacle.witness, rules.modulus()) else {
        return bare_reason(rules);
    };
    let factor = common_factor(witness, modulus);
    let states = u64::from(modulus / factor);
    let wanted = |cell: usize| match rules.goal() {
        Goal::Drawn(drawing) if cell >= drawing.states.len() => 0,
        goal => goal.state_of(cell).unwrap_or(0),
    };
    let (mut now, mut goal, mut marked, mut heaviest) = (0, 0, 0u64, 0);
    for (cell, weight) in witness.nonzero().take_while(|&(cell, _)| cell < board.shape().cells()) {
        let weight = weight / factor;
        now = (now + u64::from(weight) * u64::from(board.values().get(cell))) % states;
        goal = (goal + u64::from(weight) * u64::from(wanted(cell))) % states;
        (marked, heaviest) = (marked + 1, heaviest.max(weight));
    }
    match marked {
        1 if factor == 1 && heaviest == 1 => {
            "No press changes the marked light, and the goal needs it changed.".to_owned()
        }
        _ if rules.states() == 2 => parity_reason(rules.goal(), now == 1),
        _ => {
            let weights = if heaviest > 1 { ", each times the number beside it, if any" } else { "" };
            format!(
                "Add up the states of the marked lights{weights}. No press changes the remainder of that \
                 sum after dividing by {states}. The remainder is {now}, and the goal needs {goal}."
            )
        }
    }
}

/// Why a board that has no witness has no solution.
fn bare_reason(rules: &Rules) -> String {
    let clauses = [
        (rules.order() == Order::LitOnly, "uses lit buttons only"),
        (rules.order() == Order::Alternate, "goes lit, dark, lit, and so on"),
        (rules.has_walk(), "is a walk"),
        (rules.ends() == Ends::Stop, "keeps every light within its ends"),
    ];
    let demands = in_a_list(clauses.iter().filter(|clause| clause.0).map(|clause| clause.1.to_owned()));
    // The solver gives a witness wherever the rules have one, so only the order can be to blame for a lack of it.
    let has_witnesses = rules.modulus().is_some()
        && rules.ends() != Ends::Clamp
        && (rules.are_cells_alike() || *rules.goal() != Goal::Same);
    match (demands.as_str(), rules.ends()) {
        ("", Ends::Wrap) => "No numbers of presses bring every light to its goal.".to_owned(),
        ("", _) => "No sequence of moves reaches the goal.".to_owned(),
        _ if !has_witnesses => format!("No sequence that {demands} reaches the goal."),
        (_, Ends::Stop) => {
            format!("It could be solved if the lights came round, but no sequence that {demands} does.")
        }
        _ => format!("Presses in any order could solve it, but no sequence that {demands} does."),
    }
}

/// The greatest factor that the weights share with the number of states. Dividing all by it keeps the
/// argument and shortens it: weights of 3 among six states say only that a sum stays odd or even.
pub fn common_factor(weights: &Digits, states: u8) -> u8 {
    let divides_all = |factor| weights.nonzero().all(|(_, weight)| weight.is_multiple_of(factor));
    (2..states).rfind(|&factor| states.is_multiple_of(factor) && divides_all(factor)).unwrap_or(1)
}

fn parity_reason(goal: &Goal, is_odd: bool) -> String {
    let rest = match goal {
        Goal::Off | Goal::All(0) | Goal::Fewest => "an odd number of them are on",
        Goal::On | Goal::All(_) => "an odd number of them are off",
        Goal::Same => "an odd number of them are on, and an odd number off",
        Goal::Drawn(_) if is_odd => "an odd number of them are on, where the goal has an even number",
        Goal::Drawn(_) => "an even number of them are on, where the goal has an odd number",
    };
    format!("Every press changes an even number of the marked lights, and {rest}.")
}

/// Which lights to look at again, such as `One of these lights may be copied wrong: 1, 5 or 13.`
pub(super) fn suspicion(obstacle: &Obstacle) -> Option<String> {
    let (suspects, is_one_change) = (obstacle.suspects(), obstacle.repair.sum() == 1);
    if !is_one_change && suspects.len() > obstacle.repair.len() / 2 {
        return Some("Several lights may be copied wrong, almost anywhere on the board.".to_owned());
    }
    let mut items: Vec<_> = suspects.iter().take(MOST_SUSPECTS).map(usize::to_string).collect();
    if suspects.len() > MOST_SUSPECTS {
        items.push(count((suspects.len() - MOST_SUSPECTS) as u64, "other", "others"));
    }
    Some(match (items.split_last()?, is_one_change) {
        ((only, []), _) => format!("Light {only} may be copied wrong."),
        ((last, rest), true) => {
            format!("One of these lights may be copied wrong: {} or {last}.", rest.join(", "))
        }
        ((last, rest), false) => {
            format!("Some of these lights may be copied wrong: {} and {last}.", rest.join(", "))
        }
    })
}

/// `4 cheapest solutions`, or `At least 4 cheapest solutions`.
pub fn tie_count<T>(ties: &Ties<T>, noun: &str) -> String {
    let at_least = if ties.limit().is_some() { "At least " } else { "" };
    format!("{at_least}{} {noun}{}", ties.count(), if ties.count().to_u64() == Some(1) { "" } else { "s" })
}

/// `3 smallest repairs: 1 2; 4 5; ...`.
pub(super) fn repairs(ties: &Ties<Vec<usize>>) -> String {
    let cells = |repair: &Vec<usize>| repair.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    let list: Vec<_> = ties.listed().iter().map(cells).collect();
    let count = tie_count(ties, "smallest repair");
    match list.len() as u64 {
        0 => format!("{count}."),
        listed if ties.count().to_u64() == Some(listed) => format!("{count}: {}.", list.join("; ")),
        _ => format!("{count}: {}; ...", list.join("; ")),
    }
}

/// How to make an unsolvable board solvable, such as `Smallest repair: change light 1 by itself.`
pub(super) fn remedy(rules: &Rules, obstacle: &Obstacle) -> String {
    let title =
        if obstacle.is_repair_optimal() { "Smallest repair" } else { "A repair, not proven smallest" };
    format!("{title}: {}.", changes(&obstacle.repair, rules.states()))
}

fn changes(holds: &Digits, states: u32) -> String {
    let cells: Vec<_> = holds.nonzero().take(MOST_LISTED + 1).collect();
    if cells.len() > MOST_LISTED {
        return format!("{} changes, each to one light by itself", holds.sum());
    }
    if states > 2 {
        let steps = cells.iter().map(|(cell, amount)| format!("{amount} to light {}", cell + 1));
        return format!("add {}", in_a_list(steps));
    }
    let numbers = in_a_list(cells.iter().map(|(cell, _)| (cell + 1).to_string()));
    match cells.len() {
        1 => format!("change light {numbers} by itself"),
        _ => format!("change lights {numbers} by themselves"),
    }
}

/// `a, b and c`.
pub(super) fn in_a_list(items: impl Iterator<Item = String>) -> String {
    match items.collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one => one.concat(),
    }
}

pub(super) fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Runs of the same move joined into one.
pub(super) fn joined(runs: &[Run]) -> impl Iterator<Item = Run> {
    let join = |same: &[Run]| Run { step: same[0].step, times: same.iter().map(|run| run.times).sum() };
    runs.chunk_by(|a, b| a.step == b.step).map(join)
}

/// `1 3×2 r4`.
pub(super) fn moves(runs: &[Run]) -> String {
    joined(runs).map(|run| format!("{}{}", run.step, times(run.times))).collect::<Vec<_>>().join(" ")
}

/// `×3`, or nothing for once.
pub(super) fn times(count: impl Into<u64>) -> String {
    match count.into() {
        0 | 1 => String::new(),
        count => format!("×{count}"),
    }
}

/// Breaks text between words into lines of at most `width` characters, unless a word is longer.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        match lines.last_mut() {
            Some(line) if used + length < width => {
                line.extend([" ", word]);
                used += 1 + length;
            }
            _ => {
                lines.push(word.to_owned());
                used = length;
            }
        }
    }
    lines
}
