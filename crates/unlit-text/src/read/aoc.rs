//! The machines of Advent of Code 2025, day 10: `[.##.] (3) (1,3) {3,5,4,7}`.

use super::context::Context;
use crate::notation::error::{counted, quote};
use crate::notation::layout::token::is_digits;
use crate::notation::line::Line;
use crate::notation::source::Input;
use crate::notation::{Entry, MAX_BUTTONS, MAX_LINKS, ReadError, Style};
use crate::settings::wiring::ButtonList;
use unlit_core::model::MAX_COUNT;
use unlit_core::packed::Digits;
use unlit_core::{Board, Button, Goal, GoalDrawing, Rules, Shape};

/// Whether the bracket at `at` holds lights, and not a name such as `[#1]`.
pub(super) fn starts_at(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    let end = input.run_from(at + 1, |byte| matches!(byte, b'.' | b'#'))?;
    if end == at + 1 || input.byte_at(end)?.is_some_and(|byte| byte.is_ascii_digit()) {
        return Ok(false);
    }
    // Without buttons, the brackets hold a row of a board.
    let line_end = input.find(end, [b'\n', b'\r'])?;
    Ok(input.buffered()[end..line_end].iter().any(|byte| matches!(byte, b'(' | b'{' | b'0'..=b'9')))
}

/// All lights start off, and the brackets are the goal. For counters, the braces are.
pub(super) fn read(input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
    let Some(span) = input.peek_text()? else { return Ok(None) };
    context.start(input)?;
    let line = input.get(span);
    let Parts { lights, buttons, braces } = Parts::read(&line)?;
    let shape = Shape::rectangle(1, lights.len());
    let goal = match context.rules().has_counters() {
        true => counts(&line, &braces, lights.len())?,
        false => lights.bytes().map(|light| u32::from(light == b'#')).collect(),
    };
    let goal = GoalDrawing::new(shape.clone(), goal.into_iter().map(Some));
    let rules = Rules::clone(context.rules()).with_wiring(buttons).with_goal(Goal::Drawn(goal));
    let board =
        Board::from_digits(shape, Digits::zeros(lights.len())).map_err(|error| line.error(lights, error))?;
    let style = if rules.has_counters() { Style::default() } else { Style { on: '#', off: '.' } };
    input.pass(span);
    Ok(Some(Entry { style, ..context.entry_under(board, rules)? }))
}

/// The goal where the cells are counters: a number for each, in the only pair of braces.
fn counts(line: &Line, braces: &[&str], cells: usize) -> Result<Vec<u32>, ReadError> {
    let &[list] = braces else {
        let at = braces.get(1).copied().unwrap_or(line.content());
        return Err(line.error(at, "expected the counters' goal in one pair of braces, such as {3,5,4,7}"));
    };
    let count = |word: &str| {
        let count = word.trim().parse().ok().filter(|&count| count <= MAX_COUNT);
        count.ok_or_else(|| {
            line.error(
                word,
                format!("expected a whole number from 0 to {MAX_COUNT}, found {}", quote(word.trim())),
            )
        })
    };
    match list.split([',']).map(count).collect::<Result<Vec<_>, _>>()? {
        counts if counts.len() == cells => Ok(counts),
        counts => Err(line.error(
            list,
            format!("expected {}, one for each light, found {}", counted(cells, "number"), counts.len()),
        )),
    }
}

/// The parts of one machine's line.
struct Parts<'a> {
    lights: &'a str,
    buttons: Vec<Button>,
    /// What is inside each pair of braces: the goal of part two, where the cells are counters.
    braces: Vec<&'a str>,
}

impl<'a> Parts<'a> {
    fn read(line: &'a Line) -> Result<Self, ReadError> {
        let (lights, mut rest) = enclosed(line, line.content(), '[', ']')?;
        if let Some(symbol) = lights.matches(|symbol| symbol != '.' && symbol != '#').next() {
            return Err(line.error(symbol, format!("expected . or #, found {}", quote(symbol))));
        }
        let (mut wiring, mut braces) = (ButtonList::default(), Vec::new());
        wiring.buttons.reserve(rest.bytes().filter(|&byte| byte == b'(').take(MAX_BUTTONS).count());
        while !rest.is_empty() {
            let list;
            if rest.starts_with('{') {
                (list, rest) = enclosed(line, rest, '{', '}')?;
                braces.push(list);
                continue;
            }
            (list, rest) = enclosed(line, rest, '(', ')')?;
            let button = wiring.push_changes(changes(line, list)?).map_err(|why| line.error(list, why))?;
            let highest = button.changes.last();
            if let Some((cell, _)) = highest.filter(|(cell, _)| *cell > lights.len() && !lights.is_empty()) {
                let message = format!("expected lights from 0 to {}, found {}", lights.len() - 1, cell - 1);
                return Err(line.error(list, message));
            }
        }
        Ok(Self { lights, buttons: wiring.buttons, braces })
    }
}

/// What the button `1,3` adds to each light. The text counts them from 0.
fn changes(line: &Line, list: &str) -> Result<Vec<(usize, i32)>, ReadError> {
    let mut changes = Vec::with_capacity(list.len().div_ceil(2).min(MAX_LINKS));
    let items = list.split([',']).map(str::trim).filter(|_| !list.trim().is_empty());
    for item in items.take(MAX_LINKS + 1) {
        let Some(light) = item.parse::<usize>().ok().filter(|_| is_digits(item)) else {
            let found = if item.is_empty() { "nothing".to_owned() } else { quote(item) };
            return Err(line.error(item, format!("expected a cell number, counting from 0, found {found}")));
        };
        changes.push((light.saturating_add(1), 1));
    }
    Ok(changes)
}

/// What is inside the brackets that `text` starts with, and what follows them.
fn enclosed<'a>(
    line: &Line,
    text: &'a str,
    open: char,
    close: char,
) -> Result<(&'a str, &'a str), ReadError> {
    let inside = text.strip_prefix(open).ok_or_else(|| {
        line.error(text, format!("expected '{open}', as in a line such as [.##.] (3) (1,3) {{3,5,4,7}}"))
    })?;
    let (inside, rest) = inside
        .split_once([close])
        .ok_or_else(|| line.error(text, format!("expected a '{close}' to close this")))?;
    Ok((inside, rest.trim_start()))
}
