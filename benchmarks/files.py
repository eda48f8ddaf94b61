"""The speed and memory of `moodring predict` on files."""

import gzip
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import moodring
from benchmarks.export_samples import EXPORTS
from benchmarks.file_samples import TABLES
from benchmarks.parsers import parsers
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
_EXPORT_BYTES, _TRIAL_ROWS = 10**9, 50_000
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
        with _sample(name, _TRIAL_ROWS) as path:
            rows = int(round(_TRIAL_ROWS * _EXPORT_BYTES / _size(path), -4))
            trials = best_seconds({way: partial(way[1], path) for way in parsers(path)}, 3)
        library, parse = fastest = min(trials, key=trials.__getitem__)
        with _sample(name, rows) as path:
            best = best_seconds({"parse": partial(parse, path), "read": partial(_read, path, rows)}, 2)
            whole = _predict(path, "scored.csv", repeats=2).seconds
        # Some parsers hold a whole file, and slow down on a large one. They get their better rate.
        rate = max(_TRIAL_ROWS / trials[fastest], rows / best["parse"])
        ratios = (f"{rows / seconds / rate:.2f}" for seconds in (best["read"], whole))
        lines.append([title, rows, library, round(rate), *ratios])
    head = ["Export", "Messages", "Fastest parser", "Only parsing, a second", "`read`, × that"]
    return table([*head, "The whole command, × that"], lines)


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


def _read(path: Path, rows: int) -> None:
    if sum(map(len, moodring.read(path))) != rows:
        raise ValueError(f"{path.name} was not read as {rows} messages")


def _predict(path: Path, output: str, options: Sequence[str] = (), repeats: int = 1) -> Run:
    runs = []
    for _ in range(repeats):
        runs.append(run([*MOODRING, "predict", str(path), "-o", str(path.with_name(output)), *options], 1))
        path.with_name(output).unlink()
    return Run(*map(min, zip(*runs, strict=True)))
