"""The solver, which keeps the work that depends on the rules alone."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from unlit import _native
from unlit._boards import BoardLike, Text, flatten, holds_states, read, read_one, to_json, unflatten
from unlit._counters import Counted, machine_text
from unlit._errors import InputError, RulesError, warn
from unlit._graphs import Network, in_order, warn_of_order
from unlit._levels import Level
from unlit._options import ALL_KEYWORDS, SEARCH_OPTIONS, Options, Rules, check_names, option_texts
from unlit._packs import Audit, Flaw
from unlit._pictures import PictureLike, Reading, read_picture
from unlit._results import Analysis, Answer, Answers, Verdict
from unlit._rows import in_symbols

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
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
        check_names(options, ALL_KEYWORDS)
        limits = {name: value for name, value in options.items() if name in SEARCH_OPTIONS}
        nodes = list(graph.adj) if isinstance(graph := options.get("graph"), Network) else None
        self.__setstate__((option_texts(options), limits, nodes))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """The state is the options as text, the limits, and perhaps a graph's nodes."""
        self._state = state
        texts, limits, *rest = state
        self._nodes: list[Any] | None = rest[0] if rest else None
        self._settings = _native.Settings(texts)
        self._counters = _native.Counters(self._settings) if self._settings.has_counters() else None
        if self._counters is None:
            self._engine = _native.Engine(self._settings)
        elif limits.get("list") is not None:
            raise RulesError("the cheapest solutions cannot be counted with counters")
        self._search = _native.Search(**limits)

    @cached_property
    def _engine(self) -> _native.Engine:
        """Only reached with counters, for which it raises the reason why a job needs states."""
        return _native.Engine(self._settings)

    def __repr__(self) -> str:
        if self._counters is not None:
            return "Solver(counters=True, ...)"
        return f"Solver(rules={self._engine.rules()!r})"

    @property
    def rules(self) -> Rules:
        """The rules that the options describe."""
        return Rules(rules=self._engine.rules(), symbols=self._engine.symbols())

    def solve(self, board: BoardLike) -> Answer:
        """The cheapest solution of a board, or why there is none."""
        if self._counters is None:
            return self._answer(self._entry(board))
        answers = self._solve_counters(self._counters, board)
        if len(answers) != 1:
            raise InputError(f"expected one board, found {len(answers)}; solve_all takes many")
        return answers[0]

    def solve_all(self, text: Text) -> list[Answer]:
        """The answer for each board in a text."""
        if self._counters is not None:
            return self._solve_counters(self._counters, text)
        self._warn_of_order()
        return [self._answer(entry) for entry in read(self._engine, text)]

    def read_picture(
        self,
        picture: PictureLike,
        *,
        invert: bool = False,
        looks: Sequence[int] | None = None,
        corners: Sequence[tuple[float, float]] | None = None,
    ) -> Reading:
        """The board in a screenshot or a photo."""
        return read_picture(self._engine, picture, invert, looks, corners)

    def _solve_counters(self, counters: _native.Counters, boards: BoardLike) -> list[Answer]:
        answers = []
        for parts in counters.solve(*self._counter_text(boards), self._search):
            counted = Counted(*(parts.pop(name) for name in ("board", "are_on_cells", "json", "text")))
            answers.append(Answer(**parts, _entry=counted, _solved=counted))
        return answers

    def _counter_text(self, board: BoardLike) -> tuple[bytes, bool]:
        if isinstance(board, Mapping):
            return machine_text(in_order(board, self._nodes))
        self._warn_of_order()
        return machine_text(board)

    def _entry(self, board: BoardLike) -> _native.Entry:
        if isinstance(board, Mapping):
            off = symbols[0] if (symbols := self._engine.symbols()) else 0
            return read_one(self._engine, [in_order(board, self._nodes, off)])
        self._warn_of_order()
        if holds_states(board):
            self._warn_of_digits()
        return read_one(self._engine, board)

    def _warn_of_order(self) -> None:
        if self._nodes is not None:
            warn_of_order(self._nodes)

    def _warn_of_digits(self) -> None:
        texts = dict(self._state[0])
        if "0" in texts.get("on", "") or "1" in texts.get("off", ""):
            warn("on and off are for text and lists of rows, so here 1 is on; symbols=[1, 0] is for all")

    def _answer(self, entry: _native.Entry) -> Answer:
        solved = self._engine.solve(entry, self._search)
        parts = solved.parts()
        if self._nodes is not None and parts["cost"] is not None:
            parts["press_names"] = [self._nodes[press - 1] for press in parts["presses"]]
            if parts["reverse_names"] is not None:
                parts["reverse_names"] = [self._nodes[reverse - 1] for reverse in parts["reverses"]]
        for name in ("cheapest_count", "cheapest_at_least", "repair_count", "repairs_at_least"):
            parts[name] = parts[name] and whole(parts[name])
        return Answer(**parts, _entry=entry, _solved=solved)

    def solve_many(self, boards: ArrayLike) -> Answers:
        """The answers for an array of boards, as arrays."""
        import numpy as np

        self._warn_of_order()
        self._warn_of_digits()
        has_masks = isinstance(boards, list | tuple) and any(map(np.ma.isMaskedArray, boards))
        array = np.ma.array(boards) if has_masks else np.asanyarray(boards)
        if array.ndim not in (2, 3):
            raise InputError(f"an array of boards has two or three dimensions, not {array.ndim}")
        columns = self._engine.solve_many(*flatten(array, self._engine.symbols()), self._search)

        def by_button(counts: NDArray[np.uint8]) -> NDArray[np.uint8]:
            if columns["are_on_cells"]:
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
        if self._counters is not None:
            machine, text = self._counter_text(board), answer_text(answer)
            return Verdict(**self._counters.check(machine, text, max_presses, optimal, self._search))
        claim: _native.Solved | tuple[str, bool]
        if isinstance(answer, Answer) and isinstance(answer._solved, _native.Solved):
            claim = answer._solved
        else:
            claim = answer_text(answer), isinstance(answer, str)
        return Verdict(**self._engine.check(self._entry(board), claim, max_presses, optimal, self._search))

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
        unique: bool = False,
        one_solution: bool = False,
        symmetry: Symmetry = None,
        find_par: bool = True,
    ) -> list[Level]:
        """Different solvable boards."""
        self._warn_of_digits()
        seed = secrets.randbits(64) if seed is None else seed
        pars = par if par is None or isinstance(par, tuple) else (par, par)
        if not all(0 <= number < 2**64 for number in (count, seed, *(pars or ()))):
            raise RulesError("a count, a seed and a par must be from 0 to 2**64 - 1")
        wish = {
            "count": count,
            "seed": seed,
            "par": pars,
            "unique": unique,
            "one_solution": one_solution,
            "symmetry": symmetry,
            "find_par": find_par,
        }
        made, failure = _native.generate(self._engine, wish, self._search)
        symbols = self._engine.symbols()
        levels = [Level(board=in_symbols(board, symbols), par=cost, seed=seed) for board, cost in made]
        if failure is not None:
            failure.levels = levels
            raise failure
        return levels

    def analyze(self, *, distribution: bool = False, quiet_patterns: bool = False) -> Analysis:
        """Facts about the rules."""
        facts = _native.analyze(self._engine, distribution, quiet_patterns, self._search)
        for name in ("solvable_one_in", "solutions_per_board"):
            facts[name] = whole(facts[name])
        if facts["distribution"] is not None:
            facts["distribution"] = {par: whole(boards) for par, boards in facts["distribution"]}
        if facts["hardest_board"] is not None:
            facts["hardest_board"] = in_symbols(facts["hardest_board"], self._engine.symbols())
        return Analysis(**facts)


def answer_text(answer: AnswerLike) -> str:
    """An answer as the command's `check` reads it."""
    match answer:
        case Answer():
            return answer.to_json()
        case str():
            return answer
        case Mapping():
            return to_json(dict(answer))
    return to_json({"status": "feasible", "presses": answer})


def whole(digits: str) -> int:
    """`int` alone refuses more than 4,300 digits."""
    return int(Decimal(digits))
