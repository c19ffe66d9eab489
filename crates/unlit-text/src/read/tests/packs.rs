use std::sync::Arc;

use super::*;
use unlit_core::Move;

const MIXED: &str = include_str!("../../../tests/fixtures/pack-v1-mixed.json");

#[test]
fn every_form_of_a_level_keeps_its_meaning() {
    reads(MIXED, "", "10/0~ 11/10 110 011 12/01 10/00");
    let levels = read(MIXED, "").entries;
    let (holds, path) = (Rules::default().with_hold_cost(2), Rules::default().with_graph([(1, 2), (2, 3)]));
    let dials = Rules::grid(2, 2).with_states(3).with_hold_cost(2);
    let rules: Vec<_> = levels.iter().map(|level| &*level.rules).collect();
    assert_eq!(rules, [&holds, &holds, &path, &path, &dials, &holds]);
    assert!(Arc::ptr_eq(&levels[2].rules, &levels[3].rules));

    let stated = |level: &Entry| (level.name.clone(), level.par, level.solution.clone());
    assert_eq!(stated(&levels[0]), (Some("Hold".to_owned()), Some(2), Some(vec![Move::Hold(1).into()])));
    assert_eq!(stated(&levels[1]), (None, None, None));
}

#[test]
fn each_pack_has_its_own_rules() {
    let pack = |states| {
        format!(r#"{{"version": 1, "rules": {{"states": {states}}}, "levels": [{{"board": "1"}}]}}"#)
    };
    let levels = read(pack(3) + &pack(4), "").entries;
    assert_eq!(Vec::from_iter(levels.iter().map(|level| level.rules.states())), [3, 4]);
}

#[test]
fn a_level_cannot_have_more_states_than_the_pack_names() {
    let pack = "{\"version\": 1, \"rules\": {\"symbols\": \"abc\"}, \"levels\": [\n{\"board\": \"ab\", \"rules\": {\"states\": 4}}]}";
    refused(pack, "", (2, 26), "names 3 states, but the rules have 4");
}

#[test]
fn a_pack_cannot_have_counters() {
    for text in [
        "{\"version\": 1, \"rules\": {\"counters\": true}, \"levels\": [\n{\"board\": \"10\"}]}",
        "{\"version\": 1, \"levels\": [\n{\"board\": \"10\", \"rules\": {\"counters\": true}}]}",
    ] {
        assert!(read(text, "").error.unwrap().to_string().contains("cannot have counters"));
    }
}
