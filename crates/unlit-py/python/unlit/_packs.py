"""Packs of levels, and what an audit says about one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from unlit import _native
from unlit._results import Answer


def pack(answers: Iterable[Answer] | Mapping[str, Answer]) -> str:
    """A pack with a level for each answer: its board, rules, par and solution. A dict gives the levels names.

    >>> import unlit
    >>> text = pack({"Dawn": unlit.solve("XX/X-"), "Noon": unlit.solve("22/20", states=3)})
    >>> [(answer.name, answer.cost) for answer in unlit.solve_all(text)]
    [('Dawn', 1), ('Noon', 1)]
    """
    if isinstance(answers, Mapping):
        return _native.pack([(solved(answer), name) for name, answer in answers.items()])
    return _native.pack([(solved(answer), answer.name) for answer in answers])


def solved(answer: Answer) -> _native.Solved:
    if not isinstance(answer, Answer):
        raise TypeError(f"a pack is made of what solve returns, not of a {type(answer).__name__}")
    return answer._in_states()


@dataclass(frozen=True, kw_only=True)
class Flaw:
    """Something wrong with a level."""

    #: Its place in the pack, from 1.
    level: int
    name: str | None
    kind: Literal["unsolvable", "wrong-par", "wrong-solution", "repeats", "several-solutions", "undecided"]
    #: The line that the command prints.
    message: str


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What `audit` found. It is true if there is no flaw."""

    #: The number of levels for each par that was proven.
    pars: dict[int, int]
    flaws: list[Flaw]

    def __bool__(self) -> bool:
        return not self.flaws
