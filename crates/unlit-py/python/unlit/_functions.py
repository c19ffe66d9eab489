"""One call for each job. Each makes a `Solver`, so for many calls under the same rules, keep one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from unlit import _native
from unlit._boards import BoardLike, Text
from unlit._levels import Level
from unlit._options import Options
from unlit._packs import Audit
from unlit._pictures import LooksLike, PictureLike, Reading
from unlit._results import Analysis, Answer, Answers, Verdict
from unlit._solver import AnswerLike, Par, Sizes, Solver, Symmetry

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


def solve(board: BoardLike, **options: Unpack[Options]) -> Answer:
    """The cheapest solution of a board, or why there is none.

    A board is text in any format that the command reads, a list of rows, an array, or a picture.

    >>> solve([[2, 2], [2, 0]], states=3).cost
    1
    >>> solve("X-")
    Answer(status='unsolvable', repair=[...])
    """
    return Solver(**options).solve(board)


def solve_all(
    text: Text | None = None, *, all_on: Sizes | None = None, **options: Unpack[Options]
) -> list[Answer]:
    r"""The answer for each board in a text, such as a file of levels, or for each fully lit size.

    >>> [(answer.name, answer.cost) for answer in solve_all("First\nXX\nX-\nSecond\nXX\nXX\n")]
    [('First', 1), ('Second', 4)]
    >>> [answer.cost for answer in solve_all(all_on=[*range(1, 6), (2, 3)])]
    [1, 4, 5, 4, 15, 2]
    """
    return Solver(**options).solve_all(text, all_on=all_on)


def solve_many(boards: ArrayLike, **options: Unpack[Options]) -> Answers:
    """The answers for an array of boards, on all threads and with no object for each. It needs NumPy.

    The array's shape is ``(boards, rows, columns)``, or ``(boards, cells)`` where the rules have a shape.

    >>> answers = solve_many([[[1, 1]], [[0, 1]]])
    >>> answers.status.tolist(), answers.cost.tolist(), answers.press_counts.tolist()
    (['optimal', 'unsolvable'], [1, -1], [[[1, 0]], [[0, 0]]])
    """
    return Solver(**options).solve_many(boards)


def read_picture(
    picture: PictureLike,
    *,
    invert: bool = False,
    looks: LooksLike | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    **options: Unpack[Options],
) -> Reading:
    """The board in a screenshot or a photo, with each cell's place and what is in doubt.

    `invert` swaps lit and dark. `looks` gives the colour of each state, such as ``"white,purple"``. `corners`
    are the centres of the corner cells, clockwise from the top left, for a board that is not found.
    """
    return Solver(**options).read_picture(picture, invert=invert, looks=looks, corners=corners)


def check(
    board: BoardLike,
    answer: AnswerLike,
    *,
    max_presses: int | None = None,
    optimal: bool = False,
    **options: Unpack[Options],
) -> Verdict:
    """Judges anyone's answer for a board. With `optimal`, a solution must cost par.

    An answer is an `Answer`, a list of moves, a line such as ``"3 1 h16"``, or the command's JSON. It may
    also be rows as in `Answer.press_grid`, or a cost alone, which is right if it is par.

    >>> check("XX-/X--/---", [2])
    Verdict(status='wrong', mistake='light 3 is still on')
    >>> bool(check("XX-/X--/---", "1 1", optimal=True))
    True
    """
    return Solver(**options).check(board, answer, max_presses=max_presses, optimal=optimal)


def generate(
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
    **options: Unpack[Options],
) -> list[Level]:
    """Different solvable boards, 5x5 unless the rules say otherwise. A seed gives the command's boards.

    `par` is one par, or the least and the most. With `unique`, no board is another turned or flipped.
    With `one_solution`, each has exactly one cheapest solution, and with `unsolvable`, none at all.
    `per_par` makes so many at each par, in place of `count`.
    Without `find_par`, no board is solved only to learn its par.

    >>> [level.par for level in generate(3, game="classic", par=15, seed=1)]
    [15, 15, 15]
    """
    return Solver(**options).generate(
        count,
        seed=seed,
        par=par,
        per_par=per_par,
        unsolvable=unsolvable,
        unique=unique,
        one_solution=one_solution,
        symmetry=symmetry,
        find_par=find_par,
    )


def analyze(
    *, distribution: bool = False, quiet_patterns: bool = False, **options: Unpack[Options]
) -> Analysis:
    """Facts about rules, on 5x5 unless they say otherwise.

    >>> facts = analyze(size=5, distribution=True)
    >>> facts.nullity, facts.solvable_one_in, facts.worst_case, facts.distribution[15]
    (2, 4, 15, 7350)
    """
    return Solver(**options).analyze(distribution=distribution, quiet_patterns=quiet_patterns)


def analyze_all(
    *,
    sizes: Sizes = (),
    graphs: Text = b"",
    distribution: bool = False,
    quiet_patterns: bool = False,
    **options: Unpack[Options],
) -> list[Analysis]:
    r"""The facts for each size, or for the graph on each line of graph6 or sparse6, on all threads.

    >>> [facts.nullity for facts in analyze_all(sizes=range(3, 6))]
    [0, 4, 2]
    >>> [(facts.graph, facts.nullity) for facts in analyze_all(graphs="BW\nBw\n")]
    [('BW', 0), ('Bw', 2)]
    """
    return Solver(**options).analyze_all(
        sizes=sizes, graphs=graphs, distribution=distribution, quiet_patterns=quiet_patterns
    )


def audit(text: Text, *, one_solution: bool = False, **options: Unpack[Options]) -> Audit:
    r"""Which levels of a pack, or of any file of boards, are unsolvable, state a wrong par or repeat another.

    With `one_solution`, a level with several cheapest solutions has a flaw too.

    >>> [flaw.message for flaw in audit("First\nXX\nX-\nSecond\nXX\n-X\n").flaws]
    ['board 2 (Second) repeats board 1 (First)']
    """
    return Solver(**options).audit(text, one_solution=one_solution)


def export(board: BoardLike, to: Literal["lp", "wcnf"], **options: Unpack[Options]) -> str:
    """A board as a model whose least objective is par: CPLEX's LP format, or WCNF for two states.

    >>> " cell1: p1 + p2 - 2 k1 = 1" in export("X-", "lp").splitlines()
    True
    """
    return Solver(**options).export(board, to)


def matrix(**options: Unpack[Options]) -> NDArray[np.uint8]:
    """What each button adds to each cell, with a row for each cell and a column for each button.

    >>> matrix(size=(1, 3)).tolist()
    [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    """
    return Solver(**options).matrix()


def fewest_moves(board: Sequence[str]) -> int:
    """TopCoder's TurnOffLights: the least cost of a 4x4 board, where a press costs 1 and a hold 2.

    >>> fewest_moves(["1100", "1000", "0000", "0001"])
    3
    """
    return _native.fewest_moves(board)
