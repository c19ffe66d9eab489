use fastrand::Rng;

use super::game::Game;
use super::laps::LapSearch;
use super::lengths::Target;
use super::take_turns;
use super::tuning::MOST_DEPTH;
use crate::Solver;
use crate::search::boards::Standing;
use unlit_core::control::{Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::testing::{
    control, plain_par, random_board, random_rules_of_any_kind, replayed_cost, scrambled_board,
};
use unlit_core::{Board, Goal, GoalDrawing, Limit, Limits, Order, Pattern, Rules, Shape, Wrap};

const RULES: [Order; 2] = [Order::LitOnly, Order::Alternate];

/// Every free solution, by trying every count of every button.
fn free_solutions(game: &Game) -> Vec<Digits> {
    let states = usize::from(game.states);
    let counts = |mut number: usize| {
        let mut counts = vec![0; game.start.len()];
        for &button in &game.buttons {
            counts[button] = (number % states) as u8;
            number /= states;
        }
        counts
    };
    let solves = |counts: &Vec<u8>| {
        let mut board = game.start.clone();
        counts.iter().enumerate().for_each(|(button, &times)| game.press(&mut board, button, times));
        game.puzzle.is_solved(&board)
    };
    (0..states.pow(game.buttons.len() as u32)).map(counts).filter(solves).map(Digits::from_iter).collect()
}

/// Runs the search for laps alone, from rounds too short for anything up. Returns how far above the free par it
/// had to go, if it ended in a proof.
fn check_laps_alone(rules: &Rules, board: &Board) -> Option<u64> {
    let (puzzle, control) = (Puzzle::for_board(rules, board).unwrap(), control());
    let game = Game::new(&puzzle, board, &control).unwrap();
    let par = plain_par(rules, board).filter(|&par| par > 0)?;
    let free = free_solutions(&game);
    let targets = Target::all(&game, &free, &control).unwrap();
    let mut search = LapSearch::new(&game, &targets, None, &control)?;
    let mut standing = Standing::new(&control);
    for round in 0..16 {
        search.round(Work::micros(1.0).times(1 << round), &mut standing).unwrap();
        assert!((standing.bound()..=standing.cutoff()).contains(&par), "{board} under {rules:?}");
    }
    let is_proven = standing.is_settled();
    replayed_cost(rules, board, &standing.into_solution(rules)?.into());
    is_proven.then(|| par - free.iter().map(|presses| puzzle.cost_of(presses)).min().unwrap())
}

#[test]
fn laps_alone_reach_the_par_under_any_rules() {
    let mut rng = Rng::with_seed(1);
    let mut extras = Vec::new();
    for _ in 0..1500 {
        let rules = random_rules_of_any_kind(&mut rng, 1 << 9).with_order(rng.choice(RULES).unwrap());
        if rules.validate().is_ok() {
            extras.extend(check_laps_alone(&rules, &random_board(&mut rng, &rules)));
        }
    }
    let with_laps = extras.iter().filter(|&&extra| extra > 0).count();
    assert!(extras.len() > 120 && with_laps > 20, "{} proofs, {with_laps} with laps", extras.len());
}

#[test]
fn laps_alone_reach_the_par_where_there_are_several_clusters() {
    let mut rng = Rng::with_seed(2);
    let grids = [
        Rules::grid(1, 12),
        Rules::grid(2, 6),
        Rules::grid(3, 4).with_wrap(Wrap::Horizontal),
        Rules::grid(3, 4).with_pattern(Pattern::Cross),
    ];
    let mut extras = Vec::new();
    for (grid, rule) in grids.iter().flat_map(|grid| RULES.map(|rule| (grid, rule))) {
        let rules = grid.clone().with_order(rule);
        extras.extend((0..20).filter_map(|_| check_laps_alone(&rules, &scrambled_board(&mut rng, &rules))));
    }
    let with_several = extras.iter().filter(|&&extra| extra >= 4).count();
    assert!(
        extras.len() > 80 && with_several > 10,
        "{} proofs, {with_several} with several laps",
        extras.len()
    );
}

#[test]
fn laps_go_on_when_the_system_refuses_the_search_over_boards() {
    let (plain, rng) = (Rules::grid(8, 8), &mut Rng::with_seed(4));
    let rules = plain.clone().with_order(Order::LitOnly);
    let mut refusing = Limits::default();
    refusing.largest_grant = 0;
    let mut refusals = 0;
    for _ in 0..40 {
        let (board, control) = (random_board(rng, &rules), &Control::new(&refusing));
        let solve = |rules| Solver::new(rules).unwrap().solve(&board).unwrap().solution().unwrap().clone();
        let mut only_free_solution = Digits::zeros(64);
        solve(&plain).presses().for_each(|button| only_free_solution.set(button - 1, 1));
        let puzzle = Puzzle::for_board(&rules, &board).unwrap();
        let game = Game::new(&puzzle, &board, control).unwrap();
        let targets = Target::all(&game, &[only_free_solution], control).unwrap();

        // Laps go on alone only with a cost to beat.
        let mut standing = Standing::new(control);
        standing.offer((1000, Vec::new()));
        assert_eq!(take_turns(&game, &targets, None, &mut standing, control), Ok(()));
        let par = solve(&rules).cost();
        assert_eq!((standing.cost(), standing.bound()), (Some(par), par));
        refusals += usize::from(matches!(control.limit_met(), Some(Limit::Memory { .. })));
    }
    assert!(refusals > 0);
}

/// Dense clusters, in which a poor first press leads into a vast dead end.
#[test]
fn a_lap_that_is_easy_to_play_is_found_among_hard_ones() {
    let rules = Rules::grid(6, 6).with_order(Order::LitOnly);
    let board: Board = "100110/011101/011101/011011/010010/100010".parse().unwrap();
    let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
    assert_eq!((answer.status().name(), replayed_cost(&rules, &board, &answer)), ("optimal", Some(34)));
}

#[test]
fn boards_far_beyond_enumeration_are_proven() {
    let mut rng = Rng::with_seed(3);
    for rules in RULES.map(|rule| Rules::grid(7, 7).with_order(rule)) {
        let solver = Solver::new(&rules).unwrap();
        for _ in 0..8 {
            let board = scrambled_board(&mut rng, &rules);
            let answer = solver.solve(&board).unwrap();
            assert!(["optimal", "unsolvable"].contains(&answer.status().name()), "{board} under {rules:?}");
            replayed_cost(&rules, &board, &answer);
        }
    }
}

/// The solutions are too many to walk, and the cheapest may have no playable length.
#[test]
fn a_board_with_millions_of_free_solutions_gets_a_good_answer() {
    let (rng, shape) = (&mut Rng::with_seed(5), Shape::rectangle(17, 14));
    let goal = GoalDrawing::new(shape, (0..17 * 14).map(|cell| (cell % 10 != 3).then_some(0)));
    let rules = Rules::grid(17, 14).with_goal(Goal::Drawn(goal)).with_order(Order::Alternate);
    for _ in 0..4 {
        let (board, limits) = (scrambled_board(rng, &rules), Limits::default().with_any_solution());
        let answer = Solver::new(&rules).unwrap().solve_within(board.clone(), &limits).unwrap();
        let cost = replayed_cost(&rules, &board, &answer).unwrap();
        assert!(cost <= answer.solution().unwrap().lower_bound() + 8, "{answer}");
    }
}

#[test]
fn more_presses_than_calls_fit_the_stack_are_proven() {
    let rules = Rules::grid(6, 120).with_states(4).with_order(Order::LitOnly);
    let board = scrambled_board(&mut Rng::with_seed(1), &rules);
    let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
    assert_eq!(answer.status().name(), "optimal");
    assert!(replayed_cost(&rules, &board, &answer) > Some(MOST_DEPTH as u64));
}
