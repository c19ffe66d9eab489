//! Where a row could be less than a board, or more. The reader refuses these, and the writer avoids them.

use unlit_core::{Pattern, Rules, Shape, Wrap};

/// Whether the rules make a lone row an ordinary board.
pub(crate) fn are_usual(rules: &Rules) -> bool {
    match rules.pattern() {
        None => true,
        Some(Pattern::Drawn(drawing)) if drawing.shape().rows() == 1 && drawing.shape().cells() > 1 => true,
        Some(_) => rules.wrap() == Wrap::Horizontal,
    }
}

/// The square, or under `hex` the hexagon, whose cells a board of one row or one column may be listing.
pub(crate) fn folded(line: &Shape, rules: &Rules) -> Option<Shape> {
    let is_column = line.columns() == 1 && rules.wrap() != Wrap::Vertical;
    if line.rows() > 1 && !is_column || are_usual(rules) {
        return None;
    }
    let places = line.rows() * line.columns();
    if rules.pattern() == Some(&Pattern::Hex) {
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
