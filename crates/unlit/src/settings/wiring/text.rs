//! A wiring as text.

use super::{ButtonList, Wiring};
use crate::notation::ReadError;
use crate::notation::error::quote;
use crate::notation::line::Line;
use crate::notation::symbols::is_digits;

impl ButtonList {
    /// Adds a button typed as `1,3`, a slice of `line`, where the first cell has the number `first`.
    pub fn push_list(&mut self, line: &Line, list: &str, first: usize) -> Result<(), ReadError> {
        let items = list.split(',').map(str::trim).filter(|_| !list.trim().is_empty());
        items.clone().try_for_each(|item| number(line, item, "cell", first).map(drop))?;
        let cells =
            items.filter_map(|item| item.parse::<usize>().ok()).map(|cell| cell.saturating_add(1 - first));
        self.push(cells).map_err(|message| line.error(list, message))
    }
}

impl Wiring {
    /// Reads `1,3 1,2,3 -`, where `-` is a button that reaches nothing.
    pub(crate) fn parse(text: &str) -> Result<Self, ReadError> {
        let (line, mut wiring) = (Line::new(1, text), ButtonList::default());
        for list in text.split_whitespace() {
            wiring.push_list(&line, if matches!(list, "-" | ",") { &list[..0] } else { list }, 1)?;
        }
        match wiring.buttons.is_empty() {
            true => Err(line.error(text, "expected buttons such as \"1,3 1,2,3 3,4\"")),
            false => Ok(wiring.into()),
        }
    }

    /// The wiring on one line, unless it has names, costs or amounts, or no button.
    pub(crate) fn to_text(&self) -> Option<String> {
        let list = |button: &crate::Button| {
            let is_plain =
                button.name.is_none() && button.cost.is_none() && button.amounts().all(|(_, by)| by == 1);
            let cells: Vec<_> = button.amounts().map(|(cell, _)| cell.to_string()).collect();
            is_plain.then(|| if cells.is_empty() { "-".to_owned() } else { cells.join(",") })
        };
        let lists: Vec<_> = self.buttons.iter().map(list).collect::<Option<_>>()?;
        (!lists.is_empty()).then(|| lists.join(" "))
    }
}

pub(crate) fn number(line: &Line, token: &str, noun: &str, first: usize) -> Result<usize, ReadError> {
    token.parse().ok().filter(|&number| is_digits(token) && number >= first).ok_or_else(|| {
        let found = if token.is_empty() { "nothing".to_owned() } else { quote(token) };
        line.error(token, format!("expected a {noun} number, counting from {first}, found {found}"))
    })
}
