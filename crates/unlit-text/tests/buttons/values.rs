//! Buttons from rules files and from the values of programs.

use serde_json::{Value, json};
use unlit_core::{Button, Rules};
use unlit_text::ReadError;
use unlit_text::settings::{Graph, Options};

use super::{buttons, read};

fn give(option: &str, value: Value) -> Result<Rules, ReadError> {
    let mut options = Options::default();
    options.set_value(option, &value)?;
    options.shaped_rules()
}

fn path() -> Vec<Button> {
    vec![Button::new([1, 2]), Button::new([1, 2, 3]), Button::new([2, 3])]
}

#[test]
fn values_give_their_buttons() {
    let links = json!([{"source": "x", "target": 0}, {"source": 0, "target": "a"}]);
    for (option, value) in [
        ("graph", json!([[1, 2], [2, 3]])),
        ("graph", json!([[0, 1, {"weight": 2}], [1, 2, {}]])),
        ("graph", json!([["v10", "v9"], ["v9", "v1"]])),
        ("graph", json!({"0": [1], "1": [2], "2": []})),
        ("graph", json!([[false, true, false], [true, false, true], [false, true, false]])),
        ("graph", json!({"nodes": [{"id": "x"}, {"id": 0}, {"id": "a"}], "edges": links})),
        ("wiring", json!([[1, 2], {"cells": [1, 2, 3], "name": "all"}, [2, 3]])),
        ("matrix", json!([[1, 1, 0], [1, 1, 1], [0, 1, 1]])),
    ] {
        assert_eq!(buttons(&give(option, value.clone()).unwrap()), path(), "{value}");
    }
}

#[test]
fn a_programs_pairs_are_always_edges() {
    assert_eq!(
        give("graph", json!([[3, 2], [1, 2], [1, 3]])).unwrap(),
        Rules::grid(1, 3).with_graph([(3, 2), (1, 2), (1, 3)])
    );
    assert_eq!(buttons(&give("graph", json!([[0, 1], [0, 0]])).unwrap()), [[1, 2], [1, 2]].map(Button::new));
}

#[test]
fn values_are_refused_as_text_is() {
    for (option, value, words) in [
        ("wiring", json!([[1, 1]]), "1*2"),
        ("wiring", json!([[2, 1], [1, 2]]), "matrix="),
        ("wiring", json!([[0, 1]]), "cells-from=0"),
        ("matrix", json!([[1, 0], [1]]), "equally long"),
        ("graph", json!([[[0, 0], [0, 1]]]), "a number or a name"),
        ("graph", json!([[0, 1, 0], [0, 0, 1], [1, 0, 0]]), "not symmetric"),
    ] {
        let error = give(option, value).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_rules_file_says_how_its_own_buttons_are_listed() {
    let matrix = Rules::from_json(include_str!("../fixtures/rules-v1-matrix.json")).unwrap();
    let expected = [[(1, 1), (2, -1)], [(2, 2), (3, 1)]].map(Button::with_amounts);
    assert_eq!(matrix, Rules::default().with_states(3).with_wiring(expected));

    let file = include_str!("../fixtures/rules-v1-from-zero.json");
    assert_eq!(buttons(&read("rules", file, "").unwrap()), [[1, 2], [2, 3]].map(Button::new));
    assert_eq!(buttons(&read("rules", file, "wiring=1,2").unwrap()), [Button::new([1, 2])]);
}

#[test]
fn a_line_of_nauty_is_a_graph_for_any_board() {
    for line in ["Bg", ":Bd\r\n"] {
        let mut options = Options::default();
        options.set_graph(Graph::stream(line.as_bytes()).next().unwrap().unwrap().1).unwrap();
        assert_eq!(buttons(&options.shaped_rules().unwrap()), path(), "{line}");
    }
    assert!(!Graph::starts_stream(b"1 2"));
}

#[test]
fn a_loop_outlasts_no_self_on_every_board() {
    let mut options = Options::default();
    options.set("graph", "0-0, 0-1").unwrap();
    options.set("no-self", "true").unwrap();
    let shape = "1x3".parse().unwrap();
    let rules = options.rules_for(&shape).unwrap().with_shape(shape);
    assert_eq!(buttons(&rules), [Button::new([1, 2]), Button::new([1]), Button::new([])]);
}
