"""Solves the fully lit square of every size in a range, on a Dask cluster.

    python dask_sweep.py 1 100 pars.jsonl                               # a cluster on this machine
    python dask_sweep.py 1 2000 pars.jsonl --scheduler tcp://HOST:8786  # yours; its workers need unlit

Each result is appended to the file as it comes, so the same command resumes a sweep that was stopped.
To spread batches of boards instead, submit `solver.solve_many`: solvers and their results pickle.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from distributed import Client, as_completed

import unlit


def solve_size(solver: unlit.Solver, side: int) -> dict[str, Any]:
    answer = solver.solve(["1" * side] * side)
    return {"side": side, "status": answer.status, "cost": answer.cost, "lower_bound": answer.lower_bound}


def finished_sides(results: Path) -> set[int]:
    """The sides that the file has results for. A last line that was cut short is taken out of it."""
    with results.open("a+b") as file:
        file.seek(0)
        text = file.read()
        whole_lines, _, rest = text.rpartition(b"\n")
        sides = {json.loads(line)["side"] for line in whole_lines.splitlines()}
        if not b'{"side": '.startswith(rest[:9]):
            raise ValueError(f"{results} is not a file of results")
        file.truncate(len(text) - len(rest))
    return sides


def connect(scheduler: str | None, workers: int | None) -> Client:
    if scheduler is not None:
        return Client(scheduler)
    # The scheduler has a web server even with no dashboard, so that is tied to loopback too.
    web = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return Client(host="127.0.0.1", n_workers=workers, threads_per_worker=1, scheduler_kwargs=web)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("first", type=int, help="the smallest side")
    parser.add_argument("last", type=int, help="the largest side")
    parser.add_argument("results", type=Path, help="a file of JSON, with a line for each side")
    parser.add_argument(
        "--scheduler", help="the address of a Dask scheduler (default: start a local cluster)"
    )
    parser.add_argument("--workers", type=int, help="processes in a local cluster (default: one a core)")
    parser.add_argument("--rules", type=Path, help="a rules file (default: plain Lights Out)")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for each board (default: 60)")
    args = parser.parse_args()

    # Dask already runs a task on each core.
    solver = unlit.Solver(rules=args.rules, time_limit=args.time_limit, threads=1)
    sides = sorted(set(range(args.first, args.last + 1)) - finished_sides(args.results))
    print(f"{len(sides)} sizes to solve", flush=True)
    with connect(args.scheduler, args.workers) as client, args.results.open("a") as results:
        tasks = [client.submit(solve_size, solver, side) for side in sides]
        for _, result in as_completed(tasks, with_results=True):
            print(json.dumps(result), file=results, flush=True)


if __name__ == "__main__":
    main()
