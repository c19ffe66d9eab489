use fastrand::Rng;

use super::{Decomposition, TreeOrder};
use crate::search::samples::{par_by_programme, posed, rectangles, small_puzzles, with_one_goal};
use unlit_core::control::Work;
use unlit_core::testing::{control, random_board};
use unlit_core::{Board, Rules, Shape};

/// The cost and the bound, and the most digits in a table. The order is made in short steps.
fn solved(rules: &Rules, board: &Board) -> (u64, u64, usize) {
    let ((network, mut instance), control) = (posed(rules, board), &control());
    let mut order = TreeOrder::new(&network, 24, control).unwrap();
    let decomposition = loop {
        assert!(!order.is_too_wide());
        if let Some(vertices) = order.advance(Work::micros(5.0), control).unwrap() {
            break Decomposition::new(&network, vertices, control).unwrap();
        }
    };
    assert!(Decomposition::can_count(&network, instance.best.cost));
    decomposition.solve(&network, &mut instance, control).unwrap();
    let width = decomposition.tables.iter().map(|table| table.scope.len()).max().unwrap();
    (instance.best.cost, instance.best.bound, width)
}

fn random_tree(rng: &mut Rng, vertices: usize) -> Vec<(usize, usize)> {
    (2..=vertices).map(|vertex| (rng.usize(1..vertex), vertex)).collect()
}

#[test]
fn proves_the_par_under_any_rules() {
    for (rules, board, par) in with_one_goal(small_puzzles(11, 300)).chain(rectangles(11).take(4)) {
        let (cost, bound, _) = solved(&rules, &board);
        assert_eq!((cost, bound), (par, par), "{board} under {rules:?}");
    }
}

#[test]
fn agrees_with_the_narrow_programme_on_sparse_graphs() {
    let rng = &mut Rng::with_seed(1);
    for (vertices, more_edges, states) in [(40, 0, 2), (30, 4, 2), (20, 1, 3), (12, 1, 4)] {
        let mut edges = random_tree(rng, vertices);
        edges.extend((1..=more_edges).map(|vertex| (vertex, vertices - vertex)));
        let rules = Rules::grid(1, vertices).with_graph(edges).with_states(states).with_hold_cost(2);
        let board = random_board(rng, &rules);
        let (par, (cost, bound, _)) = (par_by_programme(&rules, &board), solved(&rules, &board));
        assert_eq!((cost, bound), (par, par), "{board} under {rules:?}");
    }
}

#[test]
fn the_tables_of_a_tree_stay_small_however_bushy_it_is() {
    let rng = &mut Rng::with_seed(2);
    let rules = Rules::grid(1, 2000).with_graph(random_tree(rng, 2000)).with_hold_cost(2);
    let (cost, bound, width) = solved(&rules, &random_board(rng, &rules));
    assert!(cost == bound && width <= 4, "{cost} {bound} {width}");

    // Press the middle of a star, and then the two dark leaves, which it has lit.
    let star = Rules::grid(1, 2000).with_graph((2..=2000).map(|leaf| (1, leaf))).with_hold_cost(2);
    let board = Board::new(Shape::rectangle(1, 2000), (0..2000).map(|cell| u8::from(cell < 1998))).unwrap();
    let (cost, bound, width) = solved(&star, &board);
    assert!((cost, bound) == (3, 3) && width <= 4, "{cost} {bound} {width}");
}
