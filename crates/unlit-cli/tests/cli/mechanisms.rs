use super::{run, save};

const RULES: [(&str, &str); 5] = [
    (
        "lock",
        r#""symbols": "1,2,3,4,5,6,7", "goal": "4", "ends": "stop", "both-ways": true,
        "matrix": [[1, -1, 0], [0, 1, 1], [-1, 0, 1]], "hold-cost": 2"#,
    ),
    ("floor", r#""size": "3x3", "pattern": "1", "walk": "plus", "start": [8]"#),
    (
        "tiles",
        r#""tiles": ["..R", "T.L"],
        "legend": {"R": {"pattern": "row-column"}, "T": {"states": 3}, "L": {"locked": true}}"#,
    ),
    ("dials", r#""states": "360,7", "down": true, "both-ways": true, "wiring": [[1, 2], [2]]"#),
    ("switches", r#""ends": "clamp", "matrix": [[-1, -1, 0, 1], [0, 1, -1, -1], [0, -1, 0, 0]]"#),
];

#[test]
fn levels_are_made_solved_checked_played_and_audited() {
    for (name, keys) in RULES {
        let rules = format!("--rules {name}.json");
        save(&format!("{name}.json"), format!("{{\"version\": 1, {keys}}}"));
        let pack = run(&format!("generate {rules} --par 3 --count 2 --unique --seed 1 -o pack"), "").out;
        assert_eq!(run("audit", &pack).status, 0, "{name}");
        run("solve -o cost", &pack).gives(0, "3\n3\n");
        save(&format!("{name}-pack.json"), &pack);
        for output in ["moves", "json"] {
            let answers = run(&format!("solve -o {output}"), &pack).out;
            run(&format!("check --optimal {name}-pack.json -"), answers)
                .gives(0, "board 1: right\nboard 2: right\n");
        }
        for output in ["drawing", "steps", "grid", "svg", "steps-svg"] {
            assert_eq!(run(&format!("solve -o {output}"), &pack).status, 0, "{name} as {output}");
        }
        assert_eq!(run(&format!("analyze {rules} --distribution"), "").status, 0, "{name}");
    }
}

#[test]
fn a_move_that_the_rules_forbid_is_named() {
    let lock = "show --states 3 --ends stop --both-ways --matrix 1,1;0,1 --board 0,1 --after";
    run(&format!("{lock} r2,1*2"), "").gives(0, "22\n");
    run(&format!("{lock} 1*2"), "").gives(2, "").says("move 2 (1) would take light 2 past its last state");
    let floor = "show --pattern 1 --walk plus --start 1 --board 00/00 --after";
    run(&format!("{floor} 1,2,4"), "").gives(0, "11\n01\n");
    run(&format!("{floor} 1,4"), "").gives(2, "").says("button 4 is not one step from button 1");
    run(&format!("{floor} 2"), "").gives(2, "").says("it cannot start on button 2");
}

#[test]
fn json_has_the_moves_in_order_or_their_counts() {
    let json = |options: &str| run(&format!("solve -o json {options}"), "").out;
    let ordered = json("--states 3 --ends stop --both-ways --matrix 1,1;0,1 --board 2,0");
    assert!(ordered.contains(r#""moves":[2,2,"r1","r1"]"#), "{ordered}");
    let counted = json("--states 1000 --both-ways --matrix 1,0;0,1 --board 40,700");
    assert_eq!(counted, "{\"status\":\"optimal\",\"cost\":340,\"lower_bound\":340,\"counts\":[-40,300]}\n");
}

#[test]
fn the_order_is_blamed_only_where_it_is_to_blame() {
    let solve =
        |board: &str| run(&format!("solve --pattern 1 --walk 0,0,0,0,1 --locked 4 --board {board}"), "");
    let (order, algebra) = (solve("11000/"), solve("00010/"));
    assert!(order.status == 1 && order.out.contains("no sequence that is a walk"), "{}", order.out);
    assert!(
        algebra.status == 1 && algebra.out.contains("No press changes the marked light"),
        "{}",
        algebra.out
    );
}

#[test]
fn the_share_of_solvable_boards_heeds_the_order_or_is_left_out() {
    let facts = |size: &str| run(&format!("analyze --size {size} --order alternate -o json"), "").out;
    let counts = run("analyze --size 3x3 --order alternate --distribution -o csv", "").out;
    let solvable: u64 =
        counts.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse::<u64>().unwrap()).sum();
    assert!(
        solvable < 512 && facts("3x3").contains(&format!("\"solvable_boards\":\"{solvable}\"")),
        "{}",
        facts("3x3")
    );
    assert!(!facts("6x6").contains("solvable"));
}

#[test]
fn a_model_with_no_button_or_no_constraint_has_no_empty_section() {
    assert!(
        run("export --to lp --board 101 --locked 1,2,3", "").out.contains("Minimize\n par: 0 k1\nSubject To")
    );
    assert!(
        run("export --to lp --board 101 --goal ???", "").out.contains("Subject To\n no_cell: k0 = 0\nBounds")
    );
}

#[test]
fn keys_beside_a_board_apply_only_where_they_are_rules() {
    let moves = |keys: &str| run("solve -o moves", format!("{{\"board\": [[1, 0], [0, 0]], {keys}}}"));
    moves(r#""start": [2], "pattern": "1", "walk": "plus""#).gives(0, "3 2 1 2\n");
    moves(r#""tiles": ["S.", ".."], "legend": {"S": {"pattern": "1"}}"#).gives(0, "1 1\n");
    moves(r#""start": 2, "legend": "Level one", "tiles": "stone""#).gives(0, "3 1 2 3\n");
    run("solve -o moves", r#"{"tiles": [[1, 0], [0, 0]]}"#).gives(0, "3 1 2 3\n");
}

#[test]
fn a_walk_says_what_shape_a_board_may_have() {
    run("solve -o cost --pattern 1 --walk hex --board 11/101/11", "").gives(0, "6\n");
    run("solve -o moves --pattern 1 --walk 001 --board 011000000", "").gives(0, "2 2 3\n");
}

#[test]
fn a_flip_game_cannot_say_that_order_matters() {
    for rules in ["--walk plus", "--ends clamp", "--order lit-only"] {
        run(&format!("show -o flip {rules}"), "11/10")
            .gives(2, "")
            .says("a Flip game cannot have an order rule");
    }
}
