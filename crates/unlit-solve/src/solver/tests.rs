//! The whole solver against a search over board states that knows no algebra.

use fastrand::Rng;

use super::holds::FEW_BOARDS;
use super::ordered::OrderRoute;
use super::presses::PressRoute;
use crate::Solver;
use crate::search::Best;
use unlit_core::model::Puzzle;
use unlit_core::testing::{
    control, definition, par_by_every_press, plain_par, random_board, random_rules_of_any_kind,
    replayed_cost, scrambled_board,
};
use unlit_core::verify::Replay;
use unlit_core::{Answer, Board, Goal, Limits, Move, Order, Rules};

/// Small random rules, each with one board of any kind and two that presses can solve.
fn cases(seeds: std::ops::Range<u64>, max_boards: u64) -> impl Iterator<Item = (Rules, Vec<Board>)> {
    seeds.map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_rules_of_any_kind(rng, max_boards);
        let boards =
            vec![random_board(rng, &rules), scrambled_board(rng, &rules), scrambled_board(rng, &rules)];
        (rules, boards)
    })
}

fn agrees_with_plain_search(seeds: std::ops::Range<u64>, max_boards: u64) {
    for (rules, boards) in cases(seeds, max_boards) {
        let solver = Solver::new(&rules).unwrap();
        for board in boards {
            let (answer, par) = (solver.solve(&board).unwrap(), plain_par(&rules, &board));
            assert_eq!(replayed_cost(&rules, &board, &answer), par, "{board} under {rules:?}");
            assert!(matches!(answer, Answer::Optimal(_) | Answer::Unsolvable(_)), "{board} under {rules:?}");

            // A kernel may have answered, and the route must be right without it.
            let plan = solver.own_plan().unwrap();
            let routed = plan.solve_by_route(board.clone(), &control()).unwrap();
            assert_eq!(replayed_cost(&rules, &board, &routed), par, "{board} under {rules:?}");

            let quick = solver.solve_within(board.clone(), &Limits::default().with_any_solution()).unwrap();
            assert_eq!(replayed_cost(&rules, &board, &quick).is_some(), par.is_some());
            assert!(
                quick.solution().map(|solution| solution.lower_bound()) <= par,
                "{board} under {rules:?}"
            );
        }
    }
}

#[test]
fn status_and_cost_agree_with_plain_search() {
    agrees_with_plain_search(0..2000, 1 << 10);
}

/// Boards that are too many to search as one code go to the search for holds. Locks keep the buttons few enough
/// to try them all.
#[test]
fn the_search_for_holds_agrees_with_trying_every_press() {
    let mut compared = 0;
    for (seed, (rules, _)) in (0..).zip(cases(5000..5300, 1 << 34)) {
        let rng = &mut Rng::with_seed(seed);
        let (shape, states) = (rules.shape().unwrap(), rules.states());
        let mut buttons = Vec::from_iter(1..=rules.buttons(shape));
        rng.shuffle(&mut buttons);
        let locked = buttons.into_iter().skip(4096u32.ilog(states) as usize);
        let rules = rules.clone().with_order(Order::Any).with_hold_cost(rng.u32(..6)).with_locked(locked);
        if rules.validate().is_err() || f64::from(states).powi(shape.cells() as i32) <= FEW_BOARDS {
            continue;
        }
        let board = if rng.bool() { random_board(rng, &rules) } else { scrambled_board(rng, &rules) };
        let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
        assert!(matches!(answer, Answer::Optimal(_)), "{board} under {rules:?}");
        let par = par_by_every_press(&rules, &board);
        assert_eq!(replayed_cost(&rules, &board, &answer), Some(par), "{board} under {rules:?}");
        compared += 1;
    }
    assert!(compared > 150, "only {compared} boards were large enough");
}

#[test]
fn a_board_that_can_be_cleared_gets_few_presses_under_the_goal_fewest() {
    let (rules, rng) = (Rules::grid(5, 5), &mut Rng::with_seed(1));
    let [off, fewest] =
        [Goal::Off, Goal::Fewest].map(|goal| Solver::new(&rules.clone().with_goal(goal)).unwrap());
    for board in (0..20).map(|_| scrambled_board(rng, &rules)) {
        let [par, found] =
            [&off, &fewest].map(|solver| solver.solve(&board).unwrap().solution().unwrap().presses().count());
        assert_eq!(found, par, "{board}");
    }
}

#[test]
fn buttons_do_what_the_tests_own_definition_says() {
    for (rules, _) in cases(6000..7500, 1 << 40) {
        let puzzle = Puzzle::new(&rules, rules.shape().unwrap()).unwrap();
        let press = |(button, effects): (usize, Vec<unlit_core::model::Effect>)| {
            let mut amounts = vec![0; puzzle.cells()];
            effects.iter().for_each(|effect| amounts[effect.cell] += i64::from(effect.amount));
            (!puzzle.is_locked(button)).then_some(amounts)
        };
        let defined = definition::presses(&rules, &puzzle.shape).into_iter().map(|press| {
            Some(press?.amounts.iter().map(|amount| amount.rem_euclid(rules.states().into())).collect())
        });
        let found = puzzle.all_effects().into_iter().enumerate().map(press);
        assert_eq!(Vec::from_iter(found), Vec::from_iter(defined), "{rules:?}");
    }
}

#[test]
#[ignore = "takes twenty seconds"]
fn status_and_cost_agree_with_plain_search_on_larger_boards() {
    agrees_with_plain_search(0..1500, 1 << 15);
}

/// Par is the least, over the legal first presses, of that press and the best way to finish.
#[test]
fn the_rest_of_a_game_respects_whose_turn_it_is() {
    let mut finished = 0;
    for (rules, boards) in cases(3000..3900, 1 << 8).filter(|(rules, _)| rules.order() == Order::Alternate) {
        let solver = Solver::new(&rules).unwrap();
        for board in boards {
            let start = Replay::new(&rules, board.clone()).unwrap();
            let starting_with = |button| {
                let mut game = start.clone();
                game.play(Move::Press(button)).ok()?;
                let rest = solver.solve_rest(&game, &Limits::default()).unwrap();
                rest.solution()?.moves().for_each(|step| game.play(step).unwrap());
                Some(game.finish().unwrap())
            };
            let best = start.finish().ok().or((1..=board.shape().cells()).filter_map(starting_with).min());
            assert_eq!(best, plain_par(&rules, &board), "{board} under {rules:?}");
            finished += usize::from(best > Some(0));
        }
    }
    assert!(finished > 30, "only {finished} games were played");
}

fn held(board: &Board, cells: impl Iterator<Item = usize>, states: u32) -> Board {
    let mut board = board.clone();
    cells.for_each(|cell| board.digits_mut().add(cell, 1, states as u8));
    board
}

#[test]
fn repairs_work_and_are_smallest() {
    let mut repaired = 0;
    for (rules, boards) in cases(2000..2800, 1 << 7) {
        let (board, states) = (&boards[0], rules.states());
        let Answer::Unsolvable(obstacle) = Solver::new(&rules).unwrap().solve(board).unwrap() else {
            continue;
        };
        let mended = held(board, obstacle.repair().map(|cell| cell - 1), states);
        assert!(plain_par(&rules, &mended).is_some(), "{board} under {rules:?}");
        assert!(obstacle.is_repair_optimal(), "{board} under {rules:?}");

        let mut nearer = std::collections::HashSet::from([board.clone()]);
        for _ in 1..obstacle.repair().count() {
            let cells = 0..board.shape().cells();
            let next = nearer
                .iter()
                .flat_map(|board| cells.clone().map(|cell| held(board, [cell].into_iter(), states)));
            nearer.extend(next.collect::<Vec<_>>());
        }
        assert!(nearer.iter().all(|board| plain_par(&rules, board).is_none()), "{board} under {rules:?}");
        repaired += 1;
    }
    assert!(repaired > 150, "only {repaired} boards were unsolvable");
}

#[test]
fn both_ways_to_a_playable_repair_agree() {
    let mut repaired = 0;
    for (rules, boards) in cases(4000..4400, 1 << 6).filter(|(rules, _)| rules.order() != Order::Any) {
        let plan = Solver::new(&rules).unwrap().own_plan().unwrap();
        let route = OrderRoute::new(PressRoute::new(plan.puzzle.clone()));
        for board in boards {
            let word = plan.puzzle.gap(board.clone());
            let tried = route.repair_by_trial(&board, Best { cost: word.sum(), bound: 0, word }, &control());
            assert!(tried.is_proven(), "{board} under {rules:?}");
            assert_eq!(
                tried.cost,
                route.repair_by_list(&board, &control()).unwrap().cost,
                "{board} under {rules:?}"
            );
            repaired += usize::from(tried.cost > 0);
        }
    }
    assert!(repaired > 50, "only {repaired} boards were unsolvable");
}

#[test]
fn a_large_playable_repair_of_a_small_board_is_proven() {
    let rules = Rules::grid(3, 2).with_states(5).with_order(Order::Alternate);
    let board: Board = "11/30/32".parse().unwrap();
    let Answer::Unsolvable(obstacle) = Solver::new(&rules).unwrap().solve(&board).unwrap() else { panic!() };
    assert!(obstacle.is_repair_optimal());
    assert!(plain_par(&rules, &held(&board, obstacle.repair().map(|cell| cell - 1), 5)).is_some());
}

#[test]
fn a_board_that_alternate_play_cannot_finish_is_refused_at_any_size() {
    let solver =
        Solver::new(&Rules::grid(7, 7).with_states(3).with_order(unlit_core::Order::Alternate)).unwrap();
    let mut one_press = [0u8; 49];
    [0, 1, 7].into_iter().for_each(|cell| one_press[cell] = 2);
    let solve =
        |states| solver.solve(&Board::new(unlit_core::Shape::rectangle(7, 7), states).unwrap()).unwrap();
    assert_eq!(solve(one_press).solution().unwrap().cost(), 1);
    assert!(matches!(solve([1; 49]), Answer::Unsolvable(_)));
}
