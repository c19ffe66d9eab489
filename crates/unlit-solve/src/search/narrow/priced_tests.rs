//! Priced tables against their definition, edge by edge.

use fastrand::Rng;

use super::cut::Cut;
use super::elimination::EliminationOrder;
use super::priced::{Blocks, Weights};
use super::relaxation::Relaxation;
use super::strip::Transition;
use super::weight::Weight;
use crate::search::samples::posed;
use unlit_core::testing::{control, controls, random_board, simd_levels};
use unlit_core::{Pattern, Rules, Wrap};

struct Edge<W> {
    from: usize,
    to: usize,
    weight: W,
    patterns: [usize; 2],
}

fn random_weights<W>(transition: &Transition, mut draw: impl FnMut() -> W) -> Weights<W> {
    let states = usize::from(transition.states);
    let mut list = |len: usize| (0..len).map(|_| draw()).collect::<Vec<_>>();
    let digits =
        |side: usize| transition.windows[side].as_ref().map_or(0, |window| window.strides.len() as u32);
    let windows = [0, 1].map(|side| list(states.pow(1 + digits(side))));
    Weights { presses: list(states), holds: list(transition.most_holds() as usize + 1), windows }
}

fn edges<W: Weight>(transition: &Transition, size: usize, weights: &Weights<W>) -> Vec<Edge<W>> {
    let states = usize::from(transition.states);
    let edge = |from: usize, times: usize| {
        let arrival = transition.apply(from, times as u8);
        let patterns = transition.windows.each_ref().map(|window| {
            let strides = window.iter().flat_map(|window| &window.strides);
            strides.rev().fold(times, |pattern, stride| pattern * states + from / stride % states)
        });
        let moves = weights.presses[times].and(weights.holds[arrival.holds as usize]);
        let weight = moves.and(weights.windows[0][patterns[0]]).and(weights.windows[1][patterns[1]]);
        Edge { from, to: arrival.state, weight, patterns }
    };
    (0..size * states).map(|number| edge(number / states, number % states)).collect()
}

/// The likelihoods of holds must multiply, as those of independent cells do.
fn check_likelihoods(transition: &Transition, size: usize, rng: &mut Rng) {
    let mut weights = random_weights(transition, || 0.5 + rng.f32());
    weights.holds = (0..weights.holds.len() as i32).map(|holds| 0.7f32.powi(holds)).collect();
    let [before, after] = [(); 2].map(|()| (0..size).map(|_| 0.5 + rng.f32()).collect::<Vec<_>>());
    let (mut pulled, mut pushed) = (vec![0.0; size], vec![0.0; size]);
    let mut marginals = weights.windows.each_ref().map(|table| vec![0.0; table.len()]);
    for Edge { from, to, weight, patterns } in edges(transition, size, &weights) {
        pulled[from] += weight * after[to];
        pushed[to] += weight * before[from];
        (0..2).for_each(|side| marginals[side][patterns[side]] += before[from] * weight * after[to]);
    }
    let is_close = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-3 * b);
    let blocks = Blocks::new(transition, size);
    let results = simd_levels().into_iter().map(|level| {
        let (mut own_pulled, mut own_pushed) = (vec![9.0; size], vec![9.0; size]);
        blocks.pull(level, &weights, &after, &mut own_pulled);
        blocks.push(level, &weights, &before, &mut own_pushed);
        (own_pulled, own_pushed, blocks.marginals(level, &weights, &before, &after))
    });
    let results: Vec<_> = results.collect();
    assert!(is_close(&results[0].0, &pulled) && is_close(&results[0].1, &pushed));
    assert!((0..2).all(|side| transition.windows[side].is_none() || is_close(&results[0].2[side], &marginals[side])));
    assert!(results.iter().all(|result| *result == results[0]), "the levels round differently");
}

fn check_costs(transition: &Transition, size: usize, rng: &mut Rng) {
    let mut weights = random_weights(transition, || rng.u16(..20_000));
    weights.holds = (0..weights.holds.len() as u16).map(|holds| holds.saturating_mul(9000)).collect();
    let after: Vec<_> = (0..size).map(|_| rng.u16(..30_000)).collect();
    let mut expected = vec![u16::MAX; size];
    for Edge { from, to, weight, .. } in edges(transition, size, &weights) {
        expected[from] = expected[from].min(weight.saturating_add(after[to]));
    }
    for level in simd_levels() {
        let mut before = vec![0; size];
        Blocks::new(transition, size).pull(level, &weights, &after, &mut before);
        assert_eq!(before, expected);
    }
}

#[test]
fn priced_tables_follow_their_definition_on_every_level() {
    let (rng, mut with_two_windows) = (&mut Rng::with_seed(1), 0);
    for (rules, count, overlap) in [
        (Rules::grid(10, 9), 3, 2),
        (Rules::grid(9, 8).with_pattern(Pattern::King), 3, 2),
        (Rules::grid(7, 6).with_wrap(Wrap::Both), 6, 1),
        (Rules::grid(6, 5).with_states(3), 3, 1),
        (Rules::grid(5, 4).with_states(4), 3, 1),
        (Rules::grid(4, 3).with_states(8), 3, 0),
    ] {
        let rules = rules.with_hold_cost(2);
        let (network, instance) = posed(&rules, &random_board(rng, &rules));
        let order = EliminationOrder::new(&network, &control()).unwrap().unwrap();
        let cut = Cut { count, overlap };
        assert!(cut.is_valid(&order), "{rules:?}");
        for strip in cut.strips(&network, &order, &instance.gap, &control()).unwrap().0 {
            for transition in &strip.transitions {
                check_likelihoods(transition, strip.size, rng);
                check_costs(transition, strip.size, rng);
                with_two_windows += usize::from(transition.windows.iter().all(Option::is_some));
            }
        }
    }
    assert!(with_two_windows > 20, "{with_two_windows}");
}

#[test]
fn prices_are_the_same_on_any_threads_and_level() {
    let rules = Rules::grid(15, 15).with_hold_cost(2);
    let (network, instance) = posed(&rules, &random_board(&mut Rng::with_seed(2), &rules));
    let order = EliminationOrder::new(&network, &control()).unwrap().unwrap();
    let cut = Cut { count: 3, overlap: 2 };
    let prices = (1..).zip(controls()).map(|(threads, control)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Relaxation::new(&network, &order, &instance.gap, cut, 2, &control).unwrap().prices)
    });
    let prices: Vec<_> = prices.collect();
    assert!(prices[0].iter().flatten().any(|&price| price != 0.0));
    assert!(prices.iter().all(|own| *own == prices[0]));
}
