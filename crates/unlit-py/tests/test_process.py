"""How the module shares a process: with Ctrl-C, with threads, across a fork, and without NumPy."""

import os
import subprocess
import sys
import textwrap

import pytest


def run(script: str) -> str:
    """Runs a script in a process of its own, where a search that cannot be stopped ends in a timeout."""
    command = [sys.executable, "-c", "import unlit\n" + textwrap.dedent(script)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=60).stdout


@pytest.mark.parametrize(
    "endless",
    [
        "solver.solve(['1' * 159] * 159)",
        "solver.solve_many([[[1] * 159] * 159] * 3)",
        "unlit.generate(10**9, size=30, par=100)",
    ],
)
def test_other_threads_run_and_ctrl_c_stops_the_work(endless: str) -> None:
    script = f"""
        import signal, threading
        import numpy

        def interrupt():
            print(solver.solve("X").cost)
            signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        solver = unlit.Solver(time_limit=None, threads=1)
        try:
            threading.Timer(0.3, interrupt).start()
            {endless}
        except KeyboardInterrupt:
            print("stopped", solver.solve("X").cost)
    """
    assert run(script) == "1\nstopped 1\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_can_solve() -> None:
    script = """
        import multiprocessing
        unlit.solve("X")
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(unlit.solve, ["X"]).cost)
    """
    assert run(script) == "1\n"


def test_numpy_is_not_needed() -> None:
    script = """
        import sys
        print(unlit.solve([[1]]).cost, unlit.generate(size=1, par=1)[0].board, "numpy" in sys.modules)
    """
    assert run(script) == "1 [[1]] False\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's limits")
def test_the_memory_limit_follows_that_of_the_process() -> None:
    script = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        print(unlit.solve(["1" * 1500] * 1500, pattern="knight", states=3, threads=1).limit)
    """
    assert run(script) == "memory\n"
