"""`moodring adapt`: correct a model, and keep the rest of it."""

from pathlib import Path
from typing import Annotated, Any

import typer

import moodring
from moodring.cli import labelled_options, options
from moodring.cli.terminal import say
from moodring.errors import MoodringError


def _word_list(help: str) -> Any:
    return typer.Option(metavar="FILE", help=f"Words or phrases, one to a line, that {help}.")


@options.reads_files
def adapt(
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    fixes: Annotated[str | None, typer.Argument(help="A file of messages, with their right labels.")] = None,
    model: options.Model = None,
    careful: options.Careful = False,
    label: labelled_options.Label = None,
    task: Annotated[str | None, typer.Option(help="The task to correct, if the labels do not tell.")] = None,
    threshold: Annotated[
        list[str] | None, typer.Option(metavar="LABEL=X", help="The score from which a label holds.")
    ] = None,
    allow: Annotated[list[Path] | None, _word_list("never count as abuse")] = None,
    block: Annotated[list[Path] | None, _word_list("always make a message offensive")] = None,
    *,
    reading: options.Reading,
) -> None:
    """Correct a model's mistakes, set its thresholds, or allow and block words."""
    from moodring.cli.labelled import read_labelled
    from moodring.cli.training_run import check_writable

    thresholds = dict(map(_threshold, threshold or []))
    check_writable(output)
    allowed, blocked = (
        [word for path in paths or [] for word in _words(path, reading.encoding, output)]
        for paths in (allow, block)
    )
    texts, labels = (None, None) if fixes is None else read_labelled(fixes, label, reading, output=output)
    adapted = moodring.adapt(moodring.load(model, careful), texts, labels, task, thresholds, allowed, blocked)
    adapted.save(output)
    _report(adapted.about["adapted"])
    say(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


def _threshold(given: str) -> tuple[str, float]:
    label, _, value = given.rpartition("=")
    try:
        return label or given, float(value if label else "")
    except ValueError:
        raise MoodringError(
            f"--threshold takes a label and a number, as in attack=0.8, not {given!r}"
        ) from None


def _words(path: Path, encoding: str | None, output: Path) -> list[str]:
    from moodring.files import ReadOptions

    if path.is_file() and not path.stat().st_size:
        return []
    lines = options.open_input([str(path)], ReadOptions(format="lines", encoding=encoding), output)
    return [word for batch in lines for word in lines.texts(batch).to_pylist() if word]


def _report(figures: dict[str, Any]) -> None:
    from moodring.files.wording import counted

    if fixes := figures["corrections"]:
        say(
            f"Of {counted(fixes['texts'], 'correction')} to {fixes['task']}, "
            f"{fixes['right_after']:,} are now answered right ({fixes['right_before']:,} before)"
        )
        if held := fixes["held_out"]:
            say(
                f"Macro-F1 on corrections that were held back in turn: {held['f1_after']:.1%} "
                f"({held['f1_before']:.1%} before)"
            )
        if not held or 2 * fixes["right_before"] < fixes["texts"]:
            say("To see the gain on new messages, label some at random and run moodring evaluate")
    for side in ("allowed", "blocked"):
        if figures[side]:
            say(f"{side.capitalize()} {counted(figures[side], 'word')}")
    unrelated = figures["unrelated"]
    changed = ", ".join(f"{task} {share:.1%}" for task, share in unrelated["changed"].items())
    say(f"Answers that changed on {unrelated['texts']:,} unrelated messages: {changed}")
