use fastrand::Rng;

use super::*;
use unlit_core::control::Work;
use unlit_core::model::Puzzle;
use unlit_core::testing::{all_boards, control, plain_par, random_board, random_mechanism};
use unlit_core::{Button, Ends, Goal, Rules};

fn mechanisms(seeds: std::ops::Range<u64>, max_boards: u64) -> impl Iterator<Item = (Rules, Mechanism)> {
    let rules = seeds.map(move |seed| random_mechanism(&mut Rng::with_seed(seed), max_boards));
    rules.filter(|rules| *rules.goal() != Goal::Fewest).map(|rules| {
        let mechanism = Mechanism::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap(), &control());
        (rules, mechanism.unwrap())
    })
}

#[test]
fn the_table_has_the_par_of_every_board() {
    for (rules, mechanism) in mechanisms(0..250, 1 << 6) {
        let pars = Pars::new(&mechanism, &control()).unwrap();
        for (number, board) in (0..).zip(all_boards(&rules)) {
            assert!(pars.states(number).eq(board.states()));
            let par = pars.get(number, mechanism.first_turn).map(u64::from);
            assert_eq!(par, plain_par(&rules, &board), "{board} under {rules:?}");
        }
    }
}

/// The solver makes tables only for boards that take long, so here small boards get tiny ones.
#[test]
fn regions_of_any_size_lead_to_par() {
    let (rng, control, mut divided) = (&mut Rng::with_seed(1), &control(), 0);
    for (rules, mechanism) in mechanisms(1000..1700, 1 << 9) {
        let mut orders = vec![Vec::from_iter(0..mechanism.cells()); 2];
        rng.shuffle(&mut orders[1]);
        let Some(layout) = Regions::layout(&mechanism, &orders, mechanism.exits.len() << rng.u8(3..8)) else {
            continue;
        };
        let (regions, views) = (
            Regions::new(&mechanism, &layout, control).unwrap(),
            Views { mechanism: &mechanism, dials: None },
        );
        let board = random_board(rng, &rules);
        let (start, mut standing) = (Vec::from_iter(board.states()), Standing::new(control));
        let guide = Estimate::new(&mechanism, None, Some((&regions, &views)));
        let passes = [Pass::Greedy(HASTY_WEIGHT), Pass::Guided];
        BestFirst::new(&mechanism, &start, guide, &passes, control)
            .round(Work::UNLIMITED, &mut standing)
            .unwrap();
        assert_eq!(standing.cost(), plain_par(&rules, &board), "{board} under {rules:?}");
        assert!(standing.cost().is_none_or(|cost| cost == standing.bound()));
        divided += usize::from(regions.tables() > 1 && standing.cost() > Some(0));
    }
    assert!(divided > 80, "only {divided} solvable boards were divided");
}

#[test]
fn an_order_keeps_to_each_button_for_as_long_as_it_can() {
    // Button 2 must make room on plate 2 before button 1 can go on.
    let buttons = [Button::with_amounts([(1, 1), (2, 2)]), Button::with_amounts([(2, -1)]), Button::new([3])];
    let rules =
        Rules::grid(1, 3).with_states(7).with_ends(Ends::Stop).with_wiring(buttons).with_goal(Goal::All(6));
    let mechanism =
        Mechanism::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap(), &control()).unwrap();
    let order = arrange(&mechanism, &[0, 0, 0], &[6, 6, 6], &control()).unwrap().unwrap();
    assert_eq!(Vec::from_iter(order.iter().filter(|run| run.0 < 2)), [&(0, 3), &(1, 6), &(0, 3)]);
    assert_eq!(order.len(), 4);

    let restless = mechanism.runs([0, 2, 1].repeat(6).into_iter().map(|step| (step, 1))).1;
    assert_eq!(with_fewer_changes(&mechanism, &[0, 0, 0], &restless, &control()).unwrap().len(), 4);
}
