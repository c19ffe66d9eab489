"""End stops, walks, and dials of any size."""

import pickle

import pytest

import unlit

LOCK = {"states": 3, "ends": "stop", "both_ways": True, "matrix": [[1, 1], [0, 1]], "goal": 2}


def test_a_lock_is_answered_in_the_order_of_play():
    answer = unlit.solve([0, 2], **LOCK)
    assert answer.moves == ["r2", "r2", 1, 1]
    assert pickle.loads(pickle.dumps(answer)).moves == answer.moves
    assert unlit.check([0, 2], answer.moves, optimal=True, **LOCK)
    assert "past its last state" in unlit.check([0, 2], answer.moves[::-1], **LOCK).mistake


def test_a_walk_starts_where_it_may():
    assert unlit.solve("111", pattern="1", walk="plus", start=[3]).moves == [3, 2, 1]


def test_dials_of_different_sizes_count_down():
    answer = unlit.solve([[3, 700]], states=[[4, 1000]], pattern="1", down=True)
    assert answer.press_grid == [[3, 700]]
    assert unlit.check([[3, 700]], answer.press_grid, rules=answer.rules)


def test_tiles_come_from_a_rules_file():
    rules = {"version": 1, "tiles": [".T"], "legend": {"T": {"states": 3}}}
    [level] = unlit.generate(par=2, seed=1, rules=rules)
    assert unlit.solve(level.board, rules=rules).cost == 2


def test_the_share_of_solvable_boards_follows_the_order():
    facts = unlit.analyze(size=3, order="alternate")
    assert (facts.solvable_one_in, facts.solvable_boards) == (None, (121, 512))


def test_quiet_patterns_that_outgrow_the_memory_are_refused():
    with pytest.raises(unlit.LimitError):
        unlit.analyze(size=59, states=251, pattern="lines", quiet_patterns=True, memory_limit=200_000)
