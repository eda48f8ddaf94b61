"""The table and the page of `moodring compare`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from moodring.report import comparison_plots as plots
from moodring.report.templating import fill

if TYPE_CHECKING:
    from moodring.training.comparison import Result

HEADER = ("family", "macro-F1", "95% interval", "accuracy", "training", "messages/s", "size")


def row_of(result: "Result") -> tuple[str, ...]:
    scores = result.evaluation
    return (
        result.family,
        f"{100 * scores.f1:.1f}",
        " to ".join(f"{100 * end:.1f}" for end in scores.intervals["f1"]),
        f"{100 * scores.accuracy:.1f}",
        f"{result.training_seconds:,.1f} s",
        f"{float(f'{result.messages_per_second:.2g}'):,.0f}",
        f"{result.size_bytes / 1e6:.1f} MB",
    )


def method(result: "Result") -> str:
    return (
        f"Each family had the same {result.trained_on:,} texts to learn from, and was scored on "
        f"{result.evaluation.texts:,} others. Speed is on one thread."
    )


def render(name: str, results: Sequence["Result"]) -> str:
    """`results` come best first."""
    return fill(
        "comparison.html",
        name=name,
        method=method(results[0]),
        header=HEADER,
        rows=list(map(row_of, results)),
        plots=plots.overview(results),
        confusions=[plots.confusion(result) for result in results],
        labels=len(results[0].evaluation.labels),
        MOST_LABELS=plots.MOST_LABELS,
    )
