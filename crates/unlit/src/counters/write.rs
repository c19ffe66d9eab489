//! Answers and counters as text. A count is always a number, so a billion presses take ten characters.

use std::fmt::Display;
use std::io::{self, Write};

use super::{Answer, Machine, Solution};
use unlit_core::Shape;
use unlit_text::write::{Caption, Output, WriteError, plain};

/// Writes the answer to a machine, if the output can show counters.
pub fn write_answer(
    out: &mut dyn Write,
    output: Output,
    machine: &Machine,
    answer: &Answer,
) -> Result<(), WriteError> {
    match (output, answer.solution()) {
        (Output::Svg | Output::Pbm | Output::Steps | Output::StepsSvg, _) => {
            return Err(WriteError::Unfit(
                "a picture cannot show counters; choose another output".to_owned(),
            ));
        }
        (Output::Json, _) => json(out, answer)?,
        (Output::Drawing, solution) => {
            writeln!(out, "{}", caption(answer))?;
            if let Some(solution) =
                solution.filter(|solution| solution.presses.iter().any(|&times| times > 0))
            {
                draw(out, machine, solution)?;
            }
        }
        (Output::Cost, Some(solution)) => writeln!(out, "{}", solution.cost)?,
        (Output::Grid, Some(solution)) => write_grid(out, &machine.panel(), &solution.presses, 0)?,
        (Output::Moves | Output::Cost | Output::Grid, _) => writeln!(out, "{answer}")?,
    }
    Ok(())
}

/// Writes a number for each cell of a shape, in columns of at least this width, with `~` for a hole.
pub fn write_grid(
    out: &mut dyn Write,
    shape: &Shape,
    numbers: &[impl Display],
    width: usize,
) -> io::Result<()> {
    for row in 0..shape.rows() {
        let text = |place: Option<usize>| match place {
            Some(cell) => format!("{:>width$}", numbers[cell - 1]),
            None => format!("{:>width$}", '~'),
        };
        writeln!(out, "{}", shape.row(row).map(text).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

/// The answer in words.
pub fn caption(answer: &Answer) -> Caption {
    match answer {
        Answer::Optimal(solution) | Answer::Feasible(solution) => {
            let presses = solution.presses.iter().map(|&times| u64::from(times)).sum();
            Caption::of_presses(presses, solution.cost, solution.lower_bound)
        }
        Answer::Unsolvable => Caption::unsolvable(),
        Answer::Unknown(limit) => Caption::unknown(*limit),
    }
}

/// The counts in the board's shape where that says which button is which, and otherwise a line for each.
fn draw(out: &mut dyn Write, machine: &Machine, Solution { presses, .. }: &Solution) -> io::Result<()> {
    let width = presses.iter().max().map_or(0, |most| most.to_string().len());
    if machine.panel().rows() > 1 {
        return write_grid(out, &machine.shape, presses, width);
    }
    for ((number, button), times) in (1..).zip(&machine.buttons).zip(presses).filter(|&(_, &times)| times > 0)
    {
        let name = button.name.as_deref().map(|name| format!(" ({})", plain(name))).unwrap_or_default();
        writeln!(out, "{times:>width$} x button {number}{name}")?;
    }
    Ok(())
}

fn json(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    write!(out, r#"{{"status":"{}""#, answer.status())?;
    match answer {
        Answer::Optimal(solution) | Answer::Feasible(solution) => {
            let Solution { cost, lower_bound, presses, .. } = solution;
            write!(out, r#","cost":{cost},"lower_bound":{lower_bound},"counts":"#)?;
            serde_json::to_writer(&mut *out, presses)?;
        }
        Answer::Unsolvable | Answer::Unknown(_) => {}
    }
    if let Some(limit) = answer.limit() {
        write!(out, r#","limit":"{}""#, limit.name())?;
    }
    writeln!(out, "}}")
}

impl Machine {
    /// Where the buttons are: on the cells, or in a row of their own.
    fn panel(&self) -> Shape {
        if self.buttons_sit_on_cells() { self.shape.clone() } else { Shape::rectangle(1, self.buttons.len()) }
    }
}
