use crate::run;

/// The rows, the columns and the entries of a matrix.
fn size(arguments: &str, input: &str) -> String {
    let run = run(&format!("export --to matrix {arguments}"), input);
    run.out.lines().find(|line| !line.starts_with('%')).unwrap_or(&run.err).to_owned()
}

#[test]
fn a_matrix_takes_a_board_but_needs_none() {
    assert_eq!(size("", ""), "25 25 105");
    assert_eq!(size("--pattern lines", ""), "25 10 50");
    assert_eq!(size("--size 1x3", ""), "3 3 7");
    assert_eq!(size("", "XXX"), "3 3 7");
    assert_eq!(size("--size 1x2 -", "[#.] (0,1) (1)"), "2 2 3");
}

#[test]
fn a_model_needs_one_board() {
    run("export --to lp", "").gives(2, "").says("expected a board");
    run("export --to wcnf", "XX/X-\n--/-X").gives(2, "").says("another starts on line 2");
}
