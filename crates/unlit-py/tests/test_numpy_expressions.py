"""Random NumPy expressions as text: each is read as its value, or is refused."""

import random
from collections.abc import Callable

import numpy as np
import pytest

import unlit

STATES = 3

# What a wrapper does to the text of an array, `@`. The grammar has only those in `READ`.
READ = [
    "@.T",
    "@.copy()",
    "@.transpose()",
    "np.transpose(@)",
    "np.asarray(@)",
    "@.astype(int)",
    "np.array(@, dtype=np.uint8)",
    "np.array(@.tolist())",
    "(@)",
    "@.reshape(2, -1)",
    "@.reshape((-1, 3))",
    "@.reshape(3, -1, order='F')",
    "np.reshape(@, (-1, 2))",
    "@.flatten().reshape(-1, 2)",
    "@.ravel().T.reshape(3, -1)",
]
FOREIGN = [
    "@[::-1]",
    "@[1:]",
    "@[:, ::-1]",
    "@[[1, 0]]",
    "(@ != 1)",
    "(@ + 1) % 3",
    "(2 - @)",
    "@ // 2",
    "@ % 2",
    "@ * 0",
    "@.astype(bool)",
    "@.clip(0, 1)",
    "@.transpose(0, 1)",
    "@.flatten('F').reshape(2, -1)",
    "@.swapaxes(0, 1)",
    "np.triu(@)",
    "np.rot90(@)",
    "np.roll(@, 1)",
    "np.sort(@)",
    "np.fliplr(@)",
    "np.tile(@, 2)",
    "np.c_[@]",
    "np.array(@, dtype=bool)",
    "np.vstack([@, @])",
]


def expression(rng: random.Random, wrappers: list[str]) -> str:
    """An array whose number of cells all the reshapes divide, inside a few wrappers."""
    rows, columns = rng.choice([(2, 3), (3, 2), (3, 4), (4, 3), (2, 6), (6, 6)])
    text = f"np.array({[[rng.randrange(STATES) for _ in range(columns)] for _ in range(rows)]})"
    for wrapper in rng.choices(wrappers, k=rng.randrange(4)):
        text = wrapper.replace("@", text)
    return text


def read(text: str) -> list[list[int]] | None:
    try:
        return [list(row) for row in unlit.solve(text, states=STATES).board]
    except unlit.InputError:
        return None


def compare(wrappers: list[str], reader: Callable[[str], list[list[int]] | None] = read) -> int:
    """Checks each expression that is read, and returns how many are refused."""
    rng, refused = random.Random(24), 0
    for _ in range(400):
        text = expression(rng, wrappers)
        try:
            value = eval(text, {"np": np}).astype(int).tolist()
        except (ValueError, IndexError, SyntaxError, TypeError, AttributeError):
            continue
        found = reader(text)
        assert found in (value, None), text
        refused += found is None
    return refused


def test_the_wrappers_of_the_manual_are_all_read() -> None:
    assert compare(READ) == 0


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_no_other_code_is_misread() -> None:
    assert compare(READ + FOREIGN) > 100
