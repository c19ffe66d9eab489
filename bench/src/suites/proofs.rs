//! Proofs of the cheapest solution, beside a general optimiser and a walk over every solution.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use unlit::format::AnswerReader;
use unlit::judge::{Judge, Verdict};
use unlit::{Board, Limits, Rules, Shape, Solver};

use crate::job::{Job, Usage};
use crate::report;
use crate::scramble::scrambled;
use crate::workshop::{ROOT, Workshop};

const CP_SAT_SECONDS: &str = "20";
/// A longer walk is timed for this many steps and scaled up.
const WALK_STEPS: u64 = 1 << 24;

pub fn run(workshop: &Workshop) -> Result<()> {
    let python = workshop.python(&["ortools"])?;
    let plain = [19, 30, 61, 65].map(|side| (side, None));
    for (side, hold_cost) in plain.into_iter().chain([8, 12, 14, 20].map(|side| (side, Some(2)))) {
        let rules = hold_cost.into_iter().fold(Rules::grid(side, side), Rules::with_hold_cost);
        let (board, presses) = scrambled(&rules, 5)?;
        let name = format!("Random {side}x{side}{}", hold_cost.map_or("", |_| " with holds"));
        let text = board.to_string().replace('/', "\n");
        let file = workshop.input(&format!("{name}.txt"), |out| writeln!(out, "{text}"))?;
        let options = hold_cost.map_or(String::new(), |cost| format!("--hold-cost {cost}"));
        let (ours, par) = prove(&workshop.unlit(&format!("{PROVE} {options}")).stdin(&file), &rules, &board)?;

        let peer = Job::new(&python).args([&format!("{ROOT}/bench/peers/cp_sat.py"), CP_SAT_SECONDS]);
        let (theirs, output) = peer.args(hold_cost.map(|cost| cost.to_string())).stdin(&file).capture()?;
        let (cost, bound) =
            str::from_utf8(&output)?.trim().split_once(' ').context("no answer from CP-SAT")?;
        ensure!(
            (bound.parse()?..=cost.parse().unwrap_or(u64::MAX)).contains(&par),
            "CP-SAT disagrees on {name}"
        );
        if cost == bound {
            report::compare(&name, ours, "CP-SAT", theirs);
        } else {
            report::figure(
                &name,
                ours,
                &format!("CP-SAT: no proof in {CP_SAT_SECONDS} s (found {cost}, par {par})"),
            );
        }

        if hold_cost.is_none() {
            let (time, lightest) = gray_walk(&rules, &presses)?;
            ensure!(lightest.is_none_or(|cost| cost == par), "the walk disagrees on {name}");
            let walk = if lightest.is_some() { "Gray walk" } else { "Gray walk, scaled up" };
            report::compare(&name, ours, walk, Usage { time, memory: None });
        }
    }
    Ok(())
}

/// The fully lit squares: the slowest up to 78, where the published table ends, and each one from there on.
pub fn squares(workshop: &Workshop) -> Result<()> {
    let square = |side: usize| {
        let board = Board::all_on(Shape::rectangle(side, side))?;
        prove(&workshop.unlit(&format!("{PROVE} --all-on {side}x{side}")), &Rules::default(), &board)
    };
    let published = (1..=78).map(|side| Ok((square(side)?.0, side))).collect::<Result<Vec<_>>>()?;
    let (usage, side) = published.into_iter().max_by_key(|(usage, _)| usage.time).context("no squares")?;
    report::figure(&format!("Slowest up to 78x78: {side}x{side}"), usage, "");
    // 123 takes many minutes, and the other three are open.
    for side in (79..=200).filter(|side| ![123, 131, 159, 191].contains(side)) {
        let (usage, par) = square(side)?;
        report::figure(&format!("Fully lit {side}x{side}"), usage, &format!("{par} presses"));
    }
    Ok(())
}

const PROVE: &str = "solve --time-limit none --output moves";

/// Runs a job, whose exit status says that its answer is proven, and replays the answer.
fn prove(job: &Job, rules: &Rules, board: &Board) -> Result<(Usage, u64)> {
    let (usage, output) = job.capture()?;
    let claim = AnswerReader::new(&output[..]).next().context("no answer")??;
    let verdict = Judge::default().verdict(&Solver::new(rules)?, board, &claim, &Limits::default())?;
    ensure!(verdict == Verdict::Right, "{verdict}");
    Ok((usage, str::from_utf8(&output)?.split_whitespace().next().context("no cost")?.parse()?))
}

/// The time to weigh every solution on one thread, adding one quiet pattern a step; and the least weight, if
/// the walk was short enough to finish.
fn gray_walk(rules: &Rules, presses: &[usize]) -> Result<(Duration, Option<u64>)> {
    let words = rules.shape().context("no shape")?.cells().div_ceil(64);
    let pack = |buttons: &[usize]| {
        let mut packed = vec![0u64; words];
        buttons.iter().for_each(|button| packed[(button - 1) / 64] |= 1 << ((button - 1) % 64));
        packed
    };
    let limits = Limits::default();
    let quiet = Solver::new(rules)?.analyze(&limits)?.quiet_patterns(&limits)?;
    let quiet: Vec<_> = quiet.iter().map(|pattern| pack(&Vec::from_iter(pattern.presses()))).collect();
    let (solutions, started) = (1u64 << quiet.len(), Instant::now());
    let steps = solutions.min(WALK_STEPS);
    let lightest =
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => walk(pack(presses), &quiet, steps));
    let lightest = std::hint::black_box(lightest);
    Ok((started.elapsed().mul_f64((solutions / steps) as f64), (steps == solutions).then_some(lightest)))
}

#[inline(always)]
fn walk(mut solution: Vec<u64>, quiet: &[Vec<u64>], steps: u64) -> u64 {
    let mut lightest = solution.iter().map(|word| u64::from(word.count_ones())).sum();
    for step in 1..steps {
        let mut weight = 0;
        for (word, change) in solution.iter_mut().zip(&quiet[step.trailing_zeros() as usize]) {
            *word ^= change;
            weight += u64::from(word.count_ones());
        }
        lightest = weight.min(lightest);
    }
    lightest
}
