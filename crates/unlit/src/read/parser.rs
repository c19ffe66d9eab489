//! The parser for an input's format, with all that it remembers between boards.

use super::context::Context;
use super::grid::Grid;
use super::json::Json;
use super::{aoc, ecu, flip, pbm, topcoder};
use crate::notation::source::Input;
use crate::notation::{Entry, Format, ReadError};

#[derive(Clone)]
pub(super) struct Parser {
    pub format: Format,
    pub context: Context,
    grid: Grid,
    json: Json,
}

impl Parser {
    pub fn new(format: Format, context: Context) -> Self {
        Self { format, context, grid: Grid::default(), json: Json::default() }
    }

    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, ReadError> {
        let context = &mut self.context;
        match self.format {
            Format::Ecu => ecu::read(input, context),
            Format::TopCoder => topcoder::read(input, context),
            Format::Grid => self.grid.read(input, context),
            Format::Json => self.json.read(input, context),
            Format::PlainPbm => pbm::read(input, context, true),
            Format::Pbm => pbm::read(input, context, false),
            Format::Flip => flip::read(input, context),
            Format::Aoc => aoc::read(input, context),
        }
    }

    /// Whether clean boards can go by without its seeing them.
    pub fn is_settled(&self) -> bool {
        self.grid.is_settled() && self.context.unfinished.is_none()
    }

    /// Whether a copy of it could also read them from text that ends with a board.
    pub fn is_resumable(&self) -> bool {
        self.is_settled() && self.json.is_settled()
    }

    /// Whether it is settled, and has found nothing to remark on since it was a copy of `earlier`.
    pub fn is_as_settled_as(&self, earlier: &Self) -> bool {
        self.is_resumable() && self.context.notes.count() == earlier.context.notes.count()
    }
}
