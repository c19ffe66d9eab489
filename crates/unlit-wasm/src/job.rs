//! The calls of the npm package, whose `index.ts` documents them.

#![allow(missing_docs)]

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use unlit::counters::Machine;
use unlit::format::{AnswerReader, Claim, Entry, Options, Output, ReadError, Reader};
use unlit::frontend::{
    SETTINGS, Solvers, Spelling, counters, has_counters, json_line, parse_moves, shaped_rules, spelt_options,
    state_names,
};
use unlit::generate::{Request, Symmetry};
use unlit::judge::{Judge, Verdict};
use unlit::verify::Replay;
use unlit::{Limits, Rules, Solver};
use wasm_bindgen::prelude::*;

use crate::js::{Result, from_js, pairs, to_js};

const NO_ANSWER: &str = "there is no answer to check";

/// An option as a property: `holdCost: "2"`.
const AS_A_PROPERTY: Spelling = Spelling(|name, value| {
    let key = camel_case(name);
    value.map_or_else(|| format!("the option {key}"), |value| format!("{key}: {value:?}"))
});

fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}

/// The long name of the option that a property sets.
fn option_for(key: &str) -> Result<&'static str> {
    let names = || SETTINGS.iter().map(|setting| setting.name);
    Ok(names().find(|name| camel_case(name) == key).ok_or_else(|| {
        let keys: Vec<_> = names().map(camel_case).collect();
        format!("there is no option {key:?} here; those for rules and reading are {}", keys.join(", "))
    })?)
}

thread_local! {
    /// A game makes many calls under the same rules.
    static SOLVERS: RefCell<Solvers> = RefCell::default();
}

fn solver_for(rules: &Arc<Rules>) -> Result<Arc<Solver>> {
    Ok(SOLVERS.with_borrow_mut(|solvers| solvers.get(rules).cloned())?)
}

/// The options of one call.
#[wasm_bindgen]
pub struct Job {
    options: Options,
    limits: Limits<'static>,
    notes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wish {
    count: u64,
    seed: u64,
    par: Option<(u64, u64)>,
    unique: bool,
    one_solution: bool,
    symmetry: Option<String>,
}

#[derive(Serialize)]
struct Level {
    board: Vec<Vec<Option<u8>>>,
    par: Option<u64>,
}

#[derive(Serialize)]
struct Judgement {
    status: &'static str,
    mistake: Option<String>,
}

#[derive(Serialize)]
struct Hint {
    status: &'static str,
    cost: Option<u64>,
    next: Option<String>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: JsValue, seconds: f64, bytes: Option<f64>) -> Result<Job> {
        let mut options = spelt_options(AS_A_PROPERTY);
        for (key, value) in pairs(settings)? {
            options.set(option_for(&key)?, &value)?;
        }
        let mut limits = Limits::default();
        if let Ok(time) = Duration::try_from_secs_f64(seconds) {
            limits = limits.with_time(time);
        }
        if let Some(bytes) = bytes {
            limits = limits.with_memory(bytes as u64);
        }
        Ok(Self { options, limits, notes: Vec::new() })
    }

    /// The names of the states, if the options give any.
    pub fn symbols(&self) -> Option<Vec<String>> {
        state_names(&self.options).map(|names| names.all().to_vec())
    }

    /// Remarks on how the board was understood.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// The command's JSON.
    pub fn solve(&mut self, board: &str) -> Result<String> {
        if has_counters(&self.options) {
            let (machine, mut json) = (self.read_machine(board)?, Vec::new());
            counters::write_answer(&mut json, Output::Json, &machine, &machine.solve_within(&self.limits)?)?;
            return Ok(String::from_utf8(json)?);
        }
        let Entry { rules, board, .. } = self.read(board)?;
        let answer = solver_for(&rules)?.solve_within(board, &self.limits)?;
        Ok(String::from_utf8(json_line(&rules, &answer))?)
    }

    pub fn hint(&mut self, board: &str, moves: &str) -> Result<JsValue> {
        let Entry { rules, board, .. } = self.read(board)?;
        let mut game = Replay::new(&rules, board)?;
        game.play_all(parse_moves(moves)?)?;
        let answer = solver_for(&rules)?.solve_rest(&game, &self.limits)?;
        to_js(&Hint {
            status: answer.status().name(),
            cost: answer.solution().map(|solution| solution.cost()),
            next: answer.solution().and_then(|solution| solution.moves().next()).map(|step| step.to_string()),
        })
    }

    /// `answer` is JSON, or with `is_moves`, a list of moves.
    pub fn check(&mut self, board: &str, answer: &str, is_moves: bool, demands_par: bool) -> Result<JsValue> {
        let judge = if demands_par { Judge::default().with_optimal() } else { Judge::default() };
        let verdict = if has_counters(&self.options) {
            let claim = match is_moves {
                true => counters::Claim::from_presses(answer)?,
                false => counters::claims(answer.as_bytes()).next().ok_or(NO_ANSWER)??,
            };
            counters::ruling(judge, &self.read_machine(board)?, &claim, &self.limits)?.verdict
        } else {
            let Entry { rules, board, .. } = self.read(board)?;
            let claim = match is_moves {
                true => Claim::from_moves(parse_moves(answer)?),
                false => AnswerReader::new(answer.as_bytes()).next().ok_or(NO_ANSWER)??,
            };
            judge.verdict(&*solver_for(&rules)?, &board, &claim, &self.limits)?
        };
        to_js(&match verdict {
            Verdict::Right => Judgement { status: "right", mistake: None },
            Verdict::Wrong(mistake) => Judgement { status: "wrong", mistake: Some(mistake.to_string()) },
            _ => Judgement { status: "undecided", mistake: None },
        })
    }

    pub fn generate(&self, wish: JsValue) -> Result<JsValue> {
        let Wish { count, seed, par, unique, one_solution, symmetry } = from_js(wish)?;
        let mut request = Request::new(seed).with_count(count).with_find_par();
        if let Some((least, most)) = par {
            request = request.with_par(least..=most);
        }
        if unique {
            request = request.with_unique();
        }
        if one_solution {
            request = request.with_one_solution();
        }
        request = match symmetry.as_deref() {
            None => request,
            Some("mirror") => request.with_symmetry(Symmetry::Mirror),
            Some("rotate") => request.with_symmetry(Symmetry::Rotate),
            Some(_) => return Err("the symmetry must be mirror or rotate".into()),
        };
        let mut levels = Vec::new();
        for level in solver_for(&Arc::new(shaped_rules(&self.options)?))?.generate(&request, &self.limits)? {
            let level = level?;
            levels.push(Level {
                board: level.board().rows().map(Iterator::collect).collect(),
                par: level.par(),
            });
        }
        to_js(&levels)
    }

    fn read(&mut self, text: &str) -> Result<Entry> {
        let mut reader = Reader::new(text.as_bytes(), &self.options)?;
        let entry = only(&mut reader);
        self.notes = reader.take_notes();
        entry
    }

    fn read_machine(&mut self, text: &str) -> Result<Machine> {
        let mut reader = unlit::counters::Reader::new(text.as_bytes(), &self.options)?;
        self.notes = reader.take_notes();
        only(&mut reader)
    }
}

fn only<T>(boards: &mut impl Iterator<Item = std::result::Result<T, ReadError>>) -> Result<T> {
    match (boards.next().transpose()?, boards.next().transpose()?) {
        (Some(board), None) => Ok(board),
        (Some(_), Some(_)) => Err("expected one board, but the text has more".into()),
        (None, _) => Err("expected a board, but the text has none".into()),
    }
}
