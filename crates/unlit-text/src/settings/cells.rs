//! The options that say what the cells are and where they must end: `states`, `symbols` and `goal`.

use super::draft::Draft;
use super::drawn;
use super::setting::Value;
use super::words::{self, GOALS, name_unless_first};
use crate::diagnostic::{Diagnostic, Kind};
use crate::notation::error::quote;
use crate::notation::layout::token::is_digits;
use crate::notation::{Given, ReadError, StateNames};
use unlit_core::model::{MAX_COUNT, States};
use unlit_core::{Board, Goal, Rules, Shape};

/// One number for all cells, or a board of them.
pub(super) fn set_states(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    let refuse = |found: &str| {
        let why = format!(
            "the number of states must be a whole number from 2 to {MAX_COUNT}, not {}",
            quote(found)
        );
        ReadError::options(why)
    };
    let in_range = |number: &u32| (2..=MAX_COUNT).contains(number);
    if let Given::Text(text) = given
        && !text
            .trim_start_matches(['-', '+'])
            .contains(|mark: char| mark.is_whitespace() || ",;/[".contains(mark))
    {
        draft.rules.states = States::All(text.parse().ok().filter(in_range).ok_or_else(|| refuse(text))?);
        return Ok(());
    }
    let grid = given.numbers().map_err(|error| error.in_option("states"))?;
    let each = |&number: &i64| {
        u32::try_from(number).ok().filter(in_range).ok_or_else(|| refuse(&number.to_string()))
    };
    let each: Vec<_> = grid.values.iter().map(each).collect::<Result<_, _>>()?;
    draft.rules.states = States::each(Board::new(grid.shape, each)?);
    Ok(())
}

pub(super) fn states(rules: &Rules) -> Option<Value> {
    match &rules.states {
        States::All(2) | States::Counters => None,
        States::All(states) => Some(Value::Number(*states)),
        States::Each { numbers, .. } => {
            Some(Value::Text(with_commas(numbers.shape(), |cell| numbers.values().get(cell))))
        }
    }
}

/// Numbers on one line, which read back as numbers even if each row has only one.
pub(super) fn with_commas<N: ToString>(shape: &Shape, number: impl Fn(usize) -> N) -> String {
    let rows = drawn::draw(shape, true, |cell| number(cell).to_string());
    if shape.columns() == 1 { format!("[[{}]]", rows.replace('/', "],[")) } else { rows }
}

/// The names give the number of states, unless cells have their own. Those with fewer take the first names.
pub(super) fn set_names(draft: &mut Draft, list: &str) -> Result<(), ReadError> {
    let names = StateNames::parse(list).map_err(ReadError::options)?;
    if draft.rules.cell_states().is_none() && draft.rules.states() != u32::from(names.states()) {
        draft.rules.states = States::All(names.states().into());
    }
    draft.names = Some(names);
    Ok(())
}

pub(super) fn set_goal(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    draft.goal_text = given.text().map(str::to_owned);
    draft.settle_counters();
    // A comma says that counters are written as numbers, even one that only ends a row.
    let mut symbols = draft.symbols(draft.rules.states());
    symbols.is_wide |= draft.rules.has_counters() && given.has_commas();
    let without_last_commas = |text: &str| {
        Vec::from_iter(text.split('/').map(|row| row.trim_end().trim_end_matches(','))).join("/")
    };
    let rows = given.text().filter(|_| symbols.is_wide).map(without_last_commas);
    let drawing = || drawn::goal(rows.as_deref().map_or(given, Given::Text), symbols).map(Goal::Drawn);
    let goal = match given.text().filter(|text| is_digits(text)).map(str::parse) {
        Some(Ok(state)) if draft.names.is_none() && draft.rules.states() > 10 => Goal::All(state),
        _ => words::name_or_drawing("goal", given, &GOALS, drawing)?,
    };
    let has_one_cell = draft.rules.shape().is_some_and(|shape| shape.cells() == 1);
    draft.rules.goal = match &goal {
        Goal::Drawn(drawing) if !has_one_cell && drawing.shape == Shape::rectangle(1, 1) => {
            drawing.states[0].map_or(goal, everywhere)
        }
        &Goal::All(state) => everywhere(state),
        _ => goal,
    };
    Ok(())
}

impl Draft {
    /// Among counters, `12` is twelve for every cell. But their boards may be written a digit a cell, as others are.
    pub(super) fn check_lone_number(&self, board: Option<&Shape>) -> Result<(), ReadError> {
        let Some(text) =
            self.goal_text.as_deref().filter(|text| self.rules.has_counters() && is_digits(text))
        else {
            return Ok(());
        };
        let shape =
            board.cloned().or(self.rules.pattern().is_none().then(|| super::default_shape(&self.rules)));
        if text.len() == 1 || shape.is_none_or(|shape| shape.cells() != text.len()) {
            return Ok(());
        }
        let digits = Vec::from_iter(text.chars().map(String::from)).join(",");
        let doubt = Diagnostic::new(Kind::Options, format!("the goal {text} has two readings"));
        let doubt = doubt.with_fix("a digit for each counter", "goal", digits);
        Err(doubt.with_fix("that number for every counter", "goal", format!("{text},")).into())
    }
}

fn everywhere(state: u32) -> Goal {
    match state {
        0 => Goal::Off,
        1 => Goal::On,
        _ => Goal::All(state),
    }
}

pub(super) fn goal(rules: &Rules) -> Option<String> {
    match &rules.goal {
        Goal::Drawn(goal) => {
            let symbol = |cell| {
                goal.states
                    .get(cell)
                    .copied()
                    .flatten()
                    .map_or("?".to_owned(), |state: u32| state.to_string())
            };
            Some(if rules.has_counters() && goal.shape.columns() == 1 {
                drawn::draw(&goal.shape, true, symbol) + ","
            } else if rules.states() > 10 && goal.shape.columns() > 1 {
                with_commas(&goal.shape, symbol)
            } else {
                drawn::draw(&goal.shape, false, symbol)
            })
        }
        Goal::All(state) if rules.has_counters() => Some(format!("{state},")),
        Goal::All(state) => Some(state.to_string()),
        goal => name_unless_first(&GOALS, goal),
    }
}
