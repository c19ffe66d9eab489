//! Counters beside HiGHS, both in process and on one thread, and a large batch through the command.

use std::fmt::Write as _;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use unlit::counters::{Answer, Machine, Reader};
use unlit::format::Options;

use crate::job::{self, Job, Usage, time};
use crate::report;
use crate::workshop::{ROOT, Workshop};

const ROUNDS: usize = 101;

pub fn run(workshop: &Workshop) -> Result<()> {
    let rng = &mut Rng::with_seed(10);
    let text: String = (0..200).map(|_| like_the_contest(rng)).collect();
    race(workshop, "200 machines like the contest's", &text)?;
    let text: String = (0..20).map(|_| machine(rng, 10, 30, 300)).collect();
    race(workshop, "20 of 10 counters, 30 buttons", &text)?;
    let text: String = (0..20).map(|_| machine(rng, 10, 13, 1_000_000_000)).collect();
    let machines = read(&text)?;
    pars(&machines)?;
    report::figure("20 of 10 counters, 13 buttons, to a billion", time(ROUNDS, || pars(&machines)), "");
    batch(workshop, &(0..100_000).map(|_| like_the_contest(rng)).collect::<String>())
}

fn like_the_contest(rng: &mut Rng) -> String {
    let cells = rng.usize(4..=10);
    let buttons = rng.usize(cells - 2..=cells + 3);
    machine(rng, cells, buttons, 300)
}

/// The command on all threads, beside itself on one.
fn batch(workshop: &Workshop, text: &str) -> Result<()> {
    let file = workshop.input("many-machines.txt", |out| out.write_all(text.as_bytes()))?;
    let [all, one] =
        ["", "--threads 1"].map(|more| workshop.unlit(&format!("solve --counters {more}")).stdin(&file));
    let costs: String = pars(&read(text)?)?.iter().map(|par| format!("{par}\n")).collect();
    ensure!(all.capture()?.1 == costs.as_bytes(), "the batch differs from the library");
    let [all, one] = job::race(5, [&all, &one])?;
    report::compare("100,000 machines, text to text", all, "one thread", one);
    Ok(())
}

/// A line of the contest's input, whose goal is where some random presses lead and is at most `most`.
fn machine(rng: &mut Rng, cells: usize, buttons: usize, most: u32) -> String {
    let list = |numbers: Vec<String>| numbers.join(",");
    let (mut line, mut goal) = (format!("[{}]", ".".repeat(cells)), vec![0; cells]);
    for _ in 0..buttons {
        let mut reached: Vec<usize> = (0..cells).collect();
        rng.shuffle(&mut reached);
        reached.truncate(rng.usize(1..cells));
        reached.sort_unstable();
        let room = reached.iter().map(|&cell| most - goal[cell]).min().unwrap_or(0);
        let presses = rng.u32(..=most / 6).min(room);
        reached.iter().for_each(|&cell| goal[cell] += presses);
        write!(line, " ({})", list(reached.iter().map(usize::to_string).collect()))
            .expect("a string has room");
    }
    format!("{line} {{{}}}\n", list(goal.iter().map(u32::to_string).collect()))
}

fn race(workshop: &Workshop, case: &str, text: &str) -> Result<()> {
    let file = workshop.path("machines.txt");
    std::fs::write(&file, text)?;
    let script = format!("{ROOT}/bench/peers/highs_counters.py");
    let (_, output) = Job::new(workshop.python(&["highspy"])?).args([script]).stdin(&file).capture()?;
    let (seconds, their_pars) =
        str::from_utf8(&output)?.split_once(' ').context("expected a time and pars")?;
    let their_pars = their_pars.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>()?;
    let theirs = Usage { time: Duration::from_secs_f64(seconds.parse()?), memory: None };

    let machines = read(text)?;
    ensure!(pars(&machines)? == their_pars, "HiGHS finds other pars for {case}");
    report::compare(case, time(ROUNDS, || pars(&machines)), "HiGHS", theirs);
    report::compare(
        "The same, with our reading of the text",
        time(ROUNDS, || pars(&read(text)?)),
        "HiGHS",
        theirs,
    );
    Ok(())
}

fn read(text: &str) -> Result<Vec<Machine>> {
    Ok(Reader::new(text.as_bytes(), &Options::default())?.collect::<Result<_, _>>()?)
}

fn pars(machines: &[Machine]) -> Result<Vec<u64>> {
    let par = |machine: &Machine| match machine.solve()? {
        Answer::Optimal(solution) => Ok(solution.cost()),
        answer => anyhow::bail!("a machine that can be solved is {answer}"),
    };
    machines.iter().map(par).collect()
}
