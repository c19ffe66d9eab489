use fastrand::Rng;

use super::*;
use unlit_core::testing::{can_be_typed, random_board, random_mechanism};
use unlit_core::{Limits, Move, Rules, Wrap};
use unlit_solve::Solver;
use unlit_text::notation::{Entry, ReadError, StateNames};
use unlit_text::read::Reader;
use unlit_text::settings::Options;

const FIXTURE: &str = include_str!("../../tests/fixtures/pack-v1.json");

fn read(text: &str, flags: &[(&str, &str)]) -> Result<Vec<Entry>, ReadError> {
    let mut options = Options::default();
    flags.iter().try_for_each(|(name, value)| options.set(name, value))?;
    Reader::new(text.as_bytes(), &options)?.collect()
}

fn flaws(mut audit: Audit, text: &str) -> Vec<String> {
    for level in read(text, &[]).unwrap() {
        audit.add(&level, &Solver::new(&level.rules).unwrap(), &Limits::default()).unwrap();
    }
    audit.flaws().iter().map(|(level, flaw)| format!("{level} {flaw}")).collect()
}

#[test]
fn a_pack_of_version_1_keeps_its_meaning() {
    let levels = read(FIXTURE, &[]).unwrap();
    let boards: Vec<_> = levels.iter().map(|level| level.board.to_string()).collect();
    assert_eq!(boards, ["110/100/000", "11/1~", "1100/1000/0000/0001"]);
    assert_eq!((levels[0].name.as_deref(), levels[0].par, levels[0].line), (Some("Dawn"), Some(1), 3));
    assert_eq!(levels[1].solution, Some(vec![Move::Reverse(1).into()]));
    assert_eq!(*levels[1].rules, (*levels[0].rules).clone().with_states(12).with_both_ways(true));
    assert_eq!(*levels[2].rules, Rules::grid(4, 4).with_hold_cost(2));
    assert_eq!(flaws(Audit::default(), FIXTURE), [""; 0]);
}

#[test]
fn a_flag_replaces_that_part_of_every_level_in_every_pack() {
    let levels = read(&format!("```json\n{FIXTURE}{FIXTURE}```\n"), &[("wrap", "both")]).unwrap();
    let parts: Vec<_> = levels.iter().map(|level| (level.rules.wrap(), level.rules.states())).collect();
    assert_eq!(parts, [2, 12, 2, 2, 12, 2].map(|states| (Wrap::Both, states)));
}

#[test]
fn any_levels_survive_a_pack() {
    let (mut rng, mut pack, mut levels) = (Rng::with_seed(1), Pack::default(), Vec::new());
    while levels.len() < 200 {
        let rules = random_mechanism(&mut rng, 1 << 8);
        let mut level = Entry::new(random_board(&mut rng, &rules), rules).unwrap();
        if level.board.rows().all(|row| row.len() > 0) {
            level.name = rng.bool().then(|| "a \"b\"\n".to_owned());
            let answer = Solver::new(&level.rules).unwrap().solve(&level.board).unwrap();
            pack.add_solved(level.clone(), &answer);
            levels.push((level, answer));
        }
    }
    let back = read(&pack.to_string(), &[]).unwrap();
    assert_eq!(back.len(), levels.len());
    for (back, (level, answer)) in back.into_iter().zip(levels) {
        assert_eq!(
            (back.board, back.rules, back.name),
            (level.board, Rules::from_json(&level.rules.to_json()).unwrap().into(), level.name)
        );
        assert_eq!(back.par, answer.solution().map(|best| best.cost()));
        assert_eq!(back.solution, answer.solution().map(|best| best.runs().collect()));
    }
}

#[test]
fn levels_in_names_read_back_with_or_without_the_option() {
    let lists = ["1,0", "-1,1", "no,yes", "⬛️💡", "a\\", "1,2,3", "A,B,C", "N,E,S,W", "12,3,6,9", "↑→↓←"];
    let (mut rng, mut drawn_goals) = (Rng::with_seed(2), 0);
    for _ in 0..400 {
        let rules = random_mechanism(&mut rng, 1 << 8);
        let fits = |list: &&str| u32::from(StateNames::parse(list).unwrap().states()) == rules.states();
        let fitting = Vec::from_iter(lists.into_iter().filter(fits));
        let Some(list) = rng.choice(fitting).filter(|_| can_be_typed(&rules)) else { continue };
        let names = StateNames::parse(list).unwrap();
        drawn_goals += usize::from(matches!(rules.goal(), unlit_core::Goal::Drawn(_)));
        let mut level = Entry::new(random_board(&mut rng, &rules), rules).unwrap();
        level.names = Some(names);
        let mut pack = Pack::default();
        pack.add(level.clone());
        for flags in [&[][..], &[("symbols", list)]] {
            let back =
                read(&pack.to_string(), flags).unwrap_or_else(|error| panic!("{error}: {pack}")).remove(0);
            assert_eq!(
                (&back.board, &back.rules, &back.names),
                (&level.board, &Rules::from_json(&level.rules.to_json()).unwrap().into(), &level.names),
                "{pack}"
            );
        }
    }
    assert!(drawn_goals >= 10, "{drawn_goals}");
}

#[test]
fn keys_of_ones_own_survive_a_pack() {
    let text = r#"{"version": 1, "title": "Day", "rules": {}, "levels": [{"hint": [1], "board": ["1"], "rules": {}}]}
        {"version": 1, "title": "Night", "by": null, "levels": [{"board": ["0"]}]}"#;
    let mut pack = Pack::default();
    read(text, &[]).unwrap().into_iter().for_each(|level| pack.add(level));
    let levels = serde_json::json!([{"board": ["1"], "hint": [1]}, {"board": ["0"]}]);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&pack.to_string()).unwrap(),
        serde_json::json!({"version": 1, "rules": {}, "title": "Day", "by": null, "levels": levels})
    );
}

#[test]
fn a_bad_pack_is_blamed_where_it_is_bad() {
    for (text, words) in [
        (r#"{"version": 2, "levels": 0}"#, "not version 2"),
        (
            "{\"version\": 1, \"levels\": [{\"board\": [\"1\"],\n\"states\": 3}]}",
            "line 2, column 11: \"states\" would be ignored",
        ),
        (
            "{\"version\": 1, \"levels\": [\n{\"rules\": {\"wrap\": \"all\"}, \"board\": [\"1\"]}]}",
            "line 2, column 11: the wrap",
        ),
        (r#"{"version": 1, "levels": [{"name": "A"}]}"#, "a level with the key"),
        (r#"{"version": 1, "levels": [{"board": ["12"]}]}"#, "expected a state"),
        (r#"{"version": 1, "levels": [{"board": ["11"], "par": "1"}]}"#, "invalid type"),
        (r#"{"version": 1, "levels": [{"board": ["11"]}"#, "the input ends"),
    ] {
        let error = read(text, &[]).expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn an_audit_names_each_flaw() {
    let pack = r#"{"version": 1, "levels": [
        {"name": "A", "board": "110/100/000", "par": 2},
        {"board": "011/001/000", "solution": {"presses": [3, 5, 5]}},
        {"board": "011/001/000", "rules": {"pattern": "king"}, "solution": {"presses": [1]}},
        {"board": "10"},
        {"board": "11"}
    ]}"#;
    let found = flaws(Audit::default(), pack);
    assert_eq!(
        found[..3],
        [
            "board 1 (A) states a par of 2, but its par is 1",
            "board 2 states a wrong solution: it costs 3, and 1 is enough",
            "board 2 repeats board 1 (A)",
        ]
    );
    assert!(found[3].starts_with("board 3 states a wrong solution: light"), "{found:?}");
    assert_eq!(found[4..], ["board 4 has no solution"]);
    assert_eq!(
        flaws(Audit::default().with_one_solution(), pack)[5..],
        ["board 5 has more than one cheapest solution"]
    );
    assert_eq!(
        flaws(Audit::default(), r#"{"board": ["11"], "par": 3}"#),
        ["board 1 states a par of 3, but its par is 1"]
    );
}

#[test]
fn json_with_no_version_keeps_its_keys_and_is_audited() {
    let text = r#"{"id": 1.10, "levels": [
        {"z": 1e3, "grid": ["11", "10"], "a": 12345678901234567890123, "solution": [2]},
        {"grid": ["100", "000"], "holdCost": 1, "solution": "the corner"}]}"#;
    let (mut pack, mut audit) = (Pack::default(), Audit::default());
    for level in read(text, &[]).unwrap() {
        audit.add(&level, &Solver::new(&level.rules).unwrap(), &Limits::default()).unwrap();
        pack.add(level);
    }
    assert_eq!(Vec::from_iter(audit.flaws().iter().map(|(_, flaw)| flaw.name())), ["wrong-solution"; 2]);
    let written = pack.to_string();
    let level = r#""z":1e3,"a":12345678901234567890123,"solution":[2]}"#;
    assert!(written.contains(r#""id": 1.10,"#) && written.contains(level), "{written}");
}
