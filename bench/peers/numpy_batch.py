"""Times solve_many beside the same job in NumPy matrix products, and prints the median seconds of each."""

import statistics
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

import unlit

BOARDS = 1_000_000
ROUNDS = 7

Bits = NDArray[np.uint8]

ROW, COLUMN = np.divmod(np.arange(25), 5)
PLUS = (abs(ROW[:, None] - ROW) + abs(COLUMN[:, None] - COLUMN) <= 1).astype(np.uint8)


def product(left: Bits, right: Bits) -> Bits:
    """Modulo 2. Floats go through BLAS, which is several times faster than NumPy's integer product."""
    return (left.astype(np.float32) @ right.astype(np.float32)).astype(np.uint8) & np.uint8(1)


def eliminate() -> tuple[Bits, Bits]:
    """A matrix that takes a solvable board to one solution, and two independent quiet patterns."""
    rows = np.hstack([PLUS, np.eye(25, dtype=np.uint8)])
    for column in range(23):
        pivot = column + int(rows[column:, column].argmax())
        rows[[column, pivot]] = rows[[pivot, column]]
        rows[(rows[:, column] == 1) & (np.arange(25) != column)] ^= rows[column]
    return np.vstack([rows[:23, 25:], np.zeros((2, 25), np.uint8)]).T, rows[23:, 25:]


INVERSE, QUIET = eliminate()


def with_numpy(boards: Bits) -> tuple[Any, Any]:
    """The cost (-1 for no solution) and the presses of each board."""
    cells = boards.reshape(-1, 25)
    solvable = ~product(cells, QUIET.T).any(axis=1)
    quiet = np.array([QUIET[0] * 0, QUIET[0], QUIET[1], QUIET[0] ^ QUIET[1]])
    solutions = product(cells, INVERSE)[:, None] ^ quiet
    costs = solutions.sum(axis=2, dtype=np.int8)
    best = np.arange(len(cells)), costs.argmin(axis=1)
    return np.where(solvable, costs[best], -1), solutions[best]


def with_unlit(boards: Bits) -> tuple[Any, Any]:
    answers = unlit.solve_many(boards)
    return answers.cost, answers.press_counts.reshape(-1, 25)


def main() -> None:
    cells = product(np.random.default_rng(1).integers(2, size=(BOARDS, 25), dtype=np.uint8), PLUS)
    boards = cells.reshape(-1, 5, 5)
    pars = with_numpy(boards)[0]
    for job in with_unlit, with_numpy:
        costs, presses = job(boards)
        assert np.array_equal(product(presses, PLUS), cells)
        assert np.array_equal(presses.sum(axis=1), costs)
        assert np.array_equal(costs, pars)

    # BLAS threads spin for a while after a product, which would slow whatever came next.
    def seconds(job: Any) -> float:
        time.sleep(0.2)
        started = time.perf_counter()
        job(boards)
        return time.perf_counter() - started

    rounds = [(seconds(with_unlit), seconds(with_numpy)) for _ in range(ROUNDS)]
    print(*map(statistics.median, zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
