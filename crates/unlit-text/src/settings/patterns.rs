//! The options that take a pattern: `pattern`, and `walk` with its `start`.

use super::buttons::Buttons;
use super::cells::with_commas;
use super::draft::Draft;
use super::words::{self, PATTERNS, name_of};
use super::{default_shape, drawn, locks};
use crate::notation::error::quote;
use crate::notation::{Given, ReadError};
use crate::{Diagnostic, Kind};
use unlit_core::model::Controls;
use unlit_core::{Button, Pattern, Rules, Shape};

/// A name or a drawing, which may have amounts.
pub(super) fn read(option: &'static str, given: Given, draft: &Draft) -> Result<Pattern, ReadError> {
    let lookalikes = [("x", "cross"), ("X", "cross"), ("+", "plus")];
    if let Some((sign, name)) = lookalikes.iter().find(|(sign, _)| Some(*sign) == given.text()) {
        return Err(ReadError::options(format!("the pattern that looks like {sign} is called {name}")));
    }
    // A dash is a minus sign only among numbers that stand apart. In `-1-/111/-1-` it is a cell.
    let amounts = given.numbers().ok();
    let are_apart = given.has_commas() || given.text().is_some_and(|text| text.contains(' '));
    let is_signed = are_apart && amounts.as_ref().is_some_and(|it| it.values.iter().any(|&by| by < 0));
    let drawing = || match (drawn::marks(given, draft), amounts) {
        (Ok(marks), _) if !is_signed => Ok(Pattern::Drawn(marks)),
        (marks, None) => marks.map(Pattern::Drawn),
        (_, Some(grid)) => {
            let amounts =
                grid.values.iter().map(|&by| by.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32);
            Ok(Pattern::with_amounts(grid.shape, amounts)?)
        }
    };
    let pattern = words::name_or_drawing(option, given, &PATTERNS, drawing)?;
    let is_on_one_row = draft.rules.shape().is_some_and(|shape| shape.rows() == 1);
    match pattern.drawing().and_then(folded) {
        Some(square) if !is_on_one_row && !drawn::is_whole(given, draft) => {
            let why =
                Diagnostic::new(Kind::TwoReadings, format!("this {option} may be a square, or one row"));
            let why = why.with_fix(format_args!("a square of {square}"), option, draw(&pattern, &square));
            Err(why.with_fix("one row", option, write(&pattern)).into())
        }
        _ => Ok(pattern),
    }
}

/// The square that a drawing of one row could stand for.
fn folded(drawing: &Shape) -> Option<Shape> {
    let side = drawing.cells().isqrt();
    (side >= 3 && *drawing == Shape::rectangle(1, side * side)).then(|| Shape::rectangle(side, side))
}

pub(super) fn write(pattern: &Pattern) -> String {
    match pattern.drawing() {
        Some(shape) => draw(pattern, shape) + if folded(shape).is_some() { "/" } else { "" },
        None => name_of(&PATTERNS, pattern).expect("every other pattern has a name").to_owned(),
    }
}

/// The cells of a drawn pattern, in the rows of this shape.
fn draw(pattern: &Pattern, shape: &Shape) -> String {
    match pattern {
        Pattern::Drawn(marks) => drawn::draw(shape, false, |cell| marks.values().get(cell).to_string()),
        Pattern::Amounts(drawing) => with_commas(shape, |cell| drawing.amounts()[cell]),
        _ => unreachable!("a named pattern has no drawing"),
    }
}

/// The default is left out, unless a graph that is there for the walk would take its place.
pub(super) fn pattern(rules: &Rules) -> Option<String> {
    rules
        .pattern()
        .filter(|&it| *it != Pattern::Plus || matches!(rules.walk, Some(Controls::Graph(_))))
        .map(write)
}

/// Besides a pattern, it takes `none`, `graph`, or the cells that each cell leads to, as in `graph: 2,3; 1; -`.
pub(super) fn set_walk(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    let text = given.text().unwrap_or_default();
    draft.is_walk_on_graph = text == "graph";
    draft.rules.walk = match text.strip_prefix("graph:") {
        _ if draft.is_walk_on_graph || text == "none" => None,
        Some(lists) => Some(Controls::Wiring(lists.split(';').map(exits).collect::<Result<_, _>>()?)),
        None => Some(Controls::Pattern(read("walk", given, draft)?)),
    };
    if text == "none" {
        draft.rules.start = [].into();
    }
    Ok(())
}

fn exits(list: &str) -> Result<Button, ReadError> {
    let cells = if list.trim() == "-" { Some(Vec::new()) } else { locks::numbers(Given::Text(list)) };
    cells
        .map(Button::new)
        .ok_or_else(|| ReadError::options(format!("expected the cells of a walk, found {}", quote(list))))
}

pub(super) fn walk(rules: &Rules) -> Option<String> {
    let lists: Vec<Vec<usize>> = match (rules.walk.as_ref()?, &rules.controls) {
        (Controls::Pattern(pattern), _) => return Some(write(pattern)),
        (Controls::Wiring(buttons), _) => {
            buttons.iter().map(|it| it.amounts().map(|(cell, _)| cell).collect()).collect()
        }
        (Controls::Graph(edges), Controls::Graph(other)) if edges != other => {
            let arcs = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            let from = |cell| arcs.clone().filter(|arc| arc.0 == cell).map(|arc| arc.1).collect();
            (1..=default_shape(rules).cells()).map(from).collect()
        }
        (Controls::Graph(_), _) => return Some("graph".to_owned()),
    };
    let list = |cells: Vec<usize>| match cells.is_empty() {
        true => "-".to_owned(),
        false => Vec::from_iter(std::collections::BTreeSet::from_iter(cells).iter().map(usize::to_string))
            .join(","),
    };
    Some(format!("graph: {}", Vec::from_iter(lists.into_iter().map(list)).join("; ")))
}

pub(super) fn set_start(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    let buttons = locks::numbers(given).filter(|buttons| !buttons.contains(&0));
    let why = || {
        format!("the start must list buttons, counted from 1 as in 7,8, not {}", quote(&given.to_string()))
    };
    draft.rules =
        std::mem::take(&mut draft.rules).with_start(buttons.ok_or_else(|| ReadError::options(why()))?);
    Ok(())
}

impl Draft {
    /// Lets the walk follow the latest graph, if it is to, on a board of this shape if that is known.
    pub(super) fn finish_walk(&mut self, board: Option<&Shape>) -> Result<(), ReadError> {
        if !self.is_walk_on_graph {
            return Ok(());
        }
        let mut along = Rules { controls: self.rules.controls.clone(), no_self: true, ..Rules::default() };
        match &self.graph {
            Some(graph) => {
                let mut edges = Buttons::graph(graph);
                edges.graph_header = self.graph_header;
                edges.add_to(&mut along, board)?;
            }
            None if matches!(along.controls, Controls::Graph(_)) => {}
            None => return Err(ReadError::options("a walk along a graph needs a graph")),
        }
        self.rules.walk = Some(along.controls);
        Ok(())
    }
}
