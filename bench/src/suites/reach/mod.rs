//! Hunts for cliffs: how many random puzzles are proven within a second, and which kinds are not.
//!
//! `UNLIT_CASES=400..800` draws other cases, and `UNLIT_CASES=17,230` only those.

mod draw;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use draw::{Case, Play, Size};
use unlit::verify::Replay;
use unlit::{Answer, Limits, Solver};

use crate::job::Usage;
use crate::report;
use crate::workshop::Workshop;

const CASES: &str = "0..400";
const TIME_LIMIT: Duration = Duration::from_secs(1);
const SLOWEST_KINDS: usize = 10;

struct Trial {
    number: u64,
    case: Case,
    answer: Answer,
    time: Duration,
}

pub fn run(_: &Workshop) -> Result<()> {
    let numbers =
        numbers(&std::env::var("UNLIT_CASES").unwrap_or(CASES.into())).context("bad UNLIT_CASES")?;
    let run = |number| Trial::run(number).with_context(|| format!("case {number}"));
    let trials = numbers.into_iter().map(run).collect::<Result<Vec<_>>>()?;

    report_share("All", &Vec::from_iter(&trials));
    for ((play, size), trials) in grouped(&trials, |case| (case.play, case.size)) {
        report_share(&format!("{}, {}", play_name(play), size_name(size)), &trials);
    }
    let mut kinds = Vec::from_iter(grouped(&trials, |case| (case.play, case.reach, case.rules.states() > 2)));
    kinds.sort_by_key(|(_, trials)| Reverse(trials.iter().map(|trial| trial.time).sum::<Duration>()));
    for ((play, reach, has_more_states), trials) in kinds.into_iter().take(SLOWEST_KINDS) {
        let states = if has_more_states { "more states" } else { "two states" };
        report_share(&format!("Slow: {}, {reach}, {states}", play_name(play).to_lowercase()), &trials);
    }
    for trial in trials.iter().filter(|trial| !trial.is_proven()) {
        let found = match trial.answer.solution() {
            Some(solution) => format!("cost {}, bound {}", solution.cost(), solution.lower_bound()),
            None => "no answer".into(),
        };
        let name = format!("Case {}: {}", trial.number, trial.case.words.join(", "));
        report::figure(&name, Usage { time: trial.time, memory: None }, &found);
    }
    Ok(())
}

impl Trial {
    /// Solves a case from a new solver, and replays the moves or checks the witness.
    fn run(number: u64) -> Result<Self> {
        let case = Case::numbered(number)?;
        let started = Instant::now();
        let limits = Limits::default().with_time(TIME_LIMIT);
        let answer = Solver::new(&case.rules)?.solve_within(case.board.clone(), &limits)?;
        let time = started.elapsed();

        let mut replay = Replay::new(&case.rules, case.board.clone())?;
        if let Some(solution) = answer.solution() {
            solution.moves().try_for_each(|step| replay.play(step))?;
            ensure!(replay.finish()? == solution.cost(), "the moves have another cost");
        } else if let Answer::Unsolvable(_) = answer
            && case.play != Play::OrderRule
        {
            bail!("a board that has a solution was called unsolvable");
        }
        Ok(Self { number, case, answer, time })
    }

    fn is_proven(&self) -> bool {
        matches!(self.answer, Answer::Optimal(_) | Answer::Unsolvable(_))
    }
}

/// Prints the median time, and the share proven.
fn report_share(name: &str, trials: &[&Trial]) {
    let mut times: Vec<_> = trials.iter().map(|trial| trial.time).collect();
    times.sort();
    let proven = trials.iter().filter(|trial| trial.is_proven()).count();
    let share = format!("{proven} of {} proven ({}%)", trials.len(), 100 * proven / trials.len());
    report::figure(name, Usage { time: times[times.len() / 2], memory: None }, &share);
}

fn grouped<K: Ord>(trials: &[Trial], key: impl Fn(&Case) -> K) -> BTreeMap<K, Vec<&Trial>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for trial in trials {
        groups.entry(key(&trial.case)).or_default().push(trial);
    }
    groups
}

/// Reads a range that is not empty, or a list.
fn numbers(text: &str) -> Result<Vec<u64>> {
    let numbers: Vec<_> = match text.split_once("..") {
        Some((start, end)) => (start.parse()?..end.parse()?).collect(),
        None => text.split(',').map(str::parse).collect::<Result<_, _>>()?,
    };
    ensure!(!numbers.is_empty(), "there are no cases in {text}");
    Ok(numbers)
}

fn play_name(play: Play) -> &'static str {
    match play {
        Play::Presses => "Presses",
        Play::Holds => "Holds",
        Play::OrderRule => "Order rule",
        Play::FewestLights => "Fewest lights",
    }
}

fn size_name(size: Size) -> &'static str {
    match size {
        Size::Small => "sides 3 to 8",
        Size::Medium => "sides 9 to 20",
        Size::Long => "2 to 6 by up to 200",
    }
}
