//! The last stage: pieces become boards of the size that the rules or the text give.
//!
//! Where neither gives one, a piece is a board as it stands, unless it has [two readings](doubts).

mod doubts;
mod shapes;

use std::sync::Arc;

pub(super) use self::shapes::is_flat;

use self::doubts::Previous;
use super::context::{Context, Promise};
use super::piece::{Level, Piece, Pieces, Size};
use super::split::Notation;
use super::split::framing::Stated;
use super::whole_rows;
use crate::notation::error::counted;
use crate::notation::layout::{labels, two_sizes};
use crate::notation::source::Input;
use crate::notation::{Entry, Style};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::{Board, Rules, Shape};

const CONTEST_HOLD_COST: u32 = 2;

#[derive(Clone)]
pub(super) struct Fitter {
    pieces: Pieces,
    previous: Option<Previous>,
    /// The first row as a count.
    first_row: Option<Promise>,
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
        Self {
            pieces: Pieces::default(),
            previous: None,
            first_row: None,
            earlier: 0,
            is_count_unsure: false,
            contest,
        }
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

    /// Adds the pieces whose labels go on from this one's, as when R or MATLAB wraps a wide matrix.
    fn join_labelled(
        &mut self,
        piece: &mut Piece,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let (mut parts, mut is_beside) = (Vec::new(), None);
        while piece.labels.iter().any(|labels| !labels.is_empty())
            && let Some(next) = self.pieces.peek(input, context)?
        {
            let [rows, columns] = [0, 1].map(|axis| {
                piece.labels[axis]
                    .last()
                    .zip(next.labels[axis].first())
                    .and_then(|(last, first)| labels::step(last, first))
            });
            let has_other_columns =
                next.labels[1].first().is_some_and(|first| !piece.labels[1].contains(first));
            let has_same_rows = next.labels[0] == piece.labels[0];
            let goes_right = has_same_rows
                && has_other_columns
                && (columns.is_some_and(|step| step > 0)
                    || !piece.labels[0].is_empty() && !piece.labels[1].is_empty());
            let goes_down = !has_other_columns && rows.is_some_and(|step| step > 0) && !has_same_rows;
            if next.name.is_some() || !goes_right && !goes_down {
                break;
            }
            if (if goes_right { columns } else { rows }).is_some_and(|step| step != 1)
                || *is_beside.get_or_insert(goes_right) != goes_right
            {
                return Err(next.mark.error(
                    "these labels do not go on from those above, so a part of the board may be missing",
                ));
            }
            piece.labels = next.labels.clone();
            parts.extend(self.pieces.waiting.pop_front().map(|part| part.board));
        }
        // A part that is refused leaves the rest without an answer.
        if piece.labels.iter().any(|labels| !labels.is_empty())
            && self.pieces.waiting.is_empty()
            && let Some(why) = self.pieces.failure.take()
        {
            return Err(ReadError::Refused(why));
        }
        match is_beside {
            Some(true) => shapes::join_beside(piece, &parts),
            Some(false) => shapes::join_below(piece, &parts),
            None => Ok(()),
        }
    }

    /// Adds the rows that the shape still lacks, from beyond blank lines.
    fn join_parts(
        &mut self,
        piece: &mut Piece,
        shape: &Shape,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let ((mut rows, width), mut parts) = (piece.sides(), Vec::new());
        let wanted = match width {
            _ if piece.is_whole || rows == 1 && is_flat(width, shape) => 0,
            1 if shape.row_len(0) > 1 => shape.cells(),
            _ => shape.rows(),
        };
        while rows < wanted
            && let Some(next) = self.pieces.peek(input, context)?
        {
            if next.is_whole || next.name.is_some() || !next.above.stated.is_empty() {
                break;
            }
            rows += next.sides().0;
            parts.extend(self.pieces.waiting.pop_front().map(|part| part.board));
        }
        match self.pieces.failure.take_if(|_| rows < wanted && self.pieces.waiting.is_empty()) {
            Some(why) => Err(ReadError::Refused(why)),
            None if parts.is_empty() => Ok(()),
            None => shapes::join_below(piece, &parts),
        }
    }

    /// Accounts for the numbers above a piece. One alone may be a count of boards, a number of rows, or this board's turn.
    fn follow_numbers(
        &mut self,
        piece: &mut Piece,
        has_shape: bool,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let stated = std::mem::take(&mut piece.above.stated);
        if std::mem::take(&mut self.is_count_unsure) && (!stated.is_empty() || piece.above.starts_example) {
            context.promise = None;
        }
        if piece.above.starts_example && context.boards > self.earlier {
            context.check_count()?;
            (context.promise, self.earlier) = (None, context.boards);
        }
        let (turn, (rows, width)) = (context.boards - self.earlier + 1, piece.sides());
        for (index, (stated_here, mark)) in stated.iter().enumerate() {
            let Stated::Number(number) = *stated_here else { continue };
            let is_side = number == rows as u64 && rows > 1
                || rows == 1 && number > 1 && number.checked_pow(2) == Some(width as u64);
            piece.above.has_text = true;
            if turn == 1 && index == 0 {
                context.promise =
                    Some(Promise { boards: self.earlier.saturating_add(number), mark: mark.clone() });
                self.is_count_unsure = stated.len() == 1 && (is_side || number == 1);
                if stated.len() == 1 && number > 1 && !has_shape && !piece.is_whole {
                    self.share_rows(piece, number, input, context)?;
                }
            } else if is_side && rows == 1 {
                piece.size = Size::exactly(number as usize, number as usize);
            } else if !is_side && number != turn && (number, rows) != (1, 1) {
                return Err(mark.error(format!(
                    "expected a board of {} below this line, found {rows}",
                    counted(number, "row")
                )));
            }
        }
        Ok(())
    }

    /// Shares the rows of the only block below a count evenly.
    fn share_rows(
        &mut self,
        piece: &mut Piece,
        count: u64,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let (rows, width) = piece.sides();
        let is_even = (rows as u64).is_multiple_of(count);
        if !(is_even || input.is_drained())
            || self.pieces.peek(input, context)?.is_some_and(|next| !next.above.starts_example)
            || self.pieces.failure.is_some()
        {
            return Ok(());
        }
        if !is_even {
            if self.is_count_unsure {
                piece.size = Size::exactly(count as usize, count as usize);
                return Ok(());
            }
            let why = format!(
                "this line announces {count} boards, but the input has 1, whose {} do not divide",
                counted(rows, "row")
            );
            return Err(context.promise.as_ref().map_or(&piece.mark, |promise| &promise.mark).error(why));
        }
        let (count, height) = (count as usize, rows / count as usize);
        let is_side = match (height, count == width) {
            (1, true) if !whole_rows::are_usual(context.rules()) => return Ok(()),
            (1, is_square) => is_square || !whole_rows::are_usual(context.rules()),
            (_, is_square) => is_square && height != count && piece.board.shape().short_row().is_none(),
        };
        if is_side {
            let readings = [("a number of rows", (count, width)), ("a number of boards", (height, width))];
            let why =
                two_sizes(format!("the {count} above may be the number of rows, or of boards"), readings);
            return Err(piece.mark.blame(why));
        }
        self.is_count_unsure = false;
        context.note(format_args!(
            "nothing separates the boards, so they are read as {count} boards of {height}x{width}"
        ));
        self.divide(piece, height)
    }

    /// Divides a piece whose rows are flat boards, or that is several boards below a count.
    fn divide_to(&mut self, piece: &mut Piece, shape: &Shape, context: &Context) -> Result<(), ReadError> {
        let (rows, width) = piece.sides();
        let is_counted = context.promise.is_some() && piece.size.rows.is_none();
        match shape.rows() {
            _ if rows > 1 && is_flat(width, shape) && piece.board.shape().short_row().is_none() => {
                self.divide(piece, 1)
            }
            height
                if rows > height
                    && rows.is_multiple_of(height)
                    && width == shape.columns()
                    && !piece.is_whole
                    && (is_counted || height == 1 && piece.size.rows.is_none()) =>
            {
                self.divide(piece, height)
            }
            _ => Ok(()),
        }
    }

    /// Leaves a piece its first rows, and lets the others wait.
    fn divide(&mut self, piece: &mut Piece, height: usize) -> Result<(), ReadError> {
        let boards = shapes::divided(&piece.board, height).map_err(|error| piece.mark.error(error))?;
        for (index, board) in boards.into_iter().enumerate().rev() {
            if index == 0 {
                (piece.board, piece.is_whole) = (board, true);
            } else {
                let mut part = piece.with_board(board);
                part.mark.line += if piece.notation == Notation::Table { (index * height) as u64 } else { 0 };
                self.pieces.waiting.push_front(part);
            }
        }
        Ok(())
    }
}
