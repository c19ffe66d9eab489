"""Other solvers read our models, and must find our par."""

import random

import highspy
import numpy as np
import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import unlit


def random_puzzle(seed, states):
    rng = random.Random(seed)
    rows, columns = rng.randint(1, 3), rng.randint(2, 3)
    cells = rows * columns
    options = {"states": states, "press_cost": rng.choice([1, 1, 3]), "both_ways": rng.random() < 0.3}
    if rng.random() < 0.3:
        buttons = [
            {
                "cells": [cell],
                "amounts": [rng.randint(1, states - 1)],
                "cost": rng.randint(0, 4),
                "name": "a\nb",
            }
            if rng.random() < 0.3
            else rng.sample(range(1, cells + 1), rng.randint(0, cells))
            for cell in range(1, cells + 1)
        ]
        options["rules"] = {"version": 1, "wiring": buttons}
    else:
        options["pattern"] = rng.choice(["plus", "king", "row-column", "lines", "110/011/001"])
        options["wrap"] = rng.choice(["none", "both"])
    drawing = [[rng.choice(["?", 0, 1]) for _ in range(columns)] for _ in range(rows)]
    options |= {"goal": rng.choice(["off", "on", "same", drawing]), "hold_cost": rng.choice([None, None, 2])}
    options["locked"] = rng.choice([None, [1]])
    if states == 2 and "rules" not in options and rng.random() < 0.2:
        options |= {"goal": "fewest", "hold_cost": None, "press_cost": None}
    return np.array([[rng.randrange(states) for _ in range(columns)] for _ in range(rows)]), options


@pytest.mark.parametrize("seed", range(120))
def test_highs_finds_par(seed, tmp_path):
    board, options = random_puzzle(seed, 2 + seed % 3)
    (tmp_path / "board.lp").write_text(unlit.export(board, "lp", **options))
    highs = highspy.Highs()
    highs.silent()
    assert highs.readModel(str(tmp_path / "board.lp")) == highspy.HighsStatus.kOk
    highs.run()
    # A goal that leaves every cell free makes an empty model.
    is_solved = highs.getModelStatus() in (
        highspy.HighsModelStatus.kOptimal,
        highspy.HighsModelStatus.kModelEmpty,
    )
    assert is_solved or highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible
    assert (round(highs.getObjectiveValue()) if is_solved else None) == unlit.solve(board, **options).cost


@pytest.mark.parametrize("seed", range(120))
def test_rc2_finds_par(seed):
    board, options = random_puzzle(seed, 2)
    with RC2(WCNF(from_string=unlit.export(board, "wcnf", **options))) as rc2:
        assert (None if rc2.compute() is None else rc2.cost) == unlit.solve(board, **options).cost


def test_the_matrix_takes_the_presses_to_the_goal():
    board = np.array([[2, 1, 0], [0, 1, 1]])
    options = {"size": (2, 3), "states": 3, "pattern": "110/011/000"}
    presses = np.ravel(unlit.solve(board, **options).press_grid)
    assert presses.any()
    assert not ((unlit.matrix(**options) @ presses + board.ravel()) % 3).any()


def test_what_a_model_cannot_hold_is_refused():
    with pytest.raises(unlit.RulesError, match="order rule"):
        unlit.export("XX", "lp", order="lit-only")
    with pytest.raises(unlit.RulesError, match="two states"):
        unlit.export("12", "wcnf", states=3)


def test_par_is_confirmed_without_the_solver_where_it_can_be():
    board = np.ones((9, 9), int)
    assert not unlit.check(board, unlit.solve(board), optimal=True).rests_on_solver
    assert unlit.check(board, unlit.solve(board)).rests_on_solver
