"""Scores as tables for a person to read."""

from collections.abc import Iterable, Sequence
from heapq import nlargest

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from moodring.cli.terminal import printable
from moodring.files.wording import counted
from moodring.model.evaluation import Evaluation

_MISTAKES_SHOWN = 15


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def span(interval: tuple[float, float]) -> str:
    return " to ".join(map(percent, interval))


def table_of(header: Sequence[str], rows: Iterable[Sequence[str]], names: int = 1) -> Table:
    """The first `names` columns hold names, and the rest figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for at, title in enumerate(header):
        table.add_column(Text(printable(title)), justify="left" if at < names else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


def show_evaluation(result: Evaluation) -> None:
    console = Console()
    heading = f"{result.task}: {counted(result.texts, 'text')}"
    if result.unanswered:
        heading += f", of which {result.unanswered:,} got no answer and count as wrong"
    console.print(Text(printable(heading), "bold"))
    confusion = _confusion(result)
    if console.measure(confusion).maximum >= console.width:
        confusion = _commonest_mistakes(result)
    for table in (_overall(result), _per_label(result), confusion):
        console.print()
        console.print(table)


def _averaged(result: Evaluation) -> dict[str, str]:
    """The field and the title of each score that every label has."""
    titles = {"precision": "precision", "recall": "recall", "f1": "F1"}
    return titles if result.beta == 1 else {**titles, "f_beta": f"F{result.beta:g}"}


def _overall(result: Evaluation) -> Table:
    low, high = result.intervals["accuracy"]
    intervals = {**result.intervals, "error": (1 - high, 1 - low)}
    titles = {"accuracy": "accuracy", "error": "error"}
    titles |= {name: f"macro {title}" for name, title in _averaged(result).items()}
    if result.calibration_error is None:
        titles["jaccard"] = "Jaccard"
    rows = [(title, percent(getattr(result, name)), span(intervals[name])) for name, title in titles.items()]
    rows += [(f"top-{k} accuracy", percent(share), "") for k, share in result.top_k.items() if k > 1]
    if result.calibration_error is not None:
        rows.append(("calibration error", percent(result.calibration_error), ""))
    return table_of(("", "%", "95% interval"), rows)


def _per_label(result: Evaluation) -> Table:
    titles = _averaged(result)
    rows = (
        (label, *(percent(getattr(scores, name)) for name in titles), f"{scores.support:,}")
        for label, scores in result.per_label.items()
    )
    return table_of(("label", *titles.values(), "texts"), rows)


def _confusion(result: Evaluation) -> Table:
    rows = zip(result.labels, result.confusion, strict=True)
    return table_of(
        ("true \\ predicted", *result.labels), ((label, *(f"{n:,}" for n in row)) for label, row in rows)
    )


def _commonest_mistakes(result: Evaluation) -> Table:
    """For when the whole matrix is wider than the terminal."""
    mistakes = (
        (count, true, predicted)
        for true, row in zip(result.labels, result.confusion, strict=True)
        for predicted, count in zip(result.labels, row, strict=True)
        if count and true != predicted
    )
    rows = ((true, predicted, f"{count:,}") for count, true, predicted in nlargest(_MISTAKES_SHOWN, mistakes))
    return table_of(("true", "most often taken for", "texts"), rows, names=2)
