"""The speed and memory of `moodring predict` on files."""

import gzip
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from benchmarks.export_samples import EXPORTS
from benchmarks.file_samples import TABLES
from benchmarks.peers import fasttext_sentiment, tokenised
from benchmarks.tables import table
from benchmarks.timing import MOODRING, Run, best_seconds, run
from moodring import datasets

_ROWS = 2_000_000
# What is read and written, the rows, and any options.
_CONVERSIONS = {
    "CSV to CSV": ("table.csv", "scored.csv", _ROWS),
    "JSON Lines to JSON Lines": ("table.jsonl", "scored.jsonl", _ROWS),
    "Parquet to Parquet": ("table.parquet", "scored.parquet", _ROWS),
    "CSV to CSV, with `--scores`": ("table.csv", "scored.csv", _ROWS // 4, "--scores"),
    "CSV in gzip to CSV": ("table.csv.gz", "scored.csv", _ROWS),
    "Lines to JSON Lines": ("lines.txt", "scored.jsonl", _ROWS),
    "Sentiment140 to CSV": ("sentiment140.csv", "scored.csv", 1_600_000),
    "WhatsApp to CSV": ("whatsapp.txt", "scored.csv", _ROWS // 4),
    "CSV to a workbook": ("table.csv", "scored.xlsx", _ROWS // 40),
}
_EXPORT_ROWS = 200_000
_STREAM_MESSAGES, _STREAM_GAP_SECONDS = 100, 0.05
_MEMORY_ROWS = (500_000, 5_000_000)
_MEMORY_FILES = {
    "CSV": "table.csv",
    "JSON Lines": "table.jsonl",
    "Parquet": "table.parquet",
    "Reddit": "reddit.jsonl",
    "Telegram, one JSON document": "telegram.json",
}
_EXPORT_FILES = {
    "Reddit": "reddit.jsonl",
    "X API v1": "x-api-v1.jsonl",
    "X API v2": "x-api-v2.jsonl",
    "Bluesky": "bluesky.jsonl",
    "X archive": "x-archive.js",
    "Mastodon API": "mastodon-api.json",
    "Mastodon archive": "mastodon-archive.json",
    "Discord": "discord.json",
    "Telegram": "telegram.json",
    "Slack": "slack",
}


def tables() -> str:
    prepared = tokenised(_texts())
    peer = partial(fasttext_sentiment().predict, prepared)
    lines = []
    for title, (name, output, rows, *options) in _CONVERSIONS.items():
        with _sample(name, rows) as path:
            peer_rate = len(prepared) / best_seconds({"peer": peer})["peer"]
            taken = _predict(path, output, options, repeats=2)
        ratios = (rows / seconds / peer_rate for seconds in (taken.seconds, taken.cpu_seconds))
        lines.append([title, rows, round(rows / taken.seconds), *(f"{ratio:#.2g}" for ratio in ratios)])
    return table(
        ["The whole command", "Rows", "Rows a second", "× fastText", "× fastText, by CPU time"], lines
    )


def exports() -> str:
    lines = []
    for title, name in _EXPORT_FILES.items():
        with _sample(name, _EXPORT_ROWS) as path:
            seconds = _predict(path, "scored.csv", repeats=2).seconds
            lines.append([title, round(_EXPORT_ROWS / seconds), round(_size(path) / seconds / 1e6)])
    return table(["Export", "Messages a second", "MB a second"], lines)


def stream() -> str:
    _compile_kernels()
    lines = []
    for title, spelled in {"Lines": str, "JSON Lines": lambda text: json.dumps({"text": text})}.items():
        command, waits = [*MOODRING, "predict", "-"], []
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            for text in _texts()[: _STREAM_MESSAGES + 1]:
                time.sleep(_STREAM_GAP_SECONDS)
                started = time.perf_counter()
                print(spelled(" ".join(text.split())), file=process.stdin, flush=True)
                process.stdout.readline()
                waits.append(1000 * (time.perf_counter() - started))
        lines.append([title, round(statistics.median(waits[1:])), round(max(waits[1:]))])  # after start-up
    return table(["A message on a live pipe", "Median wait, ms", "Longest, ms"], lines)


def memory() -> str:
    lines = []
    for title, name in _MEMORY_FILES.items():
        peaks = []
        for rows in _MEMORY_ROWS:
            with _sample(name, rows) as path:
                peaks.append(_predict(path, f"scored{path.suffix if name in TABLES else '.csv'}").peak_mb)
        lines.append([title, *map(round, peaks), f"{peaks[1] / peaks[0] - 1:+.0%}"])
    return table(["Peak MB", *(f"{rows:,} rows" for rows in _MEMORY_ROWS), "Growth"], lines)


@cache
def _texts() -> list[str]:
    return [example.text for example in datasets.load("tweeteval/sentiment", "test")]


@cache
def _compile_kernels() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("reddit.jsonl", "telegram.json"):
            EXPORTS[name](Path(folder, name), _texts(), 1000)
        subprocess.run([*MOODRING, "predict", folder], capture_output=True, check=True)


@contextmanager
def _sample(name: str, rows: int) -> Iterator[Path]:
    _compile_kernels()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        plain = path.with_name(name.removesuffix(".gz"))
        (TABLES | EXPORTS)[plain.name](plain, _texts(), rows)
        if plain != path:
            with plain.open("rb") as source, gzip.open(path, "wb", compresslevel=1) as packed:
                shutil.copyfileobj(source, packed)
        os.sync()  # or the disk is still being written while the clock runs
        yield path


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path.rglob("*.json") if path.is_dir() else [path]))


def _predict(path: Path, output: str, options: Sequence[str] = (), repeats: int = 1) -> Run:
    runs = []
    for _ in range(repeats):
        runs.append(run([*MOODRING, "predict", str(path), "-o", str(path.with_name(output)), *options], 1))
        path.with_name(output).unlink()
    return Run(*map(min, zip(*runs, strict=True)))
