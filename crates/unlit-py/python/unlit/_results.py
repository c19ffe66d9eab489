"""What the solver hands back. All of it pickles."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from unlit import _native
from unlit._counters import Counted
from unlit._errors import RulesError
from unlit._options import Rules
from unlit._pictures import Reading
from unlit._rows import Rows, in_symbols

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer:
    """The answer for one board. `print` draws it in text, and a notebook as a picture.

    >>> import unlit
    >>> answer = unlit.solve("XX-/X--/---")
    >>> answer
    Answer(status='optimal', cost=1, presses=[1])
    >>> answer.press_grid
    [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    """

    #: ``"optimal"`` is proven cheapest, and ``"feasible"`` is the best that was found within the limits.
    status: Literal["optimal", "feasible", "unsolvable", "unknown"]
    #: What the moves cost, if there is a solution.
    cost: int | None = None
    #: No solution costs less than this.
    lower_bound: int | None = None
    #: The buttons to press, in a playable order and with repeats.
    presses: list[int] = field(default_factory=list)
    #: The cells to hold.
    holds: list[int] = field(default_factory=list)
    #: The buttons to press backwards, where they turn both ways.
    reverses: list[int] = field(default_factory=list)
    #: The lights that stay on, under the goal ``"fewest"``.
    left: list[int] = field(default_factory=list)
    #: The name of each press, if the rules name buttons. On a NetworkX graph, it is the node itself.
    press_names: list[Any] | None = None
    #: The same for each reverse.
    reverse_names: list[Any] | None = None
    #: Why there is no solution: weights for the cells, such that no move changes the weighted sum of the
    #: states modulo their number, while board and goal have different sums.
    witness: list[int] | None = None
    #: Holds that would make the board solvable, and whether no fewer would do.
    repair: list[int] | None = None
    repair_optimal: bool | None = None
    #: The name that the text gave the board.
    name: str | None = None
    #: What left the status ``"feasible"`` or ``"unknown"``.
    limit: Literal["time", "memory", "cancelled"] | None = None
    #: Where that may be more than 255 times, how often each button is pressed. `presses` is then empty.
    counts: list[int] | None = None
    #: Beside `counts`, how often each cell is held.
    hold_counts: list[int] | None = None
    #: Where order matters, every move in the order of play, such as ``[2, "r3", "h7"]``.
    moves: list[int | str] | None = field(default=None, compare=False)
    #: The cells that could be the only wrong one, or else those of the smallest repairs.
    suspects: list[int] | None = field(default=None, compare=False)
    #: With ``list``, the number of cheapest solutions, or what was counted before a limit; and the first few.
    cheapest_count: int | None = None
    cheapest_at_least: int | None = None
    cheapest: list[dict[Literal["presses", "holds"], list[int]]] | None = None
    #: The same for the smallest repairs of an unsolvable board.
    repair_count: int | None = None
    repairs_at_least: int | None = None
    repairs: list[list[int]] | None = None
    _entry: _native.Entry | Counted
    _solved: _native.Solved | Counted = field(compare=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle may hold the answer as JSON alone, and lack attributes that were added later.
        if "_json" in state:
            solved = _native.restore_answer(state["_entry"], state.pop("_json"))
            state = {**solved.parts(), **state, "_solved": solved}
        self.__dict__.update(vars(Answer(**state)))

    @property
    def board(self) -> Rows:
        """The board that was solved, with `None` for a hole."""
        return in_symbols(self._entry.rows(), self._entry.symbols())

    @property
    def rules(self) -> Rules:
        """Its rules, with whatever its format added."""
        return Rules(rules=self._entry.rules(), symbols=self._entry.symbols())

    @property
    def press_grid(self) -> Rows | None:
        """How often to press each cell, negative for backwards. It needs a solution, and buttons on cells."""
        if self.cost is None or not self._entry.has_buttons_on_cells():
            return None
        times = iter(self.counts or self._in_states().turns())
        return [[None if state is None else next(times) for state in row] for row in self.board]

    def to_json(self) -> str:
        """The line that ``unlit solve --output json`` writes."""
        return self._solved.to_json()

    def to_svg(self) -> str | None:
        """A picture of the answer, unless the board is too large for one."""
        return self._solved.to_svg()

    def to_png(self, reading: Reading) -> bytes:
        """The picture that the board was read from, with the solution marked on it."""
        return reading._seen.to_png(self._in_states())

    def to_steps(self, *, svg: bool = False) -> str:
        """A way to solve the board by hand, with the board after each stage."""
        return self._in_states().to_steps(svg)

    def _in_states(self) -> _native.Solved:
        if not isinstance(self._solved, _native.Solved):
            raise RulesError("this stored answer does not hold its rules; solve its board again")
        return self._solved

    def _repr_svg_(self) -> str | None:
        return self.to_svg()

    def __str__(self) -> str:
        return self._solved.to_text().rstrip("\n")

    def __repr__(self) -> str:
        bound = self.lower_bound if self.status == "feasible" else None
        steps = ("moves",) if self.moves else ("presses", "counts", "reverses", "holds", "hold_counts")
        lists = {name: getattr(self, name) for name in (*steps, "left", "repair")}
        parts = {"status": self.status, "cost": self.cost, "lower_bound": bound, "limit": self.limit}
        shown = [f"{name}={value!r}" for name, value in parts.items() if value is not None]
        shown += [f"{name}={abridged(numbers)}" for name, numbers in lists.items() if numbers]
        return f"Answer({', '.join(shown)})"


def abridged(numbers: list[int | str], most: int = 100) -> str:
    return str(numbers) if len(numbers) <= most else f"{str(numbers[:most])[:-1]}, ...]"


@dataclass(frozen=True, kw_only=True, eq=False)
class Answers:
    """The answers for many boards, as arrays with a first axis like that of the boards."""

    #: What each solution costs, or -1 where there is none.
    cost: NDArray[np.int64]
    #: How often each button is pressed: shaped like the boards if the buttons sit on the cells.
    press_counts: NDArray[np.uint8]
    #: How often each cell is held, if the rules have holds.
    hold_counts: NDArray[np.uint8] | None
    #: How often each button is pressed backwards, if buttons turn both ways.
    reverse_counts: NDArray[np.uint8] | None = None
    _codes: NDArray[np.uint8] = field(repr=False)

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """Each board's `Answer.status`."""
        import numpy as np

        return np.array(["optimal", "feasible", "unsolvable", "unknown"])[self._codes]

    def __len__(self) -> int:
        return len(self.cost)


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` makes of an answer. It is true if the answer is right."""

    #: ``"undecided"`` means that a limit kept the solver from confirming all that the answer says.
    status: Literal["right", "wrong", "undecided"]
    #: The first thing wrong.
    mistake: str | None
    #: Whether a part of the verdict has only the solver's word. With `optimal`, plain methods go first.
    rests_on_solver: bool = field(default=False, compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.status == "right"


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Facts about rules. What was not asked for, or is out of reach, is `None`."""

    cells: int
    buttons: int
    #: The dimension of the space of quiet patterns, for a prime number of states.
    nullity: int | None
    #: It is `None` where order matters and the share is unknown, or is not one in a whole number.
    solvable_one_in: int | None
    #: It is counted as if order were free.
    solutions_per_board: int
    #: Independent sets of presses that change nothing, each listed like `Answer.presses`.
    quiet_patterns: list[list[int]] | None
    #: The number of boards for each par that some board has.
    distribution: dict[int, int] | None
    #: The highest par, and bounds on it for when it is not proven.
    worst_case: int | None
    worst_case_at_least: int | None
    worst_case_at_most: int | None
    #: A board whose par is `worst_case_at_least` or more.
    hardest_board: Rows | None
    #: How many boards are solvable, and of how many, where that is not one in a whole number.
    solvable_boards: tuple[int, int] | None = None
    #: The rows and the columns, and in a sweep over graphs, the text of this one.
    size: tuple[int, int] | None = field(default=None, compare=False)
    graph: str | None = None
