"""Keywords, and their translation to the text that the command's options take."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from unlit import _native
from unlit._boards import BoardLike, drawing, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RuleOptions(TypedDict, total=False):
    """The command's rule options. Each replaces that part of `game` or `rules`, unless it is `None`."""

    #: A named game, such as ``"2000"``.
    game: str | None
    #: ``(rows, columns)``, ``"5x5"``, or the side of a square.
    size: tuple[int, int] | str | int | None
    #: Any board of the shape that all must have.
    shape: BoardLike | None
    #: ``"plus"``, ``"cross"``, ``"king"``, ``"knight"``, ``"row-column"``, ``"hex"``, or a drawing.
    pattern: BoardLike | None
    wrap: Literal["none", "horizontal", "vertical", "both"] | None
    states: int | None
    #: ``"off"``, ``"on"``, ``"same"``, or a drawing in which ``"?"`` is any state.
    goal: BoardLike | None
    press_cost: int | None
    #: ``"none"`` takes away the holds of a game or of TopCoder text.
    hold_cost: int | Literal["none"] | None
    order: Literal["any", "lit-only", "alternate"] | None
    #: The cells of each button: ``[[1, 3], [2]]`` or ``"1,3 2"``.
    wiring: Iterable[Iterable[int]] | str | None
    #: Pairs of cells, or the path of an edge list.
    graph: Iterable[Sequence[int]] | str | PathLike[str] | None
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
    #: Bytes for a search: 4 GiB by default.
    memory_limit: int | None
    #: One for each core by default.
    threads: int | None
    #: Take the first solution found, with no search for a cheaper one.
    any_solution: bool


SEARCH_OPTIONS = ("time_limit", "memory_limit", "threads", "any_solution")


class Rules:
    """What cells exist, what each button changes, what a move costs and what the goal is.

    Rules are values: they compare, hash and pickle by their rules file.

    >>> Rules(game="2000") == Rules(size=5, states=3)
    True
    >>> Rules(size=(4, 4), hold_cost=2).to_json()
    '{"version":1,"size":"4x4","hold-cost":2}'
    """

    def __init__(self, **options: Unpack[RuleOptions]) -> None:
        check_names(options, RuleOptions.__optional_keys__)
        self._json = _native.Engine(settings(options)).rules()

    def to_json(self) -> str:
        """The text of a rules file."""
        return self._json

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        return f"Rules(rules={self._json!r})"


def check_names(given: Iterable[str], known: frozenset[str]) -> None:
    for name in given:
        if name not in known:
            hint = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"there is no option {name!r}{hint}")


def settings(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The options but those of the search, with the command's names. Files are read now."""
    given = (item for item in options.items() if item[1] is not None and item[0] not in SEARCH_OPTIONS)
    return [(name.rstrip("_").replace("_", "-"), as_text(name, value)) for name, value in given]


def as_text(name: str, value: Any) -> str:
    match name, value:
        case "rules", Rules():
            return value.to_json()
        case "rules", Mapping():
            return to_json(dict(value))
        case "rules", str() if value.lstrip().startswith("{"):
            return value
        case "rules" | "graph", str() | PathLike():
            return Path(value).read_text(encoding="utf-8-sig")
        case _, str():
            return value
        case "size", Iterable():
            return "x".join(map(str, value))
        case "size", _:
            return f"{value}x{value}"
        case "shape" | "pattern" | "goal", _:
            return drawing(value)
        case "graph", _:
            return "\n".join(" ".join(map(str, edge)) for edge in value)
        case "wiring", _:
            return " ".join(",".join(map(str, cells)) or "-" for cells in value)
    return str(value)
