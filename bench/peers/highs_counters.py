"""Solves Advent of Code machines from standard input with HiGHS, on one thread.

It prints the seconds spent in the solver, without reading or building the models, and then each par.
"""

import re
import sys
import time

import highspy


def solve(line: str) -> tuple[float, int]:
    *buttons, goal = ([int(n) for n in group.split(",")] for group in re.findall(r"[({]([\d,]+)", line))
    model = highspy.Highs()
    for option, value in [("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0)]:
        model.setOptionValue(option, value)
    presses = [model.addIntegral(obj=1) for _ in buttons]
    for cell, wanted in enumerate(goal):
        reaching = [times for times, cells in zip(presses, buttons, strict=True) if cell in cells]
        model.addConstr(model.qsum(reaching) == wanted)
    started = time.perf_counter()
    model.run()
    return time.perf_counter() - started, round(model.getObjectiveValue())


if __name__ == "__main__":
    times, pars = zip(*map(solve, sys.stdin), strict=True)
    print(sum(times), *pars)
