//! A piece: what one grid of the text holds. It may be a board, a part of one, or several in one.

use std::sync::Arc;

use super::context::Setup;
use super::split::Notation;
use super::split::framing::Stated;
use super::split::heading::Parting;
use crate::notation::layout::token::bare;
use crate::notation::layout::{Fault, Grid, Parsed};
use crate::notation::source::Mark;
use crate::notation::symbols::Symbols;
use crate::notation::{OwnKeys, Style, interpret};
use crate::{Diagnostic, Kind};
use unlit_core::{Board, Run};

#[derive(Clone)]
pub(super) struct Piece {
    pub board: Board,
    pub style: Style,
    pub mark: Mark,
    pub notation: Notation,
    /// Whether its notation shows where it ends, so that nothing can be joined to it.
    pub is_whole: bool,
    pub name: Option<String>,
    /// The variable that it is assigned to.
    pub variable: Option<String>,
    /// Whether it comes from an object.
    pub is_level: bool,
    pub size: Size,
    /// The numbers above it, and what else parts it from the piece before.
    pub stated: Vec<(Stated, Mark)>,
    pub parting: Parting,
    /// The labels of its rows and of its columns.
    pub labels: [Vec<String>; 2],
    pub level: Level,
}

/// What the text says of the size of a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    /// Whether it may have given the width first.
    pub is_either_way: bool,
    /// A number that may be the side, or the number of cells.
    pub lone: Option<usize>,
}

/// What JSON says beside a board.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub setup: Option<Arc<Setup>>,
    pub par: Option<u64>,
    pub solution: Option<Vec<Run>>,
    pub level_keys: OwnKeys,
    pub pack_keys: OwnKeys,
}

impl Size {
    pub fn exactly(rows: usize, columns: usize) -> Self {
        Self { rows: Some(rows), columns: Some(columns), ..Self::default() }
    }

    /// The `3x4` or `3 × 4` in a name, or the `(3, 4)` of a shape.
    pub fn in_text(text: &str) -> Self {
        let number_before = |end: usize| {
            text[..end].trim_end().rsplit(|mark: char| !mark.is_alphanumeric()).next()?.parse().ok()
        };
        let number_after =
            |rest: &str| rest.trim_start().split(|mark: char| !mark.is_alphanumeric()).next()?.parse().ok();
        let is_times = |mark: char| mark == 'x' || mark == '×' || mark == ',' && text.contains("shape");
        let mut sizes = text
            .match_indices(is_times)
            .filter_map(|(at, mark)| Some((number_before(at)?, number_after(&text[at + mark.len()..])?)));
        match (sizes.next(), sizes.next()) {
            (Some((rows, columns)), None) if rows > 0 => {
                Self { is_either_way: true, ..Self::exactly(rows, columns) }
            }
            _ => Self::default(),
        }
    }

    pub fn both(self) -> Option<(usize, usize)> {
        self.rows.zip(self.columns)
    }
}

impl Piece {
    pub fn new(board: Board, style: Style, mark: Mark, is_whole: bool) -> Self {
        let (name, variable, is_level, size, stated, parting, labels, level) = Default::default();
        Self {
            board,
            style,
            mark,
            notation: Notation::Code,
            is_whole,
            name,
            variable,
            is_level,
            size,
            stated,
            parting,
            labels,
            level,
        }
    }

    /// Interprets a grid that is at `mark`.
    pub fn of<'a>(grid: &Grid<'a>, mark: Mark, symbols: &mut Symbols, setup: &Setup) -> Parsed<'a, Self> {
        let (board, style) = interpret::board(grid, symbols, Some(&setup.rules))?;
        if let Some((modulus, ring)) =
            grid.modulus.filter(|&(modulus, _)| modulus != u64::from(symbols.modulus()))
        {
            let why = format!("these cells have {modulus} states, but the rules have {}", symbols.modulus());
            return Err(Fault::of(
                ring,
                Diagnostic::new(Kind::TwoReadings, why).with_fix("as many", "states", modulus),
            ));
        }
        let labels = [&grid.row_labels, &grid.column_labels]
            .map(|labels| labels.iter().map(|label| bare(label).to_owned()).collect());
        Ok(Self { labels, ..Self::new(board, style, mark, grid.is_whole) })
    }

    /// Another board with the same place and rules.
    pub fn with_board(&self, board: Board) -> Self {
        Self {
            notation: self.notation,
            level: self.level.clone(),
            size: self.size,
            ..Self::new(board, self.style, self.mark.clone(), true)
        }
    }

    /// Its rows, and the places in the longest.
    pub fn sides(&self) -> (usize, usize) {
        (self.board.shape().rows(), self.board.shape().columns())
    }
}
