//! Objects of JSON: which of their keys hold boards, and what the others say about those.

mod find;
mod keys;
mod loose;
mod members;
pub mod pack;

use std::collections::VecDeque;
use std::sync::Arc;

use self::keys::Scope;
use self::members::{Member, items, members};
use super::context::{Context, Setup};
use super::piece::Piece;
use crate::ReadError;
use crate::notation::MAX_DEPTH;
use crate::notation::layout::code::{self, Typed};
use crate::notation::layout::{Expected, Fault, Grid, Parsed, Passage};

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

pub(super) fn is_array_with_escapes(text: &str) -> bool {
    text.starts_with('[') && text.contains('\\') && members::is_json(text)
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
        let listing = scope.with_keys(&own);
        for member in &held {
            let first = self.pieces.len();
            match is_pack {
                true => {
                    items(member.value)?
                        .into_iter()
                        .try_for_each(|level| self.object(level, &listing, depth + 1))?;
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
                for piece in self.pieces.range_mut(first..) {
                    piece.level.pack_keys = piece.level.pack_keys.take().or(listing.pack_keys.clone());
                    piece.name = piece.name.take().or_else(|| (held.len() > 1).then(|| member.key.clone()));
                }
            }
        }
        Ok(())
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
