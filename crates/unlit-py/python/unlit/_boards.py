"""Boards from whatever Python holds them in. NumPy is imported only for an array."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from unlit import _native
from unlit._errors import InputError, warn
from unlit._pictures import PillowImage, Reading, SupportsArray, is_picture, read_picture
from unlit._rows import in_symbols, plain_symbol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

OUT_OF_RANGE = "a state must be a whole number from 0 to 254"
FILE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".txt", ".csv", ".json", ".pbm")


#: Text, rows of symbols or states (`None` is a hole), or an array (a masked cell is a hole).
Drawing: TypeAlias = str | bytes | Sequence[str | Sequence[int | str | None]] | Sequence[int] | SupportsArray

#: A `Drawing` in any format that the command reads, or for a NetworkX graph a dict from node to state. Also a
#: file's path, a picture, or what `read_picture` made of one.
BoardLike: TypeAlias = Drawing | Mapping[Any, Any] | os.PathLike[str] | PillowImage | Reading

#: Boards as text, or the path of a file of them.
Text: TypeAlias = str | bytes | os.PathLike[str]

#: The outline of an array that holds one board: its length, its sides, or whether each place is a cell.
Frame: TypeAlias = int | tuple[int, int] | list[list[bool]]


def read(engine: _native.Engine, board: BoardLike) -> list[_native.Entry]:
    """Every board in `board`. Under `symbols`, any form goes to the reader, which knows them."""
    symbols = engine.symbols()
    if isinstance(board, os.PathLike):
        board = Path(board).read_bytes()
    elif isinstance(board, str) and "\n" not in board and board.lower().endswith(FILE_SUFFIXES):
        raise InputError(f"a str is a board's text; for the file, give pathlib.Path({board!r})")
    if is_picture(board):
        board = read_picture(engine, board)
        for doubt in board.doubts:
            warn(f"{doubt}; see read_picture")
    if isinstance(board, Reading):
        entry = board._seen.entry(engine)
        return read(engine, in_symbols(entry.rows(), symbols)) if symbols else [entry]
    if isinstance(board, str | bytes):
        return engine.read(board.encode() if isinstance(board, str) else board, True)
    if hasattr(board, "__array__"):
        import numpy as np

        array = np.asanyarray(board)
        if array.ndim not in (1, 2):
            raise InputError(f"a board has one or two dimensions, not {array.ndim}; solve_many takes many")
        if array.dtype.kind in "OU" or symbols:
            return read(engine, array.tolist())
        return [engine.entry(*flatten(array[None]))]
    if not isinstance(board, Sequence):
        raise TypeError(f"a board must be text, a list of rows or an array, not {type(board).__name__}")
    cells = [plain(item) for item in board]
    if cells and all(isinstance(cell, int) for cell in cells) and not symbols:
        if not all(0 <= cell <= 255 for cell in cells):
            raise InputError(OUT_OF_RANGE)
        return [engine.entry(bytes(cells), len(cells))]
    has_bare_cell = any(cell is None or (symbols and isinstance(cell, int | float)) for cell in cells)
    if has_bare_cell and not any(isinstance(cell, list | tuple) for cell in cells):
        cells = [cells]
    return engine.read(to_json([with_holes(row) for row in cells]).encode(), False)


def read_one(engine: _native.Engine, board: BoardLike) -> _native.Entry:
    entries = read(engine, board)
    if len(entries) != 1:
        raise InputError(f"expected one board, found {len(entries)}; solve_all takes many")
    return entries[0]


def holds_states(board: BoardLike) -> bool:
    """Whether a board is bare numbers, which do not pass through the reader."""
    is_flat = isinstance(board, list | tuple) and all(isinstance(plain(cell), int) for cell in board)
    return is_flat or hasattr(board, "__array__")


def with_holes(row: object) -> object:
    return ["~" if cell is None else cell for cell in row] if isinstance(row, list | tuple) else row


def as_states(array: NDArray[Any], symbols: Sequence[str] | None) -> bytes:
    """A byte for each item, in reading order."""
    import numpy as np

    if symbols:
        found, places = np.unique(array, return_inverse=True)
        states = {key: state for state, name in enumerate(symbols) for key in (name, plain_symbol(name))}
        if strangers := [cell for cell in found.tolist() if cell not in states]:
            raise InputError(f"expected one of the states {','.join(symbols)}, found {strangers[0]!r}")
        return np.array([states[cell] for cell in found.tolist()], np.uint8)[places].tobytes()
    if array.dtype.kind not in "biuf":
        raise TypeError(f"an array of boards must hold numbers, not {array.dtype}; a hole is a masked cell")
    with np.errstate(invalid="ignore"):
        narrowed = array.astype(np.uint8, order="C", copy=False)
    if array.dtype not in (np.bool_, np.uint8) and not np.array_equal(narrowed, array):
        raise InputError(OUT_OF_RANGE)
    return narrowed.tobytes()


def flatten(boards: NDArray[Any], symbols: Sequence[str] | None = None) -> tuple[bytes, Frame]:
    """The states of all cells of an array of boards, and each board's frame. A masked place is a hole."""
    import numpy as np

    array, sides = np.asarray(boards), boards.shape[1:]
    if not np.ma.is_masked(boards):
        return as_states(array, symbols), (sides[0], sides[1]) if len(sides) == 2 else sides[0]
    is_cell = ~np.ma.getmaskarray(boards)
    if (is_cell != is_cell[0]).any():
        raise InputError("the boards' masks differ, but all must have their holes in the same places")
    return as_states(array[is_cell], symbols), np.atleast_2d(is_cell[0]).tolist()


def unflatten(counts: NDArray[np.uint8], boards: NDArray[Any]) -> NDArray[np.uint8]:
    """A count for each cell, shaped like the boards, with 0 at a hole."""
    import numpy as np

    if not np.ma.is_masked(boards):
        return counts.reshape(boards.shape)
    shaped = np.zeros(boards.shape, np.uint8)
    shaped[~np.ma.getmaskarray(boards)] = counts
    return shaped


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def to_json(value: object) -> str:
    def convert(other: Any) -> Any:
        return other.tolist() if hasattr(other, "tolist") else list(other)

    return json.dumps(value, default=convert, ensure_ascii=False, separators=(",", ":"))


def drawing(rows: Any) -> str:
    """A shape, a pattern or a goal as the command takes it."""

    def symbol(cell: Any) -> str:
        return "~" if (cell := plain(cell)) is None else str(int(cell) if isinstance(cell, bool) else cell)

    rows = [plain(row) for row in plain(rows)]
    if not any(isinstance(row, Iterable) for row in rows):
        rows = [rows]
    return "/".join(row if isinstance(row, str) else ",".join(map(symbol, row)) for row in rows)
