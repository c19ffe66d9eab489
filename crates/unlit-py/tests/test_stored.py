"""What users have stored: pickles of every release, and rules files that follow the schema."""

import json
import pickle
from pathlib import Path

import jsonschema
import pytest

import unlit

HERE = Path(__file__).parent
SCHEMA = json.loads((HERE.parents[2] / "docs/rules.schema.json").read_text())


@pytest.mark.parametrize("path", sorted(HERE.glob("pickles/*.pickle")), ids=lambda path: path.stem)
def test_the_pickles_of_a_release_open_whole(path):
    stored = pickle.loads(path.read_bytes())
    assert stored["solver"].solve("1100/1000/0000/0001") == stored["answers"][0]
    assert unlit.solve([2, 1], rules=stored["rules"]).press_names == ["left"]
    for answer, line in zip(stored["answers"], stored["lines"], strict=True):
        assert json.loads(line).items() <= json.loads(answer.to_json()).items()
    assert "proven" in str(stored["answers"][0])
    assert "Corner" in stored["answers"][1].to_svg()
    assert stored["answers"][3].press_grid == [[1, 0, 0], [0, None, 0]]
    assert pickle.loads(pickle.dumps(stored["answers"])) == stored["answers"]
    assert stored["verdict"] == unlit.check("XX", [1])
    assert stored["levels"] == unlit.generate(2, seed=1, size=3)
    assert stored["analysis"] == unlit.analyze(size=4)


def test_the_pickles_of_the_second_release_keep_what_it_added():
    stored = pickle.loads((HERE / "pickles/0.2.0.pickle").read_bytes())
    for solver, board, answer in stored["solved"]:
        fresh = solver.solve(board)
        assert (repr(answer), answer.board, answer.to_json()) == (repr(fresh), fresh.board, fresh.to_json())
        # An answer for counters was stored with its drawing, and without its rules.
        assert answer.counts or (answer, str(answer)) == (fresh, str(fresh))
    assert stored["symbols"] == unlit.Rules(symbols="N,E,S,W")
    assert stored["audit"] == unlit.audit("First\nXX\nX-\nSecond\nXX\n-X\n")
    many = stored["many"]
    assert (many.status.tolist(), many.reverse_counts.tolist()) == (["optimal"], [[[1]]])
    assert stored["errors"][0].levels == stored["levels"]
    assert [type(error).__name__ for error in stored["errors"]] == [
        "LimitError",
        "RulesError",
        "InputError",
        "InternalError",
        "Error",
        "Note",
    ]


def test_the_pickles_of_the_third_release_keep_its_mechanisms():
    stored = pickle.loads((HERE / "pickles/0.3.0.pickle").read_bytes())
    assert [answer.cost for _, _, answer in stored["mechanisms"]] == [6, 2, 4, 2, 5, 1, 1]
    for solver, board, answer in stored["mechanisms"]:
        fresh = solver.solve(board)
        assert (answer, answer.moves, str(answer)) == (fresh, fresh.moves, str(fresh))


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        ({"game": "xl25-knight"}, {"game": "xl-25-knight", "goal": "off"}),
        ({"game": "xl25-knight", "goal": "same"}, {"game": "xl-25-knight", "goal": "same"}),
        ({"pattern": "101010101"}, {"pattern": "101010101/"}),
        ({"wiring": "[[2,1],[1,1,2]]"}, {"wiring": [[1, 2], [1, 2]]}),
        ({"wiring": '{"b":[2,1],"a":[1,2]}'}, {"wiring": {"b": [1, 2], "a": [1, 2]}}),
        ({"graph": "2\n[[1,2],[2,3]]"}, {"graph": [(1, 2), (2, 3)]}),
        ({"graph": "0\n[]", "size": "1x2"}, {"graph": [], "size": (1, 2)}),
        ({"graph": "ann,bob\ncat,dan\ndan,eve"}, {"graph": [("ann", "bob"), ("cat", "dan"), ("dan", "eve")]}),
    ],
)
def test_a_solver_that_kept_its_options_as_text_keeps_its_rules(texts, options):
    solver = unlit.Solver.__new__(unlit.Solver)
    solver.__setstate__((list(texts.items()), {}, None))
    assert solver.rules == unlit.Rules(**options)


VALUES = [
    None,
    True,
    -1,
    0,
    3,
    256,
    2.5,
    10**7,
    "none",
    "both",
    "any",
    "3x3",
    [],
    [1],
    [[1, 2]],
    [[0, 1]],
    {},
]
BUTTONS = [
    {"cells": [1], "amounts": [-1]},
    {"cells": [1], "name": None, "cost": None, "amounts": None},
    {"cells": [1], "cost": 10**7},
    {"cells": [1], "colour": "red"},
    {"cells": [0]},
    {"name": "a"},
]


def test_the_schema_and_the_parser_agree():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    keys = SCHEMA["$defs"]["rules"]["properties"]
    files = [{"version": 1, key: value} for key in [*keys, "on"] for value in VALUES]
    files += [{"version": 1, "wiring": [button]} for button in BUTTONS] + [{}]
    for file in files:
        # A schema cannot judge free text, or keys that need each other.
        is_free_text = any("string" in keys.get(key, {}).get("type", []) for key in file)
        needs_more = file.keys() & {"counters", "by-cell", "cells-from", "graph-header", "legend"}
        needs_a_third_state = file.get("matrix") == [[1, 2]]
        if is_read(file | {"states": 3} if needs_a_third_state else file):
            assert validator.is_valid(file), file
        elif not is_free_text and not needs_more:
            assert not validator.is_valid(file), file


def is_read(file):
    try:
        unlit.Rules(rules=file)
    except unlit.RulesError:
        return False
    return True
