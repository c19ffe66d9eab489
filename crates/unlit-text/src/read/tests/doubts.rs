//! Text that has two readings, or that needs an option.

use super::notations::all_read;
use super::*;
use crate::notation::Spelling;
use crate::settings::spelt_options;

const BOARD: &str = "110/001/011";

#[test]
fn a_line_of_cells_folds_to_the_shape() {
    all_read(
        "size=3x3",
        BOARD,
        &[
            "110001011",
            "1, 1, 0, 0, 0, 1, 0, 1, 1",
            "[1,1,0,0,0,1,0,1,1]",
            "[[1,1,0,0,0,1,0,1,1]]",
            "[1 1 0 0 0\n 1 0 1 1]",
            "[1] 1 1 0 0 0 1 0 1 1",
            "state: 110001011",
            "1\n1\n0\n0\n0\n1\n0\n1\n1",
            "1\n\n1\n\n0\n\n0\n\n0\n\n1\n\n0\n\n1\n\n1",
            "1.0\n1.0\n0.0\n0.0\n0.0\n1.0\n0.0\n1.0\n1.0",
            "[1]\n[1]\n[0]\n[0]\n[0]\n[1]\n[0]\n[1]\n[1]",
            "[[1],[1],[0],[0],[0],[1],[0],[1],[1]]",
            "b = [1;1;0;0;0;1;0;1;1]",
            "1 1 0\n\n0 0 1\n\n0 1 1",
            "110\n001\n\n\n011",
            "1,1,0\n,,\n0,0,1\n0,1,1",
            "[1,1,0]\n\n[0,0,1]\n\n[0,1,1]",
            "r1 = [1,1,0]\nr2 = [0,0,1]\nr3 = [0,1,1]",
            "3\n110\n001\n011",
            "1\n110001011",
        ],
    );
    all_read(
        "size=2x2",
        "11/10 01/00",
        &["1110\n0100", "2\n1110\n0100", "11\n\n10\n\n01\n\n00", "[1,1,1,0]\n[0,1,0,0]"],
    );
    all_read("shape=0~0/000", "1~0/011", &["10011", "1~0011"]);
    all_read("pattern=hex shape=00/000/00", "10/011/00", &["1001100", "10\n\n011\n\n00"]);
    refused("11000101", "size=3x3", (1, 1), "3x3");
    refused("10~011", "shape=0~0/000", (1, 1), "2x3");
    refused("[1 1; 0 0; 1 0]", "size=2x3", (1, 2), "2x3");
}

#[test]
fn without_a_shape_it_stays_with_a_note() {
    assert!(reads("110001011", "", "110001011").contains("--size 3x3"));
    assert!(reads("[1,1,0,0,0,1,0,1,1]", "", "110001011").contains("--size 3x3"));
    assert!(reads("1001100", "pattern=hex", "1001100").contains("--shape 00/000/00"));
    assert!(reads("110\n\n001\n\n011", "", "110 001 011").contains("line 3"));
    assert!(reads("110\n001\n\n011", "", "110/001 011").contains("--size"));
    assert!(reads("1,1,0,0\n0,0,1,1\n,,,\n0,1,1,0\n0,0,0,1", "", "1100/0011 0110/0001").contains("--size"));
    assert!(reads("3\n110\n001\n011", "", "110 001 011").contains("--size 3x3"));
    all_read("wrap=both", "110001011 110001011", &["110001011\n\n110001011"]);
    all_read("wiring=1,2", "110001011 110001011", &["110001011\n\n110001011"]);
    all_read("", "1100", &["1100"]);
    assert_eq!(read("110001011\n\n".repeat(9), "").notes.len(), 2);
}

#[test]
fn one_option_parts_two_symbols() {
    all_read(
        "on=O",
        BOARD,
        &["OO#\n##O\n#OO", "OO#/##O/#OO", "[\"OO#\",\"##O\",\"#OO\"]", "O O b\nb b O\nb O O"],
    );
    all_read("on=0", BOARD, &["001\n110\n100", "[[0,0,1],[1,1,0],[1,0,0]]"]);
    all_read("off=_", BOARD, &["--_\n__-\n_--"]);
    all_read("on=+", "1001/0110/1001", &["+--+\n-++-\n+--+"]);
    all_read("on=⬛️ off=⬜️", BOARD, &["⬛️⬛⬜️\n⬜️⬜⬛️\n⬜️⬛️⬛️"]);
    all_read("on=O", "110/001/011", &["OX-\n--O\n-XO"]);
    all_read("on=O", "00/01 00/00", &["##\n#O\n\n##\n##"]);
    assert!(reads("##\n##\n\nO#\n##", "on=O", "11/11 10/00").contains("--off '#'"));
    assert!(reads("X#\n##", "", "11/11").contains("both read as on"));
    let goal = |text| options(&format!("on=O goal={text}")).rules().unwrap().goal().clone();
    assert_eq!(goal("O#/#?"), goal("10/0?"));
}

#[test]
fn unknown_symbols_need_an_option_unless_either_will_do() {
    all_read(
        "goal=same",
        "001/110/100",
        &["bbw\nwwb\nwbb", "b b w\nw w b\nw b b", "3 3\nbbw\nwwb\nwbb", "1\nbbw\nwwb\nwbb"],
    );
    all_read("goal=same", "00/00 00/00 01/11", &["ww\nww\n\nbb\nbb\n\nbw\nww"]);
    refused("bbw\nwwb\nwbb", "", (1, 1), "--on b --off w or with --on w --off b");
    refused("⬛⬛⬜\n⬜⬜⬛", "", (1, 1), "--on ⬛ --off ⬜");
    refused("🟥🟩\n🟩🟩\n\nXX\nX-", "", (1, 1), "--on");
    refused("+--+\n-++-\n+--+", "", (1, 1), "--on +");
    refused("bwwb\nbZwb\nbbbb", "goal=same", (1, 1), "expected a cell");
}

#[test]
fn states_may_have_names() {
    all_read(
        "symbols=1,2,3",
        "120/002",
        &["231\n113", "2 3\n2 3 1\n1 1 3", "[[2,3,1],[1,1,3]]", "2.0,3.0,1.0\n1.0,1.0,3.0"],
    );
    all_read("symbols=N,E,S,W", "013/220", &["NEW\nSSN", "N E W\nS S N", "[['N','E','W'],['S','S','N']]"]);
    all_read("symbols=↑→↓←", "013/220", &["↑→←\n↓↓↑"]);
    all_read("symbols=12,3,6,9", "013/220", &["12 3 9\n6 6 12", "[[12,3,9],[6,6,12]]"]);
    all_read(
        "symbols=red,green",
        "01/11",
        &["red green\ngreen green", r#"[["red","green"],["green","green"]]"#],
    );
    all_read("symbols=-1,1", "01/11", &["[-1 1; 1 1]", "[[-1,1],[1,1]]"]);
    refused("123\n120", "symbols=1,2,3", (2, 3), "one of the states \"1,2,3\"");
    let rules = |settings| options(settings).rules();
    assert_eq!(
        rules("symbols=1,2,3 game=classic goal=33333/33333/33333/33333/33333").unwrap(),
        rules("states=3 game=classic goal=22222/22222/22222/22222/22222").unwrap()
    );
    assert!(rules("symbols=1,2,3 states=4").is_err() && rules("symbols=ab on=a").is_err());
    assert!(
        ["a", "a,a", "a,~", "12369/"].iter().all(|list| Options::default().set("symbols", list).is_err())
    );
}

#[test]
fn sizes_may_stand_before_each_board() {
    all_read(
        "",
        "11/10 110/001/011",
        &[
            "2 2\n1 1\n1 0\n3 3\n1 1 0\n0 0 1\n0 1 1\n0 0",
            "2 2\n11\n10\n\n3 3\n110\n001\n011\n\n0 0\n",
            "2\n2 2\n11\n10\n3 3\n110\n001\n011",
            "2\n11\n10\n3\n110\n001\n011\n0",
            "2\n2\nXX\nX-\n3\nXX-\n--X\n-XX",
            "2\n[[1,1],[1,0]]\n[[1,1,0],[0,0,1],[0,1,1]]",
        ],
    );
    all_read("", "11/10 1 01/10", &["2 2\n1 1\n1 0\n1 1\n1\n2 2\n0 1\n1 0\n0 0"]);
    all_read("goal=same", "00/01 011/111", &["2 2\nbb\nbw\n2 3\nbww\nwww\n0 0"]);
    refused("2 2\n11\n10\n3 3\n110\n001", "", (4, 1), "from 0 to 1");
}

#[test]
fn a_statement_may_surround_its_examples() {
    let notes = reads(
        "Lights (easy)\n\nInput\nThe first line has n (1 <= n <= 10).\nOutput\nPrint the presses.\n\n\
         Sample Input\n2\n1 1 0\n0 0 1\n0 1 1\n1 0 0\nSample Output\nPUZZLE #1\n1 0 1\n0 0 0\n\
         Sample Input 2\n1\nXX\nX-\nSample Output 2\n7\n",
        "",
        "110/001 011/100 11/10",
    );
    assert!(notes.contains("line 14 starts the output"), "{notes}");
    let example =
        "Example 1:\n\nInput: mat = [[0,0],[0,1]]\nOutput: 3\nExplanation: flip (1, 0) then (0, 1).\n";
    reads(example.repeat(2), "", "00/01 00/01");
    reads("My board is [[1,1],[1,0]], and I can't solve it :(", "", "11/10");
    assert!(reads("[[1,1],[1,0]]\nThanks in advance!", "", "11/10").contains("ignored"));
}

#[test]
fn cells_are_never_dropped_in_silence() {
    assert!(
        reads("first row is 1 1 0 here\n0 0 1\n0 1 1", "", "001/011").contains("line 1 is read as a name")
    );
    assert!(reads("Top XX- here\n--X\n-XX", "", "001/011").contains("line 1 is read as a name"));
    assert!(reads("|*|*|-|\n|-|-|-|\n|*|-|-|", "", "110/000/100").contains("line 2"));
    assert!(reads("0 1 1\n1 0 0\n2 1 0", "", "11/00/10").contains("--states"));
    assert!(reads("|   |   |\n|---|---|\n| X |   |\n|   | X |", "", "10/01").contains("empty header"));
    assert!(
        reads("Before this, solve 110/001/011 as well\n11\n10", "", "11/10")
            .contains("line 1 is read as a name")
    );
    assert!(reads("X,X,,\nValues\nX,,,X\n,X,X,X", "", "11 1001/0111").contains("line 3 starts"));
    all_read("", "110/011", &[r#"["XX ", " XX"]"#]);
    assert!(reads("X\n X\n  X", "", "1/1/1").contains("spaces"));
    for name in [
        "Level 101",
        "--- Easy ---",
        "### Level 1",
        "Level 1 - 1",
        "Par: 100",
        "Moves = 101",
        "Case #11:",
        "[100]",
        "(1)",
        "a b c",
        "-- 7 --",
        "====",
        "Puzzle (1/10)",
        "[1]",
        "Level (0, 1)",
    ] {
        all_read("", "110/001/011 110/001/011", &[&format!("{name}\n110\n001\n011\n{name}\n110\n001\n011")]);
    }
}

#[test]
fn only_topcoders_braces_bring_holds_and_say_so() {
    let holds = |text, settings| {
        let reading = read(text, settings);
        (reading.entries[0].rules.hold_cost(), reading.notes.join("").contains("--hold-cost"))
    };
    assert_eq!(holds(r#"{"11","10"}"#, ""), (Some(2), false));
    assert_eq!(holds(r#"{"11","10"}"#, "on=O"), (Some(2), false));
    assert_eq!(holds(r#"{"11","10"}"#, "pattern=king"), (Some(2), true));
    assert_eq!(holds(r#"{"11","10"}"#, "pattern=king hold-cost=none"), (None, false));
    assert_eq!(holds("0)\n{\"11\",\n \"10\"}", ""), (Some(2), true));
    for text in [r#"b = {"11","10"}"#, "{'11','10'}", "{{1,1},{1,0}}", r#"{{"1","1"},{"1","0"}}"#] {
        assert_eq!(holds(text, ""), (None, false), "{text}");
    }
}

#[test]
fn letters_with_no_corner_are_a_title_above_rows_that_could_be_cells() {
    for text in
        ["a b c\n0 1 1 0\n1 0 1 1", "a,b,c\n0,1,1,0\n1,0,1,1", "a b c\n| 0 | 1 | 1 | 0 |\n| 1 | 0 | 1 | 1 |"]
    {
        assert!(reads(text, "", "0110/1011").contains("line 1 is read as a title"), "{text}");
        assert_eq!(read(text, "").entries[0].name.as_deref(), text.lines().next());
    }
    assert!(reads("a b\n0 1 2\n1 0 0\n2 1 0", "states=3", "012/100/210").contains("title"));
    all_read(
        "",
        "110/011",
        &["  a b c\n0 1 1 0\n1 0 1 1", ",a,b,c\n0,1,1,0\n1,0,1,1", "a b c\n1 1 1 0\n2 0 1 1"],
    );
}

#[test]
fn a_title_is_no_part_of_a_table_that_is_all_off() {
    let tables = [
        "- - -\n- - -",
        "___\n___",
        "___|___",
        "| - | - | - |\n|---|---|---|\n| - | - | - |",
        "+---+---+---+\n| - | - | - |\n+---+---+---+\n| - | - | - |\n+---+---+---+",
    ];
    for table in tables {
        all_read("", "000/000 000/000", &[&format!("a b c\n{table}\n").repeat(2)]);
    }
    all_read(
        "",
        "00/00 00/00",
        &[&"a b c\n+---+---+\n| - | - |\n+---+---+\n| - | - |\n+---+---+\n".repeat(2)],
    );
    for table in &tables[2..] {
        let notes = reads(format!("Time 1:100\n{table}\n").repeat(2), "", "000/000 000/000");
        assert!(notes.contains("line 1 is read as a name"), "{notes}");
    }
}

#[test]
fn a_row_with_words_beside_it_is_read_or_remarked_on() {
    all_read(
        "",
        BOARD,
        &[
            "Top: on on off\nMiddle: off off on\nBottom: off on on",
            "1st row: 110\n2nd row: 001\n3rd row: 011",
            "Row one: 1 1 0\nRow two: 0 0 1\nRow three: 0 1 1",
            "```110\n001\n011```",
            "```110/001/011```",
            "```text\n110\n001\n011\n```",
            "- 110\n- 001\n- 011",
        ],
    );
    for text in [
        "I have 110\n001\n011",
        "110<br>\n001\n011",
        "[b]110[/b]\n001\n011",
        "top = 1 1 0\n[[0,0,1],[0,1,1]]",
        "110 is the top\n| 0 | 0 | 1 |\n| 0 | 1 | 1 |",
    ] {
        assert!(reads(text, "", "001/011").contains("line 1 is read as a name"), "{text}");
    }
    assert!(reads("011<br>\n001", "", "001").contains("line 1 is read as a name"));
    assert_eq!(refused("Reihe 1: 110\nReihe 2: 001\nReihe 3: 011", "", (2, 10), "Row 1:"), "");
    let parts = "Columns 1 through 2\n\n1 1\n0 0\n\nColumns 3 through 4\n\n0 1\n1 1";
    assert!(reads(parts, "", "11/00 01/11").contains("wide matrix"));
}

#[test]
fn a_line_of_equals_parts_tables_that_are_all_off() {
    let (boxed, markdown) =
        ("+---+---+\n| - | - |\n+---+---+\n| - | - |\n+---+---+\n", "| - | - |\n|---|---|\n| - | - |\n");
    all_read(
        "",
        "00/00 00/00",
        &[&format!("====\n{boxed}====\n{boxed}"), &format!("====\n{markdown}====\n{markdown}")],
    );
}

#[test]
fn files_of_other_programs_are_named() {
    refused("<?xml version=\"1.0\"?>\n<a>\n110\n</a>", "", (1, 1), "XML");
    refused("<levels><level>110</level></levels>", "", (1, 2), "XML");
    refused("PK\x03\x04\0\0\n11", "", (1, 1), "spreadsheet");
    refused(b"\x93NUMPY\x01\0", "", (1, 1), "NumPy");
    refused("abc\0\x01\n11", "", (1, 4), "binary");
}

#[test]
fn each_front_end_names_its_own_options() {
    let options = spelt_options(Spelling::KEYWORDS);
    let error = read_with("OO\nO-", &options).error.unwrap().to_string();
    assert!(error.contains(r#"on="O" or off="O""#) && !error.contains("--"), "{error}");
    let mut reader = Reader::new(&b"110001011"[..], &options).unwrap();
    reader.next();
    let note = reader.drain_notes().remove(0);
    assert!(note.text.contains(r#"size="3x3""#) && note.option == Some(("size", "3x3".to_owned())));
}

#[test]
fn cells_that_look_like_typography_get_a_note() {
    assert!(reads("**110**\n**001**", "", "1111011/1100111").contains("line 1 has marks"));
    assert!(reads("1-1-1\n1-0-1", "", "10101/10001").contains("line 2 has marks"));
    assert!(reads("1 1 0   0 1 0\n1 0 0   1 1 1", "", "110010/100111").contains("side by side"));
    all_read("", "10101/11001", &["1-1-1\n11--1", "*-*-*\n**--*", "1  0  1  0  1\n1  1  0  0  1"]);
}

#[test]
fn a_board_that_is_called_the_goal_gets_a_note() {
    for text in ["start = [[1,1],[1,0]]\ngoal = [[1,1],[1,1]]", "Start:\n11\n10\nTarget state:\n11\n11"] {
        assert!(reads(text, "", "11/10 11/11").contains("--goal"));
    }
}

#[test]
fn lists_that_julia_would_take_for_columns_get_a_note() {
    assert!(reads("A = [[1, 1, 0] [0, 0, 1]]", "", "110/001").contains("columns"));
    all_read(
        "",
        "10/10/01",
        &["A = [[1, 1, 0] [0, 0, 1]]'", "[[1 0] [1 0] [0 1]]", "[[1, 0], [1, 0], [0, 1]]"],
    );
}

#[test]
fn marks_at_even_steps_and_empty_columns_get_a_note() {
    assert!(reads("110-100", "", "1100100").contains("has marks"));
    assert!(reads("110.\n100.", "", "1100/1000").contains("has marks"));
    for text in ["1,0,,0,1\n0,1,,1,1", "1\t0\t\t0\t1\n0\t1\t\t1\t1"] {
        assert!(reads(text, "", "1001/0111").contains("empty column"));
    }
}

#[test]
fn a_misspelt_first_row_gets_a_note() {
    for (text, settings, board) in [
        ("×-×\nX-X\nXX-", "", "101/110"),
        ("✕✕✕\nX-X\nXX-", "", "101/110"),
        ("Red Red Blue\nblue red red\nred red blue", "symbols=red,blue", "100/001"),
        ("new\nWWN\nNNE", "symbols=NEW", "220/001"),
    ] {
        assert!(reads(text, settings, board).contains("line 1 is read as a name"), "{text}");
    }
}

#[test]
fn a_key_that_would_change_the_puzzle_gets_a_note() {
    for (text, key) in [
        (r#"{"board": ["11", "10"], "rules": {"wrap": "both"}}"#, "rules"),
        (r#"[{"states": 3, "board": ["11", "10"]}]"#, "states"),
        (r#"{"board": ["11", "10"], "levels": [{"board": ["1"]}]}"#, "levels"),
        (r#"{"start": [[1, 1], [1, 0]], "goal": [[1, 1], [1, 1]]}"#, "goal"),
        ("level = {grid: [[1, 1], [1, 0]], wrap: true}", "wrap"),
    ] {
        assert!(reads(text, "", "11/10").contains(&format!("the key \"{key}\"")), "{text}");
    }
    all_read(
        "",
        "11/10",
        &[r#"{"states": [[1, 1], [1, 0]], "size": 2}"#, r#"{"levels": [{"board": ["11", "10"]}]}"#],
    );
}

#[test]
fn a_level_keeps_its_par_under_any_key() {
    let text = r#"{"levels": [{"board": ["11", "10"], "par": 5}, {"grid": [[1, 1], [0, 1]]}, {"par": 1, "grid": ["10", "11"]}]}"#;
    assert_eq!(
        Vec::from_iter(read(text, "").entries.iter().map(|level| level.par)),
        [Some(5), None, Some(1)]
    );
}

#[test]
fn cells_that_are_labelled_in_another_order_than_the_graphs_are_refused() {
    let graph = "graph=hall,den;den,bath";
    for text in ["hall,den,bath\n1,1,0", "| hall | den | bath |\n|---|---|---|\n| 1 | 1 | 0 |"] {
        let error = read(text, graph).error.unwrap().to_string();
        assert!(error.contains(r#"cell 1 is the graph's "bath", not "hall""#), "{error}");
    }
    all_read(graph, "011", &["bath,den,hall\n0,1,1", "From hall to bath\n011"]);
}

#[test]
fn a_link_is_not_solved_without_its_rules() {
    for text in ["game=mini&board=1101/1000/0000/1000", "See example.org/#wrap=both&board=110/100/000"] {
        assert!(read(text, "").error.unwrap().to_string().contains("this is a link"), "{text}");
    }
    all_read("", "11/10", &[r#"{"grid": [[1, 1], [1, 0]], "from": "?size=2&board=7"}"#]);
}
