//! Priced tables against their definition, edge by edge.

use fastrand::Rng;

use super::cut::Cut;
use super::elimination::EliminationOrder;
use super::lanes::{Blend, LANES, Lanes};
use super::priced::{EdgeCosts, Tiles};
use super::relaxation::Relaxation;
use super::strip::Transition;
use crate::search::samples::posed;
use unlit_core::testing::{control, controls, random_board, simd_levels};
use unlit_core::{Pattern, Rules, Wrap};

struct Edge {
    from: usize,
    to: usize,
    cost: u64,
    patterns: [usize; 2],
}

fn random_costs(transition: &Transition, most: u16, rng: &mut Rng) -> EdgeCosts {
    let (states, hold) = (usize::from(transition.states), rng.u16(..most));
    let mut list = |len: usize| (0..len).map(|_| rng.u16(..most)).collect::<Vec<_>>();
    let patterns = transition
        .windows
        .each_ref()
        .map(|it| it.as_ref().map_or(0, |it| states.pow(1 + it.strides.len() as u32)));
    EdgeCosts { windows: patterns.map(&mut list), presses: list(states), hold }
}

fn edges(transition: &Transition, size: usize, costs: &EdgeCosts) -> Vec<Edge> {
    let states = usize::from(transition.states);
    let edge = |from: usize, times: usize| {
        let arrival = transition.apply(from, times as u8);
        let patterns = transition.windows.each_ref().map(|window| {
            let strides = window.iter().flat_map(|window| &window.strides);
            strides.rev().fold(times, |pattern, stride| pattern * states + from / stride % states)
        });
        let windows = (0..2).filter_map(|side| costs.windows[side].get(patterns[side]));
        let fixed: u64 = windows.chain([&costs.presses[times]]).map(|&cost| u64::from(cost)).sum();
        Edge {
            from,
            to: arrival.state,
            cost: fixed + u64::from(costs.hold) * u64::from(arrival.holds),
            patterns,
        }
    };
    (0..size * states).map(|number| edge(number / states, number % states)).collect()
}

/// Checks the tables before and after and both marginals, which are exact at the temperature 0.
fn check(transition: &Transition, size: usize, most: u16, temperature: f64, rng: &mut Rng) {
    let (costs, tiles) = (random_costs(transition, most, rng), Tiles::new(transition, size));
    let [before, after] = [(); 2].map(|()| Vec::from_iter((0..size).map(|_| 4000 + rng.u16(..most))));
    let lens = [size, size, costs.windows[0].len(), costs.windows[1].len()];
    let mut ways = lens.map(|len| vec![Vec::new(); len]);
    for Edge { from, to, cost, patterns } in edges(transition, size, &costs) {
        let (earlier, later) = (u64::from(before[from]), u64::from(after[to]));
        ways[0][from].push(cost + later);
        ways[1][to].push(earlier + cost);
        for side in (0..2).filter(|&side| transition.windows[side].is_some()) {
            ways[2 + side][patterns[side]].push(earlier + cost + later);
        }
    }

    let blend = if temperature == 0.0 { Blend::EXACT } else { Blend::at(temperature as f32) };
    let [before, after] = [before, after].map(|table| {
        let lanes = |tile: &[u16]| std::array::from_fn(|lane| tile.get(lane).copied().unwrap_or(u16::MAX));
        table.chunks(tiles.tile).map(lanes).collect::<Vec<Lanes>>()
    });
    let results = simd_levels().into_iter().map(|level| {
        let [mut pulled, mut pushed] = [(); 2].map(|()| vec![[9; LANES]; before.len()]);
        tiles.pull(level, blend, &costs, &after, &mut pulled);
        tiles.push(level, blend, &costs, &before, &mut pushed);
        let [pulled, pushed] =
            [pulled, pushed].map(|table| table.iter().flat_map(|it| &it[..tiles.tile]).copied().collect());
        let [first, second] = tiles.marginals(level, blend, &costs, &before, &after);
        [pulled, pushed, first, second]
    });
    let results: Vec<_> = results.collect();
    assert!(results.iter().all(|result| *result == results[0]), "the levels differ");
    for (&cost, ways) in results[0].iter().flatten().zip(ways.iter().flatten()) {
        let mut ways = ways.clone();
        ways.sort_unstable();
        let least = ways.first().map_or(u16::MAX.into(), |&way| way.min(u16::MAX.into())) as f64;
        let likelihoods = ways.iter().map(|&way| ((least - way as f64) / temperature.max(1e-9)).exp());
        let dip = |count| temperature * likelihoods.clone().take(count).sum::<f64>().max(1.0).ln();
        // Far worse ways are passed over, but the best two always meet. The highest cost dips too.
        let deepest = dip(ways.len()) + if ways.is_empty() { 4.0 * temperature } else { temperature / 4.0 };
        let allowed = dip(2) - temperature / 10.0..=deepest;
        assert!(allowed.contains(&(least - f64::from(cost))), "{cost} for {least} less {allowed:?}");
    }
}

#[test]
fn priced_tables_follow_their_definition_on_every_level() {
    let (rng, mut with_two_windows) = (&mut Rng::with_seed(1), 0);
    for (rules, count, overlap) in [
        (Rules::grid(10, 9), 3, 2),
        (Rules::grid(9, 9), 3, 3),
        (Rules::grid(9, 8).with_pattern(Pattern::King), 3, 2),
        (Rules::grid(7, 6).with_wrap(Wrap::Both), 6, 1),
        (Rules::grid(6, 5).with_states(3), 3, 1),
        (Rules::grid(5, 4).with_states(4), 3, 1),
        (Rules::grid(4, 3).with_states(8), 3, 0),
        (Rules::grid(3, 2).with_states(17), 2, 0),
    ] {
        let rules = rules.with_hold_cost(2);
        let (network, instance) = posed(&rules, &random_board(rng, &rules));
        let order = EliminationOrder::new(&network, &control()).unwrap().unwrap();
        let cut = Cut { count, overlap };
        assert!(cut.is_valid(&order), "{rules:?}");
        for strip in cut.strips(&network, &order, &instance.gap, &control()).unwrap().0 {
            for transition in &strip.transitions {
                check(transition, strip.size, 20_000, 0.0, rng);
                check(transition, strip.size, 200, 100.0, rng);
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
    assert!(prices[0].iter().flatten().any(|&price| price != 0));
    assert!(prices.iter().all(|own| *own == prices[0]));
}
