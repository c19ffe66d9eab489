//! Objects of JSON: which of their keys hold boards, and what the others say about those.

mod keys;
mod loose;
mod members;
pub mod pack;

use std::collections::VecDeque;
use std::sync::Arc;

use self::keys::Scope;
use self::members::{Member, items, members};
use super::context::{Context, Setup};
use super::piece::{Piece, role};
use crate::notation::MAX_DEPTH;
use crate::notation::error::quote;
use crate::notation::layout::code::{self, Typed};
use crate::notation::layout::token::{bare, is_one_symbol, number};
use crate::notation::layout::{Expected, Fault, Grid, Parsed, Passage, labels};
use crate::settings::beside;
use crate::{Diagnostic, Kind, ReadError};

/// Keys whose values may look like cells, and are none.
const NO_BOARDS: [&str; 8] = ["rules", "id", "seed", "name", "title", "date", "index", "columns"];

/// What is kept from one object to the next.
#[derive(Clone, Default)]
pub(super) struct Levels {
    /// The text of the last rules, the setup that they were added to, and the result. Most levels repeat them.
    last: Option<(String, Arc<Setup>, Arc<Setup>)>,
}

/// A walk through one value.
struct Walk<'w, 'a> {
    passage: &'a Passage<'a>,
    levels: &'w mut Levels,
    context: &'w mut Context,
    pieces: &'w mut VecDeque<Piece>,
}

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

pub(super) fn is_array(text: &str) -> bool {
    text.starts_with('[') && members::is_json(text)
}

impl Levels {
    /// Adds the boards in `text`, which is a slice of the passage, in JSON or as Python or JavaScript write it.
    pub fn read(
        &mut self,
        passage: &Passage,
        text: &str,
        context: &mut Context,
        pieces: &mut VecDeque<Piece>,
    ) -> Result<(), ReadError> {
        let strict;
        let (passage, text) = match members::is_json(text) {
            true => (passage, text.trim_end()),
            false => {
                strict = passage.replacing(text, loose::to_json(text).map_err(|fault| passage.error(fault))?);
                (&strict, &*strict.text)
            }
        };
        let scope = Scope::new(context);
        Walk { passage, levels: self, context, pieces }
            .value(text, &scope, 0)
            .map_err(|fault| passage.error(fault))
    }
}

impl<'a> Walk<'_, 'a> {
    /// Adds the boards of a value that must have some.
    fn value(&mut self, text: &'a str, scope: &Scope, depth: usize) -> Parsed<'a, ()> {
        match text.as_bytes() {
            _ if depth > MAX_DEPTH => {
                Err(Fault::new(text, format!("JSON may be nested at most {MAX_DEPTH} deep")))
            }
            [b'{', ..] => self.object(text, scope, depth),
            [b'[', ..] if text[1..].trim_start().starts_with('{') => {
                items(text)?.into_iter().try_for_each(|item| self.value(item, scope, depth + 1))
            }
            _ => self.boards(text, scope),
        }
    }

    fn object(&mut self, text: &'a str, outer: &Scope, depth: usize) -> Parsed<'a, ()> {
        let members = members(text)?;
        let is_pack = !outer.is_pack && pack::is_pack(&members)?;
        let held = match members.iter().filter(|member| member.key == "board").collect::<Vec<_>>()[..] {
            [_, other, ..] => return Err(Fault::new(other.value, "this object already has a board")),
            [board] if outer.is_pack || !is_pack => vec![board],
            _ if outer.is_pack => return Err(Fault::new(text, "expected a level with the key \"board\"")),
            _ if is_pack => members.iter().filter(|member| member.key == "levels").collect(),
            _ => self.find_boards(text, &members, outer, depth)?,
        };
        let is_level = |member: &Member| {
            member.key == "board"
                || !member.value.trim_start_matches(['[', ' ', '\n', '\r', '\t']).starts_with('{')
        };
        let (scope, mut own) = self.scope(&members, &held, outer, is_pack)?;
        for member in &held {
            let first = self.pieces.len();
            match is_pack {
                true => {
                    let scope = scope.with_keys(&own);
                    items(member.value)?
                        .into_iter()
                        .try_for_each(|level| self.object(level, &scope, depth + 1))?;
                }
                false if is_level(member) && !member.value.starts_with('{') => {
                    self.boards(member.value, &scope)?
                }
                false => self.value(member.value, &scope, depth + 1)?,
            }
            let is_one = self.pieces.len() == first + 1
                && held.len() == 1
                && !is_pack
                && (is_level(member) || member.value.starts_with('{'));
            if is_one {
                let checked = if scope.is_pack { Ok(()) } else { self.check_goal(&members, member, &scope) };
                let described = checked.and_then(|()| {
                    keys::describe(&mut self.pieces[first], std::mem::take(&mut own), scope.is_pack)
                });
                described.inspect_err(|_| self.pieces.truncate(first))?;
            } else if !is_pack {
                let keys = scope.with_keys(&own).pack_keys;
                for piece in self.pieces.range_mut(first..) {
                    piece.level.pack_keys = piece.level.pack_keys.take().or(keys.clone());
                    piece.name = piece.name.take().or_else(|| (held.len() > 1).then(|| member.key.clone()));
                }
            }
        }
        Ok(())
    }

    /// The members that hold the boards of an object with no key `board`.
    fn find_boards<'m>(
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
                && !pair[0].0.key.to_lowercase().starts_with("row")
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
    fn check_goal(&self, members: &[Member<'a>], board: &Member, scope: &Scope) -> Parsed<'a, ()> {
        let Some(piece) = self.pieces.back().filter(|_| !scope.says("goal", self.context)) else {
            return Ok(());
        };
        let places: usize = piece.board.rows().map(|row| row.len()).sum();
        let is_other = |member: &&Member| {
            member.key != board.key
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

    /// Adds the boards of a value that has no objects in it.
    fn boards(&mut self, text: &'a str, scope: &Scope) -> Parsed<'a, ()> {
        let setup = &scope.setup;
        let is_own = !Arc::ptr_eq(setup, &self.context.setup);
        let mut own = (is_own
            && (setup.symbols.modulus(), &setup.symbols.names)
                != (self.context.symbols.modulus(), &self.context.symbols.names))
            .then(|| setup.symbols.clone());
        let symbols = own.as_mut().unwrap_or(&mut self.context.symbols);
        let (mark, known) = (self.passage.mark(text), symbols.clone());
        with_grids(text, setup.expected(&known, scope.size.both()), |grids| {
            grids.iter().try_for_each(|grid| {
                let mut piece = Piece::of(grid, mark.clone(), symbols, setup)?;
                (piece.is_whole, piece.is_level, piece.size) =
                    (piece.is_whole || scope.is_pack, true, scope.size);
                (piece.level.setup, piece.level.pack_keys) =
                    (is_own.then(|| Arc::clone(setup)), scope.pack_keys.clone());
                self.pieces.push_back(piece);
                Ok(())
            })
        })
    }
}

/// Gives `take` the grids of a value. Escapes are undone by serde, and a fault is then placed at the whole value.
fn with_grids<'a, T>(
    text: &'a str,
    expected: Expected,
    take: impl for<'g> FnOnce(Vec<Grid<'g>>) -> Parsed<'g, T>,
) -> Parsed<'a, T> {
    match text.contains('\\').then(|| serde_json::from_str(text)) {
        Some(Ok(value)) => Typed::of(&value)
            .grids(expected)
            .and_then(take)
            .map_err(|fault| Fault { at: text, why: fault.why }),
        _ => code::grids(text, expected).and_then(take),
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
