"""Levels, as `generate` makes them."""

from __future__ import annotations

from dataclasses import dataclass

from unlit._rows import Rows


@dataclass(frozen=True, kw_only=True)
class Level:
    """A board, and its par if that was proven."""

    board: Rows
    par: int | None
    #: The seed of the call that made it, which gives the same levels again.
    seed: int
