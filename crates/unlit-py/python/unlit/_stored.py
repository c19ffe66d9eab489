"""The pickles of every release must open, so the options that are now refused are restated."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from unlit import _native


def restated(values: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """A solver's options, which release 0.2 kept as text."""
    options = dict(values)
    for name, text in values:
        if not isinstance(text, str):
            continue
        if others := _native.migrate(name, text):
            options = {**dict(others), **options, name: others[0][1]}
        elif name == "wiring":
            with suppress(ValueError, TypeError):
                options[name] = json.dumps(each_cell_once(json.loads(text)))
        elif (name, text) == ("graph", "0\n[]"):
            options[name] = []
    return list(options.items())


def each_cell_once(wiring: Any) -> Any:
    """A cell that was listed twice changed once, and lists in any order were lists of cells."""
    if isinstance(wiring, dict):
        return dict(zip(wiring, each_cell_once(list(wiring.values())), strict=True))
    return [sorted(set(cells)) if isinstance(cells, list) else cells for cells in wiring]
