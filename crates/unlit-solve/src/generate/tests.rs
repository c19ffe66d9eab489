use std::collections::{HashMap, HashSet};
use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::symmetry::{Motion, images};
use unlit_core::testing::{all_boards, plain_par, random_rules_of_any_kind, simd_levels};
use unlit_core::{Board, Game, Goal, Order, Rules};

fn generate(rules: &Rules, request: &Request) -> Result<Vec<Level>, Error> {
    Solver::new(rules)?.generate(request, &Limits::default())?.collect()
}

fn boards(rules: &Rules, request: &Request) -> HashSet<Board> {
    let levels =
        generate(rules, request).unwrap_or_else(|error| panic!("{error}: {request:?} under {rules:?}"));
    levels.iter().map(|level| level.board().clone()).collect()
}

fn refusal(rules: &Rules, request: &Request) -> String {
    match generate(rules, request) {
        Err(Error::Impossible { reason }) => reason,
        other => panic!("{other:?} for {request:?} under {rules:?}"),
    }
}

fn at_par(par: u64, count: u64) -> Request {
    Request::new(1).with_par(par..=par).with_count(count)
}

/// Asks for every board that play shows a request to allow, and then for one more.
#[test]
fn any_request_under_any_rules_gives_exactly_the_boards_it_allows() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..400 {
        let rules = random_rules_of_any_kind(&mut rng, 100);
        let shape = rules.shape().unwrap();
        let pars: HashMap<_, _> =
            all_boards(&rules).filter_map(|b| Some((b.clone(), plain_par(&rules, &b)?))).collect();
        let mut allowed: HashSet<_> = pars.keys().cloned().collect();
        let mut request = Request::new(seed).with_find_par();
        if rng.u8(..4) > 0 {
            let least = rng.u64(..=pars.values().max().unwrap() + 1);
            let range = least..=least + rng.u64(..2) * 2;
            allowed.retain(|board| range.contains(&pars[board]));
            request = request.with_par(range);
        }
        let symmetry =
            [(Symmetry::Mirror, Motion::mirror(shape)), (Symmetry::Rotate, Motion::rotation(shape))];
        if let Some((symmetry, Some(motion))) = symmetry.get(rng.usize(..5)) {
            allowed.retain(|board| motion.states(board.digits()) == *board.digits());
            request = request.with_symmetry(*symmetry);
        }
        let mut motions = Vec::new();
        if rng.u8(..4) == 0 {
            motions = Motion::symmetries(&unlit_core::model::Puzzle::new(&rules, shape).unwrap());
            request = request.with_unique();
        }
        let least = |board: &Board| images(board.values(), &motions).swap_remove(0);
        let expected: HashSet<_> = allowed.iter().map(least).collect();
        let count = expected.len() as u64;
        if count > 0 {
            let levels = generate(&rules, &request.clone().with_count(count));
            let levels = levels.unwrap_or_else(|error| panic!("{error}: {request:?} under {rules:?}"));
            for level in &levels {
                assert!(allowed.contains(level.board()), "{level:?} for {request:?} under {rules:?}");
                assert_eq!(level.par(), Some(pars[level.board()]), "{level:?} under {rules:?}");
            }
            assert_eq!(levels.iter().map(|level| least(level.board())).collect::<HashSet<_>>(), expected);
        }
        let reason = refusal(&rules, &request.with_count(count + 1));
        assert!(
            reason.starts_with(&if count == 0 { "no ".into() } else { format!("only {count} ") }),
            "{reason}"
        );
    }
}

#[test]
fn the_easiest_and_the_hardest_boards_all_come_out() {
    for (rules, par, count) in [(Rules::grid(5, 5), 1, 25), (Rules::grid(4, 4), 7, 32)] {
        let boards = boards(&rules, &at_par(par, count));
        assert_eq!(boards.len() as u64, count);
        assert!(boards.iter().all(|board| plain_par(&rules, board) == Some(par)));
    }
    assert_eq!(boards(&Rules::grid(4, 4).with_hold_cost(2), &at_par(9, 44)).len(), 44);
    assert_eq!(boards(&Rules::grid(9, 9), &at_par(37, 1)).len(), 1);
}

#[test]
fn an_impossible_request_says_what_is_possible() {
    let classic = Rules::grid(5, 5);
    let cube = "cube".parse::<Game>().unwrap().rules();
    for (rules, request, reason) in [
        (&classic, at_par(16, 1), "no board has par 16: the worst case is 15"),
        (&classic, at_par(1, 26), "only 25 boards have par 1"),
        (
            &classic,
            at_par(1, 26).with_unique(),
            "only 6 boards have par 1, apart from rotations and reflections",
        ),
        (&classic, at_par(1, 6).with_symmetry(Symmetry::Mirror), "only 5 symmetric boards have par 1"),
        (&classic, Request::new(1).with_count(9_000_000), "only 8388608 boards are solvable"),
        (&classic.clone().with_press_cost(2), at_par(3, 1), "no board has par 3: the nearest are 2 and 4"),
        (&Rules::grid(9, 9), at_par(1, 82), "only 81 boards have par 1"),
        (&Rules::grid(9, 9), at_par(60, 1), "no board has par 60: the worst case is at most 38"),
        (
            &cube,
            Request::new(1).with_symmetry(Symmetry::Mirror),
            "no board has that symmetry: the shape is not its own mirror image",
        ),
    ] {
        assert_eq!(refusal(rules, &request), reason);
    }
}

#[test]
fn the_few_boards_that_an_order_rule_leaves_all_come_out() {
    for side in [3, 6] {
        let rules = Rules::grid(side, side).with_states(3).with_order(Order::Alternate);
        let (solver, count) = (Solver::new(&rules).unwrap(), (side * side + 1) as u64);
        let boards = boards(&rules, &Request::new(1).with_count(count));
        assert_eq!(boards.len() as u64, count);
        assert!(boards.iter().all(|board| solver.solve(board).unwrap().solution().unwrap().cost() <= 1));
        assert_eq!(
            refusal(&rules, &Request::new(1).with_count(99)),
            format!("only {count} boards are solvable")
        );
        assert_eq!(refusal(&rules, &at_par(2, 1)), "no board has par 2: the worst case is 1");
    }
}

#[test]
fn a_lack_of_memory_is_not_blamed_on_time() {
    let (solver, limits) =
        (Solver::new(&Rules::grid(12, 12).with_hold_cost(3)).unwrap(), Limits::default().with_memory(60_000));
    let last = solver.generate(&at_par(60, 1), &limits).and_then(|mut levels| levels.next().unwrap());
    assert!(
        matches!(last, Err(Error::GaveUp { limit: Some(unlit_core::Limit::Memory { .. }), .. })),
        "{last:?}"
    );
}

#[test]
fn a_search_that_cannot_know_gives_up_at_the_time_limit() {
    let limits = Limits::default().with_time(Duration::from_millis(200));
    let last = Solver::new(&Rules::grid(9, 9)).unwrap().generate(&at_par(38, 1), &limits).unwrap().last();
    assert!(
        matches!(last, Some(Err(Error::GaveUp { limit: Some(unlit_core::Limit::Time), .. }))),
        "{last:?}"
    );
}

#[test]
fn without_a_par_all_solvable_boards_are_equally_likely() {
    let mirror = |request: Request| request.with_symmetry(Symmetry::Mirror);
    let cases: [(Rules, &dyn Fn(Request) -> Request); 4] = [
        (Rules::grid(2, 3), &|request| request),
        (Rules::grid(1, 3).with_states(3).with_goal(Goal::Same), &|request| request),
        (Rules::grid(2, 2).with_order(Order::Alternate), &|request| request),
        (Rules::grid(2, 3).with_states(4).with_goal(Goal::On), &mirror),
    ];
    for (rules, adapt) in cases {
        let solver = Solver::new(&rules).unwrap();
        let mut times = HashMap::<_, f64>::new();
        for seed in 0..2000 {
            let level = solver.generate(&adapt(Request::new(seed)), &Limits::default()).unwrap().next();
            *times.entry(level.unwrap().unwrap().board().clone()).or_default() += 1.0;
        }
        let kinds = times.len() as f64;
        assert!(
            refusal(&rules, &adapt(Request::new(0).with_count(9999))).starts_with(&format!("only {kinds} "))
        );
        let chi_squared: f64 = times.values().map(|n| (n - 2000.0 / kinds).powi(2) / (2000.0 / kinds)).sum();
        assert!(chi_squared < kinds + 4.0 * (2.0 * kinds).sqrt(), "{chi_squared} under {rules:?}");
    }
}

#[test]
fn every_simd_level_climbs_to_the_same_boards() {
    let solver = Solver::new(&Rules::grid(9, 9)).unwrap();
    let runs = simd_levels().into_iter().map(|simd| {
        let mut limits = Limits::default();
        limits.simd = simd;
        solver
            .generate(&at_par(33, 5), &limits)
            .unwrap()
            .map(|level| level.unwrap().board().clone())
            .collect()
    });
    assert_eq!(runs.collect::<HashSet<Vec<_>>>().len(), 1);
}

/// Asks for every board that has one cheapest solution, and then for one more.
#[test]
fn one_solution_gives_exactly_the_boards_that_have_no_ties() {
    let mut rng = Rng::with_seed(7);
    for seed in 0..80 {
        let rules = random_rules_of_any_kind(&mut rng, 64);
        let (solver, request) = (Solver::new(&rules).unwrap(), Request::new(seed).with_one_solution());
        let least = seed % 3;
        let is_wanted = |board: &Board| {
            let answer = solver.solve_within(board.clone(), &Limits::default().with_ties(0))?;
            let is_single = |best: &unlit_core::Solution| best.ties().unwrap().count().to_u64() == Some(1);
            Ok(answer.solution().is_some_and(|best| is_single(best) && best.cost() >= least))
        };
        let wanted = all_boards(&rules)
            .filter_map(|board| is_wanted(&board).map(|it| it.then_some(board)).transpose());
        let Ok(wanted) = wanted.collect::<Result<HashSet<_>, unlit_core::Error>>() else {
            assert!(matches!(generate(&rules, &request), Err(Error::Rules(_))), "{rules:?}");
            continue;
        };
        let request = if least > 0 { request.with_par(least..=u64::MAX) } else { request };
        if !wanted.is_empty() {
            assert_eq!(boards(&rules, &request.clone().with_count(wanted.len() as u64)), wanted, "{rules:?}");
        }
        refusal(&rules, &request.with_count(wanted.len() as u64 + 1));
    }
}

#[test]
fn pars_that_always_have_ties_are_skipped_or_refused() {
    let (rules, request) = (Rules::grid(5, 5), Request::new(1).with_one_solution().with_count(3));
    let levels = generate(&rules, &request.clone().with_par(13..=15)).unwrap();
    assert!(levels.iter().all(|level| level.par() == Some(13)));
    assert!(refusal(&rules, &request.with_par(14..=15)).ends_with("none is above 13"));
}

#[test]
fn mechanisms_get_different_levels_at_their_true_par() {
    use unlit_core::testing::{all_boards, plain_par, random_mechanism};

    let (rng, mut made) = (&mut fastrand::Rng::with_seed(9), 0);
    for seed in 0..120 {
        let rules = random_mechanism(rng, 1 << 6);
        let solver = Solver::new(&rules).unwrap();
        if solver.own_plan().unwrap().puzzle.is_modular() {
            continue;
        }
        let pars = Vec::from_iter(all_boards(&rules).filter_map(|board| plain_par(&rules, &board)));
        let par = pars[rng.usize(..pars.len())];
        let at_par = pars.iter().filter(|&&it| it == par).count().min(2) as u64;
        let requests =
            [Request::new(seed).with_par(par..=par).with_count(at_par), Request::new(seed).with_find_par()];
        for request in requests {
            let levels = solver
                .generate(&request, &Limits::default())
                .unwrap()
                .collect::<Result<Vec<_>, _>>()
                .unwrap();
            assert!(levels.iter().all(|level| level.par() == plain_par(&rules, level.board())), "{rules:?}");
            assert!(
                levels.iter().all(|level| request.par.is_none() || level.par() == Some(par)),
                "{rules:?}"
            );
            assert!(levels.windows(2).all(|pair| pair[0] != pair[1]) && levels.len() as u64 == request.count);
            made += 1;
        }
    }
    assert!(made > 80, "only {made} requests were for mechanisms");
}
