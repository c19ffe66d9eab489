"""Solves a two-state puzzle with holds with toulbar2: `toulbar.py FILE SECONDS HOLD_COST`.

The file has a line for each cell: its state, and the buttons that reach it, counted from 0. There are as many
buttons as cells, and each costs 1. It prints the seconds spent in the solver, the best cost or `none`, and
the bound.
"""

import math
import sys
import time
from pathlib import Path

import pytoulbar2


def main(file: str, seconds: int, hold_cost: int) -> None:
    cells = [[int(word) for word in line.split()] for line in Path(file).read_text().splitlines()]
    model = pytoulbar2.CFN()
    for button in range(len(cells)):
        model.AddVariable(f"press{button}", range(2))
        model.AddFunction([button], [0, 1])
    for state, *buttons in cells:
        is_lit = [(state + presses.bit_count()) % 2 for presses in range(1 << len(buttons))]
        model.AddFunction(buttons, [hold_cost * lit for lit in is_lit])
    started = time.perf_counter()
    found = model.Solve(timeLimit=seconds)
    spent = time.perf_counter() - started
    print(spent, round(found[1]) if found else "none", math.ceil(model.GetDDualBound() - 1e-6))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
