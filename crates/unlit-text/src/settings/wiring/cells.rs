//! The cells that the words of a button name: `7`, `7*2` or `ABC`.

use unlit_core::Button;

use super::text::{AMOUNTS, refuse_permutations, refuse_repeats};
use super::{ButtonList, Wiring};
use crate::settings::lists::{List, Parsed, Text, expected, fault, is_digits};

/// Words that say nothing in a sentence such as "lever 1 toggles lamps 2 and 3".
const FILLERS: [&str; 10] =
    ["and", "&", "cell", "cells", "light", "lights", "lamp", "lamps", "door", "doors"];

/// Words for a button that changes nothing.
const NOTHING: [&str; 3] = ["-", "none", "nothing"];

/// Reads lists that are a button each.
pub(super) fn read<'a>(text: Text<'a>, lists: &[List<'a>]) -> Parsed<'a, Wiring> {
    refuse_ranges(text, lists)?;
    let all_words = || lists.iter().flat_map(|list| &list.words).map(|word| word.text);
    let has_numbers = all_words().any(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    let (mut buttons, mut listed, mut zero) = (ButtonList::default(), Vec::new(), None);
    for list in lists {
        let words = list.words.iter().map(|word| word.text);
        let words: Vec<_> = words.filter(|word| list.name.is_none() || !FILLERS.contains(word)).collect();
        let mut changes = Vec::new();
        for &word in words.iter().filter(|word| words.len() > 1 || !NOTHING.contains(word)) {
            // In `B: A to C`, the letters of `to` are no cells.
            if words.len() > 1 && is_letters(word) {
                return Err(expected("a number or one letter for each cell", word));
            }
            read_word(word, has_numbers, &mut changes)?;
            zero = zero.or(matches!(changes[..], [.., (0, _)]).then_some(word));
        }
        let cells: Vec<_> = changes.iter().map(|&(cell, _)| cell).collect();
        refuse_repeats(cells.iter().copied(), list.at)?;
        buttons.push_amounts(changes.into_iter()).map_err(|why| fault(list.at, why))?;
        listed.push(cells);
    }
    if has_numbers && lists.iter().all(|list| list.depth > 0) && !all_words().any(|word| word.contains('*')) {
        refuse_permutations(&listed, lists[0].at)?;
    }
    Ok(Wiring { has_letters: !has_numbers, zero: zero.map(|word| text.place(word)), ..buttons.into() })
}

fn read_word<'a>(word: &'a str, has_numbers: bool, changes: &mut Vec<(usize, i64)>) -> Parsed<'a, ()> {
    let word = word.strip_suffix('.').unwrap_or(word);
    let (cells, amount) = word.split_once('*').unwrap_or((word, "1"));
    let amount = amount.parse().map_err(|_| expected("an amount after the *", amount))?;
    match cells.parse() {
        Ok(cell) if is_digits(cells) => changes.push((cell, amount)),
        _ if !has_numbers && (letter_number(cells).is_some() || is_letters(cells)) => {
            changes
                .extend(cells.split_inclusive(|_| true).filter_map(letter_number).map(|cell| (cell, amount)));
        }
        _ if word.parse::<i64>().is_ok() => {
            return Err(expected("a cell number, which has no sign", word).with_open_fix(AMOUNTS, "matrix"));
        }
        _ => return Err(expected("cells such as 1,3 or AC", word)),
    }
    Ok(())
}

/// Whether a word is several cells, as `ABC` is.
pub(super) fn is_letters(word: &str) -> bool {
    let is_all = |test: fn(&u8) -> bool| word.as_bytes().iter().all(test);
    word.len() > 1
        && (is_all(u8::is_ascii_uppercase) || is_all(u8::is_ascii_lowercase))
        && !NOTHING.contains(&word)
}

fn letter_number(word: &str) -> Option<usize> {
    let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = word.as_bytes() else { return None };
    Some(usize::from(letter.to_ascii_uppercase() - b'A') + 1)
}

/// Whether a name is the number or the letter of another cell than this. Numbers may start at the `first` list's 0.
pub(super) fn is_name_of_other(name: &str, cell: usize, first: &Button) -> bool {
    let number =
        name.parse().ok().map(|number: usize| number.saturating_add((first.name() == Some("0")).into()));
    number.or(letter_number(name)).is_some_and(|named| named != cell)
}

/// Where every list is like `1:3`, they are more likely ranges than names with a cell.
fn refuse_ranges<'a>(text: Text<'a>, lists: &[List<'a>]) -> Parsed<'a, ()> {
    let is_range = |list: &List| {
        let (Some(name), [last]) = (list.name, &list.words[..]) else { return false };
        let ends = text.span(name, last.text).split_once(':');
        ends.and_then(|(first, last)| first.parse::<usize>().ok().zip(last.parse().ok()))
            .is_some_and(|(first, last)| first < last)
    };
    match lists.iter().all(is_range) {
        true => Err(fault(lists[0].at, "list each cell of a range, as in 1,2,3; after a name, write \": \"")
            .with_two_readings()),
        false => Ok(()),
    }
}
