//! Which names of a wiring are worth showing in answers.

use crate::settings::lists::Name;
use unlit_core::Button;

/// Names are kept unless they only count the buttons, or are all one word, as in `set(1, 2), set(2, 3)`.
pub(super) fn name_buttons<'a>(buttons: &mut [Button], names: impl Iterator<Item = Option<Name<'a>>>) {
    let names: Vec<_> = names.map(|name| name.map(|name| name.text)).collect();
    let only_count =
        names.iter().zip(1..).all(|(name, number)| name.and_then(|n| n.parse().ok()) == Some(number));
    let are_alike = names.len() > 1 && names.iter().all(|name| *name == names[0]);
    if !only_count && !are_alike {
        for (button, name) in buttons.iter_mut().zip(names) {
            button.name = name.map(str::to_owned);
        }
    }
}
