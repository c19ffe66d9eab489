//! Boards from a program's own lists. They need no splitting or parsing, and so start at the third stage.

use serde_json::Value as Json;

use super::context::Context;
use super::fit::Fitter;
use super::piece::Piece;
use crate::ReadError;
use crate::notation::layout::code::Typed;
use crate::notation::layout::{self, Expected};
use crate::notation::source::{Mark, Source};
use crate::notation::{Entry, interpret};
use crate::settings::Options;

impl Options {
    /// The boards in a list of cells, of rows or of boards.
    #[doc(hidden)]
    pub fn boards_in(&self, list: &Json) -> Result<Vec<Entry>, ReadError> {
        let (list, mut context) = (Typed::of(list), Context::new(self, self.resolve()?));
        let grids = list.grids(context.setup.expected(&context.symbols, None));
        let pieces = grids.and_then(|grids| {
            grids
                .iter()
                .map(|grid| Piece::of(grid, Mark::default(), &mut context.symbols, &context.setup))
                .collect()
        });
        let mut fitter = Fitter::new(&context).with_pieces(pieces.map_err(|fault| list.error(fault))?);
        let mut no_text = Source::new(&[][..]);
        let entries = std::iter::from_fn(|| fitter.read(&mut no_text, &mut context).transpose());
        entries.collect::<Result<_, _>>().map_err(|error| error.without_place().of_input())
    }

    /// The states that a list of cells stands for, whatever shape the rules have.
    #[doc(hidden)]
    pub fn states_of(&self, cells: Vec<Json>) -> Result<Vec<u32>, ReadError> {
        let draft = self.resolve()?;
        let symbols = draft.symbols(draft.rules.states());
        let cells = Json::from(vec![cells]);
        let list = Typed::of(&cells);
        let grid = list.grids(Expected::any(&symbols)).and_then(layout::only);
        let board = grid.and_then(|grid| interpret::board(&grid, &mut symbols.clone(), None));
        // The cells are those of an array, each once, so their places here would only mislead.
        Ok(board.map_err(|fault| ReadError::Refused(fault.why))?.0.states().collect())
    }
}
