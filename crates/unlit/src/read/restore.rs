//! From a claim back to the answer that was written down as it.

use super::Claim;
use crate::model::Presses;
use crate::packed::Digits;
use crate::verify::Replay;
use crate::{Answer, Board, Move, Obstacle, Order, Rules, Solution};

impl Claim {
    /// The answer that this claim states, so that a stored one can be drawn.
    ///
    /// Moves and witnesses are replayed, and there is no answer if they fail or the claim is unknown. What
    /// only a solver can confirm is taken on trust: the [judge](crate::judge) checks that.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub fn to_answer(&self, rules: &Rules, board: &Board) -> Option<Answer> {
        let mut replay = Replay::new(rules, board.clone()).ok()?;
        let cells = board.shape().cells();
        match self {
            Self::Solution { moves, lower_bound, is_optimal, .. } => {
                let cost = moves
                    .iter()
                    .try_for_each(|&step| replay.play(step))
                    .and_then(|()| replay.finish())
                    .ok()?;
                let (mut pressed, mut held) = (Vec::new(), Vec::new());
                for step in moves {
                    match *step {
                        Move::Press(button) => pressed.push(button),
                        Move::Hold(cell) => held.push(cell),
                        Move::Reverse(_) => return None,
                    }
                }
                let presses = match rules.order() {
                    Order::Any => {
                        Presses::Counts(counts(&pressed, rules.wiring().map_or(cells, <[_]>::len))?)
                    }
                    _ => Presses::Sequence(pressed.iter().map(|button| button - 1).collect()),
                };
                let holds = counts(&held, rules.hold_cost().map_or(0, |_| cells))?;
                let lower_bound = if *is_optimal { cost } else { lower_bound.unwrap_or(0).min(cost) };
                Some(Solution::new(cost, lower_bound, presses, holds).into())
            }
            Self::Unsolvable { witness, repair, is_repair_optimal } => {
                witness.iter().try_for_each(|weights| replay.check_witness(weights.iter().copied())).ok()?;
                Some(Answer::Unsolvable(Obstacle {
                    witness: witness.clone().map(Digits::from),
                    repair: counts(repair.as_deref()?, cells)?,
                    repair_optimal: *is_repair_optimal,
                }))
            }
            Self::Unknown => None,
        }
    }
}

/// How often each number from 1 to `len` is listed, if no other is, and none more than 255 times.
fn counts(numbers: &[usize], len: usize) -> Option<Digits> {
    let mut counts = Digits::zeros(len);
    for number in numbers {
        let index = number.checked_sub(1).filter(|&index| index < len)?;
        counts.set(index, counts.get(index).checked_add(1)?);
    }
    Some(counts)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::format::{AnswerReader, AnswerWriter, Entry, Figure, Format, Output};
    use crate::testing::{random_board, random_rules};
    use crate::{Answer, Board, Rules, Solver};

    fn restore(text: &[u8], rules: &Rules, board: &Board) -> Option<Answer> {
        AnswerReader::new(text).next().unwrap().unwrap().to_answer(rules, board)
    }

    #[test]
    fn a_restored_answer_is_drawn_like_the_first() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let rules = random_rules(&mut rng, 1 << 9);
            let board = random_board(&mut rng, &rules);
            let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
            let mut writer = AnswerWriter::new(Vec::new(), Output::Json, Format::Grid);
            writer.start(&Entry::new(board.clone(), rules.clone()).unwrap()).unwrap().write(&answer).unwrap();
            let text = writer.finish().unwrap();
            assert_eq!(AnswerReader::new(&text[..]).next().unwrap().unwrap(), (&answer).into());
            let restored = restore(&text, &rules, &board).unwrap();
            let draw = |answer| Figure::new(&rules, &board).with_answer(answer).to_string();
            assert_eq!(draw(&restored), draw(&answer), "{rules:?}");
        }
    }

    #[test]
    fn a_claim_that_fails_its_replay_has_no_answer() {
        let bad_witness = r#"{"status":"unsolvable","witness":[1,1],"repair":[1]}"#;
        for text in ["0", "1 3", "2 h1 h2", "unknown", bad_witness] {
            assert_eq!(restore(text.as_bytes(), &Rules::default(), &"XX".parse().unwrap()), None, "{text}");
        }
    }
}
