//! Puzzles whose cells count up and never wrap, such as part two of Advent of Code 2025, day 10.
//!
//! Counters are [one more kind of cell](Rules::with_counters), which the [`Solver`] takes like any other. A [`Machine`]
//! is a short way there: the buttons and costs of some rules, with a start and a goal of up to a billion for each cell.
//!
//! ```
//! use unlit::counters::Machine;
//! use unlit::{Button, Rules};
//!
//! let rules = Rules::default().with_wiring([Button::new([1]), Button::new([1, 2]), Button::new([2])]);
//! let machine = Machine::new(&rules, [0, 0], [Some(260), Some(12)])?;
//! assert_eq!(machine.solve()?.to_string(), "260 1*248 2*12");
//! # Ok::<(), unlit::Error>(())
//! ```

use std::io::BufRead;
use std::sync::Arc;

pub use unlit_core::{Answer, Solution};
use unlit_core::{Board, Error, Goal, GoalDrawing, Limits, Rules, Shape};
use unlit_solve::Solver;
use unlit_text::format::{self, Entry, Options, ReadError};

/// A board of counters with its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    rules: Arc<Rules>,
    board: Board,
}

impl Machine {
    /// A machine with the buttons and costs of `rules`, and a start and a goal for each cell in reading order.
    /// A goal of `None` is any value. The cells have the rules' shape, or else stand in one row.
    pub fn new(
        rules: &Rules,
        start: impl IntoIterator<Item = u32>,
        goal: impl IntoIterator<Item = Option<u32>>,
    ) -> Result<Self, Error> {
        if rules.states() != 2 && !rules.has_counters() || *rules.goal() != Goal::Off {
            return Err(Error::CountersWith { what: "a number of states, or a second goal" });
        }
        let start = Vec::from_iter(start);
        let shape = rules.shape().cloned().unwrap_or(Shape::rectangle(1, start.len()));
        let goal = Goal::Drawn(GoalDrawing::new(shape.clone(), goal));
        let Entry { rules, board, .. } =
            Entry::new(Board::new(shape, start)?, rules.clone().with_counters().with_goal(goal))?;
        Ok(Self { rules, board })
    }

    /// The rules, with the goal.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The value at which each cell starts.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cheapest solution, or that there is none, however long the proof takes.
    pub fn solve(&self) -> Result<Answer, Error> {
        self.solve_within(&Limits::default())
    }

    /// The best answer within `limits`.
    pub fn solve_within(&self, limits: &Limits) -> Result<Answer, Error> {
        Solver::new(&self.rules)?.solve_within(self.board.clone(), limits)
    }
}

/// Yields each machine of an input, as a [`format::Reader`] does with the option `counters`.
///
/// ```
/// use unlit::counters::Reader;
/// use unlit::format::Options;
///
/// let text = "[.#.] (0,1,2) (0) (2) (1,2) {4,4,6}";
/// let machine = Reader::new(text.as_bytes(), &Options::default())?.next().unwrap()?;
/// assert_eq!(machine.solve()?.solution().unwrap().cost(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R>(format::Reader<R>);

impl<R: BufRead> Reader<R> {
    /// Reads as much as it takes to know the format. The options need not name `counters`.
    pub fn new(input: R, options: &Options) -> Result<Self, ReadError> {
        let mut options = options.clone();
        options.set("counters", "true")?;
        format::Reader::new(input, &options).map(Self)
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Machine, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|Entry { rules, board, .. }| Machine { rules, board }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::AnswerReader;
    use crate::judge::Judge;
    use crate::{Move, Order};

    fn read(text: &str, settings: &[(&str, &str)]) -> Result<Vec<Machine>, ReadError> {
        let mut options = Options::default();
        settings.iter().try_for_each(|(name, value)| options.set(name, value))?;
        Reader::new(text.as_bytes(), &options)?.collect()
    }

    #[test]
    fn what_counters_cannot_mean_is_refused() {
        let error = |rules: Rules, goal| Machine::new(&rules, [0], [Some(goal)]).unwrap_err();
        let plain = Rules::default;
        for rules in [
            plain().with_hold_cost(1),
            plain().with_order(Order::LitOnly),
            plain().with_states(3),
            plain().with_both_ways(true),
            plain().with_down(true),
        ] {
            assert!(matches!(error(rules, 1), Error::CountersWith { .. }));
        }
        assert!(matches!(error(plain(), 1_000_000_001), Error::CounterTooHigh { .. }));
        assert!(matches!(error(Rules::grid(2, 2), 1), Error::CellCount { .. }));
    }

    #[test]
    fn boards_and_goals_are_read_in_any_usual_notation() {
        for board in [
            "0,1/2,3",
            "01/23",
            "0 1\r\n2 3\r\n",
            "[[0, 1], [2, 3]]",
            "\u{FEFF}[0 1; 2 3]",
            "0,1,2,3",
            "array([[0., 1.],\n       [2., 3.]])",
            "| 0 | 1 |\n| 2 | 3 |",
            "0\n1\n2\n3",
        ] {
            for goal in ["4,?/6,7", "4?/67", "[[4, ?], [6, 7]]"] {
                let [machine] = &read(board, &[("goal", goal)]).unwrap()[..] else { panic!("{board}") };
                let wanted = GoalDrawing::new(Shape::rectangle(2, 2), [Some(4), None, Some(6), Some(7)]);
                assert_eq!(
                    (machine.board.to_string(), machine.rules.goal()),
                    ("01/23".to_owned(), &Goal::Drawn(wanted))
                );
            }
        }
        assert_eq!(read("0,0\n1,1\n\n2,2\n", &[("goal", "5,5")]).unwrap().len(), 3);
    }

    #[test]
    fn a_rules_file_gives_costs_and_amounts_of_any_size() {
        let coins = r#"{"version": 1, "goal": "1000000,", "wiring": [
            {"cells": [1], "amounts": [255]}, {"cells": [1], "amounts": [999], "cost": 3}, {"cells": [1], "cost": 50}]}"#;
        let machine = &read("10", &[("rules", coins)]).unwrap()[0];
        let by_hand = (0..=1000u64).flat_map(|large| (0..3922).map(move |small| (large, small)));
        let cost = |(large, small)| {
            Some(3 * large + small + 50 * 999_990u64.checked_sub(999 * large + 255 * small)?)
        };
        assert_eq!(machine.solve().unwrap().solution().map(Solution::cost), by_hand.filter_map(cost).min());
        assert!(Rules::from_json(coins).unwrap().validate().is_err());
        assert_eq!(Rules::from_json(&machine.rules.to_json()).unwrap(), *machine.rules);
    }

    #[test]
    fn mistakes_in_the_input_are_named() {
        let goal = [("goal", "5,3")];
        let cases: [(&str, &[_], &str); 9] = [
            ("[..] (0) (1)", &[], "one pair of braces"),
            ("[..] (0) (1) {1,2,3}", &[], "expected 2 numbers"),
            ("[.] (0) {1000000001}", &[], "1000000000"),
            ("[.] (0) {1}", &goal, "cannot have another"),
            ("0,0", &[], "need a goal"),
            ("0,0", &[("goal", "53"), ("wiring", "1 2")], "two readings"),
            ("0,-1", &goal, "column 3"),
            ("0,0", &[goal[0], ("wiring", "1*-1 2")], "only count up"),
            ("0,0", &[goal[0], ("states", "2")], "never wrap"),
        ];
        for (text, settings, words) in cases {
            let message = read(text, settings).unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }

    #[test]
    fn answers_are_judged_by_replay() {
        let machine = &read("[..] (0) (0,1) (1) {260,12}", &[]).unwrap()[0];
        let verdicts = [
            ("260 1*248 2*12", "right"),
            ("272 1*259 3*12 1", "right"),
            (
                r#"{"status": "optimal", "counts": [260, 0, 12]}"#,
                "wrong: the moves cost 272, but there is a solution that costs 260",
            ),
            (
                r#"{"lower_bound": 261, "counts": [260, 0, 12]}"#,
                "wrong: the lower bound is 261, but there is a solution that costs 260",
            ),
            ("259 1*247 2*12", "wrong: counter 1 ends at 259, not 260"),
            ("1 1*18446744073709551615", "wrong: counter 1 ends at 4294967295 or more, not 260"),
            ("9 1*248 2*12", "wrong: the stated cost is 9, but the moves cost 260"),
            ("260", "wrong: there is a cost of 260, but no moves to replay"),
            ("1 4", "wrong: there is no button 4"),
            ("unsolvable", "wrong: the board has a solution"),
        ];
        let solver = Solver::new(&machine.rules).unwrap();
        for (text, expected) in verdicts {
            let claim = AnswerReader::new(text.as_bytes()).next().unwrap().unwrap();
            let verdict = Judge::default().verdict(&solver, &machine.board, &claim, &Limits::default());
            assert_eq!(verdict.unwrap().to_string(), expected);
        }
    }

    #[test]
    fn a_file_of_counters_keeps_its_meaning() {
        let file = include_str!("../../unlit-text/tests/fixtures/rules-v1-counters.json");
        let machine = &read("1,0", &[("rules", file)]).unwrap()[0];
        assert_eq!([0, 1].map(|cell| machine.rules.goal().state_of(cell)), [Some(904), Some(3)]);
        assert_eq!(machine.solve().unwrap().solution().unwrap().counts(Move::Press, 2), [3, 3]);
    }
}
