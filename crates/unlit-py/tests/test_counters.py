"""Counters, against HiGHS."""

import pickle
import random
from pathlib import Path
from typing import Any

import highspy
import numpy as np
import pytest

import unlit

MACHINE = "[.#.] (0,1,2) (0) (2) (1,2) {4,4,6}"


def par_by_highs(amounts: list[list[int]], costs: list[int], goal: list[int]) -> int | None:
    model = highspy.Highs()
    model.setOptionValue("output_flag", False)
    model.setOptionValue("mip_rel_gap", 0.0)
    presses = [model.addIntegral(obj=cost) for cost in costs]
    for cell, wanted in enumerate(goal):
        terms = (button[cell] * times for button, times in zip(amounts, presses, strict=True))
        model.addConstr(model.qsum(terms) == wanted)
    model.run()
    if model.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return None
    assert model.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(float(model.getObjectiveValue()))


@pytest.mark.parametrize(
    ("cells", "buttons", "most_amount", "most_cost", "most_presses"),
    [(8, 7, 1, 1, 30), (10, 13, 1, 1, 30), (8, 24, 1, 1, 10), (6, 14, 1, 20, 500), (2, 7, 9, 5, 20)],
)
def test_pars_are_those_of_highs(
    cells: int, buttons: int, most_amount: int, most_cost: int, most_presses: int
) -> None:
    rng = random.Random(buttons)
    for _ in range(20):
        amounts = [[rng.randint(0, most_amount) for _ in range(cells)] for _ in range(buttons)]
        costs = [rng.randint(1, most_cost) for _ in range(buttons)]
        goal = ([rng.randint(0, most_presses) for _ in range(buttons)] @ np.array(amounts)).tolist()
        goal[0] += rng.randint(0, 1)
        wiring = [
            {"cells": list(range(1, cells + 1)), "amounts": button, "cost": cost}
            for button, cost in zip(amounts, costs, strict=True)
        ]
        answer = unlit.solve([0] * cells, rules={"version": 1, "counters": True, "wiring": wiring}, goal=goal)
        assert answer.cost == par_by_highs(amounts, costs, goal)
        assert answer.counts is None or (answer.counts @ np.array(amounts)).tolist() == goal


def test_an_answer_has_counts_and_survives_a_pickle() -> None:
    solver = pickle.loads(pickle.dumps(unlit.Solver(counters=True)))
    answer = solver.solve(MACHINE)
    assert repr(answer) == "Answer(status='optimal', cost=6, counts=[4, 0, 2, 0])"
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert [answer.cost for answer in solver.solve_all(f"{MACHINE}\n[.] () {{1}}")] == [6, None]


def test_boards_and_goals_may_be_lists_or_arrays() -> None:
    goal = np.array([[10**9, 10**9], [10**9, 7]])
    answer = unlit.solve([[0, 0], [0, 7]], counters=True, goal=goal)
    assert (answer.board, answer.press_grid) == ([[0, 0], [0, 7]], [[10**9, 0], [0, 0]])
    assert unlit.solve([[10], [10]], counters=True, goal=[[25], [25]]).cost == 15


def test_machines_may_be_in_a_file(tmp_path: Path) -> None:
    (tmp_path / "input").write_text(MACHINE)
    assert [answer.cost for answer in unlit.solve_all(tmp_path / "input", counters=True)] == [6]


def test_check_replays_counts() -> None:
    answers: list[Any] = [unlit.solve(MACHINE, counters=True), "6 1*4 3*2", [1, 1, 1, 1, 3, 3]]
    assert all(unlit.check(MACHINE, answer, counters=True, optimal=True) for answer in answers)
    verdict = unlit.check(MACHINE, {"counts": [4, 0, 1, 0]}, counters=True)
    assert verdict.mistake == "counter 3 ends at 5, not 6"


def test_jobs_that_need_states_are_refused() -> None:
    solver = unlit.Solver(counters=True)
    for job in (solver.generate, solver.analyze, lambda: unlit.solve(MACHINE, counters=True, list=1)):
        with pytest.raises(unlit.RulesError, match="counters"):
            job()
