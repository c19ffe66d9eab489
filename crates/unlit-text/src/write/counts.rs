//! How often each button is pressed, in the board's shape: as numbers, or as a bitmap.

use std::borrow::Cow;
use std::io::{self, Write};

use super::boards::pbm;
use unlit_core::model::Presses;
use unlit_core::{Move, Rules, Shape, Solution};

/// Rows of counts with spaces between them, `~` for a hole, and an `h` after a count for each hold.
/// Reverses are negative.
///
/// Buttons that sit on no cell make one row. Holds then have no count to follow, and are listed below it.
pub(super) fn grid(out: &mut dyn Write, rules: &Rules, shape: &Shape, solution: &Solution) -> io::Result<()> {
    let buttons = rules.buttons(shape);
    let forwards = press_counts(solution, buttons);
    let backwards = |button| if solution.reverses.len() > 0 { solution.reverses.get(button) } else { 0 };
    let presses = |button| forwards(button) as isize - isize::from(backwards(button));
    let mut line = Vec::new();
    if !rules.buttons_sit_on(shape) {
        (0..buttons).for_each(|button| push_count(&mut line, presses(button)));
        end_line(&mut line, out)?;
        solution.holds().try_for_each(|cell| write!(line, "{} ", Move::Hold(cell)))?;
        return if line.is_empty() { Ok(()) } else { end_line(&mut line, out) };
    }
    let has_holds = solution.holds.len() > 0;
    for row in 0..shape.rows() {
        for place in shape.row(row) {
            let Some(number) = place else {
                line.extend(b"~ ");
                continue;
            };
            push_count(&mut line, presses(number - 1));
            if has_holds {
                let space = line.len() - 1;
                line.splice(space..space, std::iter::repeat_n(b'h', solution.holds.get(number - 1).into()));
            }
        }
        end_line(&mut line, out)?;
    }
    Ok(())
}

/// The count for each button's index. A sequence may press one more often than a digit can say.
fn press_counts(solution: &Solution, buttons: usize) -> impl Fn(usize) -> usize {
    let mut tally = Vec::new();
    if let Presses::Sequence(sequence) = &solution.presses {
        tally.resize(buttons, 0);
        sequence.iter().for_each(|&button| tally[button] += 1);
    }
    move |button| match &solution.presses {
        Presses::Counts(counts) => counts.get(button).into(),
        Presses::Sequence(_) => tally[button],
    }
}

fn push_count(line: &mut Vec<u8>, count: isize) {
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
            let presses = press_counts(solution, shape.cells());
            let places = (0..shape.rows()).flat_map(|row| shape.row(row));
            Cow::Owned(places.map(|place| place.is_some_and(|number| presses(number - 1) != 0)).collect())
        }
    };
    pbm::write(out, &Shape::rectangle(shape.rows(), shape.columns()), &pixels, is_plain)
}
