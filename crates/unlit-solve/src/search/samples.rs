//! Puzzles with holds and their pars by plain methods, for the tests of the methods.

use fastrand::Rng;

use super::instance::Instance;
pub use super::narrow::tests::par_by_programme;
use super::network::{Network, Objective};
use unlit_core::model::Puzzle;
use unlit_core::testing::{control, plain_par, random_board, random_rules_of_any_kind};
use unlit_core::{Board, Goal, Order, Rules};

const COSTS: [(u32, u32); 9] =
    [(1, 2), (1, 1), (3, 2), (2, 5), (0, 1), (1, 9), (1, 1_000_000), (999_983, 1_000_000), (7, 300)];

/// The network and a first answer without presses, for rules with holds and any goal but `same`.
pub fn posed(rules: &Rules, board: &Board) -> (Network, Instance) {
    let puzzle = Puzzle::for_board(rules, board).unwrap();
    let objective = Objective::Moves { hold_cost: rules.hold_cost().unwrap().into() };
    let network = Network::new(&puzzle, objective, &control()).unwrap();
    let gap = puzzle.gap(board.clone()).into_bytes();
    let instance = Instance::new(&network, gap, vec![0; network.buttons()]);
    (network, instance)
}

/// The par of plus on a two-state rectangle, from the cheapest way to every pair of rows of presses.
fn par_by_rows(rules: &Rules, board: &Board) -> u64 {
    let (press, hold) = (u64::from(rules.press_cost()), u64::from(rules.hold_cost().unwrap()));
    let (size, ones) = (1usize << board.shape().columns(), |row: usize| u64::from(row.count_ones()));
    let mut costs = vec![vec![u64::MAX / 2; size]; size];
    (0..size).for_each(|row| costs[row][0] = press * ones(row));
    for lights in board.rows().map(|row| row.fold(0, |bits, state| 2 * bits + state.unwrap() as usize)) {
        let cheapest = |below: usize, row: usize| {
            let left = (lights ^ row ^ row << 1 ^ row >> 1 ^ below) % size;
            (0..size).map(|above| costs[row][above] + hold * ones(left ^ above) + press * ones(below)).min()
        };
        costs = (0..size).map(|below| (0..size).map(|row| cheapest(below, row).unwrap()).collect()).collect();
    }
    *costs[0].iter().min().unwrap()
}

/// Long and narrow rectangles, one for each pair of costs, with their pars.
pub fn rectangles(seed: u64) -> impl Iterator<Item = (Rules, Board, u64)> {
    let mut rng = Rng::with_seed(seed);
    COSTS.into_iter().map(move |(press, hold)| {
        let rules =
            Rules::grid(rng.usize(6..24), rng.usize(4..=5)).with_press_cost(press).with_hold_cost(hold);
        let board = random_board(&mut rng, &rules);
        let par = par_by_rows(&rules, &board);
        (rules, board, par)
    })
}

/// Small puzzles of every kind, with their pars.
pub fn small_puzzles(seed: u64, count: usize) -> impl Iterator<Item = (Rules, Board, u64)> {
    let mut rng = Rng::with_seed(seed);
    let draw = move || {
        let hold = rng.choice([1, 2, 2, 3, 4, 11, 1_000_000]).unwrap();
        let rules = random_rules_of_any_kind(&mut rng, 1 << 10).with_order(Order::Any).with_hold_cost(hold);
        let rules = rules.with_both_ways(rng.u8(..3) == 0);
        rules.validate().ok()?;
        let board = random_board(&mut rng, &rules);
        let par = plain_par(&rules, &board).unwrap();
        Some((rules, board, par))
    };
    std::iter::repeat_with(draw).flatten().take(count)
}

pub fn with_one_goal(
    cases: impl Iterator<Item = (Rules, Board, u64)>,
) -> impl Iterator<Item = (Rules, Board, u64)> {
    cases.filter(|(rules, ..)| *rules.goal() != Goal::Same)
}
