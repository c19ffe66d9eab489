"""What comes back from each function."""

import json
import pickle
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import unlit

CORNERS = "XX---/X----/-----/----X/---XX"
NAMED = {"version": 1, "wiring": [{"name": "<lever>", "cells": [1, 2]}]}


def test_formats_bring_their_rules() -> None:
    solver = unlit.Solver()
    assert solver.solve('{"1000", "0000", "0000", "0000"}').holds == [1]
    assert solver.solve("1000/0000/0000/0000").status == "unsolvable"
    assert solver.solve("[.##] (0) (1,2) {1,2,3}").presses == [2]
    assert solver.solve('{"1000", "0000", "0000", "0000"}').rules == unlit.Rules(hold_cost=2)


def test_the_press_grid_has_the_shape_of_the_board() -> None:
    assert unlit.solve("1~/11", states=3).press_grid == [[0, None], [2, 0]]
    assert unlit.solve("XX", rules=NAMED).press_grid is None
    assert unlit.solve("X-").press_grid is None


def test_a_witness_proves_that_there_is_no_solution() -> None:
    answer = unlit.solve("X-")
    assert (answer.status, answer.cost, answer.witness) == ("unsolvable", None, [1, 1])


def test_an_answer_draws_itself() -> None:
    assert "\n[X] X  -  -  -\n" in str(unlit.solve(CORNERS))
    picture = ElementTree.fromstring(unlit.solve("XX", rules=NAMED)._repr_svg_() or "")
    assert "<lever>" in "".join(picture.itertext())
    assert unlit.solve(np.zeros((600, 600), bool)).to_svg() is None


def test_a_limit_is_a_status() -> None:
    answer = unlit.solve(np.ones((300, 300), bool), pattern="knight", memory_limit=1)
    assert (answer.status, answer.cost) == ("unknown", None)
    assert answer.limit == "memory"


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (CORNERS, {}),
        ("Level 1\nX-\n", {}),
        ("XX", {"rules": NAMED}),
        ("1000/0000/0000/0000", {"game": "turn-off-lights"}),
        ([[3, None], [1, 0]], {"states": 12}),
        ("XXX/XXX", {"order": "lit-only"}),
        ("NE/SW", {"symbols": "N,E,S,W", "goal": "EE/E?"}),
        ([[12], [3]], {"symbols": [12, 3, 6, 9], "both_ways": True}),
        ("110", {"graph": [("a", "b"), ("b", "c")], "locked": 2}),
        ("10", {"goal": "fewest"}),
        ("11/00", {"pattern": "lines"}),
        ("oo", {"on": "o", "time_limit": None}),
    ],
)
def test_solvers_rules_and_answers_pickle(board: Any, options: dict[str, Any]) -> None:
    solver = unlit.Solver(**options)
    answer = solver.solve(board)
    solver_copy, rules, copy = pickle.loads(pickle.dumps((solver, solver.rules, answer)))
    assert solver_copy.solve(board) == copy == answer
    assert rules == solver.rules
    assert unlit.solve(copy.board, rules=copy.rules).presses == answer.presses
    assert json.loads(answer.to_json()).items() <= vars(answer).items()
    assert (str(copy), copy.to_svg(), copy.board) == (str(answer), answer.to_svg(), answer.board)
    assert solver.check(board, copy, optimal=True)


@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ((5, 5), {}),
        ((4, 4), {"hold_cost": 2}),
        ((2, 3), {"states": 3}),
        ((12,), {"game": "orbix"}),
        ((3,), {"wiring": "1,2 3"}),
    ],
)
def test_many_boards_get_the_answers_of_each(shape: tuple[int, ...], options: dict[str, Any]) -> None:
    solver = unlit.Solver(**options)
    boards = np.random.default_rng(1).integers(options.get("states", 2), size=(60, *shape))
    answers = pickle.loads(pickle.dumps(solver.solve_many(np.asfortranarray(boards))))
    assert len(answers) == len(boards)
    assert (answers.hold_counts is not None) == ("hold_cost" in options)

    def numbers(counts: Any) -> list[int]:
        return [number for number, times in enumerate(counts.flat, 1) for _ in range(times)]

    for at, answer in enumerate(map(solver.solve, boards)):
        assert answers.status[at] == answer.status
        assert answers.cost[at] == (-1 if answer.cost is None else answer.cost)
        assert numbers(answers.press_counts[at]) == answer.presses
        assert answers.hold_counts is None or numbers(answers.hold_counts[at]) == answer.holds


def test_many_boards_may_be_none_but_not_bad() -> None:
    assert unlit.solve_many(np.zeros((0, 5, 5), bool)).press_counts.shape == (0, 5, 5)
    with pytest.raises(unlit.InputError, match='found "2"'):
        unlit.solve_many([[[0, 1]], [[2, 0]]])
    with pytest.raises(unlit.InputError, match="dimensions"):
        unlit.solve_many([0, 1])


@pytest.mark.parametrize(
    ("answer", "demands", "mistake"),
    [
        ([25, 1], {"optimal": True}, None),
        (np.array([1, 25]), {}, None),
        ("4 1 25 7 7", {}, None),
        ("4 1 25 7 7", {"optimal": True}, "the moves cost 4, but there is a solution that costs 2"),
        ([1, 25], {"max_presses": 1}, "there are 2 presses, and the most allowed is 1"),
        ({"status": "optimal", "presses": [1]}, {}, "light 20 is still on"),
        ("unsolvable", {}, "the board has a solution"),
    ],
)
def test_check(answer: Any, demands: dict[str, Any], mistake: str | None) -> None:
    verdict = unlit.check(CORNERS, answer, **demands)
    assert (bool(verdict), verdict.mistake) == (mistake is None, mistake)


def test_generate() -> None:
    solver = unlit.Solver(game="classic")
    levels = solver.generate(5, seed=7, par=(4, 6), symmetry="mirror")
    assert levels == solver.generate(5, seed=7, par=(4, 6), symmetry="mirror")
    for level in levels:
        assert solver.solve(level.board).cost == level.par in (4, 5, 6)
        assert all(row == row[::-1] for row in level.board)
    with pytest.raises(unlit.RulesError, match="worst case is 15"):
        solver.generate(par=16)


def test_levels_tell_their_seed() -> None:
    levels = unlit.generate(3)
    assert unlit.generate(3, seed=levels[0].seed) == levels


def test_a_limit_keeps_the_finished_levels() -> None:
    with pytest.raises(unlit.LimitError, match="memory") as caught:
        unlit.generate(1000, size=6, seed=1, find_par=False, memory_limit=10_000)
    levels = pickle.loads(pickle.dumps(caught.value)).levels
    assert levels
    assert levels == unlit.generate(len(levels), size=6, seed=1, find_par=False)


def test_analyze() -> None:
    patterns = unlit.analyze(size=5, quiet_patterns=True).quiet_patterns or []
    assert len(patterns) == 2
    for pattern in patterns:
        assert unlit.check([[0] * 5] * 5, pattern)
    assert unlit.analyze() == unlit.analyze(size=5)
    assert unlit.analyze(wiring="1,2 3").cells == 3


def test_fewest_moves_keeps_to_the_statement() -> None:
    assert unlit.fewest_moves(["1011", "1010", "0000", "0000"]) == 2
    with pytest.raises(unlit.InputError, match="4 rows"):
        unlit.fewest_moves(["0000"])


def test_a_cost_or_a_grid_is_an_answer_too():
    board = "XX-/X--/---"
    assert unlit.check(board, 1)
    assert unlit.check(board, 2).mistake == "the cost is 2, but par is 1"
    assert unlit.check(board, [[1, 0, 0], [0, 0, 0], [0, 0, 0]])
    with pytest.raises(unlit.InputError, match="shape"):
        unlit.check(board, [[1, 0, 0]])


def test_boards_come_at_each_par_or_with_no_solution():
    assert [level.par for level in unlit.generate(par=(2, 3), per_par=2)] == [2, 2, 3, 3]
    assert {unlit.solve(level.board).status for level in unlit.generate(9, unsolvable=True)} == {"unsolvable"}
