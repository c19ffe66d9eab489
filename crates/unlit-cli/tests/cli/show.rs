use crate::run;

#[test]
fn boards_are_converted() {
    run("show", "X-/XX\n--/-X").gives(0, "10\n11\n\n00\n01\n").is_quiet();
    run("show -o json", "X-/XX").gives(0, "{\"board\":[\"10\",\"11\"]}\n");
    let level = "{\"name\":\"Pair\",\"board\":[\"11\"],\"par\":1}\n";
    run("show -o json", level).gives(0, level);
    let rows = "XXXXX\n".repeat(5);
    run("show -o ecu", format!("{rows}\n{rows}\nXX\nXX")).gives(2, &format!("2\n{rows}\n{rows}")).says("5x5");
    assert_eq!(run("show -o svg", "Tiny\nX-/XX").out.matches("Tiny").count(), 1);
}

#[test]
fn boards_with_rules_of_their_own_stay_apart() {
    let machines = "[#.] (0,1) (1) {1,2}\n[.#] (0) (1) {1,2}\n";
    assert_eq!(run("show", machines).out.split("\n\n").count(), 2);
    let level = |names| format!(r#"{{"board": ["ab", "bb"], "rules": {{"symbols": "{names}"}}}}"#);
    let pack = format!(r#"{{"version": 1, "levels": [{}, {}]}}"#, level("a,b"), level("b,a"));
    run("show", pack).gives(0, "ab\nbb\n\nab\nbb\n");
}

#[test]
fn moves_are_played_if_they_are_legal() {
    run("show --hold-cost 1 --after 1,h4", "XX/X-").gives(0, "00\n01\n");
    run("show --states 4 --after 1×2,3*3", "000").gives(0, "213\n");
    run("show --after 1*301", "000").gives(0, "110\n");
    run("show --after h4", "XX/X-").gives(2, "").says("no holds");
    run("show --after 5", "XX/X-").gives(2, "").says("no button 5");
    run("show --after 4 --order lit-only", "XX/X-").gives(2, "").says("dark");
    run("show --after one", "XX/X-").gives(2, "").says("--after: expected a button");
}

#[test]
fn a_fully_lit_board_has_the_names_of_the_states() {
    run("show --all-on 2x2 --symbols 1,2,3", "").gives(0, "22\n22\n");
    assert!(run("solve --board 12/21 --symbols 1,2,3", "").out.contains("1 counts as 0, 2 as 1"));
}

#[test]
fn a_file_in_place_of_text_is_explained() {
    super::save("drawing.txt", "11");
    for flag in ["goal", "pattern", "wiring"] {
        run(&format!("show --{flag} drawing.txt"), "11").gives(2, "").says("takes text, and no file");
    }
}
