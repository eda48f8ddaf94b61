"""The table and the page of `moodring compare`."""

from collections.abc import Sequence
from heapq import nlargest
from typing import TYPE_CHECKING

from moodring.model.evaluation import Evaluation
from moodring.report import comparison_plots as plots
from moodring.report.templating import fill

if TYPE_CHECKING:
    from moodring.training.comparison import Result

HEADER = ("family", "macro-F1", "95% interval", "accuracy", "training", "messages/s", "size")
MOST_LABELS = 20  # in a family's table
_MUCH_FASTER = 2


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


def pick(results: Sequence["Result"]) -> str:
    """Which family to use: the best, unless a much faster one may be as good. `results` come best first."""
    best = results[0]
    if len(results) == 1:
        return f"Only {best.family} was trained: name more with --families to compare it."
    close = [result for result in results if result.evaluation.f1 >= best.evaluation.intervals["f1"][0]]
    fastest = max([best, *close], key=lambda result: result.messages_per_second)
    times = fastest.messages_per_second / best.messages_per_second
    if times >= _MUCH_FASTER:
        return (
            f"Pick {fastest.family}: it is {times:,.0f} times as fast as {best.family}, and its macro-F1 of "
            f"{100 * fastest.evaluation.f1:.1f} is within chance of the best, {100 * best.evaluation.f1:.1f}."
        )
    reason = "no family within chance of it is much faster" if len(close) > 1 else "the others are behind"
    return f"Pick {best.family}: it has the best macro-F1, {100 * best.evaluation.f1:.1f}, and {reason}."


def render(name: str, results: Sequence["Result"]) -> str:
    """`results` come best first."""
    return fill(
        "comparison.html",
        name=name,
        method=method(results[0]),
        header=HEADER,
        rows=list(map(row_of, results)),
        plots=plots.overview(results),
        pick=pick(results),
        results=results,
        labels=(scores := results[0].evaluation).labels,
        shown=_commonest(scores),
        elsewhere=lambda row, shown: sum(row) - sum(row[at] for at in shown),
        # A text with two labels would count each as mistaken for the other, so there is no true matrix.
        has_matrix=scores.calibration_error is not None,
    )


def _commonest(scores: Evaluation) -> list[int]:
    support = [scores.per_label[label].support for label in scores.labels]
    return sorted(nlargest(MOST_LABELS, range(len(support)), key=support.__getitem__))
