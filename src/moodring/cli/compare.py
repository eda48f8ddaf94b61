"""`moodring compare`: what each family makes of the same labelled messages."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moodring.atomic import replacing
from moodring.cli import labelled_options, options
from moodring.cli.terminal import say
from moodring.cli.training_options import Seed
from moodring.errors import MoodringError, needs_extra
from moodring.families import FAMILIES

if TYPE_CHECKING:
    from moodring.training.comparison import Result

# A family that needs more than the train extra is compared only when asked for.
_USUAL = ",".join(name for name, family in FAMILIES.items() if family.extra == "train")


@options.reads_files
def compare(
    data: labelled_options.Data,
    families: Annotated[str, typer.Option(help="The families to train.")] = _USUAL,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="An .html page of plots to write.")
    ] = None,
    label: labelled_options.Label = None,
    seed: Seed = 0,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> None:
    """Train several families, and show accuracy beside speed and size."""
    from moodring.cli.labelled import read_labelled
    from moodring.cli.training_run import check_writable, showing_training
    from moodring.training.settings import make_trainer

    with needs_extra("train"):
        from moodring.report.comparison import render
        from moodring.training.comparison import Comparison

    trainers = {name: make_trainer(name, None, {}) for name in map(str.strip, families.split(","))}
    if output is not None:
        if output.suffix.lower() not in (".html", ".htm"):
            raise MoodringError(f"the output is a page: give {output} a name that ends in .html")
        check_writable(output)
    comparison = Comparison(*read_labelled(data, label, reading, output=output), seed)
    results = []
    try:
        for name, trainer in trainers.items():
            with showing_training(name) as progress:
                results.append(comparison.measure(trainer, progress))
    finally:  # the families that finished are worth seeing, whatever stopped the rest
        results.sort(key=lambda result: -result.evaluation.f1)
        if results:
            _show(results, as_json)
    if output is not None:
        with replacing(output) as temporary:
            temporary.write_text(render(Path(data).name, results), "utf-8", errors="replace")
        say(f"Wrote {output}")


def _show(results: list["Result"], as_json: bool) -> None:
    from rich.console import Console

    from moodring.cli.score_tables import table_of
    from moodring.report.comparison import HEADER, method, pick, row_of

    if as_json or not sys.stdout.isatty():
        for result in results:
            fields = asdict(result)
            evaluation = fields.pop("evaluation")
            print(json.dumps(fields | evaluation))
    else:
        Console().print(table_of(HEADER, map(row_of, results)))
    say(method(results[0]))
    say(pick(results))
