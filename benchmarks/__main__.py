"""Measure speed and memory through every interface, and write the tables of docs/benchmarks.md."""

import argparse
import platform
import re
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name

import psutil

from benchmarks.rivals.plot import of_page
from benchmarks.tables import PAGE, filled, table

PLOT = PAGE.parent / "plots" / "rivals.svg"
# Each part is a function that returns a table, under the name of its module.
PARTS = {
    "peers": "rivals:compare",
    "careful": "careful.speed:rates",
    "lists": "speed:lists",
    "inputs": "speed:inputs",
    "single": "speed:single_calls",
    "shapes": "speed:shapes",
    "start": "start:start",
    "tables": "files:tables",
    "exports": "files:exports",
    "memory": "files:memory",
    "stream": "files:stream",
    "report": "report:report",
    "server": "server:server",
    "spark": "spark:spark",
    "families": "libraries:families",
    "processors": "processors:processors",
    "floor": "floor:floor",
}
# These write a part of another's table, and run only when they are named.
SHORT_CUTS = {"ours": ("peers", "rivals:compare_ours")}


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cells = {
        "Processor": processor[1] if processor else platform.machine(),
        "Cores": psutil.cpu_count(),
        "Memory, GiB": round(psutil.virtual_memory().total / 2**30),
        "Python": platform.python_version(),
    } | {name: version(name) for name in ("numba", "pyarrow", "fasttext-community")}
    return table(list(cells), [list(cells.values())])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = {name: (name, function) for name, function in PARTS.items()} | SHORT_CUTS
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(known)}; all by default")
    asked = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in asked if name not in known]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(known)}")
    for name, function in map(known.get, asked):
        # A process to each, so that one part's imports, threads and memory do not slow the next.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            found = fresh.submit(resolve_name(f"benchmarks.{function}")).result()
        print(found, end="\n\n", flush=True)
        PAGE.write_text(filled(PAGE.read_text("utf-8"), {name: found, "machine": machine()}), "utf-8")
    PLOT.write_text(of_page(PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
