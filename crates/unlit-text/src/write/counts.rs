//! How often each button is pressed, in the board's shape: as numbers, or as a bitmap.

use std::borrow::Cow;
use std::io::{self, Write};

use super::boards::pbm;
use unlit_core::model::Presses;
use unlit_core::packed::Digits;
use unlit_core::{Move, Rules, Run, Shape, Solution};

/// Rows of counts with spaces between them, `~` for a hole, and an `h` after a count for each hold.
/// Reverses are negative, and where counts may be large, `h*40` stands for 40 holds.
///
/// Buttons that sit on no cell make one row. Holds then have no count to follow, and are listed below it.
pub(super) fn grid(out: &mut dyn Write, rules: &Rules, shape: &Shape, solution: &Solution) -> io::Result<()> {
    let buttons = rules.buttons(shape);
    let (forwards, backwards) =
        (counts(solution, Move::Press, buttons), counts(solution, Move::Reverse, buttons));
    let presses = |button| forwards(button) as i64 - backwards(button) as i64;
    let mut line = Vec::new();
    if !rules.buttons_sit_on(shape) {
        (0..buttons).for_each(|button| push_count(&mut line, presses(button)));
        end_line(&mut line, out)?;
        let mut holds = solution.runs().filter(|run| matches!(run, Run { step: Move::Hold(_), .. }));
        holds.try_for_each(|run| write!(line, "{run} "))?;
        return if line.is_empty() { Ok(()) } else { end_line(&mut line, out) };
    }
    let holds = rules.hold_cost().map(|_| counts(solution, Move::Hold, shape.cells()));
    for row in 0..shape.rows() {
        for place in shape.row(row) {
            let Some(number) = place else {
                line.extend(b"~ ");
                continue;
            };
            push_count(&mut line, presses(number - 1));
            if let Some(times @ 1..) = holds.as_ref().map(|holds| holds(number - 1)) {
                line.pop();
                match times {
                    2.. if rules.has_large_counts() => write!(line, "h*{times}")?,
                    _ => line.extend(std::iter::repeat_n(b'h', times as usize)),
                }
                line.push(b' ');
            }
        }
        end_line(&mut line, out)?;
    }
    Ok(())
}

/// How often a move of one kind is made, for each index below `len`.
fn counts(solution: &Solution, kind: fn(usize) -> Move, len: usize) -> impl Fn(usize) -> u64 {
    let digits: Option<&Digits> = match (&solution.presses, kind(0)) {
        (Presses::Counts(counts), Move::Press(_)) => Some(counts),
        (Presses::Counts(_), Move::Reverse(_)) => Some(&solution.reverses),
        (Presses::Counts(_), Move::Hold(_)) => Some(&solution.holds),
        (Presses::Runs(_), _) => None,
    };
    let tally = if digits.is_none() { solution.counts(kind, len) } else { Vec::new() };
    move |index| match digits {
        Some(digits) if index < digits.len() => digits.get(index).into(),
        _ => tally.get(index).copied().unwrap_or(0),
    }
}

fn push_count(line: &mut Vec<u8>, count: i64) {
    line.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
    line.push(b' ');
}

/// Sends a line, with a line break in place of its last space.
fn end_line(line: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    line.pop();
    line.push(b'\n');
    out.write_all(line)?;
    line.clear();
    Ok(())
}

/// A pixel for each place, set where its button is pressed. The rules have a two-state button on each cell.
pub(super) fn bitmap(
    out: &mut dyn Write,
    shape: &Shape,
    solution: &Solution,
    is_plain: bool,
) -> io::Result<()> {
    let pixels = match &solution.presses {
        Presses::Counts(counts) if shape.is_rectangle() => counts.to_bits(),
        _ => {
            let presses = counts(solution, Move::Press, shape.cells());
            let places = (0..shape.rows()).flat_map(|row| shape.row(row));
            Cow::Owned(places.map(|place| place.is_some_and(|number| presses(number - 1) != 0)).collect())
        }
    };
    pbm::write(out, &Shape::rectangle(shape.rows(), shape.columns()), &pixels, is_plain)
}
