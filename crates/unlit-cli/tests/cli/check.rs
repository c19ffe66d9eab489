use crate::{run, save};

#[test]
fn every_board_gets_a_verdict() {
    save("three.txt", "XXX\n\nX-\n\nXX-\n");
    run("check three.txt -", "1 2\nunsolvable\n1 1\n")
        .gives(0, "board 1: right\nboard 2: right\nboard 3: right\n");
    let verdicts = "board 1: wrong: light 3 is still on\nboard 2: right\n\
                    board 3: wrong: there is no answer for this board\n";
    run("check three.txt -", "1 1\nunsolvable\n").gives(1, verdicts).is_quiet();
}

#[test]
fn an_extra_answer_is_wrong_and_a_garbled_one_is_bad_input() {
    save("one.txt", "XXX");
    let verdicts = "board 1: right\nboard 2: wrong: there is an answer, but no such board\n";
    run("check one.txt -", "1 2\n1 2\n").gives(1, verdicts);
    run("check one.txt -", "1 two").gives(2, "").says("standard input, line 1, column 3");
    run("check - -", "").gives(2, "").says("both");
}

#[test]
fn ecu_boards_allow_200_presses() {
    save("dark.txt", format!("1\n{}", "-----\n".repeat(5)));
    let answer = |presses| format!("{presses}{}", " 1".repeat(presses));
    assert_eq!(run("check dark.txt -", answer(200)).status, 0);
    assert_eq!(run("check dark.txt -", answer(202)).status, 1);
    assert_eq!(run("check dark.txt - --max-presses 202", answer(202)).status, 0);
    assert_eq!(run("check dark.txt - --optimal", answer(2)).status, 1);
}

#[test]
fn it_accepts_what_solve_writes() {
    save("ternary.txt", "2120/0221/1022/1001\n\n1000/0000/0000/0000\n");
    for output in ["json", "moves"] {
        let answers = run(&format!("solve ternary.txt --states 3 -o {output}"), "").out;
        run("check ternary.txt - --states 3 --optimal", answers).gives(0, "board 1: right\nboard 2: right\n");
    }
}

#[test]
fn a_cost_alone_is_named_as_such() {
    let boards = run("generate --game turn-off-lights --par 9 --seed 1 -o topcoder", "").out;
    save("contest.txt", &boards);
    let costs = run("solve", boards).gives(0, "9\n").out.clone();
    run("check contest.txt -", costs)
        .gives(1, "board 1: wrong: there is a cost of 9, but no moves to replay\n");
}

#[test]
fn grids_and_costs_are_judged_as_solve_writes_them() {
    let cases = [
        ("--states 4 --both-ways", "2120/0221/1022\n\n1~0/000/003\n\n10/\n"),
        ("--states 3 --hold-cost 1", "212/022/102\n\n200/000/001\n"),
        ("--wiring 1,2;2,3 --hold-cost 1", "100/\n\n101/\n"),
        ("--states 1000 --hold-cost 1", "400,0,0/0,0,7\n"),
    ];
    for (rules, boards) in cases {
        save("forms.txt", boards);
        let right = (1..=boards.split("\n\n").count()).map(|board| format!("board {board}: right\n"));
        for form in ["grid", "cost"] {
            let answers = run(&format!("solve forms.txt {rules} -o {form}"), "").out;
            run(&format!("check forms.txt - {rules} --optimal --answers {form}"), answers)
                .gives(0, &right.clone().collect::<String>());
        }
    }
}

#[test]
fn a_wrong_grid_or_cost_is_named() {
    save("pair.txt", "XX-/X--/---\n\nX-/\n");
    let check = |form, answers| run(&format!("check pair.txt - --answers {form}"), answers);
    let costs = "board 1: wrong: the cost is 2, but par is 1\nboard 2: wrong: the board has no solution\n";
    check("cost", "2\n1\n").gives(1, costs);
    let grids = "board 1: right\nboard 2: wrong: light 2 is still on\n\
                 board 3: wrong: there is an answer, but no such board\n";
    check("grid", "100\n000\n000\n1 0\n\n11\n11\n").gives(1, grids);
    check("grid", "1 0 0\n0 0\n").gives(2, "").says("line 2, column 1: expected a row of 3 counts, found 2");
    check("grid", "1 0 0\n").gives(2, "").says("another row");
    check("grid --order lit-only", "100\n000\n000\n").gives(2, "").says("order of the moves");
}
