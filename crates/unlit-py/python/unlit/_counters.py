"""The form in which pickles of release 0.2 hold an answer for counters."""

from __future__ import annotations

from dataclasses import dataclass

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
        raise RulesError("this stored answer does not hold its rules")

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
