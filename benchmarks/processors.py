"""The kernel on other instruction sets: its inner loops, its speed, and whether its labels agree.

`ARM_PYTHON` may hold a command that runs an Arm Python with moodring, such as one under `qemu-aarch64`.
"""

import json
import os
import platform
import shlex
import subprocess
import sys
import tempfile
from typing import Any

import numpy as np

import moodring
from benchmarks.inner_loops import MARKS
from benchmarks.peers import fasttext_sentiment
from benchmarks.speed import SETS, beside_fasttext, texts_of, times
from benchmarks.tables import table

_AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt"}


def _output(python: list[str], module: str, settings: dict[str, str], given: str = "") -> str:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | settings | {"NUMBA_CACHE_DIR": empty}
        return subprocess.check_output([*python, "-m", module], input=given, env=environment, text=True)


def _differences(ours: dict[str, list[Any]], theirs: dict[str, list[Any]]) -> tuple[int, str]:
    """How many labels and statuses differ, and the largest gap between two confidences."""
    names = [name.removesuffix("_confidence") for name in ours if name.endswith("_confidence")]
    labels = sum(a != b for name in ("status", *names) for a, b in zip(ours[name], theirs[name], strict=True))
    mine, other = (np.array([each[f"{name}_confidence"] for name in names], float) for each in (ours, theirs))
    gap = np.nanmax(np.abs(mine - other))
    return labels, f"{gap:.0e}" if gap else "0"


def processors() -> str:
    here = [sys.executable]
    machines: dict[str, tuple[list[str], dict[str, str]]] = {"This processor": (here, {})}
    if platform.machine() == "x86_64":
        machines["AVX2 only"] = (here, _AVX2)
    if "ARM_PYTHON" in os.environ:
        machines["Arm, emulated"] = (shlex.split(os.environ["ARM_PYTHON"]), {})
    texts, rows = texts_of(SETS[0]), []
    expected = moodring.load().predict(texts).to_pydict()
    for name, (python, settings) in machines.items():
        found = json.loads(_output(python, "benchmarks.inner_loops", settings, json.dumps(texts)))
        speed = _output(python, __name__, settings).strip() if python is here else ""
        rows.append((name, *found["loops"].values(), speed, *_differences(expected, found["answers"])))
    loops = (f"{name.capitalize()}, bits" for name in MARKS)
    return table(("Compiled for", *loops, "× fastText", "Labels that differ", "Largest gap in a score"), rows)


if __name__ == "__main__":
    print(times(*beside_fasttext(fasttext_sentiment(), texts_of(SETS[0]))))
