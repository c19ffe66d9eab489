use fastrand::Rng;

use super::beam::{BeamPlan, BeamSearch};
use super::budget::Budget;
use super::cut::Cut;
use super::elimination::EliminationOrder;
use super::kernel::Saturating;
use super::programme::WholeProgramme;
use super::regions::{Covering, Regions};
use super::relaxation::Relaxation;
use super::round::Strips;
use super::strip::{Prices, Strip};
use super::table::CostTable;
use crate::search::Best;
use crate::search::instance::Instance;
use crate::search::network::{Network, Objective};
use crate::search::network::{shifted, shifts};
use crate::search::samples::{posed, rectangles, small_puzzles, with_one_goal};
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::testing::{control, controls, plain_par, random_board, random_rules_of_any_kind};
use unlit_core::{Board, Goal, Limit, Order, Pattern, Rules, Wrap};

/// The instance after `improve` has worked on it.
fn after(
    rules: &Rules,
    board: &Board,
    improve: impl FnOnce(&Network, &EliminationOrder, &mut Instance, u64) -> Result<(), Limit>,
) -> Instance {
    let (network, mut instance) = posed(rules, board);
    let order = EliminationOrder::new(&network, &control()).unwrap().unwrap();
    let cutoff = instance.best.cost;
    improve(&network, &order, &mut instance, cutoff).unwrap();
    instance
}

fn after_programme(rules: &Rules, board: &Board, tables: usize, control: &Control) -> Instance {
    after(rules, board, |network, order, instance, cutoff| {
        let programme = WholeProgramme::plan(network, order, cutoff, control.memory()).unwrap();
        WholeProgramme { tables, ..programme }.run(network, order, instance, &|_| Ok(()), control)
    })
}

pub fn par_by_programme(rules: &Rules, board: &Board) -> u64 {
    after_programme(rules, board, 8, &control()).best.cost
}

/// Fills every table of a strip in small chunks, and compares entries with their definition.
fn check_tables<C: Saturating>(strip: &Strip, rng: &mut Rng, control: &Control) {
    let mut after = CostTable::<C>::zeros(strip.size, control).unwrap();
    for transition in strip.transitions.iter().rev() {
        let prices = Prices { press: rng.i64(-2..4), hold: 2 };
        let mut before = CostTable::default();
        before.fill_in_chunks(&after, transition, prices, 100, control).unwrap();
        for state in (0..strip.size).step_by(7) {
            let by_pressing = |times| {
                let arrival = transition.apply(state, times);
                let holds = prices.hold * i64::from(arrival.holds);
                transition.fixed_cost(times, prices) + holds + after.get(arrival.state)
            };
            assert_eq!(Some(before.get(state)), (0..transition.states).map(by_pressing).min());
        }
        after = before;
    }
}

#[test]
fn tables_follow_their_definition_for_every_entry_on_every_level() {
    let mut rng = Rng::with_seed(1);
    for rules in [
        Rules::grid(6, 6),
        Rules::grid(5, 4).with_pattern(Pattern::King),
        Rules::grid(4, 4).with_states(3),
        Rules::grid(3, 3).with_states(4).with_both_ways(true),
        Rules::grid(4, 2).with_states(6),
    ] {
        let rules = rules.with_hold_cost(2);
        let (network, instance) = posed(&rules, &random_board(&mut rng, &rules));
        let order = EliminationOrder::new(&network, &control()).unwrap().unwrap();
        let strip = &Cut::WHOLE.strips(&network, &order, &instance.gap, &control()).unwrap().0[0];
        for control in controls() {
            check_tables::<u8>(strip, &mut rng, &control);
            check_tables::<u16>(strip, &mut rng, &control);
            check_tables::<u32>(strip, &mut rng, &control);
        }
    }
}

#[test]
fn the_programme_is_exact_with_few_tables_on_every_level() {
    for (rules, board, par) in with_one_goal(small_puzzles(2, 100)).chain(rectangles(2)) {
        let first = after_programme(&rules, &board, 1000, &control());
        assert_eq!((first.best.cost, first.best.bound), (par, par), "{board} under {rules:?}");
        for (control, tables) in controls().zip([5, 4, 3, 6, 9]) {
            assert_eq!(after_programme(&rules, &board, tables, &control).best.word, first.best.word);
        }
    }
}

#[test]
fn an_order_starts_from_a_corner_and_takes_parts_in_turn() {
    let order = |rules: Rules| {
        let rules = rules.with_hold_cost(2);
        let (network, _) = posed(&rules, &random_board(&mut Rng::with_seed(1), &rules));
        EliminationOrder::new(&network, &control()).unwrap().unwrap()
    };
    let plus = order(Rules::grid(9, 9));
    assert_eq!((plus.width, &plus.buttons[..6]), (18, &[0, 1, 9, 2, 10, 18][..]));
    assert_eq!(order(Rules::grid(9, 9).with_pattern(Pattern::King)).buttons[..4], [0, 1, 2, 3]);
    assert!(order(Rules::grid(14, 14).with_pattern(Pattern::Cross)).width <= 15);
}

/// So many strips, with at most so much overlap.
fn valid_cut(order: &EliminationOrder, count: usize, overlap: usize) -> Cut {
    (0..=overlap).rev().map(|overlap| Cut { count, overlap }).find(|cut| cut.is_valid(order)).unwrap()
}

/// The bound from strips, and then a beam of one width unless that is 0.
fn sweep(
    network: &Network,
    order: &EliminationOrder,
    cut: Cut,
    sweeps: usize,
    width: usize,
    instance: &mut Instance,
    cutoff: u64,
) -> Result<(), Limit> {
    let control = &control();
    let relaxation = Relaxation::new(network, order, &instance.gap, cut, sweeps, control)?;
    let search = BeamSearch::new(network, order, &relaxation, control)?;
    instance.raise_scaled(network, search.first_outlook(&instance.gap), relaxation.units.scale);
    if width > 0 && instance.best.bound < cutoff {
        search.sweep(&|_| width, 16, instance, cutoff, control)?;
    }
    Ok(())
}

#[test]
fn overlap_and_prices_raise_the_bound_towards_the_par() {
    let mut rng = Rng::with_seed(8);
    let grid = |rows, columns| Rules::grid(rows, columns).with_hold_cost(2);
    let mut gaps = [0; 3];
    for rules in [
        grid(12, 8),
        grid(12, 8).with_hold_cost(50).with_locked([5, 40, 41]),
        grid(12, 7).with_pattern(Pattern::King).with_press_cost(2).with_hold_cost(3),
        grid(12, 8).with_wrap(Wrap::Horizontal),
        grid(9, 5).with_states(3).with_both_ways(true),
        grid(9, 4).with_states(4),
    ] {
        let board = random_board(&mut rng, &rules);
        let par = par_by_programme(&rules, &board);
        for (gap, (overlap, sweeps)) in gaps.iter_mut().zip([(0, 0), (0, 10), (2, 10)]) {
            let [root, wide] = [0, 1 << 20].map(|width| {
                after(&rules, &board, |network, order, instance, cutoff| {
                    sweep(
                        network,
                        order,
                        valid_cut(order, 2, overlap),
                        sweeps,
                        width,
                        instance,
                        cutoff.min(par + 9),
                    )
                })
                .best
            });
            assert!(root.bound <= par && (wide.cost, wide.bound) == (par, par), "{board} under {rules:?}");
            *gap += 1000 * (par - root.bound) / par;
        }
    }
    assert!(gaps[0] > gaps[1] && gaps[1] > gaps[2], "{gaps:?}");
}

#[test]
fn a_beam_brackets_the_par_and_meets_it_when_wide() {
    let (mut rng, mut unproven) = (Rng::with_seed(3), 0);
    for (rules, board, par) in with_one_goal(small_puzzles(3, 200)).chain(rectangles(3)) {
        let (count, overlap, sweeps) = (rng.usize(1..=4), rng.usize(..4), rng.usize(..5));
        for width in [0, 1, 3, 40, 1 << 20] {
            let Best { cost, bound, .. } = after(&rules, &board, |network, order, instance, cutoff| {
                sweep(network, order, valid_cut(order, count, overlap), sweeps, width, instance, cutoff)
            })
            .best;
            assert!(bound <= par && par <= cost, "{bound} {par} {cost}: {board} under {rules:?}");
            assert!(bound == cost || width < 1 << 20);
            unproven += usize::from(bound < cost && width > 0);
        }
    }
    assert!(unproven > 40, "too few beams were cut short: {unproven}");
}

#[test]
fn regions_bracket_the_par() {
    let (mut rng, control) = (Rng::with_seed(5), control());
    let (budget, mut improved, mut tight) =
        (Budget { work: Work::millis(10.0), memory: Bytes(100 << 20) }, 0, 0);
    for (rules, board, par) in with_one_goal(small_puzzles(5, 200)).chain(rectangles(5)) {
        let (network, mut instance) = posed(&rules, &board);
        let before = instance.best.cost;
        let regions = Regions::new(
            &network,
            &instance.gap,
            Covering { side: rng.usize(1..5), margin: rng.usize(..3) },
            &control,
        )
        .unwrap();
        regions.improve(&mut instance, budget, &control).unwrap();
        regions.raise_bound(&mut instance, budget, &control).unwrap();
        assert_eq!(instance.best.cost, network.cost(&instance.gap, &instance.best.word));
        assert!(instance.best.bound <= par && instance.best.cost <= before, "{board} under {rules:?}");
        improved += usize::from(instance.best.cost < before);
        tight += usize::from(instance.best.bound == par && par > 0);
    }
    assert!(improved > 80 && tight > 40, "{improved} improved and {tight} tight");
}

/// Checks that a wide beam and the programme both prove `par`, for the best of the boards that the goal allows.
fn check_objective(puzzle: &Puzzle, gap: &Digits, objective: Objective, par: u64) {
    let control = &control();
    let network = &Network::new(puzzle, objective, control).unwrap();
    let order = &EliminationOrder::new(network, control).unwrap().unwrap();
    let solve = |shift, by_beam| {
        let gap = shifted(puzzle, gap, shift).into_bytes();
        let mut instance = Instance::new(network, gap, vec![0; network.buttons()]);
        let cutoff = instance.best.cost;
        if by_beam {
            let beam = Some(BeamPlan { work: Work::seconds(1.0), widest: 1 << 20, shard_nodes: 16 });
            Strips { cut: valid_cut(order, 2, 1), sweeps: 4, beam }
                .run(network, order, &mut instance, cutoff, control)
                .unwrap();
        } else {
            let programme = WholeProgramme::plan(network, order, cutoff, control.memory()).unwrap();
            programme.run(network, order, &mut instance, &|_| Ok(()), control).unwrap();
        }
        (instance.best.cost, instance.best.bound)
    };
    for by_beam in [false, true] {
        let best = shifts(puzzle).map(|shift| solve(shift, by_beam)).min();
        assert_eq!(best, Some((par, par)), "{gap:?} under {:?}", puzzle.rules);
    }
}

/// Small puzzles of every kind whose only moves are presses, in any order.
fn without_holds(rng: &mut Rng) -> Rules {
    loop {
        let rules = random_rules_of_any_kind(rng, 1 << 10).with_order(Order::Any).without_holds();
        if rules.validate().is_ok() && *rules.goal() != Goal::Fewest {
            return rules;
        }
    }
}

#[test]
fn a_hold_priced_above_a_known_solution_gives_the_par_without_holds() {
    let (mut rng, mut solved) = (Rng::with_seed(6), 0);
    for _ in 0..200 {
        let rules = without_holds(&mut rng);
        let board = random_board(&mut rng, &rules);
        let Some(par) = plain_par(&rules, &board) else { continue };
        let puzzle = Puzzle::for_board(&rules, &board).unwrap();
        let objective = Objective::Presses { known_cost: par * rng.u64(1..4) };
        check_objective(&puzzle, &puzzle.gap(board), objective, par);
        solved += usize::from(par > 0);
    }
    assert!(solved > 50, "{solved} solved");
}

#[test]
fn free_presses_give_the_smallest_repair() {
    let (mut rng, mut repairs) = (Rng::with_seed(7), 0);
    for _ in 0..100 {
        let rules = without_holds(&mut rng);
        if rules.wiring().is_some() {
            continue;
        }
        let board = random_board(&mut rng, &rules);
        let smallest = plain_par(&rules.clone().with_press_cost(0).with_hold_cost(1), &board).unwrap();
        let puzzle = Puzzle::for_board(&rules, &board).unwrap();
        check_objective(&puzzle, &puzzle.gap(board), Objective::Holds, smallest);
        repairs += usize::from(smallest > 0);
    }
    assert!(repairs > 15, "{repairs} repairs");
}
