"""Solves an LP file with HiGHS on all threads: `highs.py FILE SECONDS`.

It prints the seconds spent in the solver, the best cost or `none`, and the bound.
"""

import math
import sys
import time

import highspy


def main(file: str, seconds: float) -> None:
    model = highspy.Highs()
    model.setOptionValue("output_flag", False)
    model.setOptionValue("mip_rel_gap", 0.0)
    model.setOptionValue("time_limit", seconds)
    model.readModel(file)
    started = time.perf_counter()
    model.run()
    spent = time.perf_counter() - started
    info = model.getInfo()
    cost = info.objective_function_value
    bound = math.ceil(max(info.mip_dual_bound, 0) - 1e-6)
    print(spent, round(cost) if math.isfinite(cost) else "none", bound)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
