//! Which words of a wiring are names, and where one button ends and the next starts.

use std::collections::HashSet;

use super::cells::is_letters;
use crate::settings::lists::{self, Gap, List, Parsed, Text, Word, fault, is_digits, loosest};

/// Drops a title such as `Buttons:`, and makes names of a first column that labels the lines.
pub(super) fn take_labels<'a>(lists: &mut Vec<List<'a>>) -> Parsed<'a, ()> {
    if let [title, below @ ..] = &lists[..]
        && is_heading(title)
        && below.len() > 1
        && below.iter().all(|list| list.name.is_none())
    {
        lists.remove(0);
    }
    if lists.len() < 2
        || !lists.iter().all(|list| list.name.is_none() && list.depth == 0 && list.words.len() > 1)
    {
        return Ok(());
    }
    let counts_from = |first| {
        lists.iter().zip(first..).all(|(list, number): (_, usize)| list.words[0].text.parse() == Ok(number))
    };
    let (counts, gap) = (counts_from(1) || counts_from(0), lists[0].words[1].gap);
    let all = |test: &dyn Fn(&[Word]) -> bool| lists.iter().all(|list| test(&list.words));
    let is_set_apart = all(&|words| words[1].gap == gap && words[2..].iter().all(|word| word.gap != gap));
    let is_column = counts && is_set_apart && !all(&|words| words.len() == 2);
    let are_words = all(&|words| words[0].text.starts_with(char::is_alphabetic));
    let length = if (counts || are_words)
        && all(&|words| words.len() > 2 && matches!(words[1].text, "-" | "–" | "—"))
    {
        2
    } else if is_column || are_words && all(&|words| is_digits(words[1].text) || words[1].text == "-") {
        1
    } else {
        return Ok(());
    };
    for list in lists {
        list.name = list.words.drain(..length).next().map(|word| word.text);
    }
    Ok(())
}

/// Whether a name stands alone on its line.
pub(super) fn is_heading(list: &List) -> bool {
    list.name.is_some() && list.words.is_empty() && list.depth == 0
}

/// One list for each button.
pub(super) fn split<'a>(text: Text<'a>, lists: Vec<List<'a>>) -> Parsed<'a, Vec<List<'a>>> {
    let mut nested = lists.iter().filter(|list| list.depth > 1).map(|list| (list.block, list.at));
    if let Some((first, at)) = nested.next()
        && nested.any(|(block, _)| block != first)
    {
        return Err(fault(
            at,
            "expected cell numbers, and not rows and columns; cells count from 1 in reading order",
        ));
    }
    let is_one_line = lists.len() == 1;
    let (mut buttons, mut lists) = (Vec::new(), lists.into_iter().peekable());
    while let Some(list) = lists.next() {
        if is_heading(&list) {
            let below = lists.next_if(|below| below.name.is_none());
            let below =
                below.ok_or_else(|| fault(list.at, "nothing follows this name; write - if that is meant"))?;
            buttons.push(List { name: list.name, ..below });
        } else if list.name.is_some() || list.words.is_empty() {
            buttons.push(list);
        } else {
            let is_table_row = !is_one_line && list.depth == 0;
            if is_table_row
                && list.words.len() > 1
                && list.words[1..].iter().all(|word| word.gap == Gap::Stop)
            {
                let why = "this line could be one button or several; \
                           put commas between cells, or each button on its own line";
                return Err(fault(list.at, why).with_two_readings());
            }
            let is_bare = is_one_line && list.depth == 0 && !text.0.contains([';', '|']);
            split_words(&list.words, is_bare, &mut |words| {
                buttons.push(List {
                    words: words.to_vec(),
                    at: words[0].text,
                    depth: list.depth,
                    ..List::default()
                });
            })?;
        }
    }
    Ok(buttons)
}

/// The looser of two kinds of gap parts buttons. Spaces alone do so only in a text that `is_bare`: a single line
/// with nothing else that could.
fn split_words<'a>(words: &[Word<'a>], is_bare: bool, take: &mut impl FnMut(&[Word<'a>])) -> Parsed<'a, ()> {
    let gap = loosest(words);
    let (mut parts, has_tighter) = (lists::split(words, gap), words[1..].iter().any(|word| word.gap < gap));
    let parts_buttons = match gap {
        Gap::Nothing => false,
        _ if words.iter().any(|word| is_letters(word.text)) && !has_tighter => true,
        Gap::Comma if has_tighter => {
            if words[1..].iter().any(|word| word.gap == Gap::Space)
                || parts.clone().all(|part| part.len() > 1)
            {
                let why = "this could be one button or several; put a semicolon between buttons";
                return Err(fault(words[0].text, why).with_two_readings());
            }
            false
        }
        Gap::TightComma | Gap::Comma => false,
        Gap::Space | Gap::Tab => has_tighter || is_bare,
        Gap::Stop | Gap::Line => true,
    };
    if !parts_buttons {
        take(words);
        return Ok(());
    }
    parts.try_for_each(|part| split_words(part, false, take))
}

/// Checks the names. Where they number the buttons in some order, each takes the place that its name gives.
pub(super) fn in_order(mut lists: Vec<List<'_>>) -> Parsed<'_, Vec<List<'_>>> {
    if lists.iter().all(|list| list.name.is_none()) {
        return Ok(lists);
    }
    let mut names = HashSet::new();
    for list in &lists {
        let why = match list.name {
            None => "expected a name for this button, as others have one",
            Some("cells") => "an object must be JSON, in a list, as in a rules file",
            Some(name) if !names.insert(name) => "another button has this name",
            Some(_) => continue,
        };
        return Err(fault(list.at, why));
    }
    let number = |list: &List| list.name?.parse::<usize>().ok();
    let numbers: HashSet<_> = lists.iter().filter_map(number).collect();
    if (0..2).any(|first| (first..first + lists.len()).all(|number| numbers.contains(&number))) {
        lists.sort_by_key(number);
    }
    Ok(lists)
}
