use fastrand::Rng;

use super::*;
use unlit_core::testing::{plain_par, random_board, random_mechanism};
use unlit_core::{Goal, GoalDrawing, Order, Rules, Shape};
use unlit_text::format::{AnswerReader, AnswerWriter, Entry, Output};

fn claim(text: &[u8]) -> Claim {
    AnswerReader::new(text).next().unwrap().unwrap()
}

#[track_caller]
fn assert_verdicts(judge: Judge, rules: &Rules, board: &str, cases: &[(&str, &str)]) {
    let (solver, board) = (Solver::new(rules).unwrap(), board.parse().unwrap());
    for (answer, expected) in cases {
        let verdict = judge.verdict(&solver, &board, &claim(answer.as_bytes()), &Limits::default()).unwrap();
        assert_eq!(verdict.to_string().trim_start_matches("wrong: "), *expected, "{answer}");
    }
}

#[test]
fn moves_are_replayed() {
    let cases = [
        ("1 2", "right"),
        ("3 1 2 1", "right"),
        ("1 1", "light 3 is still on"),
        ("0", "light 1 is still on"),
        ("2 2", "the stated cost is 2, but the moves cost 1"),
        ("1 4", "there is no button 4"),
        ("1 0", "there is no button 0"),
        ("3 h1 h2 h3", "these rules have no holds"),
        ("5 1 1 1 1 2", "there are 5 presses, and the most allowed is 3"),
        ("unknown", "the answer is unknown"),
        ("unsolvable", "the board has a solution"),
    ];
    assert_verdicts(Judge::default().with_max_presses(3), &Rules::default(), "XXX", &cases);
}

#[test]
fn order_and_goal_are_enforced() {
    let cases = [("1 2", "right"), ("3 2 1 1", "press 2 breaks the order rule: button 1 is dark")];
    assert_verdicts(Judge::default(), &Rules::default().with_order(Order::LitOnly), "XXX", &cases);
    let cases = [("1 3", "right"), ("0", "light 2 ends unlike light 1")];
    assert_verdicts(Judge::default(), &Rules::default().with_goal(Goal::Same), "X--", &cases);
}

#[test]
fn locks_and_reverses_are_enforced() {
    let cases = [("1 2", "button 2 is locked"), ("1 r1", "these rules have no reverses")];
    assert_verdicts(Judge::default(), &Rules::default().with_locked([2]), "XXX", &cases);
    let cases =
        [("1 r2", "right"), (r#"{"reverses":[2]}"#, "right"), ("1 2", "light 1 ends in state 2, not 0")];
    assert_verdicts(Judge::default(), &Rules::default().with_states(4).with_both_ways(true), "111", &cases);
}

#[test]
fn the_lights_left_on_are_counted() {
    let cases = [
        ("1", "right"),
        ("1 1", "right"),
        ("0 1", "the stated cost is 0, but the moves cost 1"),
        (r#"{"status":"optimal","presses":[1],"left":[2]}"#, "right"),
        (r#"{"presses":[],"left":[2]}"#, "light 1 is left on, but is not listed"),
        ("1 h1", "these rules have no holds"),
        (r#"{"status":"unsolvable","witness":[1,1]}"#, "the goal allows boards with different witness sums"),
    ];
    assert_verdicts(Judge::default(), &Rules::default().with_goal(Goal::Fewest), "X-", &cases);
}

#[test]
fn par_is_confirmed_when_claimed_or_demanded() {
    let dearer = "the moves cost 3, but there is a solution that costs 1";
    let cases = [
        (r#"{"status":"optimal","presses":[2]}"#, "right"),
        (r#"{"status":"feasible","lower_bound":1,"presses":[1,1,2]}"#, "right"),
        (r#"{"status":"optimal","presses":[1,1,2]}"#, dearer),
        (
            r#"{"lower_bound":2,"presses":[1,1,2]}"#,
            "the lower bound is 2, but there is a solution that costs 1",
        ),
        (r#"{"lower_bound":9,"presses":[2]}"#, "the lower bound is 9, but there is a solution that costs 1"),
    ];
    assert_verdicts(Judge::default(), &Rules::default(), "XXX", &cases);
    assert_verdicts(Judge::default().with_optimal(), &Rules::default(), "XXX", &[("3 1 1 2", dearer)]);
}

#[test]
fn witnesses_and_repairs_are_checked() {
    let check = |rules: Rules, board, rest: &str, expected| {
        let answer = format!(r#"{{"status":"unsolvable",{rest}}}"#);
        assert_verdicts(Judge::default(), &rules, board, &[(&answer, expected)]);
    };
    let plain = Rules::default;
    let half_free = Goal::Drawn(GoalDrawing::new(Shape::rectangle(1, 2), [Some(0), None]));
    check(plain(), "X-", r#""witness":[1,1],"repair":[2],"repair_optimal":true"#, "right");
    check(plain(), "X-", r#""witness":[1]"#, "the witness has 1 weights for 2 lights");
    check(plain(), "X-", r#""witness":[1,0]"#, "move 1 changes the witness's sum");
    check(plain(), "X-", r#""witness":[0,0]"#, "board and goal have the same witness sum");
    check(plain(), "XX", r#""witness":[1,1]"#, "board and goal have the same witness sum");
    check(plain().with_hold_cost(1), "X-", r#""witness":[1,1]"#, "move h1 changes the witness's sum");
    let ambiguous = "the goal allows boards with different witness sums";
    check(plain().with_goal(half_free), "X-", r#""witness":[1,1]"#, ambiguous);
    check(plain(), "X-", r#""repair":[1,2]"#, "the repair leaves the board unsolvable");
    check(plain(), "X-", r#""repair":[3]"#, "there is no light 3 to hold");
    let wasteful = "the repair takes 3 holds, but there is one that takes 1";
    check(plain(), "X-", r#""repair":[1,1,2],"repair_optimal":true"#, wasteful);
}

#[test]
fn a_claim_that_the_solver_cannot_reach_is_undecided() {
    let (solver, board) =
        (Solver::new(&Rules::default()).unwrap(), Board::all_on(Shape::rectangle(99, 99)).unwrap());
    let verdict =
        Judge::default().verdict(&solver, &board, &claim(b"unsolvable"), &Limits::default().with_memory(1));
    assert_eq!(verdict, Ok(Verdict::Undecided));
}

#[test]
fn the_solver_is_right_and_false_claims_never_are() {
    let (mut rng, judge) = (Rng::with_seed(2), Judge::default().with_optimal());
    for _ in 0..200 {
        let rules = random_mechanism(&mut rng, 256);
        let (solver, board) = (Solver::new(&rules).unwrap(), random_board(&mut rng, &rules));
        let verdict = |claim: &Claim| judge.verdict(&solver, &board, claim, &Limits::default()).unwrap();
        let (entry, answer) =
            (Entry::new(board.clone(), rules.clone()).unwrap(), solver.solve(&board).unwrap());
        let mut writer = AnswerWriter::new(Vec::new(), Output::Json, Format::Grid);
        writer.start(&entry).unwrap().write(&answer).unwrap();
        let mut answer = claim(&writer.finish().unwrap());
        assert_eq!(verdict(&answer), Verdict::Right, "{rules:?} {board} {answer:?}");

        if plain_par(&rules, &board).is_some() {
            let witness = Some(random_board(&mut rng, &rules).digits().iter().collect());
            let lie = Claim::Unsolvable { witness, repair: None, is_repair_optimal: false };
            assert!(matches!(verdict(&lie), Verdict::Wrong(_)), "{rules:?} {board} {lie:?}");
        }
        // Where every move costs something, a cheapest solution has none to spare.
        if let Claim::Solution { moves, cost, lower_bound, .. } = &mut answer
            && rules.wiring().is_none()
            && rules.tiles().is_none()
            && rules.press_cost() > 0
            && *rules.goal() != Goal::Fewest
            && rules.hold_cost() != Some(0)
            && moves.pop().is_some()
        {
            (*cost, *lower_bound) = (None, None);
            assert!(matches!(verdict(&answer), Verdict::Wrong(Mistake::Replay(_))), "{rules:?} {board}");
        }
    }
}

#[test]
fn a_solver_that_is_wrong_is_caught_by_the_second_opinion() {
    let (mut rng, limits, mut caught) = (Rng::with_seed(5), Limits::default(), 0);
    for rules in [
        Rules::grid(9, 9),
        Rules::grid(4, 4).with_hold_cost(1),
        Rules::grid(3, 3).with_states(4).with_wrap(unlit_core::Wrap::Both),
    ] {
        let solver = Solver::new(&rules).unwrap();
        // It forgets that a press is undone by as many more as there are states less one.
        let faulty = |board: Board, limits: &Limits| {
            let mut solution = solver.solve_within(board, limits)?.solution().unwrap().clone();
            let presses = solution.moves().chain(vec![Move::Press(1); rules.states() as usize]);
            solution.presses = unlit_core::model::Presses::Runs(presses.map(Into::into).collect());
            solution.cost += u64::from(rules.states());
            solution.lower_bound = solution.cost;
            Ok(unlit_core::Answer::Optimal(solution))
        };
        let board = unlit_core::testing::scrambled_board(&mut rng, &rules);
        let claim = Claim::from(&faulty(board.clone(), &limits).unwrap());
        let rule = |judge: Judge| judge.rule(Case::new(&solver, &faulty, &board, &limits), &claim).unwrap();
        assert_eq!(rule(Judge::default()), Ruling { verdict: Verdict::Right, rests_on_solver: true });
        let ruling = rule(Judge::default().with_optimal());
        caught += usize::from(
            matches!(ruling.verdict, Verdict::Wrong(Mistake::NotOptimal { .. })) && !ruling.rests_on_solver,
        );
    }
    assert_eq!(caught, 3);
}
