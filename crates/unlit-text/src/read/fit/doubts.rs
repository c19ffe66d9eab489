//! Pieces that may not be the boards that they seem.

use std::collections::HashSet;

use super::Fitter;
use crate::notation::error::quote;
use crate::notation::layout::two_sizes;
use crate::notation::source::Input;
use crate::read::context::Context;
use crate::read::piece::Piece;
use crate::read::roles::{refuse_role, role};
use crate::read::split::Notation;
use crate::read::whole_rows;
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::{Board, Goal, Rules, Shape};

/// What is remembered of the last board.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Previous {
    /// Its rows and its width, if more rows could be a part of it.
    open: Option<(usize, usize)>,
    is_headed: bool,
    /// Whether it is the first, and its first row could be a count of boards.
    may_have_count: bool,
    /// The board, if an interpreter may print it again.
    typed: Option<Board>,
    /// Its refusal, should another board follow.
    role: Option<Box<Diagnostic>>,
}

impl Previous {
    pub fn is_settled(&self) -> bool {
        self.typed.is_none() && self.role.is_none() && !self.may_have_count && !self.is_lone_row()
    }

    pub fn is_lone_row(&self) -> bool {
        matches!(self.open, Some((1, _)))
    }
}

/// What a piece is called, and what that makes it. An object's name is only ever a name.
fn role_of(piece: &Piece) -> Option<(&str, &'static str)> {
    let name = piece.variable.as_deref().or(piece.name.as_deref().filter(|_| !piece.is_level))?;
    Some((name, role(name)?))
}

impl Fitter {
    /// Whether a piece is a puzzle, and not the last one again, its solution, or the goal that the options give.
    pub(super) fn is_puzzle(&mut self, piece: &Piece, context: &mut Context) -> Result<bool, ReadError> {
        let role = role_of(piece);
        let is_the_goal = |goal: &Goal| matches!(goal, Goal::Drawn(goal) if goal.states().eq(piece.board.states().map(Some)));
        if matches!(role, Some((_, "goal"))) && context.options.says("goal") {
            return Ok(!is_the_goal(context.rules().goal()));
        }
        let Some(previous) = &mut self.previous else { return Ok(true) };
        if let Some(why) = previous.role.take() {
            return Err(ReadError::Refused(why));
        }
        match role {
            _ if previous
                .typed
                .take()
                .is_some_and(|typed| typed == piece.board && piece.notation != Notation::Command) =>
            {
                Ok(false)
            }
            Some((_, "solution")) => {
                context.note(format_args!("line {} is named as a solution, and is ignored", piece.mark.line));
                Ok(false)
            }
            Some((name, option)) => Err(piece.mark.blame(refuse_role(name, option, &piece.board))),
            None => Ok(true),
        }
    }

    /// Refuses a piece that has two readings. If `is_sized`, the rules or the text have chosen between them.
    pub(super) fn check_doubts(
        &mut self,
        piece: &Piece,
        is_sized: bool,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let (rules, (rows, width)) =
            (&piece.level.setup.as_ref().unwrap_or(&context.setup).rules, piece.sides());
        let is_open = !(is_sized || piece.is_whole || rows == 1 && whole_rows::are_usual(rules));
        if let Some(shape) = whole_rows::folded(piece.board.shape(), rules).filter(|_| is_open) {
            return Err(piece.mark.blame(flat(&shape, (rows, width))));
        }
        check_vertices(piece, rules)?;
        let is_first = is_open && context.boards == 0 && context.promise.is_none() && piece.style.on == '1';
        let count = whole_rows::first_row_as_count(&piece.board).filter(|_| is_first);
        if let Some(each) = count.and_then(|count| whole_rows::rows_if_counted(count, rows)) {
            return Err(piece.mark.blame(count_or_row((rows, width), each)));
        }
        // A level may be called `Target`, but `Target:` or `target =` announces one.
        let is_announced = |name: &str| {
            piece.variable.is_some()
                || piece.notation != Notation::Table
                || !name.ends_with(char::is_alphanumeric)
        };
        let role = role_of(piece).filter(|&(name, option)| {
            option != "solution" && !context.options.says(option) && is_announced(name)
        });
        let previous = self.previous.replace(Previous {
            open: is_open.then_some((rows, width)),
            is_headed: piece.parting.has_text,
            may_have_count: count.is_some(),
            typed: (piece.notation == Notation::Command).then(|| piece.board.clone()),
            role: role.map(|(name, option)| piece.mark.place(refuse_role(name, option, &piece.board)).into()),
        });
        match previous {
            Some(previous) if is_open => self.check_pair(&previous, piece, input, context),
            _ => Ok(()),
        }
    }

    /// Refuses a piece that may go on from the one before.
    fn check_pair(
        &mut self,
        previous: &Previous,
        piece: &Piece,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let (Some((upper, upper_width)), (rows, width), parting) =
            (previous.open, piece.sides(), piece.parting)
        else {
            return Ok(());
        };
        let is_hex = context.rules().is_hexagonal();
        let fits = if is_hex { upper_width.abs_diff(width) <= 1 || rows > 1 } else { upper_width == width };
        // A count settles where boards end, unless it could be the side of a double-spaced square.
        let is_counted = context
            .promise
            .as_ref()
            .is_some_and(|promise| promise.boards > 1 && (promise.boards != width as u64 || upper > 1));
        // Names that touch the rows on both sides part boards only if the boards are set out alike.
        let is_alike = parting.is_in_series || previous.is_headed && upper == rows && fits;
        let is_amid_rows = parting.has_text && !parting.has_blank && !is_alike;
        let is_last_of_two = |fitter: &mut Self, input: &mut Input, context: &mut Context| {
            Ok::<_, ReadError>(context.boards == 1 && fitter.pieces.peek(input, context)?.is_none())
        };
        let may_be_one = fits || is_amid_rows && rows.min(upper) == 1;
        let doubt = if is_counted || !may_be_one {
            return Ok(());
        } else if is_amid_rows {
            "the text above may stand among the rows of one board, or part two as a blank line would"
        } else if piece.name.is_some() {
            return Ok(());
        } else if upper == 1 || rows == 1 {
            "these rows may be a board of their own, or go on from those above"
        } else if parting.has_empty_row && upper + rows <= width {
            "the empty row above may part two boards, or lie within one"
        } else if whole_rows::make_square([upper, rows], width) && is_last_of_two(self, input, context)? {
            "the blank line above may part two boards, or lie within a square one"
        } else if previous.may_have_count && upper == rows + 1 && !is_last_of_two(self, input, context)? {
            return Err(context.mark.blame(count_or_row((upper, width), rows)));
        } else {
            return Ok(());
        };
        let joined = if upper == 1 && rows == 1 { width.max(2) } else { upper + rows };
        Err(piece.mark.blame(match is_hex {
            true => Diagnostic::new(Kind::TwoReadings, doubt).with_open_fix("one board", "shape"),
            false => {
                two_sizes(doubt, [("one board", (joined, width)), ("separate boards", (upper, upper_width))])
            }
        }))
    }
}

/// The refusal of a board whose first row may count boards of so many rows.
fn count_or_row((rows, width): (usize, usize), counted: usize) -> Diagnostic {
    two_sizes(
        "this line may be the number of boards, or a row",
        [("a count", (counted, width)), ("a row", (rows, width))],
    )
}

/// The refusal of a line of cells that may be a board of this shape.
fn flat(shape: &Shape, (rows, columns): (usize, usize)) -> Diagnostic {
    let line = if rows == 1 { "one row" } else { "one column" };
    let doubt = format!("these {} cells may be {line}, or the rows of a board run together", rows * columns);
    if shape.is_rectangle() {
        return two_sizes(doubt, [("a square", (shape.rows(), shape.columns())), (line, (rows, columns))]);
    }
    let drawing = Vec::from_iter((0..shape.rows()).map(|row| "0".repeat(shape.row_len(row)))).join("/");
    let why = Diagnostic::new(Kind::TwoReadings, doubt).with_fix("a hexagon", "shape", drawing);
    why.with_fix(line, "size", format_args!("{rows}x{columns}"))
}

/// Refuses labels that name every vertex of the graph, but in another order.
fn check_vertices(piece: &Piece, rules: &Rules) -> Result<(), ReadError> {
    let Some(buttons) = rules.wiring() else { return Ok(()) };
    let title =
        piece.name.iter().flat_map(|name| name.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()));
    let labels = piece.labels.iter().map(|labels| Vec::from_iter(labels.iter().map(String::as_str)));
    for labels in labels.chain([title.collect()]).filter(|labels| labels.len() == buttons.len()) {
        let names: Vec<_> = buttons.iter().filter_map(|button| button.name()).collect();
        if HashSet::<_>::from_iter(&labels) == HashSet::from_iter(&names)
            && let Some((cell, (name, found))) =
                (1..).zip(names.iter().zip(&labels)).find(|(_, (name, found))| name != found)
        {
            let (name, found) = (quote(name), quote(found));
            return Err(piece.mark.error(format!(
                "cell {cell} is the graph's {name}, not {found}; list the cells in the graph's order"
            )));
        }
    }
    Ok(())
}
