"""Boards from whatever Python holds them in. NumPy is imported only for an array."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from unlit import _native
from unlit._errors import InputError
from unlit._pictures import PillowImage, Reading, SupportsArray, is_picture, read_sure_picture
from unlit._values import plain

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FILE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".txt", ".csv", ".json", ".pbm")


#: Text, rows of symbols or states (`None` is a hole), or an array (a masked cell is a hole).
Drawing: TypeAlias = str | bytes | Sequence[str | Sequence[int | str | None]] | Sequence[int] | SupportsArray

#: A `Drawing` in any format that the command reads, or for a NetworkX graph a dict from node to state. Also a
#: file's path, a picture, or what `read_picture` made of one.
BoardLike: TypeAlias = Drawing | Mapping[Any, Any] | os.PathLike[str] | PillowImage | Reading

#: Boards as text, or the path of a file of them.
Text: TypeAlias = str | bytes | os.PathLike[str]


def read(engine: _native.Engine, board: BoardLike) -> list[_native.Entry]:
    """Every board in `board`."""
    if isinstance(board, os.PathLike):
        board = Path(board).read_bytes()
    elif isinstance(board, str) and "\n" not in board and board.lower().endswith(FILE_SUFFIXES):
        raise InputError(f"a str is a board's text; for the file, give pathlib.Path({board!r})")
    if is_picture(board):
        board = read_sure_picture(engine, board)
    if isinstance(board, Reading):
        return [board._seen.entry(engine)]
    if isinstance(board, str | bytes):
        return engine.read(board.encode() if isinstance(board, str) else board)
    if hasattr(board, "__array__"):
        return read_array(engine, cast("SupportsArray", board))
    if not isinstance(board, Sequence):
        raise TypeError(f"a board must be text, a list of rows or an array, not {type(board).__name__}")
    return engine.take(plain(board))


def read_array(engine: _native.Engine, board: SupportsArray) -> list[_native.Entry]:
    """A full rectangle may be huge, so it goes as bytes where its states fit them."""
    import numpy as np

    array = np.asanyarray(board)
    if array.ndim not in (1, 2):
        raise InputError(f"a board has one or two dimensions, not {array.ndim}; solve_many takes many")
    is_full = array.ndim == 2 and array.dtype.kind in "biuf" and not np.ma.is_masked(array)
    if is_full and (states := as_states(engine, np.asarray(array))) is not None:
        return [engine.rectangle(states, *array.shape)]
    return engine.take(plain(array))


def read_one(engine: _native.Engine, board: BoardLike) -> _native.Entry:
    entries = read(engine, board)
    if len(entries) != 1:
        raise InputError(f"expected one board, found {len(entries)}; solve_all takes many")
    return entries[0]


def as_states(engine: _native.Engine, array: NDArray[Any]) -> bytes | None:
    """A byte for each cell in reading order, unless some state is too large for one."""
    import numpy as np

    if not array.size:
        return b""
    if array.dtype.kind in "biu" and (least := int(array.min())) >= 0 and (most := int(array.max())) <= 255:
        # Numbers that are their own states are by far the most usual cells, and need no sorting.
        found = list(range(least, most + 1))
        with suppress(InputError):
            if engine.states(found) == found:
                return array.astype(np.uint8, order="C", copy=False).tobytes()
    cells, places = np.unique(array, return_inverse=True)
    states = engine.states(plain(cells))
    return np.array(states, np.uint8)[places].tobytes() if max(states) <= 255 else None


def flatten(engine: _native.Engine, boards: NDArray[Any]) -> tuple[bytes, _native.Entry]:
    """The states of all cells of an array of boards, and a board of their shape. A masked place is a hole."""
    import numpy as np

    cells = np.asarray(boards)
    if np.ma.is_masked(boards):
        is_cell = ~np.ma.getmaskarray(boards)
        if (is_cell != is_cell[0]).any():
            raise InputError("the boards' masks differ, but all must have their holes in the same places")
        cells = cells[is_cell]
    if (states := as_states(engine, cells)) is None:
        raise InputError("solve_many takes states up to 255; solve takes larger ones")
    off = symbols[0] if (symbols := engine.symbols()) else 0
    return states, read_one(engine, boards[0] if len(boards) else np.full(boards.shape[1:], off))


def unflatten(counts: NDArray[np.uint8], boards: NDArray[Any]) -> NDArray[np.uint8]:
    """A count for each cell, shaped like the boards, with 0 at a hole."""
    import numpy as np

    if not np.ma.is_masked(boards):
        return counts.reshape(boards.shape)
    shaped = np.zeros(boards.shape, np.uint8)
    shaped[~np.ma.getmaskarray(boards)] = counts
    return shaped
