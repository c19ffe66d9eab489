//! Where a row could be less than a board, or more. The reader refuses these, and the writer avoids them.

use unlit_core::model::Controls;
use unlit_core::{Board, Pattern, Rules, Shape, Wrap};

/// Whether the rules make a lone row an ordinary board.
pub(crate) fn are_usual(rules: &Rules) -> bool {
    let is_one_row =
        |pattern: &Pattern| pattern.drawing().is_some_and(|shape| shape.rows() == 1 && shape.cells() > 1);
    let walks_in_a_row =
        |walk: &Controls| if let Controls::Pattern(pattern) = walk { is_one_row(pattern) } else { true };
    rules.pattern().is_none_or(is_one_row)
        || rules.wrap() == Wrap::Horizontal
        || rules.walk.as_ref().is_some_and(walks_in_a_row)
}

/// The square, or under `hex` the hexagon, whose cells a board of one row or one column may be listing.
pub(crate) fn folded(line: &Shape, rules: &Rules) -> Option<Shape> {
    let is_column = line.columns() == 1 && rules.wrap() != Wrap::Vertical;
    if line.rows() > 1 && !is_column || are_usual(rules) {
        return None;
    }
    let places = line.rows() * line.columns();
    if rules.is_hexagonal() {
        let side = (2..).find(|side| 3 * side * (side - 1) + 1 >= places)?;
        let widths = (side..2 * side).chain((side..2 * side - 1).rev());
        return (3 * side * (side - 1) + 1 == places)
            .then(|| Shape::from_rows(widths.map(|width| vec![true; width])));
    }
    let side = places.isqrt();
    (side >= 3 && side * side == places).then(|| Shape::rectangle(side, side))
}

/// Whether two blocks of lines that are equally wide make a square.
pub(crate) fn make_square([upper, lower]: [usize; 2], width: usize) -> bool {
    width >= 3 && upper + lower == width
}

/// The rows of each board, if so many `rows` could be a `count` with that many boards below it.
pub(crate) fn rows_if_counted(count: usize, rows: usize) -> Option<usize> {
    (rows > 2 * count && (rows - 1).is_multiple_of(count)).then(|| (rows - 1) / count)
}

/// The first row of a board as a number of boards, if it could be one.
pub(crate) fn first_row_as_count(board: &Board) -> Option<usize> {
    let digit = |number: usize, digit: u32| {
        (digit < 10 && number + digit as usize > 0).then(|| 10 * number + digit as usize)
    };
    let width = board.shape().columns();
    (2..8).contains(&width).then(|| board.states().take(width).try_fold(0, digit))?
}
