use fastrand::Rng;

use crate::notation::ReadError;
use crate::settings::Options;
use unlit_core::{Button, Shape};

/// The buttons on a board of this shape, and the notes.
fn read(text: &str, shape: &str) -> Result<(Vec<Button>, String), ReadError> {
    let mut options = Options::default();
    options.set("states", "5")?;
    options.set("wiring", text)?;
    let crate::settings::Draft { rules, notes, .. } =
        options.resolve()?.for_board(&shape.parse::<Shape>()?)?;
    Ok((rules.wiring().unwrap().to_vec(), notes.iter().map(|note| note.text.as_str()).collect()))
}

fn cells(buttons: &[Button]) -> Vec<Vec<usize>> {
    buttons.iter().map(|button| button.amounts().map(|(cell, _)| cell).collect()).collect()
}

#[test]
fn two_buttons_are_read_however_they_are_written() {
    for text in [
        "1,2 2,3",
        "1,2\r\n2,3\r\n",
        "1, 2\n2, 3",
        "1,2,,\n2,3,,",
        "1 2; 2 3;",
        "1,2|2,3",
        "[1 2; 2 3]",
        "(1,2) (2,3)",
        "{{1, 2}, {2, 3}}",
        "buttons = np.array([[1,\n 2],\n [2, 3]])",
        "list(c(1, 2), c(2, 3))",
        "{1: [1, 2], 2: [2, 3]}",
        "1 -> 1 2\n2 -> 2 3",
        "2: 2,3; 1: 1,2",
        "[set([1, 2]), set([2, 3])]",
        "1→1,2 2→2,3",
        "1 - 1,2\n2 - 2,3",
        "1. 1, 2\n2. 2, 3",
        "```\n1) 1,2\n2) 2,3\n```",
        "AB BC",
        "ab\nbc",
        "A,B B,C",
        "[\"AB\", \"BC\"]",
        "AB, BC",
        "110 011",
        "110\n011",
        "XX- -XX",
    ] {
        let (buttons, notes) = read(text, "1x3").unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((buttons, notes.as_str()), ([[1, 2], [2, 3]].map(Button::new).into(), ""), "{text}");
    }
}

#[test]
fn names_are_kept() {
    let named = |names: [&str; 2]| {
        vec![Button::new([1, 2]).with_name(names[0]), Button::new([2, 3]).with_name(names[1])]
    };
    for (text, names) in [
        ("left lever: 1, 2\nright = [2 3]", ["left lever", "right"]),
        ("{\"a, b\": [1, 2], 'c': {2, 3}}", ["a, b", "c"]),
        ("L:1,2 R:2,3", ["L", "R"]),
        ("L(1,2), R(2,3)", ["L", "R"]),
        ("L\t1\t2\nR\t2\t3", ["L", "R"]),
        ("- L: AB\n- R: BC", ["L", "R"]),
        ("L:\n1 2\nR:\n2 3", ["L", "R"]),
        ("Switch 1 toggles lights 1 and 2.\nSwitch 2 toggles: 2 & 3", ["Switch 1", "Switch 2"]),
        ("7: 1, 2\n1: 2, 3", ["7", "1"]),
    ] {
        assert_eq!(read(text, "1x3").unwrap(), (named(names), String::new()), "{text}");
    }
}

#[test]
fn drawings_number_their_cells_in_reading_order() {
    for text in [
        "110/011 011/100",
        "XX-/-XX\n-XX/X--",
        "110\n011\n\n011\n100",
        "[[[1,1,0],[0,1,1]], [[0,1,1],[1,0,0]]]",
        "[[\"110\", \"011\"], [\"011\", \"100\"]]",
        "110011 011100",
    ] {
        assert_eq!(cells(&read(text, "2x3").unwrap().0), [vec![1, 2, 5, 6], vec![2, 3, 4]], "{text}");
    }
    let mut options = Options::default();
    options.set("wiring", "11/01 10/11").unwrap();
    assert_eq!(options.rules().unwrap().shape(), Some(&Shape::rectangle(2, 2)));
    assert_eq!(cells(&read("1~/01 0~/11", "0~/00").unwrap().0), [[1, 3], [2, 3]]);
}

#[test]
fn amounts_follow_a_star() {
    let expected = [Button::with_amounts([(1, 2), (2, 4)]), Button::with_amounts([(3, 3)])];
    for text in ["1*2,2*-1 3*3", "A*2, B*4; C*3"] {
        assert_eq!(read(text, "1x3").unwrap().0, expected, "{text}");
    }
}

#[test]
fn a_second_reading_gets_a_note() {
    for (text, expected, words) in [
        ("1 2\n2 3", vec![vec![1, 2], vec![2, 3]], "line 1 of the wiring is read as one button"),
        ("1,2\n2 3", vec![vec![1, 2], vec![2], vec![3]], "line 2 of the wiring is read as 2 buttons"),
        ("1\t2,3\n2\t1,3", vec![vec![1], vec![2, 3], vec![2], vec![1, 3]], "put a colon"),
        ("| 1 | 2, 3 |\n| 2 | 3 |", vec![vec![1], vec![2, 3], vec![2], vec![3]], "put a colon"),
        ("1;2\n3;2", vec![vec![1], vec![2], vec![3], vec![2]], "use commas"),
        ("1,2 1,1", vec![vec![1, 2], vec![1]], "write 1*2"),
        ("1 1 0\n0 1 1", vec![vec![1, 2], vec![2, 3]], "transpose"),
        ("A: B\nB: A, C", vec![vec![2], vec![1, 3]], "list it too"),
    ] {
        let (buttons, notes) = read(text, "1x3").unwrap();
        assert_eq!(cells(&buttons), expected, "{text}");
        assert!(notes.contains(words), "{text}: {notes}");
    }
}

#[test]
fn a_fault_is_refused_with_its_place() {
    for (text, words) in [
        ("[[1, 2], [2, 3]", "character 1: this [ is never closed"),
        ("(1, 2]", "character 6: this ] closes no"),
        ("1,2\n0,1", "line 2, column 1: expected a cell number, counting from 1"),
        ("1,B 2", "found \"B\""),
        ("1-3 2", "found \"1-3\""),
        ("1/2 2/3", "found \"1/2\""),
        ("1,2 2,3, 3,1", "one button or several"),
        ("a:\nb: 1", "nothing follows"),
        ("1*x", "amount"),
        ("left: A to C", "found \"to\""),
        ("1*5", "with 5 states"),
        ("11/01 110/011", "the first button's is 2x2"),
        ("1100 0110", "drawn 1x4, but the board is 1x3"),
    ] {
        let error = read(text, "1x3").expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn random_wirings_in_random_notations_are_read_right_or_noted() {
    let mut rng = Rng::with_seed(1);
    let mut silent = 0;
    for _ in 0..3000 {
        let mut button = || (1..=9).filter(|&cell| cell == 5 || rng.bool()).collect::<Vec<usize>>();
        let wiring = [button(), button(), button()];
        let (are_letters, mark) = (rng.bool(), rng.choice(["", "", ": ", " = ", " -> ", "→"]).unwrap());
        let (open, close) = rng.choice([("", ""), ("[", "]"), ("(", ")"), ("{ ", " }")]).unwrap();
        let (between, end) =
            (rng.choice([",", ", ", " "]).unwrap(), rng.choice(["\n", "\r\n", "; ", ";\n"]).unwrap());
        let cell = |&cell: &usize| {
            if are_letters { char::from(b'@' + cell as u8).to_string() } else { cell.to_string() }
        };
        let list = |(index, cells): (usize, &Vec<usize>)| {
            let name = if mark.is_empty() { String::new() } else { format!("b{index}{mark}") };
            format!("{name}{open}{}{close}", cells.iter().map(cell).collect::<Vec<_>>().join(between))
        };
        let text = wiring.iter().enumerate().map(list).collect::<Vec<_>>().join(end);
        let (buttons, notes) = read(&text, "3x3").unwrap();
        assert_eq!(cells(&buttons), wiring, "{text}");
        silent += usize::from(notes.is_empty());
    }
    assert!(silent > 2800, "{silent}");
}

#[test]
fn ranges_and_places_are_refused() {
    for text in ["{1:3, [2 4]}", "{1:3, 2:4}", "list(1:3, c(2, 4))", "[range(1, 4), [2, 4]]"] {
        assert!(read(text, "1x4").unwrap_err().to_string().contains("each cell of a range"), "{text}");
    }
    let error = read("[[(1,2),(1,3)],[(2,1),(3,1)]]", "3x3").unwrap_err().to_string();
    assert!(error.contains("not rows and columns"), "{error}");
    for text in ["1: 3; 2: 4", "{\"1\":3,\"2\":4}"] {
        assert_eq!(cells(&read(text, "1x4").unwrap().0), [[3], [4]]);
    }
    assert_eq!(cells(&read("1:3; 2:1,4", "1x4").unwrap().0), [vec![3], vec![1, 4]]);
}
