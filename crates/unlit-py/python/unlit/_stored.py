"""The pickles of every release must open, so the options that are now refused are restated."""

from __future__ import annotations

from typing import Any

from unlit import _native


def restated(values: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """A solver's options, which release 0.2 kept as text."""
    options = dict(values)
    for name, text in values:
        if isinstance(text, str) and (others := _native.migrate(name, text)):
            options = {**dict(others), **options, name: others[0][1]}
    return list(options.items())
