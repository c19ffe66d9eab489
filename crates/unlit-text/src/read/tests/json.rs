use super::*;

#[test]
fn boards_come_in_many_forms() {
    for board in [
        "[[1,1],[1,0]]",
        "[\n [1, 1.0],\n [true, false]\n]",
        r#"["11", "X\u002d"]"#,
        r#"[["X", "X"], ["X", "-"]]"#,
        r#"{"par": 1, "notes": [{"a": "]\"}"}], "board": ["11", "10"]}"#,
        r#"{"board": "11/10"}"#,
    ] {
        reads(board, "", "11/10");
        for many in [format!("{board}\n{board}"), format!("{board}{board}"), format!("[{board},\n{board}]")] {
            reads(many, "", "11/10 11/10");
        }
    }
    reads("[[11,\"~\"],[0,3]]", "states=12", "11,~/0,3");
}

#[test]
fn an_object_may_name_its_board() {
    let reading = read("\n{\"board\":[\"1\"],\n\"name\":\"caf\\u00e9\"}\n{\"name\":3,\"board\":[\"0\"]}", "");
    let entries: Vec<_> = reading.entries.iter().map(|entry| (entry.name.as_deref(), entry.line)).collect();
    assert_eq!(entries, [(Some("café"), 2), (None, 4)]);
}

#[test]
fn mistakes_have_their_place() {
    assert_eq!(refused("[[1]]\n[[0,1],\n [2,0]]", "", (3, 3), "from 0 to 1"), "1");
    refused("[[0,1],[1]]", "", (1, 9), "1 cell");
    refused("[[0,-1]]", "", (1, 5), "\"-1\"");
    refused("[[0,0.5]]", "", (1, 5), "0.5");
    refused("[[0,256]]", "states=255", (1, 5), "from 0 to 254");
    refused("[]", "from=json", (1, 2), "a row");
    refused("[\"■Z\"]", "", (1, 4), "\"Z\"");
    refused("[\"0110\"]", "states=12", (1, 3), "above ten states");
    refused("{\"boards\": []}", "", (1, 1), "\"board\"");
    refused("{\"a\":\n  [tru], \"board\": []}", "", (2, 7), "expected");
    refused("{\"board\": [\"1\"], \"board\": [\"0\"]}", "", (1, 27), "could each be");
    assert_eq!(refused("[[[1]],[[0]]", "", (1, 13), "input ends"), "1 0");
}

#[test]
fn nesting_is_bounded() {
    refused("[".repeat(10_000), "", (1, 4), "a state");
    refused(format!("{{\"a\":{}", "[".repeat(10_000)), "", (1, 70), "64 deep");
}

#[test]
fn a_string_of_digits_is_not_guessed_at_above_ten_states() {
    refused(r#"["10", "11"]"#, "states=12", (1, 2), "as an array");
}
