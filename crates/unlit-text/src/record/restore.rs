//! From an answer that was stored as JSON, as in a pickle, back to the answer itself.

use super::{List, Record, Status, Tie};
use crate::notation::Entry;
use unlit_core::model::{Count, Presses};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Goal, Limit, Move, Obstacle, Run, Solution, Ties};

impl Record<'_> {
    /// The answer that this is the record of. It is taken on trust, provided that it fits the board.
    pub fn restore(mut self, Entry { board, rules, .. }: &Entry) -> Option<Answer> {
        let (cells, buttons) = (board.shape().cells(), rules.buttons(board.shape()));
        // JSON does not say how much memory was needed.
        let limits = [Limit::Time, Limit::BEYOND_ANY_MEMORY, Limit::Cancelled];
        let limit = limits.into_iter().find(|limit| self.limit.as_deref() == Some(limit.name()));
        if self.repair.is_some() {
            let witness = self.witness.map(Digits::from_iter).filter(|weights| weights.len() == cells);
            let obstacle =
                Obstacle::new(witness, counts(self.repair, cells)?, self.repair_optimal == Some(true));
            let ties =
                ties(self.repair_count, self.repairs_at_least, self.repairs.unwrap_or_default(), limit);
            let suspects = self.suspects.unwrap_or_default();
            return Some(Answer::Unsolvable(Obstacle { suspects, ties, ..obstacle }));
        }
        if self.status == Some(Status::Unsolvable) {
            let witness = self.witness.map(Digits::from_iter).filter(|weights| weights.len() == cells);
            return Some(Answer::Unsolvable(Obstacle { witness, ..Obstacle::bare() }));
        }
        let Some(cost) = self.cost else { return limit.map(Answer::Unknown) };
        let lower_bound = Some(self.lower_bound.unwrap_or(0)).filter(|&bound| bound <= cost)?;
        if rules.is_ordered() || rules.has_large_counts() {
            let exists = |run: &Run| match run.step {
                Move::Press(button) | Move::Reverse(button) => (1..=buttons).contains(&button),
                Move::Hold(cell) => (1..=cells).contains(&cell),
            };
            let runs = self.take_moves().filter(|runs| runs.iter().all(exists))?;
            let limit = limit.filter(|_| lower_bound < cost);
            return Some(Solution { limit, ..Solution::of_runs(cost, lower_bound, runs) }.into());
        }
        let presses = Presses::Counts(counts(self.presses, buttons)?);
        let held = rules.hold_cost().map_or(0, |_| cells);
        let tie = |tie: Tie| {
            let presses = Presses::Counts(counts(Some(tie.presses), buttons)?);
            Some(Solution::new(cost, cost, presses, counts(Some(tie.holds), held)?))
        };
        let cheapest = self.cheapest.into_iter().flatten().map(tie).collect::<Option<_>>()?;
        let solution = Solution {
            cost,
            lower_bound,
            presses,
            holds: counts(self.holds, held)?,
            reverses: counts(self.reverses, if rules.both_ways() { buttons } else { 0 })?,
            left: counts(self.left, if *rules.goal() == Goal::Fewest { cells } else { 0 })?,
            limit: limit.filter(|_| lower_bound < cost),
            ties: ties(self.cheapest_count, self.cheapest_at_least, cheapest, limit),
        };
        Some(solution.into())
    }
}

fn ties<T>(
    count: Option<String>,
    at_least: Option<String>,
    first: Vec<T>,
    limit: Option<Limit>,
) -> Option<Box<Ties<T>>> {
    let limit = limit.filter(|_| count.is_none());
    Some(Box::new(Ties { count: Count(count.or(at_least)?.parse().ok()?), first, limit }))
}

/// How often each number from 1 to `len` is listed, if no other is, and none more than 255 times.
fn counts(numbers: Option<List<usize>>, len: usize) -> Option<Digits> {
    let mut counts = Digits::zeros(len);
    for number in numbers.into_iter().flatten() {
        let index = number.checked_sub(1).filter(|&index| index < len)?;
        counts.set(index, counts.get(index).checked_add(1)?);
    }
    Some(counts)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::format::{AnswerReader, AnswerWriter, Claim, Figure, Format, Output};
    use unlit_core::Rules;
    use unlit_core::testing::{random_board, random_mechanism};
    use unlit_solve::Solver;

    fn restore(entry: &Entry, json: &str) -> Option<Answer> {
        serde_json::from_str::<Record>(json).unwrap().restore(entry)
    }

    #[test]
    fn a_restored_answer_is_written_and_drawn_like_the_first() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let rules = random_mechanism(&mut rng, 1 << 9);
            let entry = Entry::new(random_board(&mut rng, &rules), rules.clone()).unwrap();
            let json = |answer: &Answer| {
                let mut writer = AnswerWriter::new(Vec::new(), Output::Json, Format::Grid);
                writer.start(&entry).unwrap().write(answer).unwrap();
                String::from_utf8(writer.finish().unwrap()).unwrap()
            };
            // JSON leaves out the suspects, so a pickle adds them itself.
            let mut limits = unlit_core::Limits::default();
            limits.suspects = false;
            let answer = Solver::new(&rules).unwrap().solve_within(entry.board.clone(), &limits).unwrap();
            let text = json(&answer);
            let mut claim = AnswerReader::new(text.as_bytes()).next().unwrap().unwrap();
            // An answer does not know its goal, so it cannot tell no light left from no such list.
            if let Claim::Solution { left, .. } = &mut claim {
                left.take_if(|left| left.is_empty());
            }
            assert_eq!(claim, (&answer).into());
            let restored = restore(&entry, &text).unwrap();
            let draw = |answer| Figure::new(&rules, &entry.board).with_answer(answer).to_string();
            assert_eq!((json(&restored), draw(&restored)), (text, draw(&answer)), "{rules:?}");
        }
    }

    #[test]
    fn an_answer_that_does_not_fit_its_board_is_refused() {
        let entry = Entry::new("XX".parse().unwrap(), Rules::default()).unwrap();
        for text in [
            "{}",
            r#"{"cost":1,"presses":[3]}"#,
            r#"{"cost":1,"holds":[1]}"#,
            r#"{"cost":1,"lower_bound":2,"presses":[1]}"#,
            r#"{"repair":[0]}"#,
        ] {
            assert!(restore(&entry, text).is_none(), "{text}");
        }
    }
}
