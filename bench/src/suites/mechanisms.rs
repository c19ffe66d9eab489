//! Locks with end stops and floors to walk, each beside a plain breadth-first search, and levels with special tiles.
//! Both sides run in process and on one thread.

use std::time::Duration;

use anyhow::{Result, ensure};
use fastrand::Rng;
use unlit::generate::Request;
use unlit::{Answer, Board, Button, Ends, Goal, Limits, Pattern, Rules, Shape, Solver, Tile, Tiles};

use crate::job::{Usage, time};
use crate::report;
use crate::workshop::Workshop;

const POSITIONS: usize = 7;
const MIDDLE: usize = 3;

pub fn run(_: &Workshop) -> Result<()> {
    let rng = &mut Rng::with_seed(11);
    locks(rng)?;
    small_floors(rng)?;
    for side in [6, 7] {
        large_floors(rng, side)?;
    }
    tiles(rng)
}

/// For each plate, what moving it adds to every plate; and where the plates stand.
struct Lock {
    links: Vec<Vec<i32>>,
    plates: Vec<usize>,
}

fn locks(rng: &mut Rng) -> Result<()> {
    let random = std::iter::repeat_with(|| Lock::random(rng));
    let (locks, pars): (Vec<_>, Vec<_>) =
        random.filter_map(|lock| lock.par_by_search().map(|par| (lock, par))).take(400).unzip();
    let solve_all = || locks.iter().map(Lock::solve).collect::<Result<Vec<_>>>();
    let answers = solve_all()?;
    ensure!(answers.iter().map(par).eq(pars.iter().copied().map(Some)), "a lock has another par");
    let theirs = time(3, || Vec::from_iter(locks.iter().map(Lock::par_by_search)));
    report::compare("400 locks of 5 to 7 plates that open", time(11, solve_all), "breadth-first", theirs);
    Ok(())
}

impl Lock {
    /// A plate moves by one, and takes each other along or pushes it back with a chance of 3 in 10.
    fn random(rng: &mut Rng) -> Self {
        let count = rng.usize(5..=7);
        let mut link =
            |is_own| if is_own { 1 } else { i32::from(rng.u8(..10) < 3) * if rng.bool() { 1 } else { -1 } };
        let links = (0..count).map(|plate| (0..count).map(|other| link(other == plate)).collect()).collect();
        Self { links, plates: (0..count).map(|_| rng.usize(..POSITIONS)).collect() }
    }

    /// Each lock has its own rules, so the time includes making a solver.
    fn solve(&self) -> Result<Answer> {
        let buttons = self.links.iter().map(|link| Button::with_amounts((1..).zip(link.iter().copied())));
        let rules = Rules::default().with_wiring(buttons).with_states(POSITIONS).with_ends(Ends::Stop);
        let rules = rules.with_both_ways(true).with_goal(Goal::All(MIDDLE as u32));
        let board = Board::new(Shape::rectangle(1, self.plates.len()), self.plates.iter().copied())?;
        Ok(Solver::new(&rules)?.solve(&board)?)
    }

    /// A breadth-first search over the boards as numbers, which ends at the goal.
    fn par_by_search(&self) -> Option<u64> {
        let count = self.plates.len();
        let units = Vec::from_iter((0..count as u32).map(|plate| POSITIONS.pow(plate) as i32));
        let number =
            |plates: &[usize]| plates.iter().zip(&units).map(|(&at, unit)| at as i32 * unit).sum::<i32>();
        let mut moves = Vec::<(i32, Vec<(usize, i32)>)>::new();
        for (link, sign) in self.links.iter().flat_map(|link| [(link, 1), (link, -1)]) {
            let changes =
                Vec::from_iter((0..count).filter(|&at| link[at] != 0).map(|at| (at, sign * link[at])));
            moves.push((changes.iter().map(|&(plate, by)| by * units[plate]).sum(), changes));
        }
        let (goal, mut layer) = (number(&vec![MIDDLE; count]), vec![number(&self.plates)]);
        let mut is_seen = vec![false; POSITIONS.pow(count as u32)];
        is_seen[layer[0] as usize] = true;
        for par in 0.. {
            let mut next = Vec::new();
            for &board in &layer {
                if board == goal {
                    return Some(par);
                }
                let mut rest = board;
                let plates: [i32; 7] = std::array::from_fn(|_| {
                    let at = rest % POSITIONS as i32;
                    rest /= POSITIONS as i32;
                    at
                });
                for (shift, changes) in &moves {
                    let is_legal = changes
                        .iter()
                        .all(|&(plate, by)| (0..POSITIONS as i32).contains(&(plates[plate] + by)));
                    if is_legal && !std::mem::replace(&mut is_seen[(board + shift) as usize], true) {
                        next.push(board + shift);
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            layer = next;
        }
        None
    }
}

fn par(answer: &Answer) -> Option<u64> {
    if let Answer::Optimal(solution) = answer { Some(solution.cost()) } else { None }
}

/// A step flips the tile that is entered, and the walk begins in the middle of the bottom row.
fn floor(side: usize) -> Result<Rules> {
    let rules = Rules::grid(side, side).with_pattern(Pattern::Drawn("1".parse()?)).with_walk(Pattern::Plus);
    Ok(rules.with_start([side * side - side / 2]))
}

fn random_floor(rng: &mut Rng, side: usize, lit_in_ten: u8) -> Result<Board> {
    Ok(Board::new(
        Shape::rectangle(side, side),
        (0..side * side).map(|_| u8::from(rng.u8(..10) < lit_in_ten)),
    )?)
}

/// Each floor gets a new solver, so that it pays for its own tables. The one that compares worst is reported too.
fn small_floors(rng: &mut Rng) -> Result<()> {
    let (rules, mut times) = (floor(5)?, Vec::new());
    let mut boards = (0..27).map(|index| random_floor(rng, 5, 1 + index % 9)).collect::<Result<Vec<_>>>()?;
    for drawn in
        ["10001/00000/00000/00000/10001", "10101/01010/10101/01010/10101", "10101/00000/10101/00000/10101"]
    {
        boards.push(drawn.parse()?);
    }
    for board in &boards {
        let (mut answer, mut by_bitmaps) = (None, 0);
        let ours = time(3, || answer = Some(Solver::new(&rules).and_then(|solver| solver.solve(board))));
        let theirs = time(1, || by_bitmaps = par_by_bitmaps(board, rules.start()[0] - 1));
        ensure!(answer.transpose()?.as_ref().and_then(par) == Some(by_bitmaps), "{board} has another par");
        times.push((ours, theirs));
    }
    times.sort_by(|a, b| a.0.time.div_duration_f64(a.1.time).total_cmp(&b.0.time.div_duration_f64(b.1.time)));
    for (case, (ours, theirs)) in [("median", times[times.len() / 2]), ("worst", times[times.len() - 1])] {
        report::compare(&format!("30 floors of 5x5: the {case}"), ours, "bitmaps of all boards", theirs);
    }
    Ok(())
}

/// For each tile, a bitmap of the boards with which a walk of so many steps can end there.
fn par_by_bitmaps(board: &Board, start: usize) -> u64 {
    const WORDS: usize = 1 << 19;
    let lit = board.states().enumerate().fold(0, |lit, (tile, state)| lit | (state as usize) << tile);
    let (mut now, mut next) = (vec![vec![0u64; WORDS]; 25], vec![vec![0u64; WORDS]; 25]);
    let first = lit ^ 1 << start;
    now[start][first / 64] = 1 << (first % 64);
    let (nothing, mut steps) = (vec![0; WORDS], 1);
    while lit != 0 && now.iter().all(|boards| boards[0] & 1 == 0) {
        for (tile, boards) in next.iter_mut().enumerate() {
            let beside = [
                (tile % 5 > 0, tile.wrapping_sub(1)),
                (tile % 5 < 4, tile + 1),
                (tile >= 5, tile.wrapping_sub(5)),
                (tile < 20, tile + 5),
            ];
            let [a, b, c, d] =
                beside.map(|(exists, other)| &(if exists { &now[other] } else { &nothing })[..WORDS]);
            // The first six tiles choose a bit within a word, and the others choose the word.
            let (far, shift) = if tile < 6 { (0, 1 << tile) } else { (1 << (tile - 6), 0) };
            let low = if tile < 6 { u64::MAX / ((1 << shift) + 1) } else { u64::MAX };
            for (word, reached) in boards.iter_mut().enumerate() {
                let from = (word ^ far) % WORDS;
                let before = a[from] | b[from] | c[from] | d[from];
                *reached = (before & low) << shift | (before >> shift) & low;
            }
        }
        std::mem::swap(&mut now, &mut next);
        steps += 1;
    }
    if lit == 0 { 0 } else { steps }
}

/// One solver takes them all, and keeps its tables.
fn large_floors(rng: &mut Rng, side: usize) -> Result<()> {
    const COUNT: usize = 10;
    let (solver, limits) =
        (Solver::new(&floor(side)?)?, Limits::default().with_time(Duration::from_secs(10)));
    let (mut times, mut proven, mut widest_gap) = (Vec::<Usage>::new(), 0, 0);
    for _ in 0..COUNT {
        let (board, mut answer) = (random_floor(rng, side, 5)?, None);
        times.push(time(1, || answer = Some(solver.solve_within(board.clone(), &limits))));
        let answer = answer.transpose()?;
        let Some(solution) = answer.as_ref().and_then(Answer::solution) else {
            anyhow::bail!("{board} got no solution")
        };
        proven += usize::from(solution.cost() == solution.lower_bound());
        widest_gap = widest_gap.max(solution.cost() - solution.lower_bound());
    }
    times.sort_by_key(|usage| usage.time);
    let remark = format!("{proven} proven in 10 s; widest gap {widest_gap}");
    report::figure(&format!("{COUNT} floors of {side}x{side}: the median"), times[COUNT / 2], &remark);
    Ok(())
}

fn tiles(rng: &mut Rng) -> Result<()> {
    let rows = [(); 5].map(|()| String::from_iter((0..5).map(|_| if rng.bool() { 'T' } else { '.' })));
    let rules = Rules::default().with_tiles(Tiles::new(rows, [('T', Tile::default().with_states(3))])?);
    let request = Request::new(1).with_count(25).with_par(4..=10);
    let generate = || {
        anyhow::Ok(
            Solver::new(&rules)?.generate(&request, &Limits::default())?.collect::<Result<Vec<_>, _>>()?,
        )
    };
    let solver = Solver::new(&rules)?;
    for level in generate()? {
        let found = par(&solver.solve(level.board())?);
        ensure!(
            found == level.par() && found.is_some_and(|par| (4..=10).contains(&par)),
            "a level has another par"
        );
    }
    report::figure("25 levels of 5x5 with two- and three-state tiles", time(5, generate), "at par 4 to 10");
    Ok(())
}
