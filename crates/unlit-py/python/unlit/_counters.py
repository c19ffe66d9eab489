"""Boards and answers where the cells are counters."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from unlit._boards import drawing
from unlit._errors import RulesError
from unlit._rows import Rows


@dataclass(frozen=True)
class Counted:
    """What an `Answer` asks of its board and of the solver, as plain data. Pickles name this file."""

    board: Rows
    are_on_cells: bool
    json: str
    text: str

    def rows(self) -> Rows:
        return self.board

    def rules(self) -> str:
        raise RulesError("Rules have a number of states, so they cannot describe counters")

    def symbols(self) -> None:
        return None

    def has_buttons_on_cells(self) -> bool:
        return self.are_on_cells

    def to_json(self) -> str:
        return self.json

    def to_text(self) -> str:
        return self.text

    def to_svg(self) -> None:
        return None


def machine_text(board: Any) -> tuple[bytes, bool]:
    """A board as text, and whether the user typed it."""
    if isinstance(board, PathLike):
        return Path(board).read_bytes(), True
    if isinstance(board, str | bytes):
        return board.encode() if isinstance(board, str) else board, True
    return numbers(board).encode(), False


def numbers(rows: Any) -> str:
    """A drawing whose numbers may have several digits even in a single column, as the last comma says."""
    text = drawing(rows)
    return text if all(isinstance(row, str) for row in rows) else f"{text},"
