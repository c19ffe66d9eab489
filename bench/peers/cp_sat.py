"""Solves a plain board of 0 and 1 from standard input with CP-SAT, and prints its best cost and its bound.

usage: cp_sat.py SECONDS [HOLD_COST]
"""

import sys

from ortools.sat.python import cp_model


def main(seconds: float, hold_cost: int | None) -> None:
    lights = {
        (y, x): symbol == "1"
        for y, row in enumerate(sys.stdin.read().split())
        for x, symbol in enumerate(row)
    }
    model = cp_model.CpModel()
    presses = {cell: model.new_bool_var("") for cell in lights}
    holds = {cell: model.new_bool_var("") for cell in lights if hold_cost is not None}
    for (y, x), lit in lights.items():
        plus = [(y, x), (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
        toggles = [presses[cell] for cell in plus if cell in presses] + ([holds[y, x]] if holds else [])
        model.add_bool_xor(toggles if lit else [~toggles[0], *toggles[1:]])
    model.minimize(sum(presses.values()) + (hold_cost or 0) * sum(holds.values()))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    print(round(solver.objective_value) if found else "none", round(solver.best_objective_bound))


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else None)
