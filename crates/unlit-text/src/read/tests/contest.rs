use std::sync::Arc;

use super::*;
use unlit_core::{Button, Goal, GoalDrawing, Shape};

const ROWS: &str = "XX---\nx----\n-----\n----X\n---XX\n";
const BOARD: &str = "11000/10000/00000/00001/00011";

#[test]
fn a_count_above_five_symbols_is_ecu() {
    for text in [format!("2\n{ROWS}{ROWS}"), format!("\n2\n\n{ROWS}\n\n{ROWS}\n")] {
        let reading = read(text, "");
        assert_eq!((reading.format, reading.boards()), (Some(Format::Ecu), format!("{BOARD} {BOARD}")));
        assert!(
            reading.notes.is_empty() && Arc::ptr_eq(&reading.entries[0].rules, &reading.entries[1].rules)
        );
    }
    assert_eq!(read(ROWS, "").format, Some(Format::Grid));
    assert_eq!(read("1\nXX--\nX---", "").format, Some(Format::Grid));
    reads("1\nXX---\nX----", "from=grid", "11000/10000");
    reads("0\n", "from=ecu", "");
}

#[test]
fn ecu_mistakes_have_their_place() {
    refused("1\nXX---\nX---\n", "", (3, 5), "found 4 cells");
    refused("1\nXX---\n X-■--\n", "", (3, 4), "\"■\"");
    refused("1\nXX---\n\nX----\n", "", (3, 1), "five");
    refused("1\nXX---\n", "", (3, 1), "row 2 of board 1");
    refused(ROWS, "from=ecu", (1, 1), "number of boards");
    refused(format!("1\n{ROWS}"), "game=deluxe", (2, 1), "6x6");
    refused(format!("99999999999999999999\n{ROWS}"), "", (1, 1), "number of boards");
    refused(format!("2\n{ROWS}"), "", (1, 1), "2 boards, but the input has 1");
    refused(format!("1\n{ROWS}\n{ROWS}"), "", (8, 1), "1 board");
}

#[test]
fn topcoders_holds_reach_only_its_own_boards() {
    const LITERAL: &str = "{\"1100\", \"1000\",\n \"0000\", \"0000\"},\n";
    let holds = |settings| {
        let reading = read(format!("{LITERAL}\n11\n10\n\n{LITERAL}"), settings);
        assert_eq!(reading.format, Some(Format::TopCoder));
        Vec::from_iter(reading.entries.iter().map(|entry| entry.rules.hold_cost()))
    };
    assert_eq!(holds(""), [Some(2), None, Some(2)]);
    assert_eq!(holds("hold-cost=5"), [Some(5); 3]);
    assert_eq!(holds("hold-cost=none"), [None; 3]);
    assert_eq!(holds("pattern=king"), []);
}

#[test]
fn an_advent_machine_starts_dark_and_aims_at_its_brackets() {
    let reading = read("[.#] (1) (0, 1) () {3,5}\n\n[#] (0)\n[#] (0) {1}", "press-cost=3");
    assert_eq!((reading.format, reading.boards()), (Some(Format::Aoc), "00 0 0".to_owned()));
    let goal = Goal::Drawn(GoalDrawing::new(Shape::rectangle(1, 2), [Some(0), Some(1)]));
    let buttons = [Button::new([2]), Button::new([1, 2]), Button::new([])];
    assert_eq!(
        *reading.entries[0].rules,
        Rules::default().with_wiring(buttons).with_goal(goal).with_press_cost(3)
    );
    assert!(Arc::ptr_eq(&reading.entries[1].rules, &reading.entries[2].rules));
}

#[test]
fn advent_mistakes_have_their_place() {
    refused("[.#] (0,2)", "", (1, 7), "from 0 to 1, found 2");
    refused("[.#] (0,-1)", "", (1, 9), "cell number");
    refused("[.#] (0", "", (1, 6), "')'");
    refused("[.#] 0,1", "", (1, 6), "'('");
    refused("[.#x] (0)", "", (1, 4), ". or #");
    for settings in ["goal=off", "states=3", "pattern=plus", "wiring=1", "wrap=both"] {
        assert!(read("[#] (0)", settings).error.unwrap().to_string().starts_with("aoc input"));
    }
}
