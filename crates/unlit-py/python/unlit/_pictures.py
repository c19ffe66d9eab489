"""Boards from screenshots and photos. Neither Pillow nor NumPy is imported unless the caller uses it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeGuard

from unlit import _native
from unlit._errors import InputError
from unlit._rows import Rows, in_symbols


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


class PillowImage(Protocol):
    def getbands(self) -> tuple[str, ...]: ...


#: The path or the bytes of a PNG, JPEG, GIF or WebP, a Pillow image, or an array of RGB or RGBA bytes.
PictureLike: TypeAlias = str | os.PathLike[str] | bytes | PillowImage | SupportsArray

#: The colour of each state, such as ``"white,purple"``; or the state of each look, from the darkest.
LooksLike: TypeAlias = str | Sequence[str] | Sequence[int]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Reading:
    """The board that a picture shows. `print` says what it is.

    `solve` and `check` take it as a board even if it has doubts, so pass it only once you have checked those.
    It holds the picture, and does not pickle.
    """

    #: The states, with `None` for a hole. Hexagons that stand in columns are read a column a row.
    board: Rows
    #: Where each cell is, as ``(x, y)`` in pixels from the top left.
    centres: list[tuple[float, float]]
    #: How sure each cell's state is, from 0 to 1. Under 0.5 it is doubtful.
    confidences: list[float]
    #: The state that each colour stands for, or `None` for gaps.
    looks: dict[str, int | None]
    #: What a person should check, in words.
    doubts: list[str]
    _seen: _native.Seen = field(repr=False)

    def __str__(self) -> str:
        return str(self._seen)

    def __repr__(self) -> str:
        return f"Reading(board={self.board}, doubts={self.doubts})"


def is_picture(board: object) -> TypeGuard[PictureLike]:
    if isinstance(board, bytes):
        return _native.is_picture(board)
    shape: Sequence[int] = getattr(board, "shape", ())
    # A smaller array is a stack of boards, which deserves its own error.
    return hasattr(board, "getbands") or (len(shape) == 3 and shape[2] in (3, 4) and min(shape[:2]) > 8)


def read_picture(
    engine: _native.Engine,
    picture: PictureLike,
    invert: bool = False,
    looks: LooksLike | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
) -> Reading:
    listed = looks.split(",") if isinstance(looks, str) else looks
    words = None if listed is None else [str(look) for look in listed]
    pairs = None if corners is None else [(x, y) for x, y in corners]
    seen = _native.Seen(engine, source_of(picture), invert, words, pairs)
    return Reading(
        board=in_symbols(seen.entry(engine).rows(), engine.symbols()),
        centres=seen.centres(),
        confidences=seen.confidences(),
        looks=dict(seen.looks()),
        doubts=seen.doubts(),
        _seen=seen,
    )


def read_sure_picture(engine: _native.Engine, picture: PictureLike) -> Reading:
    """The reading, unless it has doubts."""
    reading = read_picture(engine, picture)
    reading._seen.demand_sure(str(reading.board))
    return reading


def source_of(picture: Any) -> bytes | tuple[int, int, bytes]:
    if isinstance(picture, str | os.PathLike):
        return Path(picture).read_bytes()
    if isinstance(picture, bytes):
        return picture
    if hasattr(picture, "getbands"):
        from PIL import ImageOps

        image = ImageOps.exif_transpose(picture)
        if image.mode.startswith("I"):
            # Pillow would clip 16 bits of grey to 8, and not scale them.
            image = image.convert("I").point(lambda value: value * (1 / 257) + 0.5).convert("L")
        image = image if image.mode == "RGB" else image.convert("RGBA")
        return image.width, image.height, image.tobytes()
    if not hasattr(picture, "__array__"):
        kind = type(picture).__name__
        raise TypeError(f"a picture must be a path, bytes, a Pillow image or an array, not {kind}")
    import numpy as np

    array = np.asarray(picture)
    if array.ndim != 3 or array.shape[2] not in (3, 4) or array.dtype != np.uint8:
        found = f"{array.dtype} in the shape {array.shape}"
        raise InputError(f"a picture's array must be uint8 in the shape (height, width, 3 or 4), not {found}")
    return array.shape[1], array.shape[0], array.tobytes()
