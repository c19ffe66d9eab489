"""Keywords, and their values as the library takes them."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping, Sequence, Set
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from unlit import _native
from unlit._boards import Drawing
from unlit._errors import RulesError
from unlit._graphs import Network, check_vertices, node_link
from unlit._values import plain

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RuleOptions(TypedDict, total=False):
    """The command's rule options. Each replaces that part of `game` or `rules`, unless it is `None`."""

    #: A named game, such as ``"2000"``.
    game: str | None
    #: ``(rows, columns)``, ``"5x5"``, or the side of a square.
    size: tuple[int, int] | str | int | None
    #: Any board of the shape that all must have.
    shape: Drawing | None
    #: ``"plus"``, ``"cross"``, ``"king"``, ``"knight"``, ``"row-column"``, ``"lines"``, ``"hex"``, or a
    #: drawing.
    pattern: Drawing | None
    wrap: Literal["none", "horizontal", "vertical", "both"] | None
    #: The number of states, or one for each cell.
    states: int | Drawing | None
    #: The states' names, state 0 first: ``[1, 2, 3]`` or ``"N,E,S,W"``. Boards come and go in them.
    symbols: Iterable[str | int] | str | None
    #: ``"off"``, ``"on"``, ``"same"``, ``"fewest"``, one state, or a drawing in which ``"?"`` is any state.
    goal: int | Drawing | None
    press_cost: int | None
    #: ``"none"`` takes away the holds of a game or of TopCoder text.
    hold_cost: int | Literal["none"] | None
    order: Literal["any", "lit-only", "alternate"] | None
    #: Buttons that cannot be pressed: their numbers, or a drawing.
    locked: int | Iterable[int] | Drawing | None
    #: A press must lie wholly on the board.
    fit: bool | None
    #: A press leaves its own cell alone.
    no_self: bool | None
    #: A button can also be pressed backwards.
    both_ways: bool | None
    #: A press takes its amounts off.
    down: bool | None
    #: At its last state a cell comes round, forbids the move, or stays.
    ends: Literal["wrap", "stop", "clamp"] | None
    #: Each press is on a cell that this pattern reaches from the last, or ``"graph"`` along an edge.
    walk: Drawing | None
    #: Where a walk may start.
    start: int | Iterable[int] | Drawing | None
    #: Cells count up and never wrap. `solve`, `solve_all` and `check` take them; see `Answer.counts`.
    counters: bool | None
    #: The cells of each button, perhaps by its name: ``[[1, 3], [2]]``, ``{"left": [1, 3]}`` or ``"1,3 2"``.
    wiring: Iterable[Iterable[int]] | Mapping[str, Iterable[int]] | str | None
    #: Whether wired buttons sit on the cells, or stand apart as levers do.
    buttons: Literal["on-cells", "apart"] | None
    #: A row for each button, with what it adds to each cell.
    matrix: Iterable[Iterable[int]] | str | None
    by_cell: bool | None
    cells_from: Literal[0, 1] | None
    graph_header: Literal["yes", "no"] | None
    #: A NetworkX graph, pairs of vertices, an adjacency matrix, or the path of a file that has a graph.
    graph: Network | Iterable[Sequence[Any]] | str | PathLike[str] | None
    #: `Rules`, or a rules file: its path, its text or its contents as a dict.
    rules: Rules | Mapping[str, Any] | str | PathLike[str] | None


class Options(RuleOptions, total=False):
    """The rule options, and those for reading and for searching."""

    #: Symbols that mean on and off, beside the usual ones.
    on: str | None
    off: str | None
    #: The format of text, if it is not to be recognised from its content.
    from_: Literal["ecu", "topcoder", "grid", "json", "pbm", "flip", "aoc"] | None
    #: Seconds for each board: 10 by default, and no limit for `None`.
    time_limit: float | None
    #: Bytes for a search: by default, what the process can still get.
    memory_limit: int | None
    #: One for each core by default.
    threads: int | None
    #: Take the first solution found, with no search for a cheaper one.
    any_solution: bool
    #: Count the cheapest solutions, and list the first so many; see `Answer.cheapest`.
    list: int | None


SEARCH_OPTIONS = ("time_limit", "memory_limit", "threads", "any_solution", "list")

#: The keyword for each of the library's options. ``from`` is one of Python's own words.
KEYWORDS = {name: "from_" if name == "from" else name.replace("-", "_") for name, _ in _native.option_names()}
RULE_KEYWORDS = frozenset(KEYWORDS[name] for name, is_rule in _native.option_names() if is_rule)
ALL_KEYWORDS = frozenset([*KEYWORDS.values(), *SEARCH_OPTIONS])


class Rules:
    """What cells exist, what each button changes, what a move costs and what the goal is.

    Rules are values: they compare, hash and pickle by their rules file and their symbols.

    >>> Rules(game="2000") == Rules(size=5, states=3)
    True
    >>> Rules(size=(4, 4), hold_cost=2).to_json()
    '{"version":1,"size":"4x4","hold-cost":2}'
    """

    _symbols: str | None = None

    def __init__(self, **options: Unpack[RuleOptions]) -> None:
        check_names(options, RULE_KEYWORDS)
        engine = _native.Engine(option_values(options))
        engine.warn_of_options()
        self._json = engine.rules()
        if symbols := engine.symbols():
            self._symbols = ",".join(symbols)

    def to_json(self) -> str:
        """The text of a rules file, in which the states are numbered and have no symbols."""
        return self._json

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return (self._json, self._symbols) == (other._json, other._symbols)

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        symbols = f", symbols={self._symbols!r}" if self._symbols else ""
        return f"Rules(rules={self._json!r}{symbols})"


def check_names(given: Iterable[str], known: frozenset[str]) -> None:
    for name in given:
        if name not in known:
            hint = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"there is no option {name!r}{hint}")


def option_values(options: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The options but those of the search, as plain data with the command's names. Files are read now."""
    if isinstance(rules := options.get("rules"), Rules) and options.get("symbols") is None:
        options = {**options, "symbols": rules._symbols}
    given = ((name, options.get(keyword)) for name, keyword in KEYWORDS.items())
    return [(name, as_plain(name, value)) for name, value in given if value is not None]


def as_plain(name: str, value: Any) -> Any:
    match name, value:
        case "rules", Rules():
            return value.to_json()
        case "rules", str() if value.lstrip().startswith("{"):
            return value
        case "rules" | "graph", str() | PathLike():
            text = _native.decode(Path(value).read_bytes())
            if name == "graph" and not text.strip():
                raise RulesError(f"{value} is empty; a graph with no edges is written []")
            return text
        case _, bytes():
            return _native.decode(value)
        case "rules", Mapping():
            return plain(value)
        case "graph", Network():
            return node_link(value)
        case "graph", Mapping() if not isinstance(value, Set):
            check_vertices(value)
            return plain(value)
        case "graph", _:
            lists = plain(value)
            check_vertices(vertex for items in lists if isinstance(items, list) for vertex in items)
            return lists
        case "wiring", Mapping():
            return [{"name": str(button), "cells": plain(cells)} for button, cells in value.items()]
        case _, Mapping():
            raise TypeError(f"{name} must be text, a list or an array, not {type(value).__name__}")
    return plain(value)
