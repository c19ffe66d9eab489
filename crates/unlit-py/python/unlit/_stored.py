"""The pickles of every release must open, so the options that are now refused are restated."""

from __future__ import annotations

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
        elif (name, text) == ("graph", "0\n[]"):
            options[name] = []
    return list(options.items())
