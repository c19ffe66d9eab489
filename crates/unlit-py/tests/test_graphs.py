"""Graphs and wirings as Python holds them."""

import pickle

import networkx as nx
import numpy as np
import pytest

import unlit


def press(graph, lit, nodes):
    for node in nodes:
        lit = lit ^ {node, *graph.adj[node]}
    return lit


@pytest.mark.parametrize(
    "graph",
    [
        nx.petersen_graph(),
        nx.grid_2d_graph(3, 4),
        nx.Graph([("hall", 1), (1, "1"), ("1", frozenset([2])), (frozenset([2]), 2.5)]),
        nx.disjoint_union(nx.path_graph(3), nx.empty_graph(2)),
        nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 2)]),
        nx.DiGraph([("a", "b"), ("b", "c"), ("a", "c")]),
    ],
)
def test_answers_give_the_nodes_back(graph):
    solver = pickle.loads(pickle.dumps(unlit.Solver(graph=graph)))
    answer = solver.solve(dict.fromkeys(graph, True))
    assert answer.status == "optimal"
    assert press(graph, set(graph), answer.press_names) == set()
    assert str(answer.press_names[0]) in str(answer)
    assert solver.check(dict.fromkeys(graph, 1), answer)


def test_a_list_follows_the_order_of_the_nodes():
    assert unlit.solve([1, 1, 0], graph=nx.path_graph(3)).press_names == [0]
    with pytest.raises(unlit.InputError, match="dict"):
        unlit.solve([1, 1, 0], graph=nx.Graph([(2, 1), (1, 0)]))


def test_a_board_must_fit_its_graph():
    with pytest.raises(unlit.InputError, match="3 vertices"):
        unlit.solve([1, 1, 0, 0], graph=nx.path_graph(3))
    with pytest.raises(unlit.InputError, match="'x', which is no node"):
        unlit.solve({"x": 1}, graph=nx.path_graph(3))


@pytest.mark.parametrize(
    "graph",
    [
        [(1, 2), (2, 3)],
        [(0, 1), (1, 2)],
        nx.path_graph(3).edges,
        [("a", "b c"), ("b c", "d")],
        {0: [1], 1: [0, 2], 2: [1]},
        np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
    ],
)
def test_a_path_in_any_form(graph):
    assert unlit.solve([1, 1, 0], graph=graph).presses == [1]


def test_the_first_pair_is_never_a_header():
    assert unlit.solve([0, 1, 1], graph=[(3, 2), (1, 2), (1, 2)]).presses == [3]


def test_a_wiring_names_its_buttons():
    assert unlit.solve("101", wiring={"left": [1, 2], "right": {2, 3}}).press_names == ["left", "right"]


def test_reverses_have_names_too():
    options = {"states": 4, "both_ways": True}
    assert unlit.solve([1], wiring={"dial": [1]}, **options).reverse_names == ["dial"]
    assert unlit.solve({(0, 0): 1}, graph=nx.grid_2d_graph(1, 1), **options).reverse_names == [(0, 0)]
    assert unlit.solve([1], wiring={"dial": [1]}).reverse_names is None
