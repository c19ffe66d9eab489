"""NetworkX's graphs, and any that behave like them. NetworkX itself is never imported."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from unlit._errors import InputError, RulesError


@runtime_checkable
class Network(Protocol):
    """A graph with nodes of any kind."""

    @property
    def adj(self) -> Mapping[Any, Iterable[Any]]: ...

    def is_directed(self) -> bool: ...


def node_link(graph: Network) -> dict[str, Any]:
    """The graph as nodes and links. Its nodes are the cells, in its own order."""
    ids = {node: index for index, node in enumerate(graph.adj)}
    nodes = [{"id": index, "label": str(node)} for node, index in ids.items()]
    edges = [{"source": ids[node], "target": ids[other]} for node in ids for other in graph.adj[node]]
    return {"directed": graph.is_directed(), "nodes": nodes, "edges": edges}


def check_vertices(vertices: Iterable[Any]) -> None:
    """In a list, a vertex such as ``(0, 1)`` could not be told from an edge."""
    if pairs := [vertex for vertex in vertices if isinstance(vertex, tuple | list)]:
        raise RulesError(f"a vertex such as {pairs[0]!r} needs a NetworkX graph; give the graph itself")


def in_order(states: Mapping[Any, Any], nodes: Sequence[Hashable] | None, off: int | str = 0) -> list[Any]:
    """The state of each node. One that is left out is off."""
    if nodes is None:
        raise TypeError("a board can be a dict only with a NetworkX graph")
    if strangers := states.keys() - set(nodes):
        raise InputError(f"the board has a state for {strangers.pop()!r}, which is no node of the graph")
    return [states.get(node, off) for node in nodes]


def check_order(nodes: Sequence[Any]) -> None:
    """A board without labels has two readings where the graph's own order of nodes is not the sorted one."""
    try:
        is_sorted = list(nodes) == sorted(nodes)
    except TypeError:
        return
    if not is_sorted:
        raise InputError(
            f"the graph's nodes start {nodes[:3]}, so the cells could be in that order or sorted; "
            "give the board as a dict from node to state"
        )
