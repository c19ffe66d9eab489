//! Boards with holds on every kind of wiring, beside two general optimisers. Each side gets ten seconds.
//!
//! HiGHS reads our own export, and toulbar2 a table for each cell. All times leave out reading the problem.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use unlit::verify::Replay;
use unlit::{Board, Button, Limits, Rules, Shape, Solver};

use crate::job::{Job, Usage};
use crate::report;
use crate::workshop::{ROOT, Workshop};

const SECONDS: u64 = 10;
const HOLD_COST: u32 = 2;

/// The cells that each button reaches, counted from 0. There are as many buttons as cells.
type Wiring = Vec<Vec<usize>>;

pub fn run(workshop: &Workshop) -> Result<()> {
    let rng = &mut Rng::with_seed(27);
    for side in [10, 16, 24] {
        let rules = Rules::grid(side, side);
        let case = Case { rules, wiring: grid(side), lights: random_lights(side * side, rng) };
        case.race(workshop, &format!("Random {side}x{side}"))?;
    }
    for (buttons, presses) in [(400, 30), (400, 60), (2000, 200)] {
        let wiring = tangled(buttons, rng);
        let lights = scrambled(&wiring, presses, rng);
        Case::listed(wiring, lights)
            .race(workshop, &format!("{presses} presses of {buttons} random buttons"))?;
    }
    for buttons in [60, 400] {
        let case = Case::listed(tangled(buttons, rng), random_lights(buttons, rng));
        case.race(workshop, &format!("Random board, {buttons} random buttons"))?;
    }
    for (vertices, more_edges) in [(100, 30), (1000, 30), (1000, 500), (5000, 0)] {
        let case = Case::listed(graph(vertices, more_edges, rng), random_lights(vertices, rng));
        case.race(workshop, &format!("A tree of {vertices} and {more_edges} more edges"))?;
    }
    Ok(())
}

struct Case {
    rules: Rules,
    wiring: Wiring,
    lights: Vec<u8>,
}

/// What one side had when it ended.
struct Outcome {
    time: Duration,
    cost: Option<u64>,
    bound: u64,
}

impl Case {
    fn listed(wiring: Wiring, lights: Vec<u8>) -> Self {
        let buttons = wiring.iter().map(|cells| Button::new(cells.iter().map(|cell| cell + 1)));
        Self { rules: Rules::grid(1, lights.len()).with_wiring(buttons), wiring, lights }
    }

    fn race(&self, workshop: &Workshop, name: &str) -> Result<()> {
        let ours = self.solve()?;
        let name = format!("{name}: {}", ours.describe());
        let python = workshop.python(&["highspy", "pytoulbar2"])?;
        let peer = |script: &str, file: &str, text: &[u8]| {
            std::fs::write(workshop.path(file), text)?;
            let job =
                Job::new(&python).args([format!("{ROOT}/bench/peers/{script}")]).args([workshop.path(file)]);
            Outcome::read(
                &job.args([SECONDS, HOLD_COST.into()].map(|number| number.to_string())).capture()?.1,
            )
        };
        let highs = peer("highs.py", "wiring.lp", &self.export(workshop)?)?;
        let toulbar = peer("toulbar.py", "wiring.txt", self.by_cell().as_bytes())?;
        for (peer, theirs) in [("HiGHS", highs), ("toulbar2", toulbar)] {
            let agrees = ours.cost >= Some(theirs.bound) && theirs.cost.is_none_or(|cost| cost >= ours.bound);
            ensure!(agrees, "{peer} disagrees on {name}: {}", theirs.describe());
            if theirs.is_proven() {
                report::compare(&name, ours.usage(), peer, theirs.usage());
            } else {
                report::figure(&name, ours.usage(), &format!("{peer}: {}", theirs.describe()));
            }
        }
        Ok(())
    }

    /// Solves from a new solver, and replays the moves.
    fn solve(&self) -> Result<Outcome> {
        let rules = self.rules.clone().with_hold_cost(HOLD_COST);
        let shape: &Shape = rules.shape().context("no shape")?;
        let board = Board::new(shape.clone(), self.lights.iter().copied())?;
        let (started, limits) = (Instant::now(), Limits::default().with_time(Duration::from_secs(SECONDS)));
        let answer = Solver::new(&rules)?.solve_within(board.clone(), &limits)?;
        let time = started.elapsed();
        let solution = answer.solution().context("no solution")?;
        let mut replay = Replay::new(&rules, board)?;
        solution.moves().try_for_each(|step| replay.play(step))?;
        ensure!(replay.finish()? == solution.cost(), "the moves have another cost");
        Ok(Outcome { time, cost: Some(solution.cost()), bound: solution.lower_bound() })
    }

    fn export(&self, workshop: &Workshop) -> Result<Vec<u8>> {
        let button =
            |cells: &Vec<usize>| Vec::from_iter(cells.iter().map(|cell| (cell + 1).to_string())).join(",");
        let wiring = Vec::from_iter(self.wiring.iter().map(button)).join(" ");
        let board: String = self.lights.iter().map(u8::to_string).collect();
        let rules = format!("--size 1x{} --hold-cost {HOLD_COST}", self.lights.len());
        let job = workshop.unlit(&format!("export --to lp {rules} --board {board} --wiring"));
        Ok(job.args([wiring]).capture()?.1)
    }

    /// A line for each cell, with its state and the buttons that reach it.
    fn by_cell(&self) -> String {
        let mut lines: Vec<_> = self.lights.iter().map(u8::to_string).collect();
        for (button, cells) in self.wiring.iter().enumerate() {
            cells.iter().for_each(|&cell| lines[cell] += &format!(" {button}"));
        }
        lines.join("\n")
    }
}

impl Outcome {
    fn read(output: &[u8]) -> Result<Self> {
        let last_line = str::from_utf8(output)?.lines().last().unwrap_or_default();
        let [seconds, cost, bound] = last_line.split(' ').collect::<Vec<_>>()[..] else {
            bail!("expected a time, a cost and a bound: {last_line}")
        };
        Ok(Self {
            time: Duration::from_secs_f64(seconds.parse()?),
            cost: cost.parse().ok(),
            bound: bound.parse()?,
        })
    }

    fn is_proven(&self) -> bool {
        self.cost == Some(self.bound)
    }

    fn usage(&self) -> Usage {
        Usage { time: self.time, memory: None }
    }

    fn describe(&self) -> String {
        match self.cost {
            Some(cost) if self.is_proven() => format!("par {cost}"),
            Some(cost) => format!("cost {cost}, bound {}", self.bound),
            None => format!("no answer, bound {}", self.bound),
        }
    }
}

fn grid(side: usize) -> Wiring {
    let is_near = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
    (0..side * side).map(|button| (0..side * side).filter(|&cell| is_near(button, cell)).collect()).collect()
}

/// Each button reaches its own cell and three others.
fn tangled(buttons: usize, rng: &mut Rng) -> Wiring {
    let button = |own| {
        let others = rng.choose_multiple((0..buttons).filter(|&cell| cell != own), 3);
        others.into_iter().chain([own]).collect()
    };
    (0..buttons).map(button).collect()
}

/// A random tree with some more edges. A press changes a vertex and its neighbours.
fn graph(vertices: usize, mut more_edges: usize, rng: &mut Rng) -> Wiring {
    let mut wiring: Wiring = (0..vertices).map(|vertex| vec![vertex]).collect();
    let mut join = |a: usize, b: usize| {
        let is_new = !wiring[a].contains(&b);
        if is_new {
            wiring[a].push(b);
            wiring[b].push(a);
        }
        is_new
    };
    for vertex in 1..vertices {
        join(vertex, rng.usize(..vertex));
    }
    while more_edges > 0 {
        more_edges -= usize::from(join(rng.usize(..vertices), rng.usize(..vertices)));
    }
    wiring
}

fn random_lights(cells: usize, rng: &mut Rng) -> Vec<u8> {
    (0..cells).map(|_| rng.u8(..2)).collect()
}

/// A dark board after so many different presses, and a fifth as many holds.
fn scrambled(wiring: &Wiring, presses: usize, rng: &mut Rng) -> Vec<u8> {
    let mut lights = vec![0; wiring.len()];
    let pressed = rng.choose_multiple(wiring.iter(), presses).into_iter().flatten().copied();
    for cell in pressed.chain(rng.choose_multiple(0..wiring.len(), presses / 5)) {
        lights[cell] ^= 1;
    }
    lights
}
