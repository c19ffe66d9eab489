use fastrand::Rng;

use super::*;
use crate::format::{AnswerReader, Claim, Entry, Format, Options, Reader};
use unlit_core::model::Presses;
use unlit_core::packed::Digits;
use unlit_core::testing::{random_board, random_mechanism};
use unlit_core::{Answer, Board, Button, Goal, Limit, Obstacle, Order, Pattern, Rules, Shape, Solution};
use unlit_solve::Solver;

fn entry(rules: Rules, text: &str) -> Entry {
    Reader::new(text.as_bytes(), &Options::from(rules)).unwrap().next().unwrap().unwrap()
}

/// Writers show what they are given, so these answers need not be true.
fn solved(cost: u64, lower_bound: u64, presses: &[u8], holds: &[u8]) -> Answer {
    let (presses, holds) = (Presses::Counts(presses.to_vec().into()), holds.to_vec().into());
    Solution::new(cost, lower_bound, presses, holds).into()
}

fn obstacle(witness: Option<&[u8]>, repair: &[u8]) -> Obstacle {
    let witness = witness.map(|weights| weights.to_vec().into());
    Obstacle::new(witness, repair.to_vec().into(), true)
}

fn writer(output: Output) -> AnswerWriter<Vec<u8>> {
    AnswerWriter::new(Vec::new(), output, Format::PlainPbm)
}

fn written(mut writer: AnswerWriter<Vec<u8>>, entry: &Entry, answer: &Answer) -> String {
    writer.start(entry).unwrap().write(answer).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

/// The lines of a drawing but the last, which says what the puzzle is.
fn drawn(rules: Rules, text: &str, answer: &Answer) -> Vec<String> {
    let drawing = written(writer(Output::Drawing), &entry(rules, text), answer);
    let mut lines = Vec::from_iter(drawing.lines().map(str::to_owned));
    assert!(lines.pop().unwrap().starts_with("A press "), "{drawing}");
    lines
}

#[test]
fn a_drawing_ends_with_the_puzzle_that_was_solved() {
    let dials = || Rules::default().with_states(4);
    let levers = || [Button::with_amounts([(1, -1), (2, 1)])];
    for (rules, expected) in [
        (Rules::default(), "toggles a plus. Goal: all off."),
        (dials().with_goal(Goal::All(3)), "adds 1 to a plus (4 states). Goal: all 3."),
        (
            dials().with_down(true).with_pattern(Pattern::RowColumn),
            "takes 1 off its row and column (4 states). Goal: all 0.",
        ),
        (
            dials()
                .with_wiring(levers())
                .with_ends(unlit_core::Ends::Stop)
                .with_both_ways(true)
                .with_goal(Goal::Same),
            "adds its amounts to the lights wired to it (4 states), either way, never past an end. Goal: all the same.",
        ),
    ] {
        let entry = entry(rules, "1 0");
        let answer = Solver::new(&entry.rules).unwrap().solve(&entry.board).unwrap();
        assert_eq!(
            written(writer(Output::Drawing), &entry, &answer).lines().last(),
            Some(&*format!("A press {expected}"))
        );
    }
}

#[test]
fn lines_read_back_as_the_answer() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let rules = random_mechanism(&mut rng, 256);
        let board = random_board(&mut rng, &rules);
        let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
        let entry = Entry::new(board, rules).unwrap();
        assert_eq!(written(writer(Output::Moves), &entry, &answer), format!("{answer}\n"));
        let json = written(writer(Output::Json), &entry, &answer);
        match (AnswerReader::new(json.as_bytes()).next().unwrap().unwrap(), &answer) {
            (Claim::Solution { moves, cost, .. }, Answer::Optimal(solution)) => {
                assert_eq!((moves, cost), (solution.runs().collect(), Some(solution.cost())));
            }
            (Claim::Unsolvable { witness, repair, .. }, Answer::Unsolvable(obstacle)) => {
                assert_eq!(witness, obstacle.witness().map(Vec::from_iter));
                assert!(repair.into_iter().flatten().eq(obstacle.repair()));
            }
            _ => panic!("{json} for {answer:?}"),
        }
        roxmltree::Document::parse(&written(writer(Output::Svg), &entry, &answer)).unwrap();
        assert!(
            written(writer(Output::Drawing), &entry, &answer).starts_with(&Caption::of(&answer).to_string())
        );
    }
}

#[test]
fn a_long_line_is_whole() {
    let entry = Entry::new(Board::all_on(Shape::rectangle(200, 200)).unwrap(), Rules::default()).unwrap();
    let answer = solved(40_000, 0, &[1; 40_000], &[]);
    assert_eq!(written(writer(Output::Moves), &entry, &answer), format!("{answer}\n"));
}

#[test]
fn json_names_boards_and_buttons() {
    let rules = Rules::default().with_wiring([Button::new([1]).with_name("\"big\""), Button::new([2])]);
    assert_eq!(
        written(writer(Output::Json), &entry(rules, "Gate\nXX"), &solved(2, 1, &[1, 1], &[])).trim_end(),
        concat!(
            r#"{"status":"feasible","cost":2,"lower_bound":1,"presses":[1,2],"holds":[],"#,
            r#""press_names":["\"big\"",null],"name":"Gate"}"#
        )
    );
}

#[test]
fn captions_say_what_is_proven() {
    let cases = [
        (solved(0, 0, &[0], &[]), "Already solved."),
        (solved(1, 1, &[1], &[]), "1 press, proven fewest."),
        (solved(0, 0, &[2], &[]), "2 presses, cost 0, proven cheapest."),
        (solved(5, 5, &[1], &[2]), "1 press and 2 holds, cost 5, proven cheapest."),
        (solved(9, 4, &[9], &[]), "9 presses, not proven fewest: par is at least 4."),
        (Answer::Unknown(Limit::Time), "No answer: the time limit was reached."),
    ];
    cases.iter().for_each(|(answer, words)| assert_eq!(Caption::of(answer).to_string(), *words));
}

#[test]
fn reasons_fit_the_goal_and_the_states() {
    let why = |rules: Rules, board, weights: Option<&[u8]>| {
        reason(&rules, &entry(rules.clone(), board).board, &obstacle(weights, &[]))
    };
    let goal = |goal| Rules::default().with_goal(goal);
    let drawing = Goal::Drawn(unlit_core::GoalDrawing::new(Shape::rectangle(1, 2), [Some(1), Some(0)]));
    let cases = [
        (why(goal(Goal::Off), "X-", Some(&[1, 1])), "and an odd number of them are on."),
        (why(goal(Goal::On), "X-", Some(&[1, 1])), "and an odd number of them are off."),
        (why(goal(drawing), "XX", Some(&[1, 1])), "even number of them are on, where the goal has an odd"),
        (why(goal(Goal::Off), "X-", Some(&[1, 0])), "No press changes the marked light,"),
        (why(goal(Goal::On).with_states(5), "3 4", Some(&[2, 3])), "remainder is 3, and the goal needs 0."),
        (why(goal(Goal::Off).with_states(6), "1 4", Some(&[3, 3])), "by 2. The remainder is 1, and"),
        (why(goal(Goal::Off).with_order(Order::LitOnly), "X-", None), "uses lit buttons only"),
    ];
    cases.iter().for_each(|(reason, words)| assert!(reason.contains(words), "{reason}"));
}

#[test]
fn drawings_keep_the_symbols_and_the_shape() {
    let hex = Rules::default().with_pattern(Pattern::Hex);
    let drawing = drawn(hex, "#./.~#", &solved(1, 1, &[0, 1, 0, 0], &[]));
    assert_eq!(drawing[1..], ["   #  [.]", " .       #", "[ ] press: 2"]);
}

#[test]
fn drawings_show_repeats_holds_and_turns() {
    let drawing = drawn(Rules::default().with_states(4), "1 2", &solved(9, 9, &[2, 0], &[3, 1]));
    assert_eq!(drawing[1..], ["[(1)×3]×2  (2)", "[ ] press: 1×2", "( ) hold: 1×3 2"]);
    let presses = Presses::Runs([2, 1, 2].map(|button| unlit_core::Move::Press(button).into()).into());
    let answer = Solution::new(3, 3, presses, Digits::default()).into();
    assert_eq!(
        drawn(Rules::default().with_order(unlit_core::Order::LitOnly), "X-", &answer)[1..],
        ["[X]2   [-]1,3", "[ ] press in this order: 2 1 2"]
    );
}

#[test]
fn drawings_list_buttons_that_sit_on_no_cell() {
    let buttons = [Button::new([1, 2]), Button::new([1]), Button::new([2]).with_name("pump")];
    let drawing = drawn(Rules::default().with_wiring(buttons), "X-", &solved(2, 2, &[1, 0, 1], &[]));
    assert_eq!(drawing[1..], [" X  -", "press: 1 3", "1 changes lights 1 and 2", "3 is pump"]);
}

#[test]
fn drawings_mark_the_reason_and_the_repair() {
    let drawing = drawn(Rules::default(), "X-", &Answer::Unsolvable(obstacle(Some(&[1, 1]), &[0, 1])));
    assert_eq!(drawing[..2], ["No solution.", "<X> <->!"]);
    assert_eq!(drawing.last().unwrap(), " !  Smallest repair: change light 2 by itself.");
}

#[test]
fn drawings_shrink_to_their_room_or_give_way() {
    let (entry, answer) = (entry(Rules::default(), "XXX"), solved(1, 1, &[0, 1, 0], &[]));
    let row = |columns| {
        let room = Some(Room { columns, rows: 9 });
        let printer = Printer { room, ..Printer::new(Output::Drawing, Format::Grid) };
        written(AnswerWriter::with_printer(Vec::new(), printer), &entry, &answer)
            .lines()
            .nth(1)
            .map(str::to_owned)
    };
    assert_eq!([9, 8, 3].map(|columns| row(columns).unwrap()), [" X [X] X", "· @ ·", "·@·"]);
    assert_eq!(row(2), None);
}

#[test]
fn names_stay_text() {
    let name = "<b>&\u{1b}[2J\u{ffff}";
    let mut entry = entry(Rules::default().with_wiring([Button::new([1]).with_name(name)]), "X");
    entry.name = Some(name.to_owned());
    let answer = solved(1, 1, &[1], &[]);
    assert!(!written(writer(Output::Drawing), &entry, &answer).contains('\u{1b}'));
    let svg = written(writer(Output::Svg), &entry, &answer);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    assert_eq!(texts.filter(|text| text.contains("<b>&")).count(), 2);
}

#[test]
fn a_sheet_starts_a_new_row_at_the_edge_of_the_page() {
    let (entry, mut sheet) = (entry(Rules::default(), "XXXXXXXXXX"), Sheet::default());
    (0..3).for_each(|_| sheet.add(&Figure::new(&entry.rules, &entry.board)));
    let svg = sheet.to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let places: Vec<_> =
        document.root_element().children().filter_map(|node| node.attribute("transform")).collect();
    assert_eq!(places, ["translate(24 24)", "translate(448 24)", "translate(24 100)"]);
}

#[test]
fn bitmaps_keep_holes_in_place_and_refuse_what_they_cannot_show() {
    let bitmap =
        written(writer(Output::Pbm), &entry(Rules::default(), "X~/XX"), &solved(1, 1, &[0, 1, 0], &[]));
    assert_eq!(bitmap, "P1\n2 2\n00\n10\n");
    let plain = Rules::default;
    for rules in [plain().with_hold_cost(2), plain().with_states(3), plain().with_order(Order::LitOnly)] {
        assert!(matches!(writer(Output::Pbm).start(&entry(rules, "X-")), Err(WriteError::Unfit(_))));
    }
}

#[test]
fn grids_count_the_moves_in_the_shape_of_the_board() {
    let grid = |rules, board, answer: Answer| written(writer(Output::Grid), &entry(rules, board), &answer);
    let dials = Rules::default().with_states(12).with_hold_cost(1);
    assert_eq!(grid(dials, "1 ~/0 1", solved(14, 14, &[11, 0, 0], &[1, 2, 0])), "11h ~\n0hh 0\n");
    let presses = Presses::Runs([2, 1, 2].map(|button| unlit_core::Move::Press(button).into()).into());
    let in_order = Solution::new(3, 3, presses, Digits::default());
    assert_eq!(grid(Rules::default(), "X-", in_order.into()), "1 2\n");
    let levers = Rules::default().with_wiring([[1], [2], [3]].map(Button::new)).with_hold_cost(1);
    assert_eq!(grid(levers, "X-/XX", solved(3, 3, &[1, 0, 1], &[0, 0, 0, 1])), "1 0 1\nh4\n");
    assert_eq!(grid(Rules::default(), "X-", Answer::Unsolvable(obstacle(None, &[]))), "unsolvable\n");
}

#[test]
fn reverses_locks_and_lights_left_are_written() {
    let outputs = |rules: Rules, text: &str| {
        let entry = entry(rules, text);
        let answer = Solver::new(&entry.rules).unwrap().solve(&entry.board).unwrap();
        [Output::Drawing, Output::Json, Output::Grid].map(|output| written(writer(output), &entry, &answer))
    };
    let [drawing, json, grid] =
        outputs(Rules::default().with_states(5).with_both_ways(true).with_locked([2]), "2244");
    assert_eq!(
        Vec::from_iter(drawing.lines()),
        [
            "3 presses, proven fewest.",
            "[2]r×2 |2|     4     [4]",
            "[ ] press: 4",
            "[ ] press backwards, where marked r: 1×2",
            "| | locked: 2",
            "A press adds 1 to a plus (5 states), either way. Goal: all 0."
        ]
    );
    assert!(json.contains(r#""presses":[4],"holds":[],"reverses":[1,1]}"#), "{json}");
    assert_eq!(grid, "-2 0 0 1\n");

    let rules = Rules::default().with_pattern(Pattern::Lines).with_goal(Goal::Fewest).with_locked([3]);
    let [drawing, json, _] = outputs(rules, "101/010/011");
    assert!(drawing.starts_with("1 light left on, proven fewest.\n"), "{drawing}");
    assert!(drawing.contains("that is, row 1; column 2\n< > left on: 9\n    locked: 3\n"), "{drawing}");
    assert!(json.contains(r#""cost":1,"lower_bound":1,"presses":[1,5],"holds":[],"left":[9]}"#), "{json}");
}
