use fastrand::Rng;

use super::{Options, SETTINGS, option_values};
use crate::notation::ReadError;
use unlit_core::model::Controls;
use unlit_core::testing::{can_be_typed, random_rules_of_any_kind};
use unlit_core::{Button, Game, Goal, GoalDrawing, Order, Pattern, Rules, Shape, Wrap};

fn rules(settings: &[(&str, &str)]) -> Result<Rules, ReadError> {
    let mut options = Options::default();
    settings.iter().try_for_each(|(name, value)| options.set(name, value))?;
    options.rules()
}

#[track_caller]
fn assert_refused(settings: &[(&str, &str)], words: &str) {
    let error = rules(settings).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn options_replace_parts_of_a_game_in_any_order() {
    let mut settings = [
        ("game", "turn-off-lights"),
        ("shape", "b~/ww"),
        ("pattern", "010"),
        ("wrap", "vertical"),
        ("states", "12"),
        ("goal", "11,~/?,b"),
        ("press-cost", "0"),
        ("hold-cost", "none"),
        ("order", "alternate"),
        ("on", "b"),
        ("off", "w"),
    ];
    let shape = Shape::from_rows([[true, false], [true, true]]);
    let expected = Rules::default()
        .with_goal(Goal::Drawn(GoalDrawing::new(shape.clone(), [Some(11), None, Some(1)])))
        .with_shape(shape)
        .with_pattern(Pattern::Drawn("010".parse().unwrap()))
        .with_wrap(Wrap::Vertical)
        .with_states(12)
        .with_press_cost(0)
        .with_order(Order::Alternate);
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        rng.shuffle(&mut settings);
        assert_eq!(rules(&settings).unwrap(), expected);
    }
}

#[test]
fn options_replace_parts_of_a_rules_file() {
    let file = r#"{"version": 1, "game": "2000", "shape": "0~", "wiring": [[9]]}"#;
    let settings = [("size", "2x2"), ("pattern", "king"), ("rules", file)];
    assert_eq!(rules(&settings).unwrap(), Rules::grid(2, 2).with_states(3).with_pattern(Pattern::King));
}

#[test]
fn nonsense_is_explained() {
    assert_refused(&[("size", "2x2"), ("shape", "00")], "size cannot be used with a shape");
    assert_refused(&[("wiring", "1"), ("pattern", "plus")], "pattern cannot be used with a wiring");
    assert_refused(&[("wiring", "1"), ("graph", "1 2")], "wiring cannot be used with a graph");
    assert_refused(&[("game", "mini"), ("rules", r#"{"version":1}"#)], "rules file");
    assert_refused(&[("on", "ab"), ("off", "b")], "both on and off");
    assert_refused(&[("order", "lit-only"), ("hold-cost", "1")], "holds");
    for (name, value, words) in [
        ("colour", "red", "size, shape"),
        ("game", "clasic", "\"classic\""),
        ("size", "5", "ROWSxCOLUMNS"),
        ("size", "0x5", "at least one cell"),
        ("size", "99999999999999999999x2", "too large"),
        ("shape", "0Z", "shape, at character 2"),
        ("pattern", "pluss", "row-column"),
        ("pattern", "11/11", "odd sides"),
        ("wrap", "torus", "horizontal"),
        ("states", "1", "from 2 to 1000000000"),
        ("goal", "all", "off, on, same"),
        ("goal", "012", "goal, at character 3"),
        ("press-cost", "1.5", "whole number"),
        ("hold-cost", "1000001", "to 1000000"),
        ("order", "lit", "lit-only"),
        ("wiring", "1,2 0", "counting from 1"),
        ("wiring", "1,,2", "found nothing"),
        ("wiring", "", "1,3"),
        ("on", "X,O", "','"),
        ("from", "csv", "topcoder"),
    ] {
        assert_refused(&[(name, value)], words);
    }
}

#[test]
fn wirings_and_graphs_are_lists_of_numbers() {
    let buttons = [vec![1, 3], vec![], vec![2]].map(Button::new);
    assert_eq!(rules(&[("wiring", " 3,1  - 2")]).unwrap(), Rules::default().with_wiring(buttons));
    let graph = rules(&[("graph", "\u{FEFF}# a path\r\n1 2\r\n\r\n2,3 # last\r\n")]).unwrap();
    assert_eq!(graph, Rules::default().with_graph([(1, 2), (2, 3)]));
    assert_refused(&[("graph", "1 2\n-1 3")], "line 2, column 1");
    assert_refused(&[("graph", "1 2\n3")], "line 2, column 2");
    assert_refused(&[("graph", "1 2 5")], "two vertices");
}

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let shape = Shape::from_rows([[true, true], [true, false]]);
    let lever = Button::with_amounts([(1, 1), (3, 3)]).with_name("left lever").with_cost(5);
    let expected = Rules::default()
        .with_goal(Goal::Drawn(GoalDrawing::new(shape.clone(), [Some(1), None, Some(3)])))
        .with_shape(shape)
        .with_wiring([Button::new([1, 2]), lever, Button::new([])])
        .with_wrap(Wrap::Horizontal)
        .with_states(4)
        .with_press_cost(2)
        .with_hold_cost(7);
    assert_eq!(rules(&[("rules", include_str!("../../tests/fixtures/rules-v1.json"))]).unwrap(), expected);
    assert_eq!(Rules::from_json(&expected.to_json()).unwrap(), expected);
}

#[test]
fn the_later_keys_of_version_1_keep_their_meaning() {
    let goal = GoalDrawing::new(Shape::rectangle(1, 3), [Some(3), None, Some(0)]);
    let wiring =
        [Button::with_amounts([(1, 1), (2, -1)]).with_name("left"), Button::new([2]), Button::new([2, 3])];
    let dials = Rules::default()
        .with_states(4)
        .with_both_ways(true)
        .with_goal(Goal::Drawn(goal))
        .with_wiring(wiring)
        .with_buttons_on_cells(false)
        .with_locked([2]);
    let tiles = Rules::grid(3, 3)
        .with_pattern(Pattern::Drawn("11/11".parse().unwrap()))
        .with_fit(true)
        .with_no_self(true)
        .with_locked([2, 4]);
    let lines = Rules::grid(4, 4).with_pattern(Pattern::Lines).with_goal(Goal::Fewest);
    for (file, expected) in [
        (include_str!("../../tests/fixtures/rules-v1-dials.json"), dials),
        (include_str!("../../tests/fixtures/rules-v1-tiles.json"), tiles),
        (include_str!("../../tests/fixtures/rules-v1-lines.json"), lines),
    ] {
        assert_eq!(rules(&[("rules", file)]).unwrap(), expected);
    }
}

#[test]
fn every_key_is_in_a_stored_file() {
    let stored = [
        include_str!("../../tests/fixtures/rules-v1.json"),
        include_str!("../../tests/fixtures/rules-v1-counters.json"),
        include_str!("../../tests/fixtures/rules-v1-dials.json"),
        include_str!("../../tests/fixtures/rules-v1-floor.json"),
        include_str!("../../tests/fixtures/rules-v1-lock.json"),
        include_str!("../../tests/fixtures/rules-v1-lines.json"),
        include_str!("../../tests/fixtures/rules-v1-tiles.json"),
        include_str!("../../tests/fixtures/rules-v1-matrix.json"),
        include_str!("../../tests/fixtures/rules-v1-from-zero.json"),
        include_str!("../../tests/fixtures/pack-v1-mixed.json"),
    ]
    .concat();
    for setting in SETTINGS.iter().filter(|setting| setting.is_in_rules_files()) {
        assert!(stored.contains(&format!("\"{}\":", setting.name)), "{}", setting.name);
    }
}

#[test]
fn an_option_that_changes_nothing_gets_a_note() {
    for (one, other, words) in [
        (("wrap", "both"), ("wiring", "1,2 2"), "option wrap changes nothing"),
        (("wrap", "both"), ("graph", "1 2"), "option wrap changes nothing"),
        (("buttons", "apart"), ("pattern", "king"), "option buttons changes nothing"),
    ] {
        let mut options = Options::default();
        options.set(one.0, one.1).unwrap();
        options.set(other.0, other.1).unwrap();
        assert!(matches!(options.notes(), [note] if note.to_string().contains(words)), "{words}");
    }
}

#[test]
fn all_rules_survive_a_file() {
    let mut rng = Rng::with_seed(2);
    let random = std::iter::repeat_with(|| random_rules_of_any_kind(&mut rng, 1 << 16)).filter(can_be_typed);
    for rules in random.take(1000).chain(Game::all().iter().map(Game::rules)) {
        assert_eq!(Rules::from_json(&rules.to_json()).unwrap(), rules);
    }
}

#[test]
fn all_rules_survive_a_link() {
    let mut rng = Rng::with_seed(3);
    for expected in
        std::iter::repeat_with(|| random_rules_of_any_kind(&mut rng, 1 << 16)).filter(can_be_typed).take(1000)
    {
        let values = option_values(&expected);
        let values: Vec<_> = values.iter().map(|(name, value)| (*name, value.as_str())).collect();
        assert_eq!(rules(&values).unwrap(), expected, "{values:?}");
    }
}

#[test]
fn locks_are_listed_or_drawn() {
    let locked = |text| rules(&[("locked", text)]).unwrap();
    for text in ["2,10", "10 2", "[2, 10, 2]"] {
        assert_eq!(locked(text), Rules::default().with_locked([2, 10]));
    }
    for text in ["0101", "0,1,0,1", "-X-X"] {
        assert_eq!(locked(text), Rules::grid(1, 4).with_locked([2, 4]));
    }
    assert_eq!(locked("10/01"), Rules::grid(2, 2).with_locked([1, 4]));
    assert_eq!(rules(&[("symbols", "NES"), ("locked", "SN/NE")]).unwrap().locked(), [1, 4]);
    assert_eq!(locked("none"), Rules::default());
    assert_refused(&[("locked", "10/01"), ("size", "3x3")], "drawn 2x2, but the board is 3x3");
    let file = ("rules", r#"{"version": 1, "locked": "10/01"}"#);
    assert_refused(&[file, ("size", "3x3")], "drawn 2x2, but the board is 3x3");
    assert_eq!(rules(&[file, ("size", "3x3"), ("locked", "9")]).unwrap().locked(), [9]);
    assert_refused(&[("locked", "10/01"), ("pattern", "lines")], "locked by number");
    assert_refused(&[("locked", "0,3"), ("size", "3x3")], "button 0 is locked, but buttons count from 1");
    assert_refused(&[("locked", "3,10"), ("size", "3x3")], "button 10 is locked, but the buttons are 1 to 9");
    assert!(Rules::from_json(r#"{"version": 1, "locked": [0]}"#).unwrap_err().place().is_some());
    assert_refused(&[("locked", "7,seven")], "must list buttons");
}

#[test]
fn rules_that_use_no_later_option_are_written_without_its_key() {
    let rules = Rules::grid(1, 2).with_wiring([Button::new([1]), Button::new([1, 2])]);
    assert_eq!(rules.to_json(), r#"{"version":1,"size":"1x2","wiring":[[1],[1,2]]}"#);
    let levers = Rules::from_json(&rules.with_buttons_on_cells(false).to_json()).unwrap();
    assert!(!levers.buttons_sit_on(&Shape::rectangle(1, 2)));
}

#[test]
fn a_negative_amount_keeps_its_sign_in_any_number_of_states() {
    let file = r#"{"version": 1, "states": 4, "wiring": [{"cells": [1, 2], "amounts": [-1, 1]}]}"#;
    for states in [4, 7] {
        let expected =
            Rules::default().with_states(states).with_wiring([Button::with_amounts([(1, -1), (2, 1)])]);
        assert_eq!(rules(&[("rules", file), ("states", &states.to_string())]).unwrap(), expected);
    }
    assert_refused(&[("rules", &file.replace("-1", "-4"))], "adds -4 to cell 1");
}

#[test]
fn a_file_may_be_in_a_code_fence() {
    let file = "\u{FEFF}```json\r\n{\"version\": 1, \"states\": 3, \"wrap\": null}\r\n```\r\n";
    assert_eq!(Rules::from_json(file).unwrap(), Rules::default().with_states(3));
}

#[test]
fn a_bad_file_is_blamed_where_it_is_bad() {
    for (file, words) in [
        ("{\"version\": 1,\n \"state\": 3}", "line 2, column 8: unknown field `state`"),
        (
            "{\"new\": 0,\n\"version\": 2}",
            "line 2, column 13: this release reads rules of version 1, not version 2",
        ),
        ("{\"size\": \"5x5\"}", "missing field `version`"),
        ("{\"version\": 1, \"wiring\": [\n{\"cell\": [1]}]}", "line 2, column 7: unknown field `cell`"),
        (r#"{"version": 1, "wiring": [{"cells": [1], "amounts": []}]}"#, "one amount for each"),
        (r#"{"version": 1, "wrap": "all"}"#, "line 1, column 24: the wrap"),
        ("{\"version\": 1, \"goal\": \"wrap\",\n \"wrap\": \"all\"}", "line 2, column 10: the wrap"),
        ("{\"version\": 1,\n\"goal\": \"1Z\"}", "line 2, column 9: in the goal, at character 2"),
        ("{\"version\": 1,\n\"hold-cost\": 1000001}", "line 2, column 14: the hold cost must be"),
        (r#"{"version": 1, "states": 0, "goal": "1"}"#, "from 2 to 1000000000"),
        (r#"{"version": 1, "size": "1x1", "shape": "0"}"#, "cannot be used"),
        ("{\"version\": 1, \"hold-cost\": 1,\n\"order\": \"lit-only\"}", "line 2, column 10: an order rule"),
        (
            "{\"version\": 1, \"symbols\": \"abc\",\n\"states\": 4}",
            "line 2, column 11: the option symbols names 3 states",
        ),
        (r#"{"version": 1, "states": 3, "states": 4}"#, "duplicate field `states`"),
        (r#"{"version": 1, "graph": [[0, 1]]}"#, "line 1, column 27"),
        (r#"{"version": 1, "graph": [[1, 0]]}"#, "counting from 1"),
        (r#"{"version": 1, "goal": -1}"#, "a whole number from 0, found -1"),
        (r#"{"version": 1, "shape": 1.1}"#, "a whole number from 0, found 1.1"),
        (r#"{"version": 1, "on": "O"}"#, "unknown field `on`"),
        ("", "line 1, column 1"),
    ] {
        assert_refused(&[("rules", file)], words);
    }
}

#[test]
fn a_graph_is_not_copied_for_each_use() {
    let mut options = Options::default();
    options.set("graph", "1 2").unwrap();
    let [Controls::Graph(one), Controls::Graph(other)] = [(); 2].map(|()| options.rules().unwrap().controls)
    else {
        panic!("a graph was set")
    };
    assert!(std::sync::Arc::ptr_eq(&one, &other));
}

#[test]
fn options_that_seem_to_mean_something_else_are_refused_or_noted() {
    assert_refused(&[("symbols", "off,dim,on"), ("goal", "on")], "every cell is dim");
    assert_refused(&[("symbols", "red,green,off"), ("goal", "off")], "every cell is red");
    assert!(rules(&[("symbols", "off,on,bright"), ("goal", "on")]).is_ok());
    assert_refused(&[("pattern", "010/121/010")], "with 2 states the most is 1");
    assert_refused(&[("locked", "[(1,2),(2,3)]")], "must list buttons");
    assert_refused(&[("pattern", "010111010")], "010/111/010");
}

#[test]
fn a_flat_goal_folds_to_the_shape() {
    let goal = |text| rules(&[("size", "2x3"), ("goal", text)]).unwrap();
    assert_eq!(goal("11001?"), goal("110/01?"));
}

#[test]
fn stored_rules_that_name_the_former_game_keep_its_rules() {
    let had = Rules::grid(5, 5).with_pattern(Pattern::Knight);
    assert_eq!(Rules::from_json(r#"{"version": 1, "game": "xl25-knight"}"#).unwrap(), had);
    let with_goal = Rules::from_json(r#"{"version": 1, "goal": "same", "game": "XL25-knight"}"#);
    assert_eq!(with_goal.unwrap(), had.clone().with_goal(Goal::Same));
    let pack = r#"{"version": 1, "rules": {"states": 3},
        "levels": [{"rules": {"game": "xl25-knight"}, "board": "10000/00100/01000/00000/00000"}]}"#;
    let level = crate::format::Reader::new(pack.as_bytes(), &Options::default()).unwrap().next().unwrap();
    assert_eq!(*level.unwrap().rules, had);
    assert!(Options::default().set("game", "xl25-knight").is_err());
}
