use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use num_bigint::BigInt;

use super::{Attempt, Programme, search};
use crate::Solver;
use crate::search::boards::Mechanism;
use unlit_core::control::Work;
use unlit_core::model::Puzzle;
use unlit_core::testing::{control, plain_par, random_board, random_mechanism};
use unlit_core::verify::Replay;
use unlit_core::{
    Answer, Board, Button, Ends, Goal, GoalDrawing, Limit, Limits, Move, Pattern, Progress, Rules, Run,
    Shape, Status,
};

/// Par, from the cheapest way to every list of values on the way to the goal.
fn par_of_counters(
    machine: &Mechanism,
    values: Vec<u32>,
    known: &mut HashMap<Vec<u32>, Option<u64>>,
) -> Option<u64> {
    let goals = || values.iter().zip(&machine.goal).filter_map(|(&value, &goal)| Some((value, goal?)));
    if goals().all(|(value, goal)| value == goal) {
        return Some(0);
    }
    if goals().any(|(value, goal)| value > goal) {
        return None;
    }
    if let Some(&par) = known.get(&values) {
        return par;
    }
    let mut par = None;
    for step in &machine.steps {
        let mut next = values.clone();
        for change in step.changes.iter().filter(|change| machine.goal[change.cell].is_some()) {
            next[change.cell] += change.amount as u32;
        }
        if next != values {
            let cost = par_of_counters(machine, next, known).map(|rest| rest + u64::from(step.cost));
            par = par.into_iter().chain(cost).min();
        }
    }
    known.insert(values, par);
    par
}

fn random_wiring(rng: &mut Rng, cells: usize, buttons: usize, most: u8, dearest: u32) -> Rules {
    let mut button = || {
        let cost = rng.u32(dearest.min(1) - u32::from(dearest == 3)..=dearest);
        Button::with_amounts((1..=cells).map(|cell| (cell, rng.u8(0..=most)))).with_cost(cost)
    };
    Rules::grid(1, cells).with_counters().with_wiring((0..buttons).map(|_| button()))
}

fn zeros(rules: &Rules) -> Board {
    let shape = rules.shape().unwrap();
    Board::new(shape.clone(), vec![0; shape.cells()]).unwrap()
}

fn with_goal(rules: &Rules, goal: impl IntoIterator<Item = u32>) -> Rules {
    let drawing = GoalDrawing::new(rules.shape().unwrap().clone(), goal.into_iter().map(Some));
    rules.clone().with_goal(Goal::Drawn(drawing))
}

/// The rules whose goal is where these presses lead from zero, and what the presses cost.
fn pressed(rules: &Rules, counts: &[u32]) -> (Rules, u64) {
    let mut game = Replay::new(rules, zeros(rules)).unwrap();
    let runs =
        (1..).zip(counts).map(|(button, &times)| Run { step: Move::Press(button), times: times.into() });
    game.play_all(runs).unwrap();
    (with_goal(rules, game.board().states()), game.cost())
}

fn solve(rules: &Rules, limits: Limits) -> Answer {
    Solver::new(rules).unwrap().solve_within(zeros(rules), &limits).unwrap()
}

fn par(rules: &Rules) -> Option<u64> {
    let answer = solve(rules, Limits::default());
    assert!(matches!(answer.status(), Status::Optimal | Status::Unsolvable), "{answer}");
    answer.solution().map(|solution| solution.cost())
}

fn mechanism(rules: &Rules) -> Mechanism {
    Mechanism::new(&Puzzle::new(rules, rules.shape().unwrap()).unwrap(), &control()).unwrap()
}

/// The least cost of a programme, which must be the same from each width on.
fn least(programme: &Programme, mechanism: &Mechanism) -> Option<u64> {
    let widths: [Attempt<()>; 3] = [search::<i64>, search::<i128>, search::<BigInt>];
    let costs = [0, 1, 2].map(|first| {
        let found = programme.cheapest_by(&widths[first..], Work::UNLIMITED, &control());
        let cost = found.best.map(|counts| mechanism.runs(counts).0);
        assert_eq!((found.is_complete, found.bound), (true, cost.unwrap_or(u64::MAX)));
        cost
    });
    assert_eq!(costs, [costs[0]; 3]);
    costs[0]
}

#[test]
fn counters_agree_with_a_plain_search_in_every_width() {
    let rng = &mut Rng::with_seed(1);
    let mut solvable = 0;
    for round in 0..2000 {
        let (cells, most) = [(1, 60), (2, 9), (3, 3), (4, 1)][round % 4];
        let (buttons, dearest) = (rng.usize(0..=[5, 9, 30][round % 3]), [1, 3, 1_000_000][rng.usize(..3)]);
        let rules = random_wiring(rng, cells, buttons, most, dearest);
        let rules = rules.with_locked((1..=buttons).filter(|_| rng.u8(..9) == 0));
        let (top, shape) = ([300, 30, 10, 6][round % 4], Shape::rectangle(1, cells));
        let start: Vec<u32> = (0..cells).map(|_| rng.u32(0..=1)).collect();
        let goal = (0..cells).map(|_| Some(rng.u32(0..=top)).filter(|_| rng.u8(..12) > 0));
        let rules = rules.with_goal(Goal::Drawn(GoalDrawing::new(shape.clone(), goal)));
        let machine = mechanism(&rules);
        let expected = par_of_counters(&machine, start.clone(), &mut HashMap::new());
        assert_eq!(least(&Programme::of_counters(&machine, &start), &machine), expected, "{rules:?}");
        let answer = Solver::new(&rules).unwrap().solve(&Board::new(shape, start).unwrap()).unwrap();
        assert_eq!(answer.solution().map(|solution| solution.cost()), expected, "{rules:?}");
        solvable += usize::from(expected.is_some());
    }
    assert!((500..1500).contains(&solvable), "{solvable}");
}

/// The solver asks the programme only about boards that take long, so here it gets small ones.
#[test]
fn cells_that_come_round_get_par_and_cells_that_stop_a_bound() {
    let (rng, mut compared) = (&mut Rng::with_seed(5), 0);
    for _ in 0..600 {
        let rules = random_mechanism(rng, 1 << 7);
        let (board, machine) = (random_board(rng, &rules), mechanism(&rules));
        if *rules.goal() == Goal::Fewest || rules.ends() == Ends::Clamp || machine.steps.len() > 9 {
            continue;
        }
        let found = least(&Programme::of_moves(&machine, &Vec::from_iter(board.states())), &machine);
        let par = plain_par(&rules, &board);
        match rules.is_ordered() {
            true => assert!(found.unwrap_or(u64::MAX) <= par.unwrap_or(u64::MAX), "{board} under {rules:?}"),
            false => assert_eq!(found, par, "{board} under {rules:?}"),
        }
        compared += usize::from(par > Some(0));
    }
    assert!(compared > 60, "{compared}");
}

/// Par is at most what the scramble cost, and is the same whichever way round the buttons are listed.
#[test]
fn values_near_a_billion_get_one_par_in_any_order_of_buttons() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..60 {
        let (cells, buttons, most) = [(8, 24, 1), (10, 13, 1), (3, 7, 255), (5, 9, 9)][round % 4];
        let rules = random_wiring(rng, cells, buttons, most, [1, 1_000_000][round / 4 % 2]);
        let top = 1_000_000_000 / buttons as u32 / u32::from(most);
        let counts: Vec<u32> =
            (0..buttons).map(|_| if rng.bool() { rng.u32(..top) } else { rng.u32(..3) }).collect();
        let (rules, cost) = pressed(&rules, &counts);
        let found = par(&rules).unwrap();
        assert!(found <= cost);
        let reversed = rules.clone().with_wiring(rules.wiring().unwrap().iter().rev().cloned());
        assert_eq!(par(&reversed), Some(found));
    }
}

#[test]
fn a_long_thin_region_with_no_whole_point_is_not_walked() {
    // Cell 2 leaves no room for a press of buttons 4 and 5 that would mend the parity of cell 1.
    let amounts = [[2, 0], [4, 0], [6, 0], [1, 3], [1, 5], [0, 2], [0, 4]];
    let buttons = amounts.map(|[a, b]| Button::with_amounts([(1, a), (2, b)]));
    let rules = Rules::grid(1, 2).with_counters().with_wiring(buttons);
    assert_eq!(par(&with_goal(&rules, [999_999_999, 1])), None);
    assert_eq!(par(&with_goal(&rules, [999_999_999, 3])), Some(166_666_668));
}

#[test]
fn patterns_and_graphs_have_their_usual_buttons() {
    let moves = |rules: Rules, goal: &[u32]| {
        solve(&with_goal(&rules.with_counters(), goal.iter().copied()), Limits::default()).to_string()
    };
    assert_eq!(moves(Rules::grid(2, 2), &[700, 700, 700, 0]), "700 1*700");
    assert_eq!(moves(Rules::grid(2, 2).with_no_self(true).with_locked([1]), &[0, 9, 9, 0]), "9 4*9");
    assert_eq!(moves(Rules::grid(2, 3).with_pattern(Pattern::Lines), &[5, 5, 8, 0, 0, 3]), "8 1*5 5*3");
    assert_eq!(moves(Rules::grid(1, 3).with_graph([(1, 3)]), &[4, 1, 4]).split(' ').next(), Some("5"));

    // The determinants of this board are far beyond 128 bits.
    let rng = &mut Rng::with_seed(3);
    let knights = Rules::grid(12, 13).with_counters().with_pattern(Pattern::Knight);
    let (rules, cost) = pressed(&knights, &[(); 156].map(|()| rng.u32(..1000)));
    assert!(par(&rules).unwrap() <= cost);
}

#[test]
fn a_limit_leaves_an_honest_answer() {
    let rng = &mut Rng::with_seed(4);
    let rules = random_wiring(rng, 40, 120, 200, 1000);
    let (rules, _) = pressed(&rules, &[(); 120].map(|()| rng.u32(..9)));
    assert_eq!(solve(&rules, Limits::default().with_time(Duration::ZERO)), Answer::Unknown(Limit::Time));
    assert!(matches!(
        solve(&rules, Limits::default().with_memory(1000)),
        Answer::Unknown(Limit::Memory { .. })
    ));
    let stop = |_: &Progress| ControlFlow::Break(());
    assert_eq!(solve(&rules, Limits::default().with_progress(&stop)), Answer::Unknown(Limit::Cancelled));

    let mut unproven = 0;
    for _ in 0..50 {
        let (rules, _) = pressed(&random_wiring(rng, 3, 14, 9, 1000), &[20; 14]);
        let any = solve(&rules, Limits::default().with_any_solution());
        let (solution, par) = (any.solution().unwrap(), par(&rules).unwrap());
        assert!(solution.lower_bound() <= par && par <= solution.cost());
        unproven += usize::from(any.status() == Status::Feasible);
    }
    assert!(unproven > 0);
}
