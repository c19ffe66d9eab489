//! What the keys beside a board say: its rules, its size, its name, its par and its solution.

use std::sync::Arc;

use super::Walk;
use super::members::{self, Member, parse};
use super::pack::MISPLACED;
use crate::notation::OwnKeys;
use crate::notation::error::quote;
use crate::notation::layout::token::{is_among, name_words};
use crate::notation::layout::{Fault, Parsed};
use crate::read::context::{Context, Setup};
use crate::read::piece::{Piece, Size};
use crate::record::{JsonRun, Moves};
use crate::settings::{Layer, Setting, beside};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::{Move, Run};

/// Keys under which level files keep their rules.
const SETTINGS_KEYS: [&str; 3] = ["settings", "options", "config"];

/// What the objects around a value say about the boards in it.
#[derive(Clone)]
pub(super) struct Scope {
    pub setup: Arc<Setup>,
    pub size: Size,
    pub is_pack: bool,
    pub pack_keys: OwnKeys,
}

impl Scope {
    pub fn new(context: &Context) -> Self {
        Self { setup: Arc::clone(&context.setup), size: Size::default(), is_pack: false, pack_keys: None }
    }

    pub fn with_keys(&self, own: &[&Member]) -> Self {
        Self { pack_keys: own_keys(own).or(self.pack_keys.clone()), ..self.clone() }
    }

    pub fn says(&self, option: &str, context: &Context) -> bool {
        context.options.says(option) || self.setup.layers.iter().any(|layer| layer.has(option))
    }
}

fn own_keys(own: &[&Member]) -> OwnKeys {
    // No string has a line break in it, so joining lines changes no value.
    let on_one_line = |value: &str| value.lines().map(str::trim).collect();
    (!own.is_empty())
        .then(|| own.iter().map(|member| (member.raw_key.to_owned(), on_one_line(member.value))).collect())
}

impl<'a> Walk<'_, 'a> {
    /// The scope inside an object whose boards are under `held`, and the members that are left as the user's own.
    pub(super) fn scope<'m>(
        &mut self,
        members: &'m [Member<'a>],
        held: &[&Member],
        outer: &Scope,
        is_pack: bool,
    ) -> Parsed<'a, (Scope, Vec<&'m Member<'a>>)> {
        let mut scope = Scope { is_pack: is_pack || outer.is_pack, ..outer.clone() };
        let (mut own, mut rules) = (Vec::new(), Vec::new());
        for member in members.iter().filter(|member| held.iter().all(|held| !std::ptr::eq(*held, *member))) {
            let (key, value) = (&*member.key, member.value);
            let option = beside::named_by(key)
                .filter(|option| !option.is_common_word() || self.takes(option, value, outer));
            match option {
                _ if key == "rules" => rules.push((None, value)),
                _ if key == "version" && (is_pack || members.iter().any(|member| member.key == "levels")) => {
                }
                _ if scope.is_pack && MISPLACED.contains(&key) && (option.is_some() || key == "rule") => {
                    return Err(Fault::new(
                        value,
                        format!("\"{key}\" would be ignored here; put it inside the key \"rules\""),
                    ));
                }
                _ if scope.is_pack || scope.size.take(key, value) => own.push(member),
                Some(option) => rules.push((Some(option), value)),
                None if SETTINGS_KEYS.contains(&key) && value.starts_with('{') => {
                    for Member { key, value, .. } in members::members(value)? {
                        let option = beside::named_by(&key)
                            .filter(|option| !option.is_common_word() || self.takes(option, value, outer));
                        if !scope.size.take(&key, value) {
                            rules.extend(option.map(|option| (Some(option), value)));
                        }
                    }
                    own.push(member);
                }
                None => own.push(member),
            }
        }
        if let Some(&(_, at)) = rules.first() {
            scope.setup = self.setup(&rules, &outer.setup, scope.is_pack).map_err(|fault| Fault {
                at: if fault.at.is_empty() { at } else { fault.at },
                why: fault.why,
            })?;
        }
        Ok((scope, own))
    }

    /// Whether an option takes a value, and the rules then make sense.
    fn takes(&self, option: &'static Setting, value: &str, scope: &Scope) -> bool {
        let mut layer = Layer::default();
        layer.set_json(option, value).is_ok()
            && layer.has(option.name)
            && (option.name != "start" || {
                self.context.options.over([&scope.setup.layers[..], &[layer]].concat()).resolve().is_ok()
            })
    }

    /// The setup that some rules make of another. Each is the value of an option, or else an object of them.
    fn setup(
        &mut self,
        rules: &[(Option<&'static Setting>, &'a str)],
        outer: &Arc<Setup>,
        is_pack: bool,
    ) -> Parsed<'a, Arc<Setup>> {
        let text: String = rules
            .iter()
            .flat_map(|(option, value)| [option.map_or("", |option| option.name), value, "\n"])
            .collect();
        if let Some((_, _, setup)) =
            self.levels.last.as_ref().filter(|(last, below, _)| *last == text && Arc::ptr_eq(below, outer))
        {
            return Ok(Arc::clone(setup));
        }
        let mut layer = Layer::default();
        for &(_, object) in rules.iter().filter(|(option, _)| option.is_none()) {
            if is_pack || !object.starts_with('{') {
                layer = parse::<Option<Layer>>(object)?.unwrap_or_default();
                continue;
            }
            for member in members::members(object)?
                .iter()
                .filter(|member| !["version", "$schema"].contains(&&*member.key))
            {
                let unknown =
                    || Fault::new(member.raw_key, format!("there is no rule {}", quote(&member.key)));
                set(&mut layer, beside::named_by(&member.key).ok_or_else(unknown)?, member.value)?;
            }
        }
        rules.iter().try_for_each(|&(option, value)| {
            option.map_or(Ok(()), |option| set(&mut layer, option, value))
        })?;
        if layer == Layer::default() {
            return Ok(Arc::clone(outer));
        }
        let layers = [&outer.layers[..], &[layer]].concat();
        let draft = self.context.options.over(layers.clone()).resolve().map_err(|error| placed("", error))?;
        let setup = Arc::new(Setup::new(draft, layers));
        self.levels.last = Some((text, Arc::clone(outer), Arc::clone(&setup)));
        Ok(setup)
    }
}

fn set<'a>(layer: &mut Layer, option: &'static Setting, value: &'a str) -> Parsed<'a, ()> {
    layer.set_json(option, value).map_err(|error| placed(value, error))
}

/// A refusal of options, as one of the text that gave them.
fn placed(at: &str, error: ReadError) -> Fault<'_> {
    let mut why = error.diagnostic().cloned().unwrap_or_else(|| Diagnostic::new(Kind::Mistake, &error));
    why.kind = Kind::Mistake;
    Fault::of(at, why)
}

impl Size {
    /// Says whether a key gives a side of the board, or both.
    fn take(&mut self, key: &str, value: &str) -> bool {
        let mut words =
            name_words(key).filter(|word| !is_among(word, &["num", "n", "count", "grid", "board"]));
        let word =
            words.next().or(is_among(key, &["n"]).then_some("size")).filter(|_| words.next().is_none());
        let is = |names: &[&str]| word.is_some_and(|word| is_among(word, names));
        let is_both = is(&["size", "side", "dim", "dims", "dimension", "dimensions", "shape"]);
        match (value.trim_matches('"').parse().ok(), parse::<[usize; 2]>(if is_both { value } else { "" })) {
            (Some(side), _) if is(&["width", "w", "cols", "columns", "ncols", "ncol"]) => {
                self.columns = Some(side)
            }
            (Some(side), _) if is(&["height", "h", "rows", "nrows", "nrow"]) => self.rows = Some(side),
            (Some(side), _) if is_both && !is(&["shape"]) => self.lone = Some(side),
            (_, Ok([rows, columns])) => {
                *self = Self { is_either_way: !is(&["shape"]), ..Self::exactly(rows, columns) }
            }
            _ if is_both && value.starts_with('{') => {
                return members::members(value)
                    .is_ok_and(|sides| sides.iter().all(|side| self.take(&side.key, side.value)));
            }
            _ => return false,
        }
        true
    }
}

/// Gives a board its name, par and solution, and keeps the other members as the user's own. Outside a pack, so is one of
/// those three that is not in a pack's form.
pub(super) fn describe<'a>(piece: &mut Piece, members: Vec<&Member<'a>>, is_pack: bool) -> Parsed<'a, ()> {
    let mut own = Vec::new();
    for member in members {
        let (value, level) = (member.value, &mut piece.level);
        let parsed = match &*member.key {
            "name" => parse::<Option<String>>(value).map(|name| piece.name = piece.name.take().or(name)),
            "par" => parse(value).map(|par: Option<u64>| level.par = level.par.or(par)),
            "solution" => parse::<Option<Moves>>(value).map(|moves| level.solution = moves.map(Vec::from)),
            _ => {
                own.push(member);
                continue;
            }
        };
        match parsed {
            Err(fault) if is_pack => return Err(fault),
            Err(_) => {
                own.push(member);
                match &*member.key {
                    "par" => level.par = value.trim_matches('"').trim_end_matches(".0").parse().ok(),
                    "solution" => level.solution = presses(value, &piece.board),
                    _ => {}
                }
            }
            Ok(()) => {}
        }
    }
    let keys = piece.level.level_keys.take().into_iter().chain(own_keys(&own));
    piece.level.level_keys = keys.reduce(|inner, outer| inner.iter().chain(outer.iter()).cloned().collect());
    Ok(())
}

/// A solution as a list of buttons, or as a grid of how often each is pressed.
fn presses(value: &str, board: &unlit_core::Board) -> Option<Vec<Run>> {
    let grid = crate::notation::numbers(value.trim_matches('"')).ok()?;
    let is_grid = grid.shape == *board.shape()
        || grid.values.len() == board.shape().cells() && grid.values.contains(&0);
    let numbers = grid.values.iter().map(|&number| number.try_into().ok());
    match is_grid {
        true => Some(
            (1..)
                .zip(numbers.collect::<Option<Vec<_>>>()?)
                .filter(|(_, times)| *times > 0)
                .map(|(button, times)| Run { step: Move::Press(button), times })
                .collect(),
        ),
        false => parse::<Vec<JsonRun>>(value).ok().map(|runs| runs.into_iter().map(|run| run.0).collect()),
    }
}
