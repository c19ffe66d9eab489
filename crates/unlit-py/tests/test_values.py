"""Python's values that could be taken for another puzzle."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import unlit

GRID = nx.grid_2d_graph(2, 2)


@pytest.mark.parametrize("graph", [GRID.edges, list(GRID.edges), nx.to_dict_of_lists(GRID)])
def test_vertices_that_are_pairs_need_the_graph_itself(graph):
    with pytest.raises(unlit.RulesError, match="NetworkX graph"):
        unlit.analyze(graph=graph)


@pytest.mark.parametrize(
    "options",
    [
        {"goal": {0: 0, 1: 0}},
        {"locked": {1: True, 2: False}},
        {"shape": Path("shape.txt")},
    ],
)
def test_a_dict_is_not_taken_for_its_keys(options):
    with pytest.raises(TypeError, match="list"):
        unlit.solve("11", **options)


def test_a_button_is_a_list_of_cells_or_as_in_a_rules_file():
    assert unlit.solve("11", wiring=[{"name": "a", "cells": [1, 2], "cost": 3}]).cost == 3
    with pytest.raises(unlit.RulesError, match="sequence"):
        unlit.solve("11", wiring={"a": {1: 1, 2: 2}})


def test_bytes_are_text():
    assert unlit.Rules(shape=b"00/00") == unlit.Rules(size=2)


def test_a_symbol_is_not_split():
    with pytest.raises(unlit.RulesError, match="dark red"):
        unlit.Rules(symbols=["dark red", "green"])


@pytest.mark.parametrize("symbols", [[1, 0], [-1, 0, 1], "G,R"])
def test_a_node_that_is_left_out_is_in_the_first_state(symbols):
    assert unlit.solve({}, graph=nx.path_graph(3), symbols=symbols).cost == 0


def test_digits_for_on_and_off_mean_the_same_in_lists_and_arrays():
    solver = unlit.Solver(size=2, on="0", off="1")
    ones = np.ones((2, 2), int)
    costs = [solver.solve(ones.tolist()).cost, solver.solve(ones).cost, *solver.solve_many([ones]).cost]
    assert costs == [0, 0, 0]
    with pytest.raises(unlit.RulesError, match='symbols="1,0"'):
        solver.generate()


def test_a_list_of_masked_boards_keeps_its_holes():
    board = np.ma.array([[1, 1], [1, 1]], mask=[[0, 0], [0, 1]])
    assert unlit.solve_many([board, board]).cost.tolist() == [1, 1]


def test_no_boards_have_no_answers():
    assert unlit.solve_many(np.zeros((0, 3), int), wiring=[[1, 2], [3]]).cost.size == 0


def test_a_frame_is_its_cells_and_not_its_labels():
    goal = pd.DataFrame([[1, 1], [0, 1]])
    assert unlit.Rules(goal=goal) == unlit.Rules(goal="11/01")
    assert unlit.solve(goal, goal=goal).cost == 0


def test_ties_are_refused_for_an_array():
    with pytest.raises(unlit.RulesError, match="one board at a time"):
        unlit.solve_many([[[1, 1]]], list=1)
