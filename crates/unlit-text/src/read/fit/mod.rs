//! The last stage: pieces become boards of the size that the rules or the text give.
//!
//! Where neither gives one, a piece is a board as it stands, unless it has [two readings](doubts).

mod counts;
mod doubts;
mod joins;
mod shapes;

use std::collections::VecDeque;
use std::sync::Arc;

pub(super) use self::shapes::is_flat;

use self::doubts::Previous;
use super::context::Context;
use super::piece::{Level, Piece};
use super::pieces::Pieces;
use super::split::Notation;
use crate::notation::source::Input;
use crate::notation::{Entry, Style};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::{Board, Rules, Shape};

const CONTEST_HOLD_COST: u32 = 2;

#[derive(Clone)]
pub(super) struct Fitter {
    pieces: Pieces,
    previous: Option<Previous>,
    /// How many boards came before this example.
    earlier: u64,
    /// Whether the count may only have been the side or the number of the first board.
    is_count_unsure: bool,
    /// The rules of TopCoder's problem, if the options say nothing about rules.
    contest: Option<Arc<Rules>>,
}

impl Fitter {
    pub fn new(context: &Context) -> Self {
        let contest =
            (!context.options.has_rules()).then(|| Rules::default().with_hold_cost(CONTEST_HOLD_COST).into());
        Self { pieces: Pieces::default(), previous: None, earlier: 0, is_count_unsure: false, contest }
    }

    /// Starts with pieces that came from no text.
    pub fn with_pieces(mut self, pieces: VecDeque<Piece>) -> Self {
        self.pieces.waiting = pieces;
        self
    }

    pub fn contest_rules(&self) -> Option<&Arc<Rules>> {
        self.contest.as_ref()
    }

    pub fn has_pieces(&self) -> bool {
        !self.pieces.waiting.is_empty() || self.pieces.failure.is_some()
    }

    pub fn is_settled(&self) -> bool {
        !self.has_pieces()
            && !self.is_count_unsure
            && self.pieces.splitter.is_settled()
            && self.previous.as_ref().is_none_or(Previous::is_settled)
    }

    /// Whether the last board was one row, which the next line may show to be less.
    pub fn is_after_lone_row(&self) -> bool {
        self.previous.as_ref().is_some_and(Previous::is_lone_row)
    }

    pub fn has_variable(&self) -> bool {
        self.pieces.splitter.prose.variable.is_some()
    }

    pub fn is_in_list(&self) -> bool {
        self.pieces.splitter.is_in_list
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.previous == other.previous && self.pieces.splitter.is_like(&other.pieces.splitter)
    }

    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        let mut piece = loop {
            let Some(piece) = self.pieces.next(input, context)? else {
                context.promise.take_if(|_| self.is_count_unsure);
                return Ok(None);
            };
            if self.is_puzzle(&piece, context)? {
                break piece;
            }
        };
        let setup = piece.level.setup.clone();
        let side = piece.size.lone.filter(|side| side.checked_pow(2) == Some(piece.sides().1));
        let stated = piece
            .size
            .both()
            .or(side.map(|side| (side, side)))
            .map(|(rows, columns)| Shape::rectangle(rows, columns));
        let shape = stated.as_ref().or(setup.as_ref().unwrap_or(&context.setup).shape.as_ref()).cloned();
        self.join_labelled(&mut piece, input, context)?;
        if let Some(shape) = &shape {
            self.join_parts(&mut piece, shape, input, context)?;
        }
        self.follow_numbers(&mut piece, shape.is_some(), input, context)?;
        if let Some(shape) = &shape {
            self.divide_to(&mut piece, shape, context)?;
        }
        let is_sized = shapes::fold_as_stated(&mut piece)? || shape.is_some();
        self.check_doubts(&piece, is_sized, input, context)?;
        let Piece { mut board, style, mark, notation, name, level, .. } = piece;
        context.mark = mark;
        context.check_room()?;
        if let Some(shape) = &setup.as_ref().unwrap_or(&context.setup).shape {
            board = shapes::folded(board, shape);
        }
        let entry = match notation {
            Notation::Literal if !context.options.says("hold-cost") && !context.options.has_whole_rules() => {
                self.contest_entry(board, style, context)?
            }
            _ => context.entry(board, setup.as_deref())?,
        };
        let Level { par, solution, level_keys, pack_keys, .. } = level;
        Ok(Some(Entry { name, par, solution, level_keys, pack_keys, style, ..entry }))
    }

    /// TopCoder's literal brings holds where it is surely the contest's. In C and Java it is just a list.
    fn contest_entry(&self, board: Board, style: Style, context: &mut Context) -> Result<Entry, ReadError> {
        match &self.contest {
            Some(rules) if *board.shape() == Shape::rectangle(4, 4) && style == Style::default() => {
                context.checked_entry(board, Arc::clone(rules), None)
            }
            _ => {
                let why =
                    "these braces may be TopCoder's literal, whose puzzle also lets a cell be changed alone";
                let why = Diagnostic::new(Kind::TwoReadings, why).with_fix(
                    "TopCoder's holds",
                    "hold-cost",
                    CONTEST_HOLD_COST,
                );
                Err(context.mark.blame(why.with_fix("no holds", "hold-cost", "none")))
            }
        }
    }
}
