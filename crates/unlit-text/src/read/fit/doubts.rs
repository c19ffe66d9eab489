//! Pieces that may not be the boards that they seem.

use std::collections::HashSet;

use super::Fitter;
use crate::notation::error::quote;
use crate::notation::layout::two_sizes;
use crate::notation::source::Input;
use crate::read::context::{Context, Promise};
use crate::read::piece::{Piece, refuse_role, role};
use crate::read::split::Notation;
use crate::read::whole_rows;
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::{Board, Goal, Pattern, Rules};

/// What is remembered of the last board.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Previous {
    /// Its rows and its width, if more rows could be a part of it.
    open: Option<(usize, usize)>,
    is_headed: bool,
    /// The board, if an interpreter may print it again.
    typed: Option<Board>,
    /// Its refusal, should another board follow.
    role: Option<Box<Diagnostic>>,
}

impl Previous {
    pub fn is_settled(&self) -> bool {
        self.typed.is_none() && self.role.is_none() && self.open.is_none_or(|(rows, _)| rows > 1)
    }
}

fn title(piece: &Piece) -> Option<&str> {
    // An object's name is only ever a name.
    piece.variable.as_deref().or(piece.name.as_deref().filter(|_| !piece.is_level))
}

impl Fitter {
    /// Whether a piece is a puzzle, and not the last one again, its solution, or the goal that the options give.
    pub(super) fn is_puzzle(&mut self, piece: &Piece, context: &mut Context) -> Result<bool, ReadError> {
        let role = title(piece).and_then(|name| Some((name, role(name)?)));
        let is_the_goal = |rules: &Rules| match rules.goal() {
            Goal::Drawn(goal) => goal.states.iter().copied().eq(piece.board.states().map(Some)),
            _ => false,
        };
        let Some(previous) = &mut self.previous else {
            return Ok(!matches!(role, Some((_, "goal"))) || !is_the_goal(context.rules()));
        };
        if let Some(why) = previous.role.take() {
            return Err(ReadError::Refused(why));
        }
        if previous.typed.take().is_some_and(|typed| typed == piece.board && !piece.is_command) {
            return Ok(false);
        }
        match role {
            Some((_, "solution")) => {
                context.note(format_args!("line {} is named as a solution, and is ignored", piece.mark.line));
                Ok(false)
            }
            Some((_, "goal")) if context.options.says("goal") => Ok(!is_the_goal(context.rules())),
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
        let (rows, width) = piece.sides();
        let rules = &piece.level.setup.as_ref().unwrap_or(&context.setup).rules;
        let is_open = !is_sized && !piece.is_whole && !(rows == 1 && whole_rows::are_usual(rules));
        if let Some(shape) = whole_rows::folded(piece.board.shape(), rules).filter(|_| is_open) {
            return Err(piece.mark.blame(flat(&shape, (rows, width))));
        }
        check_vertices(piece, rules)?;
        if context.boards == 0 && is_open && piece.style.on == '1' && width < 10 {
            let boards = piece
                .board
                .states()
                .take(width)
                .fold(0, |number, digit| 10 * number + u64::from(digit.min(9)));
            self.first_row = (boards >= 10).then(|| Promise { boards, mark: piece.mark.clone() });
        }
        let is_hex = rules.pattern() == Some(&Pattern::Hex);
        let role = title(piece).and_then(|name| Some((name, role(name)?)));
        let role = role.filter(|&(name, option)| {
            option != "solution"
                && !context.options.says(option)
                && (piece.variable.is_some()
                    || !name.ends_with(char::is_alphanumeric)
                    || piece.notation != Notation::Table)
        });
        let previous = self.previous.replace(Previous {
            open: is_open.then_some((rows, width)),
            is_headed: piece.above.has_text || piece.name.is_some(),
            typed: piece.is_command.then(|| piece.board.clone()),
            role: role.map(|(name, option)| piece.mark.place(refuse_role(name, option, &piece.board)).into()),
        });
        let Some(Previous { open: Some((upper, upper_width)), is_headed, .. }) = previous.filter(|_| is_open)
        else {
            return Ok(());
        };
        // On a slow pipe, a count that is also a row is gone before the second board shows it up.
        if context.boards == 1 && context.promise.is_none() && (upper, upper_width) == (rows + 1, width) {
            context.unseen_count = self.first_row.take();
        }
        let is_counted =
            context.promise.as_ref().is_some_and(|promise| promise.boards != width as u64 || upper > 1);
        let is_rule =
            rows == 1 && !piece.style.off.is_alphanumeric() && piece.board.states().all(|state| state == 0);
        let fits = if is_hex { upper_width.abs_diff(width) <= 1 || rows > 1 } else { upper_width == width };
        let doubt = match piece.above {
            _ if is_counted || !fits && !is_rule => return Ok(()),
            ref above if above.has_text && !above.has_blank && !is_headed => {
                "the text above may part two boards, or stand among the rows of one"
            }
            _ if piece.name.is_some() => return Ok(()),
            _ if upper == 1 || rows == 1 => {
                "these rows may be a board of their own, or go on from those above"
            }
            ref above if above.has_empty_row && upper + rows <= width => {
                "the empty row above may part two boards, or lie within one"
            }
            _ if context.boards == 1
                && whole_rows::make_square([upper, rows], width)
                && self.pieces.peek(input, context)?.is_none() =>
            {
                "the blank line above may part two boards, or lie within a square one"
            }
            _ => return Ok(()),
        };
        let joined = if upper == 1 && rows == 1 { width.max(2) } else { upper + rows };
        let why = match is_hex {
            true => Diagnostic::new(Kind::TwoReadings, doubt).with_open_fix("one board", "shape"),
            false => {
                two_sizes(doubt, [("one board", (joined, width)), ("separate boards", (upper, upper_width))])
            }
        };
        Err(piece.mark.blame(why))
    }
}

/// The refusal of a line of cells that may be a board of this shape.
fn flat(shape: &unlit_core::Shape, (rows, columns): (usize, usize)) -> Diagnostic {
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
    let Some(buttons) = rules
        .wiring()
        .filter(|_| piece.name.is_some() || piece.labels.iter().any(|labels| !labels.is_empty()))
    else {
        return Ok(());
    };
    let title =
        piece.name.iter().flat_map(|name| name.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()));
    let labels = piece
        .labels
        .iter()
        .map(|labels| Vec::from_iter(labels.iter().map(String::as_str)))
        .chain([title.collect()]);
    for labels in labels.filter(|labels| labels.len() == buttons.len()) {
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
