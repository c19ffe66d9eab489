"""Boards as they are handed back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

#: The state of each cell, or its symbol under the option ``symbols``, with `None` for a hole.
Rows = list[list[Any]]


def plain_symbol(name: str) -> int | str:
    """A symbol as Python would hold it."""
    return int(name) if re.fullmatch("0|-?[1-9][0-9]*", name) else name


def in_symbols(states: Rows, symbols: Sequence[str] | None) -> Rows:
    """Boards are read in the symbols, so only in those does one read back as itself."""
    if symbols is None:
        return states
    values = [plain_symbol(name) for name in symbols]
    return [[None if state is None else values[state] for state in row] for row in states]
