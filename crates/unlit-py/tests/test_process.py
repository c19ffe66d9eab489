"""How the module shares a process: Ctrl-C, threads, forks, its exit, its memory, and no NumPy."""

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


def test_a_thread_may_be_solving_at_exit() -> None:
    script = """
        import threading, time

        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)

        def solve_often():
            while True:
                unlit.solve("X")

        solver = unlit.Solver(time_limit=None, threads=1)
        threading.Thread(target=solver.solve, args=[["1" * 159] * 159], daemon=True).start()
        threading.Thread(target=solve_often, daemon=True).start()
        time.sleep(0.1)
        # This is dropped while the interpreter shuts down, which gives both threads time to come back to it.
        time.slow = Slow()
        print("done")
    """
    assert run(script) == "done\n"


def test_an_array_may_change_while_its_boards_are_solved() -> None:
    script = """
        import sys, threading
        import numpy

        def spoil():
            is_called.wait()
            boards[:] = 7

        # The first board is slow, and the other thread runs only once the call lets it.
        boards = numpy.zeros((2, 159, 159), "uint8")
        boards[0] = 1
        solver, is_called = unlit.Solver(time_limit=0.2, threads=1), threading.Event()
        solver.solve_many(boards[:0])
        sys.setswitchinterval(60)
        threading.Thread(target=spoil).start()
        is_called.set()
        print(solver.solve_many(boards).cost[1])
    """
    assert run(script) == "0\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's limits")
@pytest.mark.parametrize("memory_limit", [None, 1 << 40])
def test_memory_that_the_process_cannot_get_is_a_limit(memory_limit: int | None) -> None:
    script = f"""
        import resource
        solver = unlit.Solver(pattern="knight", states=3, threads=1, memory_limit={memory_limit})
        in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + (1 << 30),) * 2)
        print(solver.solve(["1" * 1500] * 1500).limit)
    """
    assert run(script) == "memory\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
def test_answers_that_do_not_fit_are_a_memory_error() -> None:
    script = """
        import numpy, resource
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
        try:
            unlit.solve_many(numpy.ones((10**7, 1), bool), wiring=[[1]] * 1000)
        except MemoryError as error:
            print(error)
    """
    assert run(script) == "the answers for 10000000 boards need 10090000000 bytes\n"
