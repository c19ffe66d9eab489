"""The solver, which keeps the work that depends on the rules alone."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from unlit import _native
from unlit._boards import BoardLike, Text, flatten, read, read_one, unflatten
from unlit._errors import InputError, RulesError
from unlit._graphs import Network, check_order, in_order
from unlit._levels import Level
from unlit._options import ALL_KEYWORDS, SEARCH_OPTIONS, Options, Rules, check_names, option_values
from unlit._packs import Audit, Flaw
from unlit._pictures import LooksLike, PictureLike, Reading, read_picture
from unlit._results import Analysis, Answer, Answers, Verdict
from unlit._rows import Rows, in_symbols
from unlit._stored import restated
from unlit._values import plain

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

AnswerLike: TypeAlias = Answer | int | str | Mapping[str, Any] | Iterable[int | str] | Rows
Sizes: TypeAlias = Iterable[int | tuple[int, int]]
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
        check_names(options, ALL_KEYWORDS)
        limits = {name: value for name, value in options.items() if name in SEARCH_OPTIONS}
        nodes = list(graph.adj) if isinstance(graph := options.get("graph"), Network) else None
        self._set_up(option_values(options), limits, nodes)

    def _set_up(
        self, values: list[tuple[str, Any]], limits: dict[str, Any], nodes: list[Any] | None = None
    ) -> None:
        self._state = (values, limits, nodes)
        self._nodes = nodes
        self._engine = _native.Engine(values)
        self._search = _native.Search(**limits)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        values, *rest = state
        self._set_up(restated(values), *rest)

    def __repr__(self) -> str:
        return f"Solver(rules={self._engine.rules()!r})"

    @property
    def rules(self) -> Rules:
        """The rules that the options describe."""
        return Rules(rules=self._engine.rules(), symbols=self._engine.symbols())

    def solve(self, board: BoardLike) -> Answer:
        """The cheapest solution of a board, or why there is none."""
        return self._answer(self._entry(board))

    def solve_all(self, text: Text | None = None, *, all_on: Sizes | None = None) -> list[Answer]:
        """The answer for each board in a text, or for the fully lit board of each size."""
        if all_on is not None and text is None:
            lit = (
                self._engine.rectangle(b"\1" * rows * columns, rows, columns)
                for rows, columns in sides(all_on)
            )
            return [self._answer(entry) for entry in lit]
        if text is None or all_on is not None:
            raise TypeError("solve_all takes either a text or all_on")
        self._check_order()
        return [self._answer(entry) for entry in read(self._engine, text)]

    def read_picture(
        self,
        picture: PictureLike,
        *,
        invert: bool = False,
        looks: LooksLike | None = None,
        corners: Sequence[tuple[float, float]] | None = None,
    ) -> Reading:
        """The board in a screenshot or a photo."""
        return read_picture(self._engine, picture, invert, looks, corners)

    def _entry(self, board: BoardLike) -> _native.Entry:
        if isinstance(board, Mapping):
            off = symbols[0] if (symbols := self._engine.symbols()) else 0
            return read_one(self._engine, [in_order(board, self._nodes, off)])
        self._check_order()
        return read_one(self._engine, board)

    def _check_order(self) -> None:
        if self._nodes is not None:
            check_order(self._nodes)

    def _answer(self, entry: _native.Entry) -> Answer:
        solved = self._engine.solve(entry, self._search)
        parts = solved.parts()
        for moves, names in (("presses", "press_names"), ("reverses", "reverse_names")):
            if self._nodes is not None and moves in parts:
                parts[names] = [self._nodes[button - 1] for button in parts[moves]]
        for name in parts.keys() & {
            "cheapest_count",
            "cheapest_at_least",
            "repair_count",
            "repairs_at_least",
        }:
            parts[name] = whole(parts[name])
        return Answer(**parts, _entry=entry, _solved=solved)

    def solve_many(self, boards: ArrayLike) -> Answers:
        """The answers for an array of boards, as arrays."""
        import numpy as np

        self._check_order()
        has_masks = isinstance(boards, list | tuple) and any(map(np.ma.isMaskedArray, boards))
        array = np.ma.array(boards) if has_masks else np.asanyarray(boards)
        if array.ndim not in (2, 3):
            raise InputError(f"an array of boards has two or three dimensions, not {array.ndim}")
        states, like = flatten(self._engine, array)
        columns = self._engine.solve_many(states, like, self._search)

        def by_button(counts: NDArray[np.uint8]) -> NDArray[np.uint8]:
            if like.has_buttons_on_cells():
                return unflatten(counts, array)
            return counts.reshape(len(array), -1 if len(array) else 0)

        return Answers(
            cost=columns["costs"].view("int64"),
            press_counts=by_button(columns["presses"]),
            hold_counts=unflatten(columns["holds"], array) if columns["holds"].size else None,
            reverse_counts=by_button(columns["reverses"]) if columns["reverses"].size else None,
            _codes=columns["codes"],
        )

    def check(
        self, board: BoardLike, answer: AnswerLike, *, max_presses: int | None = None, optimal: bool = False
    ) -> Verdict:
        """Judges anyone's answer for a board."""
        claim: object
        if isinstance(answer, Answer):
            claim = answer._solved if isinstance(answer._solved, _native.Solved) else answer.to_json()
        else:
            claim = plain(answer)
        entry = self._entry(board)
        status, mistake, rests_on_solver = self._engine.check(
            entry, claim, max_presses, optimal, self._search
        )
        return Verdict(status=status, mistake=mistake, rests_on_solver=rests_on_solver)

    def audit(self, text: Text, *, one_solution: bool = False) -> Audit:
        """What is wrong with the levels in a text."""
        pars, flaws = _native.audit(self._engine, read(self._engine, text), one_solution, self._search)
        return Audit(pars=dict(pars), flaws=[Flaw(**flaw) for flaw in flaws])

    def export(self, board: BoardLike, to: Literal["lp", "wcnf"]) -> str:
        """A board as a model for another solver."""
        return _native.export(self._entry(board), to)

    def matrix(self) -> NDArray[np.uint8]:
        """What each button adds to each cell."""
        return _native.matrix(self._engine)

    def generate(
        self,
        count: int = 1,
        *,
        seed: int | None = None,
        par: Par = None,
        per_par: int | None = None,
        unsolvable: bool = False,
        unique: bool = False,
        one_solution: bool = False,
        symmetry: Symmetry = None,
        find_par: bool = True,
    ) -> list[Level]:
        """Different boards."""
        seed = secrets.randbits(64) if seed is None else seed
        count = count if per_par is None else per_par
        pars = par if par is None or isinstance(par, tuple) else (par, par)
        if not all(0 <= number < 2**64 for number in (count, seed, *(pars or ()))):
            raise RulesError("a count, a seed and a par must be from 0 to 2**64 - 1")
        request = {
            "count": count,
            "seed": seed,
            "par": pars and {"start": pars[0], "end": pars[1]},
            "per_par": per_par is not None,
            "unsolvable": unsolvable,
            "unique": unique,
            "one_solution": one_solution,
            "symmetry": symmetry,
            "find_par": find_par,
        }
        made, failure = _native.generate(self._engine, request, self._search)
        symbols = self._engine.symbols()
        levels = [Level(board=in_symbols(board, symbols), par=cost, seed=seed) for board, cost in made]
        if failure is not None:
            failure.levels = levels
            raise failure
        return levels

    def analyze(self, *, distribution: bool = False, quiet_patterns: bool = False) -> Analysis:
        """Facts about the rules."""
        return self._analysis(_native.analyze(self._engine, distribution, quiet_patterns, self._search))

    def analyze_all(
        self,
        *,
        sizes: Sizes = (),
        graphs: Text = b"",
        distribution: bool = False,
        quiet_patterns: bool = False,
    ) -> list[Analysis]:
        """The same for many sizes or graphs."""
        pairs = sides(sizes)
        text = graphs.encode() if isinstance(graphs, str) else graphs
        text = text if isinstance(text, bytes) else Path(text).read_bytes()
        rows = _native.analyze_all(self._engine, pairs, text, distribution, quiet_patterns, self._search)
        return [self._analysis(facts) for facts in rows]

    def _analysis(self, facts: dict[str, Any]) -> Analysis:
        for name in ("solvable_one_in", "solutions_per_board"):
            facts[name] = facts[name] and whole(facts[name])
        if facts["distribution"] is not None:
            facts["distribution"] = {par: whole(boards) for par, boards in facts["distribution"]}
        if facts["hardest_board"] is not None:
            facts["hardest_board"] = in_symbols(facts["hardest_board"], self._engine.symbols())
        return Analysis(**facts)


def sides(sizes: Sizes) -> list[tuple[int, int]]:
    """The rows and columns of each size."""
    return [(size, size) if isinstance(size, int) else tuple(size) for size in plain(sizes)]


def whole(digits: str) -> int:
    """`int` alone refuses more than 4,300 digits."""
    return int(Decimal(digits))
