"""Counts and lists of the cheapest solutions and the smallest repairs."""

import pickle

import pytest

import unlit

LIT = "1111/1111/1111/1111"
CORNER = "10000/00000/00000/00000/00000"


def test_ties_are_counted_and_listed_on_request() -> None:
    answer = unlit.solve(LIT, list=1)
    assert (answer.cheapest_count, answer.cheapest) == (2, [{"presses": [3, 5, 12, 14], "holds": []}])
    assert unlit.solve(LIT).cheapest_count is None
    twins = [[cell] for cell in range(1, 101) for _ in range(2)]
    assert unlit.solve([1] * 100, wiring=twins, list=0).cheapest_count == 2**100


def test_a_limit_leaves_a_least_count() -> None:
    answer = unlit.solve(LIT, list=1, time_limit=0)
    assert (answer.cheapest_count, answer.cheapest_at_least, answer.limit) == (None, 1, "time")


def test_an_unsolvable_board_names_its_suspects() -> None:
    assert unlit.solve(CORNER).suspects == [1, 5, 21, 25]
    answer = unlit.solve(CORNER, list=2)
    assert (answer.cheapest_count, answer.repair_count, answer.repairs) == (0, 4, [[25], [21]])


def test_ties_and_suspects_survive_a_pickle() -> None:
    for answer in (unlit.solve(LIT, list=1), unlit.solve(CORNER), unlit.solve(CORNER, list=2)):
        copy = pickle.loads(pickle.dumps(answer))
        assert (copy, str(copy), copy.to_json()) == (answer, str(answer), answer.to_json())


def test_levels_can_have_one_solution_each() -> None:
    levels = unlit.generate(20, par=(9, 12), seed=1, one_solution=True)
    assert {unlit.solve(level.board, list=0).cheapest_count for level in levels} == {1}


def test_senseless_requests_are_refused() -> None:
    with pytest.raises(unlit.RulesError, match="order rule"):
        unlit.solve(LIT, list=1, order="lit-only")
    with pytest.raises(unlit.RulesError, match="any_solution"):
        unlit.solve(LIT, list=1, any_solution=True)


def test_work_that_lists_no_ties_ignores_the_request() -> None:
    assert unlit.audit(LIT, list=1)
    assert unlit.analyze(size=8, order="lit-only", distribution=True, list=1, time_limit=0.2)
    assert unlit.check("11", unlit.solve("11"), order="lit-only", list=1).status == "right"
