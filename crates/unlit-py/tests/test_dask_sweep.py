"""The example, on real clusters of two worker processes on loopback."""

import json
import subprocess
import sys
from pathlib import Path

from distributed import LocalCluster

SWEEP = Path(__file__).parent.parent / "examples" / "dask_sweep.py"
ALL_ON_PARS = {1: 1, 2: 4, 3: 5, 4: 4, 5: 15, 6: 28, 7: 33, 8: 40, 9: 25}


def sweep(*args: object) -> str:
    command = [sys.executable, str(SWEEP), *map(str, args)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout


def test_a_sweep_resumes_where_it_stopped(tmp_path: Path) -> None:
    results = tmp_path / "pars.jsonl"
    assert sweep(1, 5, results, "--workers", 2) == "5 sizes to solve\n"
    results.write_text(results.read_text()[:-10])
    kept = results.read_text().splitlines()[:4]

    web = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, scheduler_kwargs=web) as cluster:
        assert sweep(1, 9, results, "--scheduler", cluster.scheduler_address) == "5 sizes to solve\n"

    lines = results.read_text().splitlines()
    assert lines[:4] == kept
    assert sorted((row["side"], row["cost"]) for row in map(json.loads, lines)) == list(ALL_ON_PARS.items())
