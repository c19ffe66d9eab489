//! Rules files, packs and links of every release must open, so the options that are now refused are restated.

use super::graph::Graph;
use super::layer::Layer;
use super::setting::Value;
use super::table::find;
use super::wiring::Wiring;

/// What takes the place of a stored option. The first replaces it, and any others yield to options of their name.
pub fn migrate(name: &str, text: &str) -> Option<Vec<(&'static str, String)>> {
    let text = text.trim();
    match name {
        "game" if text.eq_ignore_ascii_case("xl25-knight") => {
            Some(vec![("game", "xl-25-knight".to_owned()), ("goal", "off".to_owned())])
        }
        // A pattern of one row was written with no slash at its end.
        "pattern" if !text.is_empty() && text.bytes().all(|cell| b"01".contains(&cell)) => {
            Some(vec![("pattern", format!("{text}/"))])
        }
        // A cell that a button listed twice counted once, and lists in any order were cells.
        "wiring" if Wiring::parse(text).is_err() => {
            Some(as_sets(text)).filter(|sets| Wiring::parse(sets).is_ok()).map(|sets| vec![("wiring", sets)])
        }
        "graph" if text == "0\n[]" => Some(vec![("graph", "[]".to_owned())]),
        // A first line of two unusual names was an edge.
        "graph" if Graph::parse(text).is_ok_and(|graph| graph.may_name_columns()) => {
            Some(vec![("graph", text.to_owned()), ("graph-header", "no".to_owned())])
        }
        _ => None,
    }
}

/// The text with each of its lists in ascending order, and without repeats.
fn as_sets(text: &str) -> String {
    let is_end = |mark: char| mark.is_whitespace() || ";:|[]()".contains(mark);
    // Beside a tight comma, one with a space after it may part buttons.
    let is_tight = text.split(',').skip(1).any(|rest| !rest.starts_with(is_end));
    let text = if is_tight { text.to_owned() } else { text.replace(", ", ",") };
    let as_set = |part: &str| {
        let list = part.trim_end_matches(is_end).trim_end_matches(',');
        let Ok(mut cells) = list.split(',').map(str::parse).collect::<Result<Vec<usize>, _>>() else {
            return part.to_owned();
        };
        cells.sort_unstable();
        cells.dedup();
        Vec::from_iter(cells.iter().map(usize::to_string)).join(",") + &part[list.len()..]
    };
    text.split_inclusive(is_end).map(as_set).collect()
}

impl Layer {
    pub(super) fn migrate(&mut self) {
        for stored in ["game", "pattern"] {
            let Some(Value::Text(text)) = self.get(stored) else { continue };
            for (name, text) in migrate(stored, text).unwrap_or_default() {
                if name == stored || !self.has(name) {
                    self.insert(find(name).expect("it is in the table"), Value::Text(text));
                }
            }
        }
    }
}
