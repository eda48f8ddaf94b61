"""`moodring report` beside `moodring predict`: `python -m benchmarks.report [speed] [memory]`.

It needs Linux and the TweetEval data set.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from moodring import datasets

ROWS, MEMORY_ROWS, REPEATS = 1_000_000, (500_000, 5_000_000), 3
_TIMES = 200_000
ISO, AMERICAN = "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p"
CASES = {
    "5,000 authors": (5_000, ISO),
    "5,000 authors, times like 03/25/2024 09:05 PM": (5_000, AMERICAN),
    "A new author for every message": (ROWS, ISO),
}


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float


def write_chat(path: Path, texts: Sequence[str], rows: int, authors: int, form: str) -> None:
    """A year of messages. A number at the end of each keeps them all different."""
    times = [f"{datetime(2024, 1, 1) + timedelta(days=365) * at / _TIMES:{form}}" for at in range(_TIMES)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["author", "time", "text"])
        writer.writerows(
            (
                f"member_{row * 7919 % authors}",
                times[row * _TIMES // rows],
                f"{texts[row % len(texts)]} {row}",
            )
            for row in range(rows)
        )


def moodring(command: str, source: Path, output: Path) -> Run:
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "moodring", command, source, "-o", output]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, arguments
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def speed(chat: Path, page: Path, texts: Sequence[str]) -> None:
    print(f"\n| {ROWS:,} messages | `predict` | `report` | × `predict` | By processor time | Page |")
    print("|---|---|---|---|---|---|")
    for name, (authors, form) in CASES.items():
        write_chat(chat, texts, ROWS, authors, form)
        pairs = [
            (*moodring("predict", chat, chat.with_name("scored.csv")), *moodring("report", chat, page))
            for _ in range(REPEATS)
        ]
        peer, peer_cpu, _, own, own_cpu, _ = map(min, zip(*pairs, strict=True))
        ratios = f"{own / peer:.2f} | {own_cpu / peer_cpu:.2f}"
        print(f"| {name} | {peer:.1f} s | {own:.1f} s | {ratios} | {page.stat().st_size / 1e6:.2f} MB |")


def memory(chat: Path, page: Path, texts: Sequence[str]) -> None:
    print()
    for rows in MEMORY_ROWS:
        write_chat(chat, texts, rows, rows // 2, ISO)
        print(f"{rows:,} messages by {rows // 2:,} authors: {moodring('report', chat, page).peak_mb:.0f} MB")


def main() -> None:
    parts = {"speed": speed, "memory": memory}
    texts = [example.text for example in datasets.load("tweeteval/sentiment", "test")]
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder, "chat.csv"), Path(folder, "report.html"), texts)


if __name__ == "__main__":
    main()
