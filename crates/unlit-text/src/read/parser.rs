//! The parser for an input's format, with all that it remembers between boards.

use super::context::Context;
use super::grid::Grid;
use super::json::{self, Json};
use super::pack::Packs;
use super::piece::expects_rows;
use super::{aoc, ecu, flip, pbm, topcoder};
use crate::notation::source::Input;
use crate::notation::{Entry, Format, ReadError};
use crate::settings::Options;

#[derive(Clone)]
pub(super) struct Parser {
    pub format: Format,
    pub context: Context,
    grid: Grid,
    json: Json,
    packs: Packs,
}

impl Parser {
    pub fn new(format: Format, context: Context, options: &Options) -> Self {
        Self { format, context, grid: Grid::default(), json: Json::default(), packs: Packs::new(options) }
    }

    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, ReadError> {
        if let Some(entry) = self.context.queue.pop_front() {
            return Ok(Some(entry));
        }
        let last = self.read_format(input)?;
        let Some(first) = self.context.queue.pop_front() else { return Ok(last) };
        self.context.queue.extend(last);
        Ok(Some(first))
    }

    fn read_format(&mut self, input: &mut Input) -> Result<Option<Entry>, ReadError> {
        let context = &mut self.context;
        match self.format {
            Format::Ecu => ecu::read(input, context),
            Format::Json if self.packs.are_next(input)? => self.packs.read(input, context),
            // Words may stand between boards in brackets, as in the examples of a contest.
            Format::TopCoder | Format::Json if self.json.is_settled() && json::is_text_next(input)? => {
                self.grid.read(input, context)
            }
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
        self.context.queue.is_empty()
            && (self.format != Format::Grid || self.grid.is_settled(&self.context))
            && self.context.unfinished.is_none()
            && !self.packs.has_begun()
    }

    /// Whether a copy of it could also read them from text that ends with a board.
    pub fn is_resumable(&self) -> bool {
        self.is_settled() && self.json.is_settled()
    }

    /// Whether it is settled, and has found nothing to remark on since it was a copy of `earlier`.
    pub fn is_as_settled_as(&self, earlier: &Self) -> bool {
        let state = |Self { context, .. }: &Self| {
            // A note may compare the widths of two boards, but only in a grid whose rules have no shape.
            let width = context
                .previous
                .filter(|_| self.format == Format::Grid && expects_rows(&context.rules))
                .map(|size| size.1);
            (context.notes.count(), context.symbols.revision, context.matrices, width)
        };
        self.is_resumable() && state(self) == state(earlier) && self.grid.is_like(&earlier.grid)
    }
}
