use crate::{finish, run, save, unlit};

const PLUS: &str = "-X---\nXXX--\n-X---\n-----\n-----\n";
const CORNER: &str = "X----\n-----\n-----\n-----\n-----\n";

#[test]
fn the_input_chooses_the_output() {
    run("solve", format!("1\n{PLUS}")).gives(0, "1 7\n").is_quiet();
    run("solve", r#"{"0000", "0000", "0000", "0001"}"#).gives(0, "2\n");
    run("solve", "[#.] (0,1) (1) {1,2}").gives(0, "2\n");
    run("solve", "###").gives(
        0,
        "1 press, proven fewest.\n # [#] #\n[ ] press: 2\nA press toggles a plus. Goal: all off.\n",
    );
    run("solve", "P1 3 1 111").gives(0, "P1\n3 1\n010\n");
    assert_eq!(run("solve", b"P4 3 1\n\xE0").bytes, b"P4\n3 1\n\x40");
}

#[test]
fn boards_come_inline_or_from_files_in_turn() {
    run("solve --board -XX --board XXX -o moves", "").gives(0, "1 3\n1 2\n");
    run("solve --all-on 1x3 -o moves", "").gives(0, "1 2\n");
    run("solve --all-on --game classic -o cost", "").gives(0, "15\n");
    save("turns.txt", "XX-");
    run("solve turns.txt - missing.txt -o moves", "XXX")
        .gives(2, "1 1\n1 2\n")
        .says("cannot read missing.txt");
}

#[test]
fn an_unsolvable_board_does_not_stop_the_batch() {
    run("solve", format!("2\n{CORNER}{PLUS}")).gives(1, "unsolvable\n1 7\n").is_quiet();
    run("solve", "P1 2 1 10\nP1 3 1 111").gives(1, "P1\n3 1\n010\n").says("no solution");
}

#[test]
fn bad_input_is_pointed_at_after_the_earlier_answers() {
    save("typo.txt", format!("3\n{CORNER}{PLUS}-----\n--Z--\n"));
    let run = run("solve typo.txt", "");
    run.gives(2, "unsolvable\n1 7\n").says("typo.txt, line 13, column 3").says("13 | --Z--\n   |   ^");
}

#[test]
fn a_picture_is_whole_even_after_bad_input() {
    let run = run("solve -o svg", "XXX/\n\nXX-/\n\nXXX\nXZX\n");
    assert_eq!((run.status, run.out.matches("<svg").count(), run.out.matches("1 press").count()), (2, 1, 2));
    assert!(run.out.ends_with("</svg>\n"));
}

#[test]
fn bad_options_are_named() {
    run("solve --states 1", "X").gives(2, "").says("--states");
    run("solve --game clasic", "X").gives(2, "").says("classic");
    run("solve --all-on 3x3 --game classic", "").gives(2, "").says("5x5");
    run("solve -o pbm --hold-cost 2", "X").gives(2, "").says("holds");
    run("solve --time-limit -1", "X").gives(2, "").says("seconds");
}

#[test]
fn rules_come_from_files_as_editors_save_them() {
    let utf16: Vec<_> = "\u{feff}1 2\r\n2 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    save("path.txt", utf16);
    run("solve --graph path.txt -o moves", "XXX").gives(0, "1 2\n");
    save("marked.json", "\u{feff}{\"version\": 1, \"press-cost\": 4}");
    run("solve --rules marked.json -o cost", "XXX").gives(0, "4\n");
    save("misspelt.json", "{\"version\": 1,\n\"sise\": \"1x3\"}");
    run("solve --rules misspelt.json", "XXX").gives(2, "").says("misspelt.json, line 2");
    save("beyond.json", r#"{"version": 1, "size": "1x3", "wiring": [[7]]}"#);
    for command in ["solve", "generate", "analyze"] {
        run(&format!("{command} --rules beyond.json"), "XXX")
            .gives(2, "")
            .says("beyond.json")
            .says("button 1");
    }
}

#[test]
fn limits_end_with_status_3() {
    run("solve --all-on 40000x40000 --memory-limit 1M", "").gives(3, "").says("191 MiB");
    let run = run("solve --all-on 123x123 --time-limit 0.2 -o cost", "");
    assert_eq!(run.status, 3);
    assert!(run.err.contains("not proven") || run.out == "unknown\n", "{run:?}");
}

#[test]
fn any_solution_is_a_success_with_a_note() {
    assert_eq!(run("solve --all-on 123x123 --any -o cost", "").says("not proven").status, 0);
}

#[test]
fn verbose_names_the_methods() {
    run("solve --all-on 19x19 --verbose -o cost", "").gives(0, "141\n").says(" s: ");
}

#[test]
fn colour_follows_the_environment() {
    let is_coloured = |variables: &[&str]| {
        let child = unlit("solve --board XXX").envs(variables.iter().map(|name| (name, "1"))).spawn();
        finish(child.unwrap()).out.contains('\u{1b}')
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn an_empty_file_is_no_graph() {
    save("failed-export.txt", "\n");
    run("solve --graph failed-export.txt", "X-X").gives(2, "").says("failed-export.txt is empty");
    save("no-edges.txt", "[]\n");
    run("solve --graph no-edges.txt -o moves", "X-X").gives(0, "2 1 3\n");
}

#[test]
fn names_stay_text() {
    let name = r"<b>&\u001b[2J\u009b\u202e\u200f";
    save("named.json", format!(r#"{{"version": 1, "wiring": [{{"name": "{name}", "cells": [1]}}]}}"#));
    let boards = format!(r#"{{"name": "{name}", "board": "1"}}"#).repeat(2);
    for command in ["solve -o drawing", "solve -o svg", "solve -o json", "audit"] {
        let out = run(&format!("{command} --rules named.json"), &boards).out;
        assert!(
            out.contains("[2J") && !out.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{200f}']),
            "{out:?}"
        );
        assert_eq!(out.contains("<b>"), command != "solve -o svg");
        assert_eq!(out.matches(name).count(), if command == "solve -o json" { 4 } else { 0 });
    }
}

#[test]
fn likely_guesses_get_the_right_word() {
    run("solve --pattern x --board X", "").gives(2, "").says("called cross");
    run("solve XX-/X--", "").gives(2, "").says("--board");
    run("solve --board 12/01", "").gives(2, "").says("--states");
    run("solve --board 110,100", "").gives(2, "").says("/ between rows");
    run("solve --board XX/X-X/XX", "").gives(2, "").says("--pattern hex");
}

#[test]
fn a_lever_that_is_not_at_its_light_is_described() {
    let mut command = crate::unlit("solve --board -XX --wiring");
    let run = crate::finish(command.arg("2,3 3 1,2").spawn().unwrap());
    assert!(run.out.contains("1 changes lights 2 and 3"), "{}", run.out);
}

#[test]
fn a_wiring_gives_all_on_its_cells() {
    save("three-rooms.txt", "1 2\n2 3\n");
    run("solve --graph three-rooms.txt --all-on -o moves", "").gives(0, "1 2\n");
}

#[test]
fn a_flip_id_may_come_in_its_address() {
    run("solve -o moves", "https://example.org/flip.html#2x2:edb7,5").gives(0, "2 1 3\n");
}

#[test]
fn a_board_with_no_answer_is_not_drawn() {
    let run = run("solve --all-on 300x300 --states 3 --memory-limit 20K", "");
    assert_eq!((run.status, run.out.lines().count()), (3, 1));
}

#[test]
fn the_threads_are_set_before_a_large_file_is_read() {
    save("padded-graph.txt", format!("{}1 2\n2 3\n", " ".repeat(5 << 20)));
    run("solve --graph padded-graph.txt --threads 1 -o moves", "XXX").gives(0, "1 2\n");
}

#[test]
fn a_total_is_of_every_board_or_is_not_given() {
    run("solve --total", format!("2\n{PLUS}{PLUS}")).gives(0, "2\n").is_quiet();
    run("solve --total", format!("2\n{PLUS}{CORNER}")).gives(1, "unsolvable\n");
    run("solve --total", format!("2\n{PLUS}")).gives(2, "").says("announces 2");
    run("solve --total --all-on 300x300 --states 3 --memory-limit 20K", "").gives(3, "unknown\n");
}

#[test]
fn steps_are_for_small_boards_with_a_solution() {
    assert!(run("solve -o steps", CORNER).out.starts_with("No solution."));
    assert!(run("solve -o steps-svg --all-on 5x5", "").out.contains("Top\u{a0}row"));
    run("solve -o steps --all-on 30x30", "").gives(2, "").says("at most 625 cells");
}

#[test]
fn a_cell_that_is_two_steps_off_is_a_suspect() {
    let drawing = run("solve --game 2000", "22220/12000/22120/11210/20012").out;
    let suspects = drawing.lines().find(|line| line.contains("copied wrong")).unwrap();
    assert!(suspects.split([' ', ',', '.']).any(|cell| cell == "4"), "{drawing}");
}
