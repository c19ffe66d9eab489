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
