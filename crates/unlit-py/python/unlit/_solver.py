"""The solver, which keeps the work that depends on the rules alone."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from unlit import _native
from unlit._boards import BoardLike, as_states, frame, read, read_one, to_json
from unlit._errors import InputError, LimitError, RulesError
from unlit._options import SEARCH_OPTIONS, Options, Rules, check_names, settings
from unlit._results import Analysis, Answer, Answers, Level, Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

AnswerLike: TypeAlias = Answer | str | Mapping[str, Any] | Iterable[int]
Par: TypeAlias = int | tuple[int, int] | None
Symmetry: TypeAlias = Literal["mirror", "rotate"] | None


class Solver:
    """Solves boards under one set of `Options`. Reuse it, from any number of threads.

    Each method is documented by the function of the same name.

    >>> solver = Solver(game="turn-off-lights")
    >>> solver.solve(["1100", "1000", "0000", "0001"])
    Answer(status='optimal', cost=3, presses=[1], holds=[16])
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        check_names(options, Options.__optional_keys__)
        limits = {name: value for name, value in options.items() if name in SEARCH_OPTIONS}
        self.__setstate__((settings(options), limits))

    def __getstate__(self) -> tuple[list[tuple[str, str]], dict[str, Any]]:
        return self._state

    def __setstate__(self, state: tuple[list[tuple[str, str]], dict[str, Any]]) -> None:
        self._state = state
        self._engine = _native.Engine(state[0])
        self._search = _native.Search(**state[1])

    def __repr__(self) -> str:
        return f"Solver(rules={self._engine.rules()!r})"

    @property
    def rules(self) -> Rules:
        """The rules that the options describe."""
        return Rules(rules=self._engine.rules())

    def solve(self, board: BoardLike) -> Answer:
        """The cheapest solution of a board, or why there is none."""
        return self._answer(read_one(self._engine, board))

    def solve_all(self, text: str | bytes) -> list[Answer]:
        """The answer for each board in a text."""
        return [self._answer(entry) for entry in read(self._engine, text)]

    def _answer(self, entry: _native.Entry) -> Answer:
        line = self._engine.solve(entry, self._search)
        return Answer(**json.loads(line), _entry=entry, _json=line.decode().rstrip())

    def solve_many(self, boards: ArrayLike) -> Answers:
        """The answers for an array of boards, as arrays."""
        states = as_states(boards)
        if states.ndim not in (2, 3):
            raise InputError(f"an array of boards has two or three dimensions, not {states.ndim}")
        rows, columns = frame(states.shape[1:])
        codes, cost, presses, holds = self._engine.solve_many(states.ravel(), rows, columns, self._search)
        return Answers(
            cost=cost.view("int64"),
            press_counts=presses.reshape(states.shape if presses.size == states.size else (len(states), -1)),
            hold_counts=holds.reshape(states.shape) if holds.size else None,
            _codes=codes,
        )

    def check(
        self, board: BoardLike, answer: AnswerLike, *, max_presses: int | None = None, optimal: bool = False
    ) -> Verdict:
        """Judges anyone's answer for a board."""
        match answer:
            case Answer():
                text = answer.to_json()
            case str():
                text = answer
            case Mapping():
                text = to_json(dict(answer))
            case _:
                text = to_json({"status": "feasible", "presses": answer})
        entry, claim = read_one(self._engine, board), (text, isinstance(answer, str))
        status, mistake = self._engine.check(entry, claim, max_presses, optimal, self._search)
        return Verdict(status=status, mistake=mistake)

    def generate(
        self,
        count: int = 1,
        *,
        seed: int | None = None,
        par: Par = None,
        unique: bool = False,
        symmetry: Symmetry = None,
        find_par: bool = True,
    ) -> list[Level]:
        """Different solvable boards."""
        seed = secrets.randbits(64) if seed is None else seed
        pars = par if par is None or isinstance(par, tuple) else (par, par)
        if not all(0 <= number < 2**64 for number in (count, seed, *(pars or ()))):
            raise RulesError("a count, a seed and a par must be from 0 to 2**64 - 1")
        wish = dict(count=count, seed=seed, par=pars, unique=unique, symmetry=symmetry, find_par=find_par)
        made, failure = _native.generate(self._engine, wish, self._search)
        levels = [Level(board=board, par=cost, seed=seed) for board, cost in made]
        if failure is not None:
            error = LimitError(failure)
            error.levels = levels
            raise error
        return levels

    def analyze(self, *, distribution: bool = False, quiet_patterns: bool = False) -> Analysis:
        """Facts about the rules."""
        facts = _native.analyze(self._engine, distribution, quiet_patterns, self._search)
        for name in ("solvable_one_in", "solutions_per_board"):
            facts[name] = whole(facts[name])
        if facts["distribution"] is not None:
            facts["distribution"] = {par: whole(boards) for par, boards in facts["distribution"]}
        return Analysis(**facts)


def whole(digits: str) -> int:
    """`int` alone refuses more than 4,300 digits."""
    return int(Decimal(digits))
