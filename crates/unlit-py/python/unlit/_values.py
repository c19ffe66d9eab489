"""Python's values as the plain data that the library takes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set
from typing import Any

from unlit._errors import InputError


def plain(value: Any) -> Any:
    """Any collection, array or frame as lists and dicts of Python's own numbers and strings."""
    if hasattr(value, "__array__"):
        import numpy as np

        value = np.asanyarray(value).tolist()
    match value:
        case None | str() | int():
            return value
        case float() if not math.isfinite(value):
            raise InputError(f"expected a whole number, not {value}; off is 0, and a hole is None")
        case float():
            return int(value) if value.is_integer() else value
        # NetworkX's view of a graph's edges is both a mapping and a set of pairs.
        case Mapping() if not isinstance(value, Set):
            return {str(key): plain(item) for key, item in value.items()}
        case Iterable():
            return [plain(item) for item in value]
    raise TypeError(f"expected text, a number, a list or an array, not {type(value).__name__}")
