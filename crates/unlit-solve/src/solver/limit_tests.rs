//! What the solver promises about threads, SIMD levels, cancellation and memory.

use std::ops::ControlFlow;
use std::sync::Mutex;

use fastrand::Rng;

use crate::Solver;
use unlit_core::testing::{random_board, replayed_cost, scrambled_board};
use unlit_core::verify::Replay;
use unlit_core::{Answer, Board, Button, Limit, Limits, Move, Progress, Rules, Shape};

fn switches(rng: &mut Rng, buttons: usize, cells: usize) -> Rules {
    Rules::grid(1, cells).with_wiring((0..buttons).map(|_| Button::new((1..=cells).filter(|_| rng.bool()))))
}

/// Solves with a new solver, and returns each method that ran as well.
fn solve(rules: &Rules, board: &Board, limits: Limits) -> (Answer, Vec<&'static str>) {
    let methods = Mutex::new(Vec::new());
    let hook = |progress: &Progress| {
        methods.lock().unwrap().push(progress.method);
        ControlFlow::Continue(())
    };
    let answer =
        Solver::new(rules).unwrap().solve_within(board.clone(), &limits.with_progress(&hook)).unwrap();
    (answer, methods.into_inner().unwrap())
}

#[test]
#[cfg(feature = "threads")]
fn a_proven_answer_is_the_same_on_any_threads_and_simd_level() {
    let rng = &mut Rng::with_seed(1);
    let button = |_| Button::new((1..=40).filter(|_| rng.bool())).with_cost(rng.u32(500_000..1_000_000));
    let dear: Vec<_> = (0..49).map(button).collect();
    for (rules, method) in [
        (Rules::grid(39, 39), "pairing parity classes"),
        (Rules::grid(19, 19), "transform over all solutions"),
        (Rules::grid(17, 17).with_states(3), "folding over all solutions"),
        (Rules::grid(1, 40).with_states(3).with_wiring(dear), "walk over all solutions"),
        (switches(rng, 60, 26), "information sets"),
    ] {
        let board = scrambled_board(rng, &rules);
        let (expected, methods) = solve(&rules, &board, Limits::default());
        assert!(methods.contains(&method), "{method} is not among {methods:?}");
        assert!(matches!(expected, Answer::Optimal(_)));
        replayed_cost(&rules, &board, &expected);
        for (threads, simd) in (1..).zip(unlit_core::testing::simd_levels()) {
            let mut limits = Limits::default();
            limits.simd = simd;
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| solve(&rules, &board, limits).0), expected, "{method}");
        }
    }
}

#[test]
fn a_dual_bound_that_lacks_memory_leaves_it_to_the_other_methods() {
    let rules = Rules::grid(40, 40).with_hold_cost(2);
    let board = random_board(&mut Rng::with_seed(3), &rules);
    let (_, methods) = solve(&rules, &board, Limits::default().with_memory(600_000));
    let dual = methods.iter().rposition(|method| method.starts_with("sharing")).unwrap();
    // Without memory, the next round would be the last.
    assert!(methods[dual..].iter().filter(|&&method| method == "annealing").count() > 2, "{methods:?}");
}

#[test]
fn a_few_presses_are_found_among_countless_solutions() {
    let (rules, rng) = (Rules::grid(123, 123), &mut Rng::with_seed(2));
    let mut replay =
        Replay::new(&rules, Board::new(Shape::rectangle(123, 123), [0; 123 * 123]).unwrap()).unwrap();
    // Presses along all edges keep the light solution from being the one that chasing finds.
    let edges = [60, 123 * 60 + 1, 123 * 61, 123 * 122 + 30];
    let buttons: std::collections::BTreeSet<_> =
        (0..25).map(|_| rng.usize(1..=123 * 123)).chain(edges).collect();
    buttons.iter().for_each(|&button| replay.play(Move::Press(button)).unwrap());
    let Answer::Optimal(solution) = solve(&rules, replay.board(), Limits::default()).0 else {
        panic!("unproven")
    };
    assert!(solution.presses().eq(buttons));
}

#[test]
fn cancelling_keeps_the_best_so_far() {
    let (rules, board) = (Rules::default(), Board::all_on(Shape::rectangle(123, 123)).unwrap());
    let costs = Mutex::new(Vec::new());
    let at_first_improvement = |progress: &Progress| {
        let mut costs = costs.lock().unwrap();
        costs.extend(progress.cost);
        if costs.first() == costs.last() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let limits = Limits::default().with_progress(&at_first_improvement);
    let answer = Solver::new(&rules).unwrap().solve_within(board.clone(), &limits).unwrap();
    assert!(matches!(answer, Answer::Feasible(_)));
    assert!(replayed_cost(&rules, &board, &answer).as_ref() <= costs.lock().unwrap().last());
}

#[test]
fn little_memory_gives_an_unproven_answer_and_none_gives_none() {
    let (rules, board) = (Rules::default(), Board::all_on(Shape::rectangle(639, 639)).unwrap());
    let (answer, _) = solve(&rules, &board, Limits::default().with_memory(1 << 20));
    assert!(matches!(answer, Answer::Feasible(_)));
    replayed_cost(&rules, &board, &answer);
    let (answer, _) = solve(&rules.with_states(3), &board, Limits::default().with_memory(1 << 10));
    assert!(matches!(answer, Answer::Unknown(Limit::Memory { needed }) if needed > 1 << 10));
}

/// The limit allows every method here, and only the system refuses.
#[test]
fn a_method_that_the_system_refuses_gives_way_to_the_next() {
    let rng = &mut Rng::with_seed(4);
    let mut refusing = Limits::default();
    refusing.largest_grant = 3000;
    for (rules, refused, next) in [
        (Rules::grid(6, 12).with_hold_cost(2), "dynamic programme", "sweep bounded by strips"),
        (switches(rng, 70, 12).with_hold_cost(2), "table of all board states", "information sets"),
    ] {
        let board = random_board(rng, &rules);
        let (granted, _) = solve(&rules, &board, Limits::default());
        let (answer, methods) = solve(&rules, &board, refusing);
        assert!(methods.iter().skip_while(|&&method| method != refused).any(|&method| method == next));
        assert_eq!(replayed_cost(&rules, &board, &answer), replayed_cost(&rules, &board, &granted));
    }
}

#[test]
fn many_free_buttons_do_not_slow_the_proof() {
    let rng = &mut Rng::with_seed(3);
    // Sixty free buttons span only the first ten cells, and each other cell has a button of its own.
    let free: Vec<_> = (0..60).map(|_| Button::new((1..=10).filter(|_| rng.bool())).with_cost(0)).collect();
    let rules = Rules::grid(1, 40).with_wiring(
        free.into_iter()
            .chain((11..=40).map(|cell| Button::new([cell % 10 + 1, cell])))
            .chain([Button::new(1..=40)]),
    );
    let board = Board::new(Shape::rectangle(1, 40), (1..=40).map(|cell| u8::from(cell < 37))).unwrap();
    let (answer, _) = solve(&rules, &board, Limits::default());
    assert_eq!((answer.status().name(), replayed_cost(&rules, &board, &answer)), ("optimal", Some(5)));
}
