"""Every way to give a board or an option, and what a wrong one is told."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import unlit
from unlit._options import ALL_KEYWORDS, RULE_KEYWORDS

ROWS = [[1, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize(
    "board",
    [
        "XX-/X--",
        "1 1 0\r\n1 0 0\r\n",
        "110\n100".encode("utf-16"),
        b"P1 3 2 1 1 0 1 0 0",
        ["110", "100"],
        ("■■□", "■□□"),
        ROWS,
        [[True, True, False], [True, False, False]],
        [list("XX-"), list("X--")],
        [np.array(row) for row in ROWS],
        [[np.int8(state) for state in row] for row in ROWS],
        np.array([list("XX-"), list("X--")]),
        np.asfortranarray(ROWS),
        np.array([[0, 0, 1], [0, 1, 1]])[::-1, ::-1],
        *(np.array(ROWS, dtype) for dtype in ["?", "i1", "u1", "i2", ">u4", "i8", "u8", "f8"]),
    ],
)
def test_any_form_of_a_board(board: Any) -> None:
    answer = unlit.solve(board)
    assert (answer.board, answer.cost) == (ROWS, 1)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("XX-\nX?-\n", "^line 2, column 2: "),
        ("XX/X-\n\nX-/--\n", "found 2"),
        ("", "empty"),
        ([], "^expected a row"),
        ([[0, 2]], r"^at \[0\]\[1\]: expected a state from 0 to 1"),
        ([[0, -1]], 'found "-1"'),
        ([0, 256], 'found "256"'),
        (np.array([[0, 256]]), 'found "256"'),
        (np.array([[0, -255]]), 'found "-255"'),
        (np.array([[0.5, np.nan]]), "whole number"),
        (np.array([[0, 2]]), '^expected a state from 0 to 1, found "2"'),
        (np.zeros((0, 3), int), "at least one cell"),
        (np.zeros((2, 2, 2), int), "solve_many"),
    ],
)
def test_a_bad_board_is_a_value_error(board: Any, message: str) -> None:
    with pytest.raises(unlit.InputError, match=message) as caught:
        unlit.solve(board)
    assert isinstance(caught.value, ValueError)


def test_masked_cells_are_holes() -> None:
    board = np.ma.array([[1, 1, 0], [1, 7, 0]], mask=[[0, 0, 0], [0, 1, 0]])
    answer = unlit.solve(board)
    assert answer == unlit.solve([[1, 1, 0], [1, None, 0]]) == unlit.solve(json.dumps(answer.board))
    assert unlit.Rules(shape=board) == unlit.Rules(shape="000/0~0")
    assert unlit.solve_many(np.ma.stack([board] * 2)).press_counts.tolist() == [[[1, 0, 0], [0, 0, 0]]] * 2
    with pytest.raises(unlit.InputError, match="masks differ"):
        unlit.solve_many(np.ma.stack([board, board[::-1]]))


def test_notes_are_warnings_at_the_callers_line() -> None:
    with pytest.warns(unlit.Note, match="wrap changes nothing") as caught:
        unlit.solve("XX", wiring="1,2", wrap="both")
    assert caught[0].filename == __file__


def test_every_option_has_a_type() -> None:
    assert unlit.Options.__optional_keys__ == ALL_KEYWORDS
    assert unlit.RuleOptions.__optional_keys__ == RULE_KEYWORDS


def test_a_flat_board_takes_the_shape_of_the_rules() -> None:
    assert unlit.solve([1, 1, 1, 0], size=2).board == [[1, 1], [1, 0]]
    assert unlit.solve(np.array([1, 1, 1, 0])).board == [[1, 1, 1, 0]]


@pytest.mark.parametrize(
    ("python", "text"),
    [
        ({"size": (2, 3)}, {"size": "2x3"}),
        ({"size": np.int64(4), "states": None}, {"size": "4x4"}),
        ({"shape": [[0, None], [0, 0]]}, {"shape": "0~/00"}),
        ({"pattern": np.eye(3, dtype=bool)}, {"pattern": "100/010/001"}),
        ({"goal": [[11, "?"]], "states": 12}, {"goal": "11 ?", "states": 12}),
        ({"goal": ["1?", "01"]}, {"goal": "1?/01"}),
        ({"wiring": [[1, 3], [], range(1, 3)]}, {"wiring": "1,3 - 1,2"}),
        ({"locked": [7, 13]}, {"locked": "7,13"}),
        ({"locked": np.eye(2, dtype=bool)}, {"locked": "10/01"}),
        ({"both_ways": True, "states": 4, "fit": False}, {"both_ways": "true", "states": 4}),
        ({"rules": {"version": 1, "hold-cost": 3}}, {"hold_cost": 3}),
        ({"rules": unlit.Rules(size=3), "wrap": "both"}, {"size": "3x3", "wrap": "both"}),
    ],
)
def test_options_as_values_or_as_text(python: dict[str, Any], text: dict[str, Any]) -> None:
    assert unlit.Rules(**python) == unlit.Rules(**text) != unlit.Rules()


def test_options_from_files(tmp_path: Path) -> None:
    rules = unlit.Rules(graph=[(1, 2), (2, 3)])
    (tmp_path / "edges").write_text("1 2\n2 3\n")
    (tmp_path / "rules").write_text(rules.to_json())
    assert unlit.Rules(graph=tmp_path / "edges") == unlit.Rules(rules=str(tmp_path / "rules")) == rules
    (tmp_path / "edges").write_text("\n")
    with pytest.raises(unlit.RulesError, match="is empty"):
        unlit.Rules(graph=tmp_path / "edges")


@pytest.mark.parametrize("symbols", [[1, 2, 3], [2, 1, 0], [-1, 0, 1], ["N", "E", "S"]])
def test_boards_come_and_go_in_the_symbols(symbols: list[Any]) -> None:
    solver = unlit.Solver(rules=unlit.Rules(symbols=symbols, size=3))
    for level, in_states in zip(
        solver.generate(3, seed=1), unlit.generate(3, seed=1, size=3, states=3), strict=True
    ):
        assert level.board == [[symbols[state] for state in row] for row in in_states.board]
        array, expected = np.array(level.board), unlit.solve(in_states.board, states=3)
        for form in (level.board, array, array.ravel(), array.ravel().tolist()):
            answer = solver.solve(form)
            assert (answer.presses, answer.board) == (expected.presses, level.board)
        assert solver.solve_many([array]).press_counts.tolist() == [expected.press_grid]
    for job in (solver.solve, lambda board: solver.solve_many([board])):
        with pytest.raises(unlit.InputError, match="one of the states"):
            job(np.full((3, 3), 7))


def test_rules_follow_the_shape_of_each_array() -> None:
    solver = unlit.Solver(wiring="1,2", wrap="both")
    for board in ([1, 1], [1, 1], [1, 1, 0], [1, 1]):
        with pytest.warns(unlit.Note, match="wrap"):
            assert solver.solve(np.array(board)).board == [board]
    path = unlit.Solver(graph=[(1, 2), (2, 3)], locked=[[1, 0, 0]])
    assert path.solve([0, 1, 1]).presses == [3]
    with pytest.raises(unlit.InputError):
        path.solve([0, 1, 1, 0])


def test_options_for_reading() -> None:
    assert unlit.solve("oo./o..", on="o").board == ROWS
    assert unlit.solve("NE/SW", symbols=["N", "E", "S", "W"]).board == [["N", "E"], ["S", "W"]]
    with pytest.raises(unlit.InputError, match='on="o"'):
        unlit.solve("oo./o..")
    with pytest.raises(unlit.InputError, match="number of boards"):
        unlit.solve("XX-/X--", from_="ecu")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"game": "clasic"}, unlit.RulesError, 'did you mean "classic"'),
        ({"states": 1}, unlit.RulesError, "from 2 to"),
        ({"order": "lit-only", "hold_cost": 1}, unlit.RulesError, "cannot be used with holds"),
        ({"size": 3}, unlit.InputError, "3x3"),
        ({"hold_costs": 2}, TypeError, "did you mean 'hold_cost'"),
        ({"time_limit": -1}, unlit.RulesError, "time_limit"),
        ({"threads": 0}, unlit.RulesError, "threads"),
    ],
)
def test_bad_options(options: dict[str, Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        unlit.solve("XX", **options)
