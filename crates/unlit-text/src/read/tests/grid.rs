use super::*;

const BOARD: &str = "110/100";

#[test]
fn every_usual_symbol_is_known() {
    reads("Xx1*#■●\n-0._□○~", "", "1111111/000000~");
    reads("9X-\n012", "states=10", "910/012");
    refused("010\n121\n010", "", (2, 2), "from 0 to 1");
    refused("121\n010\n010", "", (1, 2), "from 0 to 1");
}

#[test]
fn the_letter_o_needs_an_option() {
    refused("OOO\nOOO", "", (1, 1), "--on O");
    refused("X-X\n- o -", "on=O", (2, 3), "--off o");
    reads("OO#\nO#.", "on=O off=#", BOARD);
    reads("001\n011", "on=0 off=1", BOARD);
    reads("💡💡·\n💡··", "on=💡 off=·", BOARD);
}

#[test]
fn separators_make_tokens() {
    for row in [
        "X X -",
        "X\tX\t-",
        "1,1,0",
        "1.0,1.0,0.0",
        "1; 1; 0;",
        "1 ,1 , 0,,",
        "\"1\",\"1\",\"0\"",
        "\"XX-\"",
        "X\u{A0}X  -",
    ] {
        reads(format!("{row}\nX--"), "", BOARD);
    }
    refused("1 1 0\n1 10 0", "", (2, 3), "from 0 to 1");
}

#[test]
fn above_ten_states_cells_need_separators() {
    reads("11 0 3\n10 10 X", "states=12", "11,0,3/10,10,1");
    reads("11\n10", "states=12", "11/10,");
    refused("0110\n1001", "states=12", (1, 1), "above ten states");
    refused("0 1\nXX", "states=12", (2, 1), "above ten states");
    refused("1 1 1\n0 12 0", "states=12", (2, 3), "from 0 to 11");
}

#[test]
fn tables_are_rows_and_their_rules_are_skipped() {
    for rule in ["|---|---|---|", "| --- | :-: | --: |", "|:-|:-|:-|", "|-|-|-|", "+---+---+---+"] {
        reads(format!("| X | X | - |\n{rule}\n| X | - | - |"), "", BOARD);
        reads(format!("| a | b | c |\n{rule}\n| X | X | - |\n| X | - | -"), "", BOARD);
    }
    reads("|   |   |\n|---|---|\n| - | - |\n| - | - |", "", "00/00");
    reads("|X|-|\n|-|-|", "", "10/00");
    assert!(reads("| X | - |\n|   | X |", "", "10/01").contains("blank cell"));
}

#[test]
fn a_line_with_slashes_or_bars_is_a_board() {
    reads("XX-/X--\nXX-|X--|\n1 1 0 / 1 0 0 /\nX-/", "", "110/100 110/100 110/100 10");
    assert_eq!(refused("XX-/X--\nXX-/XZ-\nXX-/X--", "", (2, 6), "\"Z\""), BOARD);
    refused("XX-/X-/---", "", (1, 5), "2 cells");
    refused("XX-//X--", "", (1, 5), "empty");
    reads("Level 1/10\nXX-/X--", "", BOARD);
}

#[test]
fn blank_lines_and_names_separate_boards() {
    let reading = read("\nPack\n\nLevel 1,,\nXX-\nX--\nLevel 2\n\nX\n,,\n--\n", "");
    let entries: Vec<_> = reading.entries.iter().map(|entry| (entry.name.as_deref(), entry.line)).collect();
    assert_eq!(entries, [(Some("Level 1"), 5), (Some("Level 2"), 9), (None, 11)]);
    refused("Pack\n\nXX-\n#7\nXXXXX\n", "", (4, 2), "from 0 to 1");
    for name in
        ["#7", "5x5", "[Easy]", "{easy}", "P1 easy", "# level 1", "-- Level 1 --", "3x3: easy", "Problem O"]
    {
        let reading = read(format!("{name}\nXX---\nX----\n{name}\nXXXXX"), "");
        assert_eq!(reading.boards(), "11000/10000 11111", "{name}");
        assert!(reading.entries.iter().all(|entry| entry.name.as_deref() == Some(name)));
    }
}

#[test]
fn a_mistyped_row_is_no_name() {
    for (row, column) in [("XXZ--", 3), ("XXZ-", 3), ("XXZ---", 3), ("XX --", 1), ("X X Z - -", 5)] {
        refused(format!("{row}\nX----"), "", (1, column), "expected a cell");
        assert_eq!(refused(format!("X----\n{row}\nX----"), "", (2, column), "expected a cell"), "");
        refused(format!("X----\n\n{row}"), "", (3, column), "expected a cell");
    }
    refused("X X -\nX --\n- - -", "", (2, 3), "expected a cell");
    refused("XZ---\nXXZ--\nX----", "", (1, 2), "\"Z\"");
    refused("11000\n1Z000\n00000", "", (2, 2), "\"Z\"");
    // Two cells off in width, or no more than half symbols.
    reads("XXZ\nX----", "", "10000");
    reads("XXZ----\nX----", "", "10000");
    reads("XXZZ\nX----", "", "10000");
}

#[test]
fn text_without_a_board_is_reported() {
    refused("bwwb\nbbwb", "", (1, 1), "--on");
    refused("XX-\nX--\nZZZ", "", (3, 1), "expected a cell");
    assert!(reads("XX---\nby", "", "11000").contains("\"by\""));
    assert_eq!(reads("XX-\nX--\nend", "", BOARD), "");
    assert_eq!(refused("XX\nXZ\n", "", (2, 2), "\"Z\""), "");
    refused(" \n\n", "", (3, 1), "empty");
    reads("```text\nXX-\nX--\n```", "", BOARD);
}

#[test]
fn a_count_must_agree() {
    assert_eq!(reads("2\nXX-\nX--\n\nX", "", "110/100 1"), "");
    reads("2\n\n110\n100\n\n1", "", "110/100 1");
    reads("2\nfirst\nXX-\nX--\nsecond\nX", "", "110/100 1");
    reads("Pack\n2\nXX-/X--\nX/", "", "110/100 1");
    assert_eq!(refused("3\nXX-\n\nX--", "", (1, 1), "3 boards, but the input has 2"), "110 100");
    assert_eq!(refused("1\nXX-\n\nX--", "", (4, 1), "1 board"), "110");
    refused("2\nfirst\nXX-\nX--", "", (1, 1), "has 1");
    refused("99999999999999999999\nXX-", "", (1, 1), "too large");
}

#[test]
fn rows_divide_evenly_under_a_count() {
    let text = "2\nXX-\nX--\n-~-\n--X\n\n";
    assert!(reads(text, "", "110/100 0~0/001").contains("2 boards of 2x3"));
    assert_eq!(read(text, "").entries[1].line, 4);
    reads("2\nX\nXX\n-\n--", "pattern=hex", "1/11 0/00");
    reads("2\n110\n100\n110\n100", "size=2x3", "110/100 110/100");
    refused("3\nXX-\nX--\n---\n--X", "", (1, 1), "4 rows");
    refused("2\nX\nXX\n-\n---", "pattern=hex", (2, 1), "board at line 4");
}

#[test]
fn a_size_must_agree() {
    reads("2 3\n110\n100\n\n110\n100", "", "110/100 110/100");
    reads("2,2\n1,0\n0,1", "", "10/01");
    reads("1 1\nX", "", "1");
    refused("3 2\nXX-\nX--", "", (2, 1), "size 3x2");
    refused("1 3\nXX-\nX--", "", (2, 1), "2 rows");
    refused("4000000000 4000000000\nXX-", "", (2, 1), "line 1");
}

#[test]
fn a_first_line_of_digits_can_be_a_row() {
    assert_eq!(reads("101", "", "101"), "");
    assert_eq!(reads("101\n1~1", "", "101/1~1"), "");
    assert_eq!(reads("1 1\n1 0", "", "11/10"), "");
    assert!(!reads("11\n\n10\n\n01", "", "11 10 01").contains("number of boards"));
    assert_eq!(reads("101\n\n01\n10", "", "101 01/10"), "");
    assert_eq!(reads("11\n101\n01", "pattern=hex", "11/101/01"), "");
    assert_eq!(reads("1\n00000\n00000\n0", "game=orbix", "1/00000/00000/0"), "");
    assert_eq!(reads("1\n110\n100", "", BOARD), "");
    assert_eq!(reads("1\n1\n00000\n00000\n0", "game=orbix", "1/00000/00000/0"), "");
    refused("11\nXX\n--", "", (1, 1), "11 boards");
    refused("0110\n011\n0110", "", (2, 1), "3 cells");
    refused("101\n01\n111", "size=3x3", (2, 1), "3x3");
}

#[test]
fn a_note_says_where_both_readings_hold() {
    assert!(reads("1\n0\n1", "", "1/0/1").contains("could be the number of boards"));
    assert!(reads("1\n\n0", "", "1 0").contains("could be the number of boards"));
    assert!(reads("1\n01\n110", "pattern=hex", "1/01/110").contains("could be the number of boards"));
    assert!(reads("2 2\n0 1\n1 2", "states=3", "22/01/12").contains("could be the size"));
    assert!(reads("1\n\n110\n100", "", BOARD).contains("could be a board"));
}

#[test]
fn rows_must_fit_the_rules() {
    refused("XX-\nX-\n---", "", (2, 1), "2 cells, but the row above has 3");
    refused("XX-\nX--", "game=classic", (1, 1), "5x5");
    refused("XX-\nX--\n---", "size=2x3", (1, 1), "2x3");
    refused("XX\nX--\n---", "pattern=hex", (3, 1), "differ by one");
    refused("~~\n~~", "", (1, 1), "at least one cell");
    assert_eq!(refused("XX\n-\n\nX\n-", "wiring=1,3", (4, 1), "cell 3"), "11/0");
}

#[test]
fn the_symbols_typed_are_remembered() {
    let style = |text, settings| read(text, settings).entries[0].style;
    for (text, settings, symbols) in [
        ("..\n.*", "", ('*', '.')),
        ("□ ■", "", ('■', '□')),
        ("xx", "", ('x', '-')),
        ("..", "", ('#', '.')),
        ("##", "on=O off=#", ('O', '#')),
        ("[[0,1]]", "", ('1', '0')),
    ] {
        assert_eq!((style(text, settings).on, style(text, settings).off), symbols, "{text}");
    }
}

#[test]
fn drawings_parse_in_any_states_and_read_back() {
    for text in ["1", "110/1~0", "0/29/0", "10/254,", "10/1,~"] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), text);
    }
    assert_eq!("X X\n- X\n".parse::<Board>().unwrap().to_string(), "11/01");
    assert!(["", "~", "1Z", "-1,0"].iter().all(|text| text.parse::<Board>().is_err()));
    assert_eq!("OO/O~".parse::<unlit_core::Shape>().unwrap().cells(), 3);
    assert!("0x5".parse::<unlit_core::Shape>().is_err());
}

#[test]
fn a_count_may_be_as_wide_as_the_tip_of_a_triangle() {
    reads("1\n0\n01\n110\n", "pattern=hex", "0/01/110");
}

#[test]
fn a_row_that_a_word_processor_corrected_is_no_name() {
    refused("XX---\n––––-\n---XX\n", "", (2, 1), "expected a cell");
    refused("XX---\nX—--\n---XX\n", "", (2, 2), "expected a cell");
    refused("…..\n##...\n", "", (1, 1), "expected a cell");
    reads("Easy — 1\nXX---\n", "", "11000");
}

#[test]
fn a_heading_with_a_word_is_no_row_of_joined_cells() {
    reads("# Level 1\nXX-\nX--\n# Level 0\n---\n--X\n", "", "110/100 000/001");
    refused("1 1 0\n1 nan 0\n0 0 0\n", "", (2, 3), "expected a cell");
}

#[test]
fn a_lone_row_without_its_outer_bars_gets_a_note() {
    assert!(reads("X | -\n", "", "1/0").contains("starts with |"));
    assert_eq!(reads("XX | X-\n", "", "11/10"), "");
}

#[test]
fn a_spreadsheets_error_value_is_no_name_or_comment() {
    refused("XXX--\n#NAME?\nXX---\n", "", (2, 1), "spreadsheet");
    refused("1,1,0\n#N/A,#N/A,#N/A\n0,0,1\n", "", (2, 1), "spreadsheet");
    let error = Options::default().set("graph", "1,2\n#DIV/0!,3\n").unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 1: #DIV/0! is a spreadsheet"), "{error}");
}
