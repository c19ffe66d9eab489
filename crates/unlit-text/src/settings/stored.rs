//! Rules files, packs and links of every release must open, so the options that are now refused are restated.

use super::layer::Layer;
use super::setting::Value;
use super::table::find;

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
        _ => None,
    }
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
