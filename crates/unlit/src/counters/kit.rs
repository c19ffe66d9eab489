//! A machine in two steps: cut from the input, which is done in order, and put together, which any thread can do.

use super::Machine;
use super::numbers::{Numbers, number};
use unlit_core::Shape;
use unlit_text::notation::ReadError;
use unlit_text::notation::error::counted;
use unlit_text::notation::line::Line;
use unlit_text::notation::source::Mark;
use unlit_text::read::aoc;
use unlit_text::settings::CounterOptions;

/// What one machine has of its own.
#[derive(Clone, Debug)]
pub struct Kit {
    pub(super) mark: Mark,
    pub(crate) parts: Parts,
}

#[derive(Clone, Debug)]
pub(crate) enum Parts {
    /// A line of Advent of Code input, which has the buttons and the goal.
    Line(String),
    /// The value at which each cell starts.
    Start(Vec<u32>),
}

impl Kit {
    /// The line on which the machine starts, from 1.
    pub(crate) fn line(&self) -> u64 {
        self.mark.line
    }
}

/// What the machines of one input share.
#[derive(Debug)]
pub struct Blueprint {
    pub(super) options: CounterOptions,
    /// Absent for Advent of Code input.
    pub(super) goal: Option<Numbers>,
}

impl Blueprint {
    /// Puts together a kit from the same input.
    pub fn assemble(&self, Kit { mark, parts }: Kit) -> Result<Machine, ReadError> {
        let CounterOptions { rules, .. } = &self.options;
        let machine = match parts {
            Parts::Start(start) => {
                let goal = self.goal.as_ref().expect("a start is read to the shape of the goal");
                Machine::assemble(rules, goal.shape.clone(), start, goal.values.clone())
            }
            Parts::Line(text) => {
                let line = Line::new(mark.line, &text);
                let parts = aoc::Parts::read(&line)?;
                let goal = contest_goal(&line, &parts)?;
                let (rules, cells) = (rules.clone().with_wiring(parts.buttons), goal.len());
                Machine::assemble(&rules, Shape::rectangle(1, cells), vec![0; cells], goal)
            }
        };
        machine.map_err(|error| mark.error(error))
    }
}

fn contest_goal(line: &Line, parts: &aoc::Parts) -> Result<Vec<Option<u32>>, ReadError> {
    let braces = match parts.braces[..] {
        [braces] => braces,
        [_, second, ..] => {
            return Err(line.error(second, "expected one list of counters, but this is a second"));
        }
        [] => {
            let end = &line.content()[line.content().len()..];
            return Err(line.error(end, "expected the counters' goal in braces, such as {3,5,4,7}"));
        }
    };
    let goal =
        braces.split(',').map(|token| number(token.trim()).map(Some).map_err(|why| line.error(token, why)));
    let goal = goal.collect::<Result<Vec<_>, _>>()?;
    if goal.len() != parts.lights.len() {
        let wanted = counted(parts.lights.len(), "number");
        return Err(
            line.error(braces, format!("expected {wanted}, one for each light, found {}", goal.len()))
        );
    }
    Ok(goal)
}
