"""The exceptions and the warning. Their messages are those of the command."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Sequence

from unlit._levels import Level


class Error(Exception):
    """The base of all the others."""

    #: The levels that `generate` had made by then.
    levels: Sequence[Level] = ()


class RulesError(Error, ValueError):
    """An option has a bad value, the options do not go together, or no board can meet them."""


class InputError(Error, ValueError):
    """A board or an answer cannot be read, or a board does not fit the rules."""


class LimitError(Error, RuntimeError):
    """A limit ended `generate` or `analyze`. Solving reports a limit in the answer's status instead."""


class InternalError(Error, RuntimeError):
    """An answer failed the solver's own check, and was withheld. This is a bug in Unlit."""


class Note(UserWarning):
    """A remark that leaves the answer as it is, such as that an option has no effect."""


def warn(message: str) -> None:
    """Gives a `Note`, at the line that called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Note, stacklevel=level)
