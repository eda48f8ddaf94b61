"""The speed and memory of `moodring predict` on files.

    python -m benchmarks.files [tables] [exports] [memory] [start]

Rates are ratios to a peer in the same run. It needs Linux, the `dev` extra and the data sets.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
import orjson

import moodring
from benchmarks.file_samples import EXPORTS, TABLES
from benchmarks.peers import fasttext_sentiment, tokenised
from moodring import datasets

TABLE_ROWS, EXPORT_ROWS, MEMORY_ROWS = 2_000_000, 500_000, (500_000, 5_000_000)
MEMORY_FILES = ("table.csv", "table.jsonl", "table.parquet", "reddit.jsonl", "telegram.json")
REPEATS = 3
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


def run(command: list[str], repeats: int = REPEATS) -> Run:
    """The least of each figure over a few runs."""
    outputs = (subprocess.check_output([sys.executable, "-c", _WATCH, *command]) for _ in range(repeats))
    return Run(*map(min, zip(*(map(float, output.split()) for output in outputs), strict=True)))


def predict(path: Path, suffix: str = ".csv", repeats: int = REPEATS) -> Run:
    return run([*MOODRING, "predict", str(path), "-o", str(path.with_name(f"scored{suffix}"))], repeats)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    """The least CPU time of a few runs, for work on one thread."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def only_parse(path: Path, loads: Callable[[bytes], object]) -> None:
    with path.open("rb") as file:
        if path.suffix == ".jsonl":
            for line in file:
                loads(line)
        else:
            loads(file.read().removeprefix(b"window.YTD.tweets.part0 = "))


def only_read(path: Path) -> None:
    for _ in moodring.read(path):
        pass


def tables(folder: Path, texts: list[str]) -> None:
    prepared = 10 * tokenised(texts)
    peer = len(prepared) / seconds(fasttext_sentiment().predict, prepared)
    print(f"\nfastText: {peer:,.0f} messages a second\n")
    print("| To the same format | Rows a second | × fastText | × fastText, by CPU time |\n|---|---|---|---|")
    for name, make in TABLES.items():
        make(path := folder / name, texts, TABLE_ROWS)
        taken = predict(path, path.suffix)
        rate, cpu_rate = TABLE_ROWS / taken.seconds, TABLE_ROWS / taken.cpu_seconds
        print(f"| {name} | {rate:,.0f} | {rate / peer:.1f} | {cpu_rate / peer:.1f} |")
        path.unlink()


def exports(folder: Path, texts: list[str]) -> None:
    print(
        "\n| Export | Only parsing, rows a second | `read`, × that | `predict`, × that |\n|---|---|---|---|"
    )
    for name, make in EXPORTS.items():
        make(path := folder / name, texts, EXPORT_ROWS)
        parsing = min(seconds(only_parse, path, loads) for loads in (orjson.loads, msgspec.json.decode))
        ratios = parsing / seconds(only_read, path), parsing / predict(path, repeats=1).cpu_seconds
        print(f"| {name} | {EXPORT_ROWS / parsing:,.0f} | {ratios[0]:.2f} | {ratios[1]:.2f} |")
        path.unlink()


def memory(folder: Path, texts: list[str]) -> None:
    print(f"\n| Peak MB | {MEMORY_ROWS[0]:,} rows | {MEMORY_ROWS[1]:,} rows | Growth |\n|---|---|---|---|")
    for name in MEMORY_FILES:
        peaks = []
        for rows in MEMORY_ROWS:
            (TABLES | EXPORTS)[name](path := folder / name, texts, rows)
            peaks.append(predict(path, path.suffix if name in TABLES else ".csv", repeats=1).peak_mb)
            path.unlink()
        print(f"| {name} | {peaks[0]:.0f} | {peaks[1]:.0f} | {peaks[1] / peaks[0] - 1:+.0%} |")


def start(folder: Path, texts: list[str]) -> None:
    imports = run([sys.executable, "-c", "import numba, pyarrow"], 5).seconds
    hello = run([*MOODRING, "predict", "--text", "hello"], 5).seconds
    print(f"\n`predict --text hello`: {hello:.2f} s, {hello / imports:.1f} × importing Numba and Arrow")


def main() -> None:
    parts = {"tables": tables, "exports": exports, "memory": memory, "start": start}
    texts = [example.text for example in datasets.load("tweeteval/sentiment", "test")]
    run([*MOODRING, "predict", "--text", "compile the kernels first"], 1)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder), texts)


if __name__ == "__main__":
    main()
