use std::time::Duration;

use fastrand::Rng;

use super::*;
use unlit_core::testing::{all_boards, plain_par, random_rules_of_any_kind};
use unlit_core::verify::Replay;
use unlit_core::{Board, Move, Order, Rules};

fn analyze(rules: &Rules) -> Analysis {
    Solver::new(rules).unwrap().analyze(&Limits::default()).unwrap()
}

#[test]
fn the_share_of_solvable_boards_is_as_found_by_play() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let rules = random_rules_of_any_kind(&mut rng, 64).with_order(Order::Any);
        let solvable = all_boards(&rules).filter(|board| plain_par(&rules, board).is_some()).count();
        let one_in = analyze(&rules).solvable_one_in().to_u64().unwrap() as usize;
        assert_eq!(solvable * one_in, all_boards(&rules).count(), "{rules:?}");
    }
}

#[test]
fn quiet_patterns_change_nothing() {
    let rules = Rules::grid(5, 5).with_states(6);
    let analysis = analyze(&rules);
    assert_eq!((analysis.nullity(), analysis.solutions_per_board().to_u64()), (None, Some(4 * 27)));
    for pattern in analysis.quiet_patterns(&Limits::default()).unwrap() {
        let mut replay = Replay::new(&rules, Board::new(analysis.shape().clone(), [0; 25]).unwrap()).unwrap();
        pattern.presses().for_each(|button| replay.play(Move::Press(button)).unwrap());
        assert!(replay.finish().unwrap() > 0);
    }
}

#[test]
fn out_of_reach_there_are_bounds_and_no_counts() {
    let (rules, limits) = (Rules::grid(9, 9), Limits::default().with_time(Duration::from_secs(20)));
    let mut distribution = analyze(&rules).distribution(&limits).unwrap();
    assert!(distribution.counts().is_none());
    assert_eq!((distribution.worst_case_at_least(), distribution.worst_case()), (37, None));
    assert!(distribution.worst_case_at_most().unwrap() > 37);

    distribution = analyze(&Rules::grid(11, 11)).distribution(&limits).unwrap();
    assert_eq!((distribution.counts(), distribution.worst_case()), (None, Some(65)));
}

#[test]
fn a_summary_names_the_faulty_boards() {
    let solver = Solver::new(&Rules::default()).unwrap();
    let mut summary = Summary::default();
    for (name, states) in
        [(None, [1, 1, 0, 1, 0, 0]), (Some("lone"), [1, 0, 0, 0, 0, 0]), (None, [0, 0, 1, 0, 1, 1])]
    {
        let board = Board::new(Shape::rectangle(2, 3), states).unwrap();
        summary.add(solver.rules(), &board, name, &solver.solve(&board).unwrap()).unwrap();
    }
    assert_eq!(summary.pars().collect::<Vec<_>>(), [(1, 2)]);
    assert_eq!(summary.unsolvable()[0].to_string(), "board 2 (lone)");
    let numbers = summary.duplicates().iter().map(|(copy, first)| (copy.number(), first.number()));
    assert_eq!(numbers.collect::<Vec<_>>(), [(3, 1)]);
}

#[test]
fn the_share_and_the_distribution_follow_every_rule() {
    use unlit_core::testing::{all_boards, plain_par, random_mechanism};

    let (rng, limits, mut counted) = (&mut fastrand::Rng::with_seed(7), &Limits::default(), 0);
    for _ in 0..150 {
        let rules = random_mechanism(rng, 1 << 6);
        let analysis = Solver::new(&rules).unwrap().analyze(limits).unwrap();
        let pars = Vec::from_iter(all_boards(&rules).map(|board| plain_par(&rules, &board)));
        let (solvable, boards) = (pars.iter().flatten().count() as u64, pars.len() as u64);
        match analysis.share().unwrap() {
            super::Share::OneIn(count) => assert_eq!(count.to_u64().unwrap() * solvable, boards, "{rules:?}"),
            share => {
                assert_eq!(*share, super::Share::Counted { solvable, boards }, "{rules:?}");
                counted += 1;
            }
        }
        let distribution = analysis.distribution(limits).unwrap();
        for (par, count) in distribution.counts().unwrap() {
            assert_eq!(
                count.to_u64(),
                Some(pars.iter().filter(|&&it| it == Some(*par)).count() as u64),
                "{rules:?}"
            );
        }
        assert_eq!(distribution.worst_case(), pars.iter().flatten().max().copied(), "{rules:?}");
        assert_eq!(plain_par(&rules, distribution.hardest_board()), distribution.worst_case(), "{rules:?}");
    }
    assert!(counted > 10, "only {counted} shares were no whole fraction");
}
