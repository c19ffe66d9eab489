//! The jobs on one board: solving, playing, hints and verdicts.

use serde::Deserialize;
use serde_json::Value;
use unlit_core::model::MAX_COUNT;
use unlit_core::verify::Replay;
use unlit_core::{Answer, Limits, Move, Run};
use unlit_solve::Answers;
use unlit_text::format::{AnswerReader, Claim, Entry, Format, ReadError};
use unlit_text::record::parse_moves;
use unlit_text::record::{self, Hint, Record};

use super::{Error, Session, rows};
use crate::judge::{Judge, Verdict};

/// What an answer must do, besides telling the truth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// The most presses, in place of those that the boards' format allows.
    pub max_presses: Option<usize>,
    /// Whether a solution must cost par.
    pub optimal: bool,
}

impl Demands {
    /// The judge for boards that came in this format.
    pub fn judge(self, format: Format) -> Judge {
        let usual = Judge::for_format(format);
        Judge { max_presses: self.max_presses.or(usual.max_presses), demands_par: self.optimal }
    }
}

impl Session {
    /// The best answer within the limits.
    pub fn solve(&self, entry: &Entry, limits: &Limits) -> Result<Answer, Error> {
        Ok(self.solver(&entry.rules)?.solve_within(entry.board.clone(), limits)?)
    }

    /// The answers for boards that have the shape and the rules of `like`, with a byte for each of their cells.
    pub fn solve_many(&self, like: &Entry, states: &[u8], limits: &Limits) -> Result<Answers, Error> {
        if limits.ties.is_some() {
            return Err(
                ReadError::options("ties are listed for one board at a time, and not for an array").into()
            );
        }
        self.solver(&like.rules)?.solve_many(like.board.shape(), states, limits).map_err(
            |error| match error {
                unlit_core::Error::BoardState { .. } => Error::in_input(error),
                _ => error.into(),
            },
        )
    }

    /// The board after these moves, which the rules must allow.
    pub fn play(mut entry: Entry, moves: &[Run]) -> Result<Entry, Error> {
        if !moves.is_empty() {
            entry.board = game(&entry, moves)?.board().clone();
            if let Some((cell, _)) = entry.board.values().first_reaching(MAX_COUNT + 1) {
                return Err(Error::in_input(format!(
                    "these moves take counter {} past {MAX_COUNT}",
                    cell + 1
                )));
            }
            (entry.par, entry.solution) = (None, None);
        }
        Ok(entry)
    }

    /// Where these moves lead, which the rules must allow.
    pub fn position(entry: &Entry, moves: &[Run]) -> Result<record::Position, Error> {
        let game = game(entry, moves)?;
        let (cost, won) = game.score();
        Ok(record::Position { board: rows(game.board(), entry.names.as_ref()), won, cost })
    }

    /// The best way to go on after these moves.
    pub fn hint(&self, entry: &Entry, played: &[Run], limits: &Limits) -> Result<Hint, Error> {
        let answer = self.solver(&entry.rules)?.solve_rest(&game(entry, played)?, limits)?;
        let next = answer.solution().and_then(|solution| solution.moves().next()).map(|step| match step {
            Move::Press(button) => button.into(),
            other => other.to_string().into(),
        });
        Ok(Hint { status: (&answer).into(), next, cost: answer.solution().map(|solution| solution.cost()) })
    }

    /// Judges an answer for a board.
    pub fn check(
        &self,
        entry: &Entry,
        claim: &Claim,
        judge: Judge,
        limits: &Limits,
    ) -> Result<record::Verdict, Error> {
        let ruling = judge.ruling(&*self.solver(&entry.rules)?, &entry.board, claim, limits)?;
        let (status, mistake) = match ruling.verdict {
            Verdict::Right => ("right", None),
            Verdict::Wrong(mistake) => ("wrong", Some(mistake.to_string())),
            Verdict::Undecided => ("undecided", None),
        };
        Ok(record::Verdict { status, mistake, rests_on_solver: ruling.rests_on_solver })
    }

    /// The moves in a program's list, where each is a button's number or a word such as `h7`.
    pub fn moves(list: &[Value]) -> Result<Vec<Run>, Error> {
        let read = |item: &Value| match (item.as_u64().map(usize::try_from), item.as_str().map(parse_moves)) {
            (Some(Ok(button)), _) => Ok(Move::Press(button).into()),
            (_, Some(Ok(moves))) if moves.len() == 1 => Ok(moves[0]),
            _ => Err(Error::in_input(format!(
                "a move is one button such as 7, or h7, r7 or 7*250, not {item}"
            ))),
        };
        list.iter().map(read).collect()
    }

    /// What a program's answer for a board claims. It is a cost, a list of moves, rows of counts, a record, or the
    /// text of one answer.
    pub fn claim(entry: &Entry, answer: &Value) -> Result<Claim, Error> {
        match answer {
            Value::Number(cost) => u64::deserialize(cost).map(Claim::Par).map_err(Error::in_input),
            rows if rows[0].is_array() => {
                Claim::from_grid(&Vec::deserialize(rows).map_err(Error::in_input)?, entry)
                    .map_err(Error::in_input)
            }
            Value::Array(moves) => Ok(Claim::from_moves(Self::moves(moves)?)),
            Value::String(text) => {
                let claims = AnswerReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
                let found = claims.len();
                let only = <[_; 1]>::try_from(claims).map(|[claim]| claim);
                only.map_err(|_| Error::in_input(format!("expected one answer, found {found}")))
            }
            record => {
                Record::deserialize(record).map_err(Error::in_input)?.into_claim().map_err(Error::in_input)
            }
        }
    }
}

fn game(entry: &Entry, moves: &[Run]) -> Result<Replay, Error> {
    let mut game = Replay::new(&entry.rules, entry.board.clone())?;
    for &step in moves {
        game.play(step).map_err(|fault| Error::in_input(format!("cannot play {step}: {fault}")))?;
    }
    Ok(game)
}
