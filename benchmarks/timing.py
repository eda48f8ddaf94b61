"""The ways in which work is timed: in this process, and as a whole process."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

MOODRING = [sys.executable, "-m", "moodring"]
# A child starts with its parent's peak memory, so a small process stands between this one and the command.
_WATCH = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
sys.exit(status != 0)
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float


def best_seconds(runs: Mapping[str, Callable[[], object]], rounds: int = 9) -> dict[str, float]:
    """Each run's best time. They take turns, so that a busy spell on the machine slows them all."""
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(rounds):
        for name, work in runs.items():
            start = time.perf_counter()
            work()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def run(command: Sequence[str], repeats: int = 3) -> Run:
    """The least of each figure over a few runs. It needs Linux."""
    outputs = (subprocess.check_output([sys.executable, "-c", _WATCH, *command]) for _ in range(repeats))
    return Run(*map(min, zip(*(map(float, output.split()) for output in outputs), strict=True)))
