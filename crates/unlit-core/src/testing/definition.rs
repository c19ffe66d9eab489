//! What each button does, said a second time from the manual's words. It shares nothing with the model but the
//! rules' own data, so a mistake there cannot hide in the tests too.

use crate::model::{Controls, States};
use crate::{Pattern, Rules, Shape, Tile, Wrap};

/// No pattern in the tests reaches further.
const FARTHEST: i64 = 4;

/// A move: its cost, and what it adds to each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainMove {
    pub cost: u32,
    pub amounts: Vec<i64>,
}

/// The press of each button, or `None` for one that is locked.
pub fn presses(rules: &Rules, shape: &Shape) -> Vec<Option<PlainMove>> {
    let press = |(button, usual): (usize, Option<Vec<i64>>)| {
        let tile = tile(rules, button);
        let has_loop = tile.pattern.is_none()
            && matches!(&rules.controls, Controls::Graph(edges) if edges.contains(&(button + 1, button + 1)));
        let mut amounts = match tile.pattern {
            Some(pattern) => {
                reach(&Controls::Pattern(pattern), rules.wrap(), rules.fit(), shape).swap_remove(button)
            }
            None => usual,
        }?;
        if rules.no_self() && !has_loop {
            amounts[button] = 0;
        }
        if rules.down() {
            amounts.iter_mut().for_each(|amount| *amount = -*amount);
        }
        let own_cost = tile.cost.or(rules.wiring().and_then(|buttons| buttons[button].cost()));
        let is_locked = tile.is_locked || rules.locked().contains(&(button + 1));
        (!is_locked).then(|| PlainMove { cost: own_cost.unwrap_or(rules.press_cost()), amounts })
    };
    reach(&rules.controls, rules.wrap(), rules.fit(), shape).into_iter().enumerate().map(press).collect()
}

/// How many states each cell has.
pub fn states(rules: &Rules, shape: &Shape) -> Vec<u32> {
    let usual = match &rules.states {
        States::All(states) => vec![*states; shape.cells()],
        States::Each { numbers, .. } => numbers.states().collect(),
        States::Counters => panic!("counters have no last state"),
    };
    usual.into_iter().enumerate().map(|(cell, usual)| tile(rules, cell).states.unwrap_or(usual)).collect()
}

/// In a walk, for each button, whether each may be pressed next.
pub fn steps(rules: &Rules, shape: &Shape) -> Option<Vec<Vec<bool>>> {
    let reached = reach(rules.walk.as_ref()?, rules.wrap(), false, shape).into_iter().flatten().enumerate();
    Some(
        reached
            .map(|(from, cells)| (0..).zip(cells).map(|(to, by)| by != 0 && to != from).collect())
            .collect(),
    )
}

fn tile(rules: &Rules, cell: usize) -> Tile {
    let Some(tiles) = rules.tiles() else { return Tile::default() };
    let letter = tiles.rows().collect::<String>().replace('~', "").chars().nth(cell);
    tiles.legend().find(|&(known, _)| Some(known) == letter).map_or(Tile::default(), |(_, tile)| tile.clone())
}

/// What each button adds to each cell, or `None` for one that must fit and does not.
fn reach(controls: &Controls, wrap: Wrap, fit: bool, shape: &Shape) -> Vec<Option<Vec<i64>>> {
    let places = places(shape);
    let marking =
        |is_marked: &dyn Fn(usize) -> bool| (0..places.len()).map(|cell| is_marked(cell).into()).collect();
    let cells = 0..places.len();
    match controls {
        Controls::Wiring(buttons) => (buttons.iter())
            .map(|button| {
                let amount = |cell| {
                    button.amounts().find(|&(number, _)| number == cell + 1).map_or(0, |it| it.1.into())
                };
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
                let covered = covered(pattern, wrap, shape, places[own]);
                let fits = covered.iter().all(|(place, _)| places.contains(place));
                let amount = |place| covered.iter().find(|(at, _)| at == place).map_or(0, |it| it.1);
                (fits || !fit).then(|| places.iter().map(amount).collect())
            })
            .collect(),
    }
}

/// The row and column of each cell.
fn places(shape: &Shape) -> Vec<(i64, i64)> {
    let row = |y| (0..).zip(shape.row(y)).filter_map(move |(x, cell)| cell.map(|_| (y as i64, x)));
    (0..shape.rows()).flat_map(row).collect()
}

/// The places under a pattern that is pressed at a place, whether they are on the board or not, and the
/// amount for each.
fn covered(
    pattern: &Pattern,
    wrap: Wrap,
    shape: &Shape,
    (row, column): (i64, i64),
) -> Vec<((i64, i64), i64)> {
    if *pattern == Pattern::Hex {
        let mut covered = vec![(row, column - 1), (row, column), (row, column + 1)];
        let len = |row: i64| usize::try_from(row).map_or(0, |row| shape.row(row).len());
        for other in [row - 1, row + 1] {
            // A longer row starts half a cell further left.
            let left = if len(other) > len(row) { column } else { column - 1 };
            covered.extend([(other, left), (other, left + 1)]);
        }
        return covered.into_iter().map(|place| (place, 1)).collect();
    }
    let in_drawing = |drawing: &Shape, amounts: Vec<i64>, down: i64, right: i64| {
        let middle = |side: usize| (side.div_ceil(2) - 1) as i64;
        let place = (middle(drawing.rows()) + down, middle(drawing.columns()) + right);
        places(drawing).iter().position(|&at| at == place).map_or(0, |cell| amounts[cell])
    };
    let amount = |down: i64, right: i64| match (pattern, down.abs(), right.abs()) {
        (Pattern::Drawn(it), ..) => in_drawing(it.shape(), it.states().map(i64::from).collect(), down, right),
        (Pattern::Amounts(it), ..) => {
            in_drawing(it.shape(), it.amounts().iter().map(|&amount| amount.into()).collect(), down, right)
        }
        (_, 0, 0)
        | (Pattern::Plus | Pattern::King, 0, 1)
        | (Pattern::Plus | Pattern::King, 1, 0)
        | (Pattern::Cross | Pattern::King, 1, 1)
        | (Pattern::Knight, 1, 2)
        | (Pattern::Knight, 2, 1) => 1,
        _ => 0,
    };
    let around = |at: i64, side: usize, wraps: bool| if wraps { at.rem_euclid(side as i64) } else { at };
    let mut covered = Vec::new();
    for down in -FARTHEST..=FARTHEST {
        for right in (-FARTHEST..=FARTHEST).filter(|&right| amount(down, right) != 0) {
            let place = (
                around(row + down, shape.rows(), matches!(wrap, Wrap::Vertical | Wrap::Both)),
                around(column + right, shape.columns(), matches!(wrap, Wrap::Horizontal | Wrap::Both)),
            );
            covered.push((place, amount(down, right)));
        }
    }
    covered
}
