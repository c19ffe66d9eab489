//! A wiring as text: which of its lists are buttons, and which cells their words name.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::names::name_buttons;
use super::{ButtonList, Wiring, drawings, lookalikes};
use crate::notation::error::quote;
use crate::notation::layout::token::is_digits;
use crate::notation::{MAX_LINKS, Note, ReadError};
use crate::settings::lists::{Gap, List, Name, Text, Word};
use unlit_core::Button;

/// Words that say nothing in a list of cells.
const FILLERS: [&str; 10] =
    ["and", "&", "cell", "cells", "light", "lights", "lamp", "lamps", "door", "doors"];

/// Words for a button that changes nothing.
const NOTHING: [&str; 3] = ["-", "none", "nothing"];

impl Wiring {
    /// Reads `1,3 1,2,3 -`, or any of the other ways in which people list buttons.
    pub(in crate::settings) fn parse(text: &str) -> Result<Self, ReadError> {
        let text = Text(text);
        let mut lists = read_lists(text)?;
        take_unmarked_names(&mut lists);
        let mut notes = Vec::new();
        let mut wiring = match drawings::are_drawn(&lists) {
            true => drawings::read(text, &lists)?,
            false => {
                lookalikes::refuse(text, &lists)?;
                lists = split_into_buttons(text, lists, &mut notes);
                notes.extend(table_note(text, &lists));
                sort_by_number(&mut lists);
                read_cells(text, &lists, &mut notes)?
            }
        };
        wiring.notes.extend(notes);
        Ok(wiring)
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

fn read_lists<'a>(text: Text<'a>) -> Result<Vec<List<'a>>, ReadError> {
    if let Some(error) = text.lines().find_map(|line| empty_item(text, line)) {
        return Err(error);
    }
    let (mut lists, mut words) = (Vec::new(), 0);
    text.read_lists(
        |line| Ok(without_numbering(line)),
        |list| {
            words += list.words.len().max(1);
            let mut list = list.clone();
            list.words.retain(|word| !FILLERS.contains(&word.text));
            lists.push(list);
            super::check_size(0, words.min(MAX_LINKS + 1)).map_err(|why| text.error(text.0, why))
        },
    )?;
    match lists.is_empty() {
        true => Err(text.error(text.0, "expected buttons such as \"1,3 1,2,3 3,4\"")),
        false => Ok(lists),
    }
}

/// Two commas with no cell between them, other than a spreadsheet's at the end of a line.
fn empty_item(text: Text, line: &str) -> Option<ReadError> {
    let at = line.trim_end().trim_end_matches(',').find(",,")?;
    Some(text.error(&line[at + 1..], "expected a cell number, found nothing"))
}

/// A line without the `1.`, `1)` or bullet of a list in prose.
fn without_numbering(line: &str) -> &str {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match after_number.len() < line.len() {
        true => after_number.strip_prefix(". ").or(after_number.strip_prefix(") ")),
        false => line.strip_prefix("• ").or(line.strip_prefix("- ").filter(|rest| rest.contains(':'))),
    };
    rest.unwrap_or(line)
}

/// Finds names that only a dash or a space sets off, as in `1 - 1,2` or `A 1 2`. Every list must have its own.
fn take_unmarked_names(lists: &mut [List]) {
    let name_length = |(list, number): (&List, usize)| match &list.words[..] {
        _ if list.name.is_some() => None,
        [name, dash, _, ..] if matches!(dash.text, "-" | "–" | "—") => {
            (!is_digits(name.text) || name.text.parse() == Ok(number)).then_some(2)
        }
        [name, cell, ..] if name.text.starts_with(char::is_alphabetic) && is_digits(cell.text) => Some(1),
        _ => None,
    };
    let Some(lengths) = lists.iter().zip(1..).map(name_length).collect::<Option<Vec<_>>>() else { return };
    let names: HashSet<_> = lists.iter().map(|list| list.words[0].text).collect();
    if lists.len() > 1 && names.len() == lists.len() {
        for (list, length) in lists.iter_mut().zip(lengths) {
            list.name = Some(Name { text: list.words[0].text, is_arrow: false });
            list.words.drain(..length);
            list.words[0].gap = Gap::Nothing;
        }
    }
}

/// Where the names number the buttons from 1 in some order, each takes the place that its name gives.
fn sort_by_number(lists: &mut [List]) {
    let number = |list: &List| list.name?.text.parse::<usize>().ok();
    let numbers: BTreeSet<_> = lists.iter().filter_map(number).collect();
    if numbers.into_iter().eq(1..=lists.len()) {
        lists.sort_by_key(number);
    }
}

fn has_gap(list: &List, gap: Gap) -> bool {
    list.words.iter().any(|word| word.gap == gap)
}

/// Whether a list has cells with nothing but a comma between them, or nothing at all: `1,2` or `AB`.
fn has_tight_cells(list: &List) -> bool {
    has_gap(list, Gap::TightComma) || list.words.iter().any(is_several_letters)
}

fn is_several_letters(word: &Word) -> bool {
    word.text.len() > 1
        && word.text.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !NOTHING.contains(&word.text)
}

/// A space parts buttons where something tighter parts cells, or where the text is a single bare line.
fn split_into_buttons<'a>(text: Text, lists: Vec<List<'a>>, notes: &mut Vec<Note>) -> Vec<List<'a>> {
    let is_tight = lists.iter().any(has_tight_cells);
    let is_only_spaced = |list: &&List| {
        !list.is_set_off()
            && has_gap(list, Gap::Space)
            && !has_tight_cells(list)
            && !has_gap(list, Gap::Comma)
    };
    if let Some(list) = lists.iter().find(is_only_spaced).filter(|_| lists.len() > 1) {
        let (line, cells) = (text.line_of(list.words[0].text).number, list.words.len());
        let reading = match is_tight {
            true => format!("is read as {cells} buttons; for one button, put commas between its cells"),
            false => format!("is read as one button; for {cells} buttons, put them on lines of their own"),
        };
        notes.push(Note::new("spaced wiring", format!("line {line} of the wiring {reading}")));
    }
    let spaces_part_buttons = is_tight || lists.len() == 1;
    let mut buttons = Vec::new();
    for list in lists {
        let each_word_is_one = list.words.iter().any(is_several_letters);
        let spaces_part = !has_gap(&list, Gap::Comma)
            && (has_tight_cells(&list) || spaces_part_buttons && !list.is_set_off());
        if list.name.is_none() && (each_word_is_one || spaces_part) {
            let parts = list.words.chunk_by(|_, next| !each_word_is_one && next.gap != Gap::Space);
            buttons.extend(parts.map(|words| List { words: words.to_vec(), ..List::default() }));
        } else {
            buttons.push(list);
        }
    }
    buttons
}

/// A note if the buttons may be the fields of a table that has a button on each line.
fn table_note(text: Text, buttons: &[List]) -> Option<Note> {
    let firsts: Vec<_> = buttons.iter().filter_map(|list| Some((list, list.words.first()?.text))).collect();
    let lines: Vec<_> =
        firsts.chunk_by(|one, next| !text.span(one.1, next.1).contains(['\n', '\r'])).collect();
    let is_lone =
        |&(list, _): &(&List, &str)| list.words.len() == 1 && list.name.is_none() && list.depth == 0;
    let is_numbered = |(line, number): (&&[(&List, &str)], usize)| {
        line.len() == 2 && is_lone(&line[0]) && line[0].1.parse() == Ok(number)
    };
    let why = if lines.len() < 2 {
        return None;
    } else if lines.iter().zip(1..).all(is_numbered) {
        "the number that starts each line of the wiring is read as a button; if it names the line, put a colon after it"
    } else if firsts.iter().all(is_lone) && lines.iter().any(|line| line.len() > 1 && line[0].0.has_stop) {
        "each cell between the wiring's semicolons or bars is read as a button; for a button a line, use commas"
    } else {
        return None;
    };
    Some(Note::new("wiring table", why))
}

fn read_cells(text: Text, lists: &[List], notes: &mut Vec<Note>) -> Result<Wiring, ReadError> {
    let words = || lists.iter().flat_map(|list| &list.words);
    let has_numbers = words().any(|word| word.text.starts_with(|c: char| c.is_ascii_digit()));
    let mut buttons = ButtonList::default();
    for (list, number) in lists.iter().zip(1..) {
        if has_gap(list, Gap::Comma) && has_gap(list, Gap::TightComma) && has_gap(list, Gap::Space) {
            let why = "this could be one button or several; put a semicolon between buttons";
            return Err(text.error(list.words[0].text, why));
        }
        // In `B: A to C` and `left: left, middle`, the letters of a word are no cells.
        if let Some(word) = list.words.iter().find(|word| list.words.len() > 1 && is_several_letters(word)) {
            return Err(text.error(
                word.text,
                format!("expected a number or one letter for each cell, found {}", quote(word.text)),
            ));
        }
        let mut changes = Vec::new();
        for word in list.words.iter().filter(|word| !NOTHING.contains(&word.text) || list.words.len() > 1) {
            read_word(word.text, has_numbers, &mut changes).map_err(|why| text.error(word.text, why))?;
        }
        notes.extend(repeated_cell(number, &changes).filter(|_| notes.len() < 2));
        buttons.push_amounts(changes.into_iter()).map_err(|why| text.error(text.0, why))?;
    }
    name_buttons(&mut buttons.buttons, lists.iter().map(|list| list.name));
    notes.extend(own_cells_left_out(&buttons.buttons, lists));
    Ok(buttons.into())
}

/// Adds the cells of `7`, `7*2` or `ABC`, each with its amount.
fn read_word(word: &str, has_numbers: bool, changes: &mut Vec<(usize, i64)>) -> Result<(), String> {
    let word = word.strip_suffix('.').unwrap_or(word);
    let (cells, amount) = word.split_once('*').unwrap_or((word, "1"));
    let amount = amount.parse().map_err(|_| format!("expected an amount after the * of {}", quote(word)))?;
    let is_one_case = |test: fn(&u8) -> bool| !cells.is_empty() && cells.as_bytes().iter().all(test);
    if is_digits(cells) {
        let cell = cells.parse().ok().filter(|&cell| cell > 0).ok_or_else(|| {
            format!(
                "expected a cell number, counting from 1, found {}; if yours count from 0, add 1",
                quote(cells)
            )
        })?;
        changes.push((cell, amount));
    } else if !has_numbers && (is_one_case(u8::is_ascii_uppercase) || is_one_case(u8::is_ascii_lowercase)) {
        changes.extend(cells.bytes().map(|letter| (letter_number(letter), amount)));
    } else {
        return Err(format!("expected cells such as 1,3 or AC, found {}", quote(word)));
    }
    Ok(())
}

fn letter_number(letter: u8) -> usize {
    usize::from(letter.to_ascii_uppercase() - b'A') + 1
}

fn repeated_cell(button: usize, changes: &[(usize, i64)]) -> Option<Note> {
    let mut times = HashMap::new();
    changes.iter().for_each(|change| *times.entry(change).or_insert(0) += 1);
    let change @ (cell, amount) = changes.iter().find(|change| times[change] > 1)?;
    let total = amount.saturating_mul(times[change]);
    let text = format!(
        "button {button} lists cell {cell} more than once, which counts once; to add {total}, write {cell}*{total}"
    );
    Some(Note::new("repeated cell", text))
}

/// In `A: B, C` and `B: A`, the names are cells, and the writer may have taken for granted that they change too.
fn own_cells_left_out(buttons: &[Button], lists: &[List]) -> Option<Note> {
    let is_left_out = |(button, list): (&Button, &List)| {
        let (name, first) = (list.name?.text, list.words.first()?.text);
        let own = match name.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() && !is_digits(first) => letter_number(letter),
            _ => name.parse().ok().filter(|_| is_digits(first))?,
        };
        (own <= buttons.len() && button.amounts().all(|(cell, _)| cell != own)).then_some(())
    };
    let text = "no button of the wiring lists the cell that it is named after, so a press leaves that cell alone; \
                if it should change, list it too";
    let is_doubtful = buttons.len() > 1 && buttons.iter().zip(lists).all(|pair| is_left_out(pair).is_some());
    is_doubtful.then(|| Note::new("own cell", text))
}
