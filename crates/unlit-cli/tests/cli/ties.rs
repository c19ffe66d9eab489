use super::run;

#[test]
fn every_board_of_a_long_batch_gets_its_list() {
    let boards = format!("2000\n{}", "XXXXX\n".repeat(5 * 2000));
    let listed = run("solve --list 3 -o cost", boards);
    assert_eq!((listed.status, listed.out), (0, "15\n".repeat(3 * 2000)));
}

#[test]
fn a_count_that_a_limit_ends_says_so() {
    let listed = run("solve --all-on 5x5 --list 1 -o json --time-limit 0", "");
    listed.says("at least 1 cheapest solution");
    assert!(listed.status == 3 && listed.out.contains(r#""cheapest_at_least":"1""#), "{listed:?}");
}

#[test]
fn the_drawing_names_the_suspects_before_the_proof() {
    let drawing = run("solve -b 10000/00000/00000/00000/00000", "").out;
    let suspects = drawing.find("One of these lights may be copied wrong: 1, 5, 21 or 25.").unwrap();
    assert!(suspects < drawing.find("Every press").unwrap());
}

#[test]
fn each_listed_solution_gets_its_own_steps() {
    let steps = run("solve --all-on 4x4 --list 2 -o steps", "").out;
    assert!(steps.contains("1. Press 3 (row 1") && steps.contains("1. Press 2 (row 1"), "{steps}");
}
