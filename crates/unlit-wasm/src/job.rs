//! The calls of the npm package, whose `index.ts` documents them.

#![allow(missing_docs)]

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use unlit::format::{AnswerReader, Entry, Options, Reader};
use unlit::frontend::{Solvers, Spelling, json_line, parse_moves, shaped_rules, spelt_options};
use unlit::generate::{Request, Symmetry};
use unlit::judge::{Judge, Verdict};
use unlit::verify::Replay;
use unlit::{Answer, Limits, Rules, Solver};
use wasm_bindgen::prelude::*;

use crate::js::{Result, from_js, pairs, to_js};

/// An option as a property: `holdCost: "2"`.
const AS_A_PROPERTY: Spelling = Spelling(|name, value| {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    let key = words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..]);
    value.map_or_else(|| format!("the option {key}"), |value| format!("{key}: {value:?}"))
});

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
struct Wish {
    count: u64,
    seed: u64,
    par: Option<(u64, u64)>,
    unique: bool,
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
    moves: Vec<String>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: JsValue, seconds: f64, bytes: Option<f64>) -> Result<Job> {
        let mut options = spelt_options(AS_A_PROPERTY);
        for (name, value) in pairs(settings)? {
            options.set(&name, &value)?;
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

    /// Remarks on how the board was understood.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// The command's JSON.
    pub fn solve(&mut self, board: &str) -> Result<String> {
        let Entry { rules, board, .. } = self.read(board)?;
        let answer = solver_for(&rules)?.solve_within(board, &self.limits)?;
        Ok(String::from_utf8(json_line(&rules, &answer))?)
    }

    pub fn hint(&mut self, board: &str, moves: &str) -> Result<JsValue> {
        let Entry { rules, board, .. } = self.read(board)?;
        let mut game = Replay::new(&rules, board)?;
        game.play_all(parse_moves(moves)?)?;
        let answer: Answer = solver_for(&rules)?.solve_rest(&game, &self.limits)?;
        let moves = answer.solution().into_iter().flat_map(|solution| solution.moves());
        to_js(&Hint {
            status: answer.status().name(),
            cost: answer.solution().map(|solution| solution.cost()),
            moves: moves.map(|step| step.to_string()).collect(),
        })
    }

    /// `answer` is JSON, or with `is_moves`, a list of moves.
    pub fn check(&mut self, board: &str, answer: &str, is_moves: bool, demands_par: bool) -> Result<JsValue> {
        let Entry { rules, board, .. } = self.read(board)?;
        let claim = match is_moves {
            true => unlit::format::Claim::from_moves(parse_moves(answer)?),
            false => AnswerReader::new(answer.as_bytes()).next().ok_or("there is no answer to check")??,
        };
        let judge = if demands_par { Judge::default().with_optimal() } else { Judge::default() };
        to_js(&match judge.verdict(&*solver_for(&rules)?, &board, &claim, &self.limits)? {
            Verdict::Right => Judgement { status: "right", mistake: None },
            Verdict::Wrong(mistake) => Judgement { status: "wrong", mistake: Some(mistake.to_string()) },
            _ => Judgement { status: "undecided", mistake: None },
        })
    }

    pub fn generate(&self, wish: JsValue) -> Result<JsValue> {
        let Wish { count, seed, par, unique, symmetry } = from_js(wish)?;
        let mut request = Request::new(seed).with_count(count).with_find_par();
        if let Some((least, most)) = par {
            request = request.with_par(least..=most);
        }
        if unique {
            request = request.with_unique();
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
        let boards = (reader.next().transpose()?, reader.next().transpose()?);
        self.notes = reader.take_notes();
        match boards {
            (Some(entry), None) => Ok(entry),
            _ => Err("expected one board, but the text has more".into()),
        }
    }
}
