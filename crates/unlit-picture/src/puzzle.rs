//! Between pictures and the model of the crate `unlit`.

use unlit::{Board, Pattern, Rules, Shape};

use crate::error::Error;
use crate::lattice::MAX_SIDE;
use crate::options::{Options, Tiling};
use crate::reading::Reading;

impl Options {
    /// What these rules say about the board: its states, and perhaps its shape and tiling.
    pub fn for_rules(rules: &Rules) -> Self {
        let could_be_seen = |shape: &&Shape| {
            [shape.rows(), shape.columns()].iter().all(|side| (2..=MAX_SIDE as usize).contains(side))
        };
        let places = |shape: &Shape| {
            (0..shape.rows()).map(|row| shape.row(row).map(|cell| cell.is_some()).collect()).collect()
        };
        Self {
            states: rules.states().try_into().unwrap_or(u8::MAX),
            // Other patterns leave the tiling open, so that hexagons are refused and not read as slanted squares.
            tiling: (rules.pattern() == Some(&Pattern::Hex)).then_some(Tiling::Hexagonal),
            shape: rules.shape().filter(could_be_seen).map(places),
            ..Self::default()
        }
    }
}

impl Reading {
    /// The board, if it has the tiling and the shape that the rules call for.
    pub fn board(&self, rules: &Rules) -> Result<Board, Error> {
        if self.tiling == Tiling::Hexagonal && rules.pattern().is_some_and(|pattern| *pattern != Pattern::Hex)
        {
            return Err(Error::UnexpectedHexagons);
        }
        let found = Shape::from_rows(self.rows().map(|row| row.iter().map(Option::is_some)));
        let shape = match rules.shape() {
            None => found,
            // A wiring or a graph goes by the cells' numbers, wherever they are.
            Some(shape) if *shape == found || rules.pattern().is_none() && shape.cells() == found.cells() => {
                shape.clone()
            }
            Some(shape) => {
                return Err(Error::UnexpectedShape { found: found.to_string(), expected: shape.to_string() });
            }
        };
        Ok(Board::new(shape, self.cells().map(|cell| cell.state)).expect("each cell has a state"))
    }
}
