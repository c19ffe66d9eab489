use fastrand::Rng;

use super::*;
use crate::reduce::Reduction;
use crate::solver::presses::PressRoute;
use unlit_core::testing::{control, plain_par, random_board, random_rules_of_any_kind, replayed_cost};
use unlit_core::testing::{scrambled_board, simd_levels};
use unlit_core::{Game, Order, Rules};

/// The costs and the presses of a batch, which must be the same at every SIMD level and for boards alone.
fn costs(rules: &Rules, kernel: &DialKernel, boards: &[Board]) -> Vec<Option<u64>> {
    let states: Vec<_> = boards.iter().flat_map(|board| board.digits().iter()).collect();
    let alone: Vec<_> = boards.iter().map(|board| kernel.solve(Level::fallback(), board)).collect();
    for simd in simd_levels() {
        let (mut costs, mut presses) = (vec![0; boards.len()], vec![9; boards.len() * kernel.buttons]);
        let reverses = &mut presses.clone();
        kernel.solve_all(simd, &states, DialAnswers { costs: &mut costs, presses: &mut presses, reverses });
        for ((solution, cost), presses) in alone.iter().zip(costs).zip(presses.chunks(kernel.buttons)) {
            assert_eq!(cost, solution.as_ref().map_or(u64::MAX, Solution::cost), "{rules:?}");
            let expected = solution.iter().flat_map(Solution::presses);
            assert!(Digits::from(presses.to_vec()).numbers().eq(expected), "{rules:?}");
        }
    }
    let replayed = |(board, solution): (_, Option<Solution>)| replayed_cost(rules, board, &solution?.into());
    boards.iter().zip(alone).map(replayed).collect()
}

#[test]
fn small_boards_get_the_par_of_the_plain_search() {
    let (rng, mut compared) = (&mut Rng::with_seed(1), 0);
    for _ in 0..400 {
        let rules = random_rules_of_any_kind(rng, 1 << 9);
        let rules =
            unlit_core::testing::with_random_amounts(rng, rules).without_holds().with_order(Order::Any);
        let rules = rules.with_both_ways(rng.bool());
        let Some(kernel) = DialKernel::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap()) else {
            continue;
        };
        let boards = [random_board(rng, &rules), scrambled_board(rng, &rules)];
        let pars: Vec<_> = boards.iter().map(|board| plain_par(&rules, board)).collect();
        assert_eq!(costs(&rules, &kernel, &boards), pars, "{rules:?}");
        compared += 1;
    }
    assert!(compared > 200, "only {compared} rules had a kernel");
}

#[test]
fn larger_boards_get_the_par_of_the_general_search() {
    let rng = &mut Rng::with_seed(2);
    let game = |name: &str| name.parse::<Game>().unwrap().rules();
    for rules in [
        game("2000"),
        game("arrow-expert"),
        Rules::grid(4, 4).with_states(4),
        Rules::grid(9, 9).with_states(3),
    ] {
        let puzzle = Puzzle::new(&rules, rules.shape().unwrap()).unwrap();
        let (kernel, route) = (DialKernel::new(&puzzle).unwrap(), PressRoute::new(puzzle.clone().into()));
        let orders = Reduction::new(&puzzle, &control()).unwrap().quiet_orders();
        assert_eq!(kernel.quiet.len(), orders.into_iter().map(usize::from).product::<usize>());
        let draw = |at| if at % 4 == 0 { random_board(rng, &rules) } else { scrambled_board(rng, &rules) };
        let boards: Vec<_> = (0..BLOCK + 3).map(draw).collect();
        let par = |board: &Board| {
            route.solve(puzzle.gap(board.clone()), &control()).unwrap().solution().map(Solution::cost)
        };
        assert_eq!(costs(&rules, &kernel, &boards), Vec::from_iter(boards.iter().map(par)), "{rules:?}");
    }
}
