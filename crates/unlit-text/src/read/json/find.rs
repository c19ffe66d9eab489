//! Which members of an object hold its boards, where no key says so.

use super::keys::Scope;
use super::members::{Member, items, members};
use super::{Walk, with_grids};
use crate::notation::MAX_DEPTH;
use crate::notation::error::quote;
use crate::notation::layout::token::{bare, is_one_symbol, number};
use crate::notation::layout::{Expected, Fault, Grid, Parsed, labels};
use crate::read::roles::role;
use crate::settings::beside;
use crate::{Diagnostic, Kind};

/// Keys whose values may look like cells, and are none.
const NO_BOARDS: [&str; 8] = ["rules", "id", "seed", "name", "title", "date", "index", "columns"];

/// How much a value looks like a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Nothing,
    /// A flat list or string of cells.
    Flat,
    Grid,
    /// Several boards, or objects that hold some.
    Nest,
}

impl<'a> Walk<'_, 'a> {
    /// The members that hold the boards of an object with no key `board`.
    pub(super) fn find_boards<'m>(
        &self,
        text: &'a str,
        members: &'m [Member<'a>],
        scope: &Scope,
        depth: usize,
    ) -> Parsed<'a, Vec<&'m Member<'a>>> {
        let is_option =
            |member: &Member| beside::named_by(&member.key).is_some_and(|option| !option.is_common_word());
        if members.iter().any(|member| member.key == "version")
            && members.iter().all(|member| {
                beside::named_by(&member.key).is_some() || ["version", "$schema"].contains(&&*member.key)
            })
        {
            return Err(Fault::new(text, "expected an object that holds a board, but this is a rules file"));
        }
        let candidates = members
            .iter()
            .filter(|member| role(&member.key) != Some("solution") && !NO_BOARDS.contains(&&*member.key));
        let looks: Vec<_> = candidates
            .map(|member| (member, self.look(member.value, scope, depth).0))
            .filter(|(_, look)| *look > Look::Nothing)
            .collect();
        // Rules may be drawn too, so they are the board only if nothing else is.
        let rank = |&(member, look): &(&Member, Look)| (!is_option(member), look > Look::Flat);
        let best = looks.iter().map(rank).max();
        let held: Vec<_> = looks.iter().filter(|look| Some(rank(look)) == best).collect();
        let is_series = held.windows(2).all(|pair| {
            labels::step(&pair[0].0.key, &pair[1].0.key).is_some()
                && pair[0].0.key.contains(char::is_numeric)
                && (pair[0].1 > Look::Flat
                    || scope.size.rows.or(scope.size.lone).is_some()
                    || scope.setup.shape.is_some())
                && !pair[0].0.key.to_ascii_lowercase().starts_with("row")
        });
        let are_lists = held.iter().all(|(member, look)| {
            *look == Look::Nest
                && role(&member.key).is_none()
                && (member.value.starts_with('[') || held.len() > 2)
        });
        match held[..] {
            [] => Err(Fault::new(text, "expected an object that holds a board, as under the key \"board\"")),
            [(first, _), (second, _), ..] if !is_series && !are_lists => {
                let keys = format!("{} and {}", quote(&first.key), quote(&second.key));
                let why = format!(
                    "the keys {keys} could each be the board; call it \"board\", and a goal \"goal\""
                );
                Err(Fault::of(
                    second.value,
                    Diagnostic::new(Kind::TwoReadings, why).with_open_fix("a goal", "goal"),
                ))
            }
            _ => Ok(held.into_iter().map(|(member, _)| *member).collect()),
        }
    }

    /// How much a value looks like a board, and how many places that would have.
    fn look(&self, text: &'a str, scope: &Scope, depth: usize) -> (Look, usize) {
        let holds_boards = |member: &Member<'a>| {
            member.key == "board"
                || role(&member.key) != Some("solution")
                    && self.look(member.value, scope, depth + 1).0 > Look::Nothing
        };
        let is_nest = match text.as_bytes() {
            _ if depth > MAX_DEPTH => false,
            [b'{', ..] => members(text).is_ok_and(|members| members.iter().any(holds_boards)),
            [b'[', ..] if text[1..].trim_start().starts_with('{') => {
                items(text).is_ok_and(|items| self.look(items[0], scope, depth + 1).0 > Look::Nothing)
            }
            [b'[' | b'"', ..] => {
                let expected = scope.setup.expected(&scope.setup.symbols, None);
                let look = |grids: Vec<Grid>| {
                    let look = look_of(&grids[0], text.starts_with('"'), expected);
                    (
                        if grids.len() > 1 && look == Look::Grid { Look::Nest } else { look },
                        grids[0].tokens().count(),
                    )
                };
                return with_grids(text, expected, |grids| Ok(look(grids))).unwrap_or((Look::Nothing, 0));
            }
            _ => false,
        };
        (if is_nest { Look::Nest } else { Look::Nothing }, 0)
    }

    /// Refuses a second grid that could be the goal of the last board, unless a goal is given.
    pub(super) fn check_goal(&self, members: &[Member<'a>], board: &Member, scope: &Scope) -> Parsed<'a, ()> {
        let Some(piece) = self.pieces.back().filter(|_| !scope.says("goal", self.context)) else {
            return Ok(());
        };
        let places: usize = piece.board.rows().map(|row| row.len()).sum();
        let has_legend = members.iter().any(|member| member.key == "legend" && member.value.starts_with('{'));
        let is_other = |member: &&Member| {
            member.key != board.key
                && !(has_legend && member.key == "tiles")
                && !NO_BOARDS.contains(&&*member.key)
                && role(&member.key).is_none_or(|role| role == "goal")
                && beside::named_by(&member.key).is_none_or(|option| option.is_common_word())
        };
        match members.iter().filter(is_other).find(|member| matches!(self.look(member.value, scope, 0), (Look::Flat | Look::Grid, count) if count == places)) {
            Some(other) => {
                let message = format!("the grid under {} may be the goal of the board", quote(&other.key));
                Err(Fault::of(other.value, Diagnostic::new(Kind::TwoReadings, message).with_open_fix("a goal", "goal").with_fix("the usual goal", "goal", "off")))
            }
            None => Ok(()),
        }
    }
}

fn look_of(grid: &Grid, is_string: bool, expected: Expected) -> Look {
    let symbols = expected.symbols;
    let (count, cells) =
        (grid.tokens().count(), grid.tokens().filter(|token| symbols.is_cell(token)).count());
    let is_even = expected.is_ragged || grid.rows.iter().all(|row| row.len() == grid.rows[0].len());
    // A board with a mistake in it is still the board, and so is one in two unknown symbols.
    let is_near = |token: &str| {
        symbols.is_cell(token)
            || is_one_symbol(bare(token))
            || number(token).is_some_and(|number| number.abs() < 10)
    };
    let first = grid.rows[0][0];
    let other = grid.tokens().find(|&token| token != first);
    let is_pair = grid.tokens().all(|token| token == first || Some(token) == other);
    let has_digits = grid.tokens().all(|token| symbols.resembles_cell(token));
    match grid.is_whole {
        true if is_string && (cells < count || !is_even) && !is_pair => Look::Nothing,
        true if count > 1
            && grid.tokens().all(is_near)
            && (2 * cells > count || is_pair && count > 3 || has_digits && grid.rows.len() > 1) =>
        {
            Look::Grid
        }
        false if cells == count && count > if is_string { 3 } else { 2 } => Look::Flat,
        _ => Look::Nothing,
    }
}
