//! Answers that say how often each button is pressed, in the board's shape, as the output `grid` does.

use std::cmp::Ordering;

use super::claims::{Fault, read_move, take_line};
use crate::notation::layout::row::is_separator;
use crate::notation::line::Line;
use crate::notation::source::Input;
use crate::notation::{Entry, ReadError};
use crate::record::Claim;
use unlit_core::words::{counted, quote};
use unlit_core::{Move, Run};

const NO_ORDER: &str = "under these rules the order of the moves matters, and a grid has none";

/// The button at each place of each row. Buttons that sit on no cell make one row.
fn rows_of_buttons(entry: &Entry) -> impl Iterator<Item = Vec<Option<usize>>> {
    let (rules, shape) = (&entry.rules, entry.board.shape());
    let are_on_cells = rules.buttons_sit_on(shape);
    (0..if are_on_cells { shape.rows() } else { 1 }).map(move |row| match are_on_cells {
        true => shape.row(row).collect(),
        false => (1..=rules.buttons(shape)).map(Some).collect(),
    })
}

fn turns(button: usize, count: i64) -> Option<Run> {
    let step = match count.cmp(&0) {
        Ordering::Less => Move::Reverse(button),
        Ordering::Equal => return None,
        Ordering::Greater => Move::Press(button),
    };
    Some(Run { step, times: count.unsigned_abs() })
}

impl Claim {
    /// The claim that these counts solve a board. Reverses are negative, and a hole has no count.
    #[doc(hidden)]
    pub fn from_grid(counts: &[Vec<Option<i64>>], entry: &Entry) -> Result<Self, &'static str> {
        let outline = counts.iter().map(|row| Vec::from_iter(row.iter().map(Option::is_some)));
        if entry.rules.is_ordered() {
            return Err(NO_ORDER);
        }
        if !outline.eq(rows_of_buttons(entry).map(|row| Vec::from_iter(row.iter().map(Option::is_some)))) {
            return Err("a grid of presses must have the shape of the buttons");
        }
        let counts = (1..).zip(counts.iter().flatten().flatten());
        Ok(Self::from_moves(counts.filter_map(|(button, &count)| turns(button, count))))
    }
}

pub(super) fn read(input: &mut Input, entry: &Entry) -> Result<Claim, ReadError> {
    if entry.rules.is_ordered() {
        return Err(ReadError::options(NO_ORDER));
    }
    let mut moves = Vec::new();
    for buttons in rows_of_buttons(entry) {
        let Some(span) = input.peek_text()? else { return Err(input.expected("another row of the grid")) };
        take_line(input, span, |line| read_row(line, &buttons, &mut moves))?;
    }
    // Holds that have no count to follow are listed on the next line.
    if entry.rules.hold_cost().is_some()
        && !entry.rules.buttons_sit_on(entry.board.shape())
        && let Some(span) = input.peek_line()?
        && input.get(span).content().starts_with(['h', 'H'])
    {
        moves.extend(take_line(input, span, |line| {
            words(line).map(read_move).collect::<Result<Vec<_>, _>>()
        })?);
    }
    Ok(Claim::from_moves(moves))
}

/// Passes over a grid that is for no board, and so ends only at a blank line.
pub(super) fn skip(input: &mut Input) -> Result<(), ReadError> {
    while let Some(span) = input.peek_line()?.filter(|&span| !input.get(span).is_blank()) {
        input.pass(span);
    }
    Ok(())
}

pub(super) fn words<'a>(line: &'a Line) -> impl Iterator<Item = &'a str> {
    line.content().split(is_separator).filter(|word| !word.is_empty())
}

fn read_row<'a>(line: &'a Line, buttons: &[Option<usize>], moves: &mut Vec<Run>) -> Result<(), Fault<'a>> {
    let mut counts = Vec::from_iter(words(line));
    // Digits that touch can only be a count each.
    if let ([digits], 2..) = (&counts[..], buttons.len()) {
        counts = digits.split_inclusive(|_| true).collect();
    }
    if counts.len() != buttons.len() {
        let why = format!("expected a row of {}, found {}", counted(buttons.len(), "count"), counts.len());
        return Err((line.content(), why));
    }
    for (word, button) in counts.into_iter().zip(buttons) {
        let expected = |what| (word, format!("expected {what}, found {}", quote(word)));
        match (*button, read_count(word)) {
            (None, _) if word == "~" => {}
            (None, Some((0, 0))) => {}
            (None, _) => return Err(expected("~ for a hole")),
            (Some(_), None) => return Err(expected("a count such as 1, -2 or 0h")),
            (Some(button), Some((count, holds))) => {
                moves.extend(turns(button, count));
                moves.extend((holds > 0).then_some(Run { step: Move::Hold(button), times: holds }));
            }
        }
    }
    Ok(())
}

/// The presses and the holds in `2`, `-1`, `0hh` or `1h*40`.
fn read_count(word: &str) -> Option<(i64, u64)> {
    let (count, holds) = word.split_at(word.find(['h', 'H']).unwrap_or(word.len()));
    let holds = match holds.split_once('*') {
        Some(("h" | "H", times)) => times.parse().ok()?,
        _ => holds.chars().all(|mark| mark.eq_ignore_ascii_case(&'h')).then_some(holds.len() as u64)?,
    };
    Some((count.parse().ok()?, holds))
}
