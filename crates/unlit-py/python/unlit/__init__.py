"""Proven cheapest solutions to Lights Out and every toggle puzzle like it.

>>> answer = solve("XX---/X----/-----/----X/---XX")
>>> answer.status, answer.cost, answer.presses
('optimal', 2, [1, 25])

Cells and buttons count from 1 in reading order. Every function takes the same keywords: see `Options`.
"""

from unlit import _native
from unlit._boards import BoardLike
from unlit._errors import Error, InputError, InternalError, LimitError, Note, RulesError
from unlit._functions import (
    analyze,
    analyze_all,
    audit,
    check,
    export,
    fewest_moves,
    generate,
    matrix,
    read_picture,
    solve,
    solve_all,
    solve_many,
)
from unlit._levels import Level
from unlit._options import Options, RuleOptions, Rules
from unlit._packs import Audit, Flaw, pack
from unlit._pictures import PictureLike, Reading
from unlit._results import Analysis, Answer, Answers, Verdict
from unlit._solver import Solver

__version__ = _native.VERSION
__all__ = [
    "Analysis",
    "Answer",
    "Answers",
    "Audit",
    "BoardLike",
    "Error",
    "Flaw",
    "InputError",
    "InternalError",
    "Level",
    "LimitError",
    "Note",
    "Options",
    "PictureLike",
    "Reading",
    "RuleOptions",
    "Rules",
    "RulesError",
    "Solver",
    "Verdict",
    "analyze",
    "analyze_all",
    "audit",
    "check",
    "export",
    "fewest_moves",
    "generate",
    "matrix",
    "pack",
    "read_picture",
    "solve",
    "solve_all",
    "solve_many",
]

# Pickles and tracebacks then use the public names, so that private files can move.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
