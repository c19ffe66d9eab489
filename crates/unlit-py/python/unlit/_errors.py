"""The exceptions. Their messages are those of the command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unlit._results import Level


class Error(Exception):
    """The base of all the others."""


class RulesError(Error, ValueError):
    """An option has a bad value, the options do not go together, or no board can meet them."""


class InputError(Error, ValueError):
    """A board or an answer cannot be read, or a board does not fit the rules."""


class LimitError(Error, RuntimeError):
    """A limit ended `generate` or `analyze`. Solving reports a limit in the answer's status instead."""

    #: The levels that `generate` had made by then.
    levels: Sequence[Level] = ()
