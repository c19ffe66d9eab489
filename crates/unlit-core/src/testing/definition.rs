//! What each button does, said a second time from the manual's words. It shares nothing with the model but the
//! rules' own data, so a mistake there cannot hide in the tests too.

use crate::model::Controls;
use crate::{Pattern, Rules, Shape, Wrap};

/// No pattern in the tests reaches further.
const FARTHEST: i64 = 4;

/// A move: its cost, and what it adds to each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainMove {
    pub cost: u32,
    pub amounts: Vec<u8>,
}

/// The press of each button, or `None` for one that is locked.
pub fn presses(rules: &Rules, shape: &Shape) -> Vec<Option<PlainMove>> {
    let places = places(shape);
    let marking =
        |is_marked: &dyn Fn(usize) -> bool| (0..places.len()).map(|cell| is_marked(cell).into()).collect();
    let cells = 0..places.len();
    let amounts: Vec<Option<Vec<u8>>> = match &rules.controls {
        Controls::Wiring(buttons) => (buttons.iter())
            .map(|button| {
                let amount =
                    |cell| button.amounts().find(|&(number, _)| number == cell + 1).map_or(0, |it| it.1);
                Some(cells.clone().map(amount).collect())
            })
            .collect(),
        Controls::Graph(edges) => {
            let is_edge =
                |a: usize, b: usize| edges.contains(&(a + 1, b + 1)) || edges.contains(&(b + 1, a + 1));
            cells.map(|own| Some(marking(&|cell| cell == own || is_edge(own, cell)))).collect()
        }
        Controls::Pattern(Pattern::Lines) => {
            let rows = (0..shape.rows() as i64).map(|row| marking(&|cell| places[cell].0 == row));
            let columns = (0..shape.columns() as i64).map(|column| marking(&|cell| places[cell].1 == column));
            rows.chain(columns).map(Some).collect()
        }
        Controls::Pattern(Pattern::RowColumn) => (places.iter())
            .map(|&(row, column)| Some(marking(&|cell| places[cell].0 == row || places[cell].1 == column)))
            .collect(),
        Controls::Pattern(pattern) => cells
            .map(|own| {
                let covered = covered(pattern, rules.wrap(), shape, places[own]);
                let fits = covered.iter().all(|place| places.contains(place));
                (fits || !rules.fit()).then(|| marking(&|cell| covered.contains(&places[cell])))
            })
            .collect(),
    };
    let press = |(button, amounts): (usize, Option<Vec<u8>>)| {
        let mut amounts = amounts.filter(|_| !rules.locked().contains(&(button + 1)))?;
        if rules.no_self() {
            amounts[button] = 0;
        }
        let own_cost = rules.wiring().and_then(|buttons| buttons[button].cost());
        Some(PlainMove { cost: own_cost.unwrap_or(rules.press_cost()), amounts })
    };
    amounts.into_iter().enumerate().map(press).collect()
}

/// The row and column of each cell.
fn places(shape: &Shape) -> Vec<(i64, i64)> {
    let row = |y| (0..).zip(shape.row(y)).filter_map(move |(x, cell)| cell.map(|_| (y as i64, x)));
    (0..shape.rows()).flat_map(row).collect()
}

/// The places under a pattern that is pressed at a place, whether they are on the board or not.
fn covered(pattern: &Pattern, wrap: Wrap, shape: &Shape, (row, column): (i64, i64)) -> Vec<(i64, i64)> {
    if *pattern == Pattern::Hex {
        let mut covered = vec![(row, column - 1), (row, column), (row, column + 1)];
        let len = |row: i64| usize::try_from(row).map_or(0, |row| shape.row(row).len());
        for other in [row - 1, row + 1] {
            // A longer row starts half a cell further left.
            let left = if len(other) > len(row) { column } else { column - 1 };
            covered.extend([(other, left), (other, left + 1)]);
        }
        return covered;
    }
    let is_in = |down: i64, right: i64| match (pattern, down.abs(), right.abs()) {
        (Pattern::Drawn(drawing), ..) => {
            let middle = |side: usize| (side.div_ceil(2) - 1) as i64;
            let place = (middle(drawing.shape().rows()) + down, middle(drawing.shape().columns()) + right);
            places(drawing.shape()).into_iter().zip(drawing.states()).any(|lit| lit == (place, 1))
        }
        (_, 0, 0)
        | (Pattern::Plus | Pattern::King, 0, 1)
        | (Pattern::Plus | Pattern::King, 1, 0)
        | (Pattern::Cross | Pattern::King, 1, 1)
        | (Pattern::Knight, 1, 2)
        | (Pattern::Knight, 2, 1) => true,
        _ => false,
    };
    let around = |at: i64, side: usize, wraps: bool| if wraps { at.rem_euclid(side as i64) } else { at };
    let mut covered = Vec::new();
    for down in -FARTHEST..=FARTHEST {
        for right in (-FARTHEST..=FARTHEST).filter(|&right| is_in(down, right)) {
            covered.push((
                around(row + down, shape.rows(), matches!(wrap, Wrap::Vertical | Wrap::Both)),
                around(column + right, shape.columns(), matches!(wrap, Wrap::Horizontal | Wrap::Both)),
            ));
        }
    }
    covered
}
