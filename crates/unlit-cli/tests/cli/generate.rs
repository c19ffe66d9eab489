use std::collections::BTreeSet;

use crate::run;

#[test]
fn every_output_reads_back_as_the_same_boards() {
    let cases = [
        ("--hold-cost 2", "grid json pack ecu topcoder pbm"),
        ("--size 2x3 --goal on", "grid json pack pbm"),
        ("--size 1x2 --states 40", "grid json pack"),
        ("--size 2x1 --states 12 --both-ways", "grid json pack"),
        ("--size 2x2 --symbols 1,0 --goal 10/0?", "grid json pack"),
        ("--size 2x2 --symbols 12,3,6,9", "grid json pack"),
        ("--shape 00/0~0/00 --pattern hex --symbols N,E,S,W", "grid json pack"),
    ];
    for (rules, outputs) in cases {
        let generate = |output| run(&format!("generate -n 3 --seed 1 {rules} -o {output}"), "");
        let boards = generate("grid").out;
        assert_eq!(boards.split("\n\n").count(), 3, "{rules}");
        for output in outputs.split(' ') {
            let back = run(&format!("show {rules}"), generate(output).bytes).out;
            // A pack is in rising par, and `generate` ends lone rows with a slash, to read back without their size.
            let sorted = |text: &str| {
                BTreeSet::from_iter(
                    text.trim_end().split("\n\n").map(|board| board.trim_end_matches('/').to_owned()),
                )
            };
            assert_eq!(sorted(&back), sorted(&boards), "{rules} -o {output}");
        }
    }
}

#[test]
fn an_output_that_reads_back_under_other_options_says_so() {
    let ids = run("generate --size 2x2 --goal on --par 1 --seed 1 -o flip", "");
    run("solve -o cost", &ids.says("without --goal").out).gives(0, "1\n");
    let boards = run("generate --symbols 1,0 --hold-cost 2 --par 1 --seed 1 -o topcoder", "");
    run("solve -o cost --hold-cost 2", &boards.says("without --symbols").out).gives(0, "1\n");
}

#[test]
fn the_boards_before_a_refusal_are_still_written() {
    let boards = |output| run(&format!("generate --par 1 -n 7 --unique --seed 1 -o {output}"), "");
    for (output, start) in [("ecu", "6\n"), ("svg", "<svg"), ("pack", "{")] {
        let run = boards(output);
        assert!(run.says("only 6 boards").status == 2 && run.out.starts_with(start), "{run:?}");
    }
}

#[test]
fn scarce_boards_are_found() {
    let boards = run("generate --size 3x3 --states 3 --order alternate --count 3 --seed 1", "").out;
    let costs = run("solve --states 3 --order alternate -o cost", boards);
    assert_eq!((costs.status, costs.out.lines().count()), (0, 3));
}

#[test]
fn each_par_gets_its_own_number_of_boards() {
    let boards = run("generate --par 2..4 --per-par 2 --seed 1 -o ecu", "").out;
    run("solve -o cost", boards).gives(0, "2\n2\n3\n3\n4\n4\n");
    run("generate --par 14..16 --per-par 1", "").gives(2, "").says("the worst case is 15");
}

#[test]
fn unsolvable_boards_are_all_found_or_proven_absent() {
    for (rules, boards) in [("--size 2x3", 48), ("--size 3x3 --order alternate", 391), ("--states 4,6/", 12)]
    {
        let generate = |count| run(&format!("generate --unsolvable --seed 1 -o json {rules} -n {count}"), "");
        let all = generate(boards).out;
        assert_eq!(BTreeSet::from_iter(all.lines()).len(), boards, "{rules}");
        run(&format!("solve -o cost {rules}"), all).gives(1, &"unsolvable\n".repeat(boards));
        generate(boards + 1).gives(2, "").says(&format!("only {boards} boards are unsolvable"));
    }
    run("generate --unsolvable --size 100x100", "").gives(2, "").says("no board is unsolvable");
}
