//! A wiring as text, and the checks that keep a matrix from passing for one.

use std::collections::HashSet;

use unlit_core::Button;

use super::json::Lists;
use super::list::check_size;
use super::{Wiring, cells, drawings, layout};
use crate::diagnostic::ReadError;
use crate::notation::MAX_LINKS;
use crate::settings::lists::{self, Fault, Parsed, Subject, Text, fault, unescape};

/// What the option `matrix` is for, in a fix.
pub(super) const AMOUNTS: &str = "rows of amounts";

impl Wiring {
    /// Reads `1,3 1,2,3 -`, or any of the other forms that the manual lists.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        read(Text(text)).map_err(|fault| Text(text).blame(fault))
    }

    /// The wiring on one line, if that reads back as the same buttons.
    pub(in crate::settings) fn to_text(&self) -> Option<String> {
        let change =
            |(cell, amount)| if amount == 1 { format!("{cell}") } else { format!("{cell}*{amount}") };
        let list = |button: &Button| match button.changes.is_empty() {
            true => "-".to_owned(),
            false => button.amounts().map(change).collect::<Vec<_>>().join(","),
        };
        let text = self.buttons.iter().map(list).collect::<Vec<_>>().join(" ");
        Self::parse(&text).is_ok_and(|read| read.buttons == self.buttons).then_some(text)
    }
}

fn read(text: Text<'_>) -> Parsed<'_, Wiring> {
    if text.body().starts_with('[') && text.0.contains("\"cells\"") {
        return text.json::<Lists>()?.checked(text.body());
    }
    let (mut lists, mut words) = (Vec::new(), 0);
    lists::read(text, Subject::Wiring, text.lines(), |list| {
        words += list.words.len().max(1);
        check_size(0, words.min(MAX_LINKS + 1)).map_err(|why| fault(list.at, why))?;
        lists.push(list);
        Ok(())
    })?;
    if lists.is_empty() {
        return Err(fault(text.0, "expected buttons such as \"1,3 1,2,3 3,4\""));
    }
    layout::take_labels(&mut lists)?;
    let (wiring, lists) = match drawings::are_drawn(&lists) {
        true => {
            let lists = layout::in_order(drawings::split(text, lists))?;
            (drawings::read(&lists)?, lists)
        }
        false => {
            let lists = layout::in_order(layout::split(text, lists)?)?;
            (cells::read(text, &lists)?, lists)
        }
    };
    let names: Vec<_> = lists.iter().filter_map(|list| list.name.map(unescape)).collect();
    Ok(wiring.named(names.iter().map(AsRef::as_ref)))
}

/// Refuses a cell that comes twice in the list of a button, which stands `at` some place.
pub(super) fn refuse_repeats<'a>(cells: impl IntoIterator<Item = usize>, at: &'a str) -> Parsed<'a, ()> {
    let mut seen = HashSet::new();
    cells.into_iter().find(|&cell| !seen.insert(cell)).map_or(Ok(()), |cell| {
        let why = format!("a button lists cell {cell} twice; list it once, or to add 2, write {cell}*2");
        Err(or_matrix(at, why))
    })
}

/// Refuses lists in brackets that each name every cell, and not in order. Buttons that are all alike make a poor
/// puzzle, so these are more likely amounts.
pub(super) fn refuse_permutations<'a>(lists: &[Vec<usize>], at: &'a str) -> Parsed<'a, ()> {
    let [first, _, ..] = lists else { return Ok(()) };
    let lowest = usize::from(!first.contains(&0));
    let names_all = |list: &Vec<usize>| {
        list.len() == first.len() && list.iter().all(|cell| (lowest..lowest + list.len()).contains(cell))
    };
    match lists.iter().all(names_all) && !lists.iter().all(|list| list.is_sorted()) {
        true => Err(or_matrix(
            at,
            "each list names every cell, but could as well be amounts; for cells, sort each list",
        )),
        false => Ok(()),
    }
}

fn or_matrix(at: &str, why: impl std::fmt::Display) -> Fault<'_> {
    fault(at, why).with_two_readings().with_open_fix(AMOUNTS, "matrix")
}
