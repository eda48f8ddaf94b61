"""`moodring report` beside `moodring predict`, as whole processes."""

import csv
import tempfile
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.tables import table
from benchmarks.timing import MOODRING, Run, run
from moodring import datasets

ROWS, MEMORY_ROWS, ROUNDS = 1_000_000, (500_000, 5_000_000), 3
_TIMES = 200_000
ISO, AMERICAN = "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p"
_HEAD = ("Messages", "Authors", "Times", "`predict`, s", "`report`, s", "× `predict`", "By CPU time")


def report() -> str:
    with tempfile.TemporaryDirectory() as folder:
        chat, texts, rows = Path(folder, "chat.csv"), tweets(), []
        for authors, form in ((5_000, ISO), (5_000, AMERICAN), (ROWS, ISO)):
            write_chat(chat, texts, ROWS, authors, form)
            rows.append((ROWS, authors, _sample(form), *_beside_predict(chat)))
        for size in MEMORY_ROWS:
            write_chat(chat, texts, size, size // 2, ISO)
            own = once("report", chat, "html")
            rows.append((size, size // 2, _sample(ISO), "", f"{own.seconds:.1f}", "", "", *_sizes(own, chat)))
    return table((*_HEAD, "Peak MB", "Page, MB"), rows)


def tweets() -> list[str]:
    return [example.text for example in datasets.load("tweeteval/sentiment", "test")]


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


def once(command: str, chat: Path, extension: str) -> Run:
    return run([*MOODRING, command, str(chat), "-o", str(chat.with_name(f"out.{extension}"))], repeats=1)


def _beside_predict(chat: Path) -> tuple[str, ...]:
    turns = [(once("predict", chat, "csv"), once("report", chat, "html")) for _ in range(ROUNDS)]
    peer, own = (Run(*map(min, zip(*runs, strict=True))) for runs in zip(*turns, strict=True))
    ratios = (f"{own.seconds / peer.seconds:.2f}", f"{own.cpu_seconds / peer.cpu_seconds:.2f}")
    return f"{peer.seconds:.1f}", f"{own.seconds:.1f}", *ratios, *_sizes(own, chat)


def _sizes(own: Run, chat: Path) -> tuple[str, str]:
    return f"{own.peak_mb:.0f}", f"{chat.with_name('out.html').stat().st_size / 1e6:.2f}"


def _sample(form: str) -> str:
    return f"`{datetime(2024, 3, 25, 21, 5):{form}}`"
