//! Reads anyone's answers to machines, and judges them by replay.

use std::io::BufRead;

use serde::Deserialize;

use super::{Answer, Machine};
use crate::judge::{Judge, Mistake, Ruling, Verdict};
use unlit_core::verify::Fault;
use unlit_core::{Error, Limits};
use unlit_text::notation::ReadError;
use unlit_text::notation::layout::row::is_separator;
use unlit_text::notation::layout::token::is_digits;
use unlit_text::notation::line::Line;
use unlit_text::notation::source::{Mark, Source};
use unlit_text::read::claims::{Unexpected, describe, read_claim};
use unlit_text::record::Status;

/// What an answer says about a machine. Nothing in it has been checked.
#[derive(Debug, Default, Deserialize)]
pub struct Claim {
    status: Option<Status>,
    cost: Option<u64>,
    #[serde(default)]
    lower_bound: u64,
    /// How often each button is pressed.
    counts: Option<Vec<u32>>,
    /// JSON may list the presses one by one instead.
    #[serde(rename = "presses")]
    listed: Option<Vec<usize>>,
    #[serde(skip)]
    presses: Vec<Presses>,
}

/// Some presses of one button, written `3*250`.
#[derive(Clone, Copy, Debug)]
struct Presses {
    button: usize,
    times: u32,
}

/// Yields the answers of an input. Each is a line such as `6 1*5 3` or `unsolvable`, or a JSON object.
pub fn claims(input: impl BufRead) -> impl Iterator<Item = Result<Claim, ReadError>> {
    let (mut source, mut mark) = (Source::new(input), Mark::default());
    std::iter::from_fn(move || {
        read_claim(&mut source, &mut mark, Claim::from_object, Claim::from_line).transpose()
    })
}

impl Claim {
    /// The claim that presses such as `1*5 3` solve a machine.
    pub fn from_presses(text: &str) -> Result<Self, String> {
        let line = Line::new(1, text);
        Ok(Self { presses: read_presses(words(&line)).map_err(describe)?, ..Self::default() })
    }

    fn from_object(mut claim: Self) -> Result<Self, &'static str> {
        let has_presses = claim.counts.is_some() || claim.listed.is_some();
        if !has_presses && !matches!(claim.status, Some(Status::Unsolvable | Status::Unknown)) {
            return Err("expected an answer with the key \"counts\": how often each button is pressed");
        }
        let counts = (1..).zip(claim.counts.take().unwrap_or_default());
        let listed = claim.listed.take().unwrap_or_default().into_iter().map(|button| (button, 1));
        claim.presses = counts.chain(listed).map(|(button, times)| Presses { button, times }).collect();
        Ok(claim)
    }

    fn from_line<'a>(line: &'a Line) -> Result<Self, Unexpected<'a>> {
        let named = [("unsolvable", Status::Unsolvable), ("unknown", Status::Unknown)];
        if let Some(&(_, status)) = named.iter().find(|(name, _)| line.content().eq_ignore_ascii_case(name)) {
            return Ok(Self { status: Some(status), ..Self::default() });
        }
        let mut words = words(line);
        let first = words.next().unwrap_or(line.content());
        let cost = first.parse().map_err(|_| (first, "a cost and its presses, unsolvable, or unknown"))?;
        Ok(Self { cost: Some(cost), presses: read_presses(words)?, ..Self::default() })
    }

    /// The value of each counter after the presses.
    pub fn play(&self, machine: &Machine) -> Result<Vec<u128>, Mistake> {
        Ok(machine.after(&self.counts_on(machine)?))
    }

    fn counts_on(&self, machine: &Machine) -> Result<Vec<u32>, Mistake> {
        let mut counts = vec![0u32; machine.buttons.len()];
        for &Presses { button, times } in self.presses.iter().filter(|presses| presses.times > 0) {
            let index = button.checked_sub(1).filter(|&index| index < counts.len());
            let index = index.ok_or(Fault::NoSuchButton { button })?;
            if machine.buttons[index].is_locked {
                return Err(Fault::Locked { button }.into());
            }
            counts[index] =
                counts[index].checked_add(times).ok_or_else(|| self.too_many(u32::MAX as usize))?;
        }
        Ok(counts)
    }

    fn total_presses(&self) -> usize {
        self.presses.iter().map(|presses| presses.times as usize).fold(0, usize::saturating_add)
    }

    fn too_many(&self, most: usize) -> Mistake {
        Mistake::TooManyPresses { presses: self.total_presses(), most }
    }
}

fn words<'a>(line: &'a Line) -> impl Iterator<Item = &'a str> {
    line.content().split(is_separator).filter(|word| !word.is_empty())
}

fn read_presses<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<Presses>, Unexpected<'a>> {
    let read = |word: &str| {
        let (button, times) = word.split_once('*').unwrap_or((word, "1"));
        let presses = Presses { button: button.parse().ok()?, times: times.parse().ok()? };
        (is_digits(button) && is_digits(times)).then_some(presses)
    };
    words
        .map(|word| read(word).ok_or((word, "a button such as 7, or 7*250 for so many presses of it")))
        .collect()
}

/// Replays the presses, and asks the solver only what a replay cannot tell.
pub fn ruling(judge: Judge, machine: &Machine, claim: &Claim, limits: &Limits) -> Result<Ruling, Error> {
    let verdict = match claim.status {
        Some(Status::Unknown) => Verdict::Wrong(Mistake::Unknown),
        Some(Status::Unsolvable) => match machine.solve_within(&limits.with_any_solution())? {
            Answer::Unsolvable => return Ok(Ruling { verdict: Verdict::Right, rests_on_solver: true }),
            Answer::Unknown(_) => Verdict::Undecided,
            Answer::Optimal(_) | Answer::Feasible(_) => Verdict::Wrong(Mistake::Solvable),
        },
        None | Some(Status::Optimal | Status::Feasible) => match replay(judge, machine, claim) {
            Ok(cost) => return rule_on_cost(judge, machine, claim, cost, limits),
            Err(mistake) => Verdict::Wrong(mistake),
        },
    };
    Ok(Ruling { verdict, rests_on_solver: false })
}

/// Judges what is claimed or demanded of par, given that the presses are right and cost this much.
fn rule_on_cost(
    judge: Judge,
    machine: &Machine,
    claim: &Claim,
    cost: u64,
    limits: &Limits,
) -> Result<Ruling, Error> {
    let needs_par = judge.demands_par || claim.status == Some(Status::Optimal);
    let bound = if needs_par { cost } else { claim.lower_bound };
    if bound == 0 {
        return Ok(Ruling { verdict: Verdict::Right, rests_on_solver: false });
    }
    let verdict = match machine.solve_within(limits)?.solution() {
        Some(best) if best.cost < bound && needs_par => {
            Verdict::Wrong(Mistake::NotOptimal { cost, cheaper: best.cost })
        }
        Some(best) if best.cost < bound => Verdict::Wrong(Mistake::FalseBound { bound, cheaper: best.cost }),
        Some(best) if best.lower_bound >= bound => Verdict::Right,
        _ => Verdict::Undecided,
    };
    Ok(Ruling { rests_on_solver: verdict == Verdict::Right, verdict })
}

/// The cost of the presses, if they are allowed, reach the goal and bear out what the claim says of them.
fn replay(judge: Judge, machine: &Machine, claim: &Claim) -> Result<u64, Mistake> {
    if let (Some(stated @ 1..), []) = (claim.cost, &claim.presses[..]) {
        return Err(Mistake::NoMoves { stated });
    }
    if let Some(most) = judge.max_presses.filter(|&most| claim.total_presses() > most) {
        return Err(claim.too_many(most));
    }
    let counts = claim.counts_on(machine)?;
    machine.check_goal(&counts)?;
    let cost = machine.cost_of(&counts);
    match claim.cost {
        Some(stated) if stated != cost => Err(Mistake::WrongCost { stated, cost }),
        _ if claim.lower_bound > cost => Err(Mistake::FalseBound { bound: claim.lower_bound, cheaper: cost }),
        _ => Ok(cost),
    }
}
