use super::{run, save};

const MACHINES: &str = "[..] (0) (0,1) (1) {1000000000,12}\n[..] (0,1) (1) {5,3}\n";

#[test]
fn a_billion_presses_fit_every_output() {
    run("solve --counters", MACHINES).gives(1, "1000000000\nunsolvable\n").is_quiet();
    run("solve --counters -o moves", MACHINES).gives(1, "1000000000 1*999999988 2*12\nunsolvable\n");
    run("solve --counters -o grid", MACHINES).gives(1, "999999988 12 0\n\nunsolvable\n");
    run("solve --counters --total", MACHINES).gives(1, "unsolvable\n");
    run("show --counters --after 1*7", MACHINES).gives(0, "7 0/\n\n7 7/\n");
}

#[test]
fn check_reads_what_solve_writes() {
    save("counters.txt", MACHINES);
    for output in ["moves", "json"] {
        let answers = run(&format!("solve --counters -o {output}"), MACHINES).out;
        let checked = run("check --counters --optimal counters.txt -", answers);
        checked.gives(0, "board 1: right\nboard 2: right\n").says("2 of 2");
    }
    let verdicts = "board 1: wrong: counter 1 ends at 1, not 1000000000\n\
        board 2: wrong: there is no answer for this board\n";
    run("check --counters counters.txt -", "1 1\n").gives(1, verdicts);
}

#[test]
fn what_needs_states_is_refused() {
    let solving = ["--hold-cost 1", "--order lit-only", "--list 1", "--ends stop", "--down"];
    let solving = solving.map(|option| format!("solve {option}"));
    for command in solving.iter().map(String::as_str).chain(["generate", "analyze"]) {
        run(&format!("{command} --counters"), MACHINES).gives(2, "").says("counters");
    }
}

#[test]
fn a_row_of_blanks_in_the_goal_is_refused() {
    let rules = r#"{"version": 1, "counters": true, "goal": "\u000b\n\u000b\tnone"}"#;
    save("blank-goal.json", rules);
    run("solve --rules blank-goal.json", "0").gives(2, "").says("goal");
}

#[test]
fn a_key_that_conflicts_with_counters_is_blamed_by_its_line() {
    for key in [r#""order": "alternate""#, r#""states": 3"#, r#""hold-cost": 1"#, r#""both-ways": true"#] {
        save("conflict.json", format!("{{\"version\": 1, \"counters\": true,\n{key},\n\"goal\": \"1,2\"}}"));
        run("solve --rules conflict.json", "0,0").gives(2, "").says("line 2").says("counters cannot");
    }
}
