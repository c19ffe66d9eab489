//! Buttons and graphs typed as lists of numbers.

use crate::Button;
use crate::notation::error::quote;
use crate::notation::line::Line;
use crate::notation::symbols::{is_digits, is_separator, unquote};
use crate::notation::{MAX_BUTTONS, MAX_LINKS, ReadError};

/// Buttons that are being listed, within the limits.
#[derive(Debug, Default)]
pub(crate) struct Wiring {
    pub buttons: Vec<Button>,
    links: usize,
}

impl Wiring {
    pub fn push(&mut self, cells: impl Iterator<Item = usize>) -> Result<(), String> {
        let cells: Vec<_> = cells.take(MAX_LINKS + 1).collect();
        self.links += cells.len();
        check_size(self.buttons.len() + 1, self.links)?;
        self.buttons.push(Button::new(cells));
        Ok(())
    }

    /// Adds a button typed as `1,3`, a slice of `line`, where the first cell has the number `first`.
    pub fn push_list(&mut self, line: &Line, list: &str, first: usize) -> Result<(), ReadError> {
        let items = list.split(',').map(str::trim).filter(|_| !list.trim().is_empty());
        items.clone().try_for_each(|item| number(line, item, "cell", first).map(drop))?;
        let cells =
            items.filter_map(|item| item.parse::<usize>().ok()).map(|cell| cell.saturating_add(1 - first));
        self.push(cells).map_err(|message| line.error(list, message))
    }
}

pub(crate) fn check_size(buttons: usize, links: usize) -> Result<(), String> {
    match buttons <= MAX_BUTTONS && links <= MAX_LINKS {
        true => Ok(()),
        false => {
            Err(format!("a wiring has at most {MAX_BUTTONS} buttons, which reach {MAX_LINKS} cells in all"))
        }
    }
}

/// Reads `1,3 1,2,3 -`, where `-` is a button that reaches nothing.
pub(crate) fn read_buttons(text: &str) -> Result<Vec<Button>, ReadError> {
    let (line, mut wiring) = (Line::new(1, text), Wiring::default());
    for list in text.split_whitespace() {
        wiring.push_list(&line, if matches!(list, "-" | ",") { &list[..0] } else { list }, 1)?;
    }
    match wiring.buttons.is_empty() {
        true => Err(line.error(text, "expected buttons such as \"1,3 1,2,3 3,4\"")),
        false => Ok(wiring.buttons),
    }
}

/// Reads an edge list: two vertex numbers a line. A `#` starts a comment.
pub(crate) fn read_edges(text: &str) -> Result<Vec<(usize, usize)>, ReadError> {
    let mut edges = Vec::new();
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    for line in (1..).zip(lines).map(|(number, text)| Line::new(number, text)) {
        line.damage().map_or(Ok(()), Err)?;
        let content = line.content().split('#').next().unwrap_or_default();
        let mut tokens = content.split(is_separator).filter(|token| !token.is_empty()).map(unquote);
        let Some(from) = tokens.next() else { continue };
        let to = tokens.next().unwrap_or(&content[content.len()..]);
        edges.push((number(&line, from, "vertex", 1)?, number(&line, to, "vertex", 1)?));
        if let Some(extra) = tokens.next() {
            return Err(line.error(extra, "expected the end of the line, as an edge has two vertices"));
        }
        if edges.len() > MAX_LINKS {
            return Err(line.error(from, format!("a graph has at most {MAX_LINKS} edges")));
        }
    }
    Ok(edges)
}

fn number(line: &Line, token: &str, noun: &str, first: usize) -> Result<usize, ReadError> {
    token.parse().ok().filter(|&number| is_digits(token) && number >= first).ok_or_else(|| {
        let found = if token.is_empty() { "nothing".to_owned() } else { quote(token) };
        line.error(token, format!("expected a {noun} number, counting from {first}, found {found}"))
    })
}
