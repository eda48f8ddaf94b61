"""`moodring distill`: make a fast model from a slow classifier and unlabelled messages."""

from pathlib import Path
from typing import Annotated

import typer

import moodring
from moodring.cli import options
from moodring.cli.terminal import say
from moodring.cli.training_options import Seed, Settings, read_settings
from moodring.errors import MoodringError


@options.reads_files
def distill(
    files: Annotated[
        list[str], typer.Argument(help="Tables, exports, archives or folders; - for stdin.", metavar="FILE")
    ],
    teacher: Annotated[
        str, typer.Option(help="A Hugging Face classifier's name or folder, a moodring model, or built-in.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    task: Annotated[
        str | None,
        typer.Option(help="The model's task; the teacher's too, if it has several.", show_default="label"),
    ] = None,
    seed: Seed = 0,
    cache: Annotated[
        Path | None,
        typer.Option(help="The folder for the teacher's answers.", show_default="~/.cache/moodring/teachers"),
    ] = None,
    settings: Settings = None,
    *,
    reading: options.Reading,
) -> None:
    """Make a fast model from a transformer classifier and unlabelled messages."""
    from moodring.cli.training_run import check_writable, showing_training
    from moodring.training.distillation.distill import Student, distill_with
    from moodring.training.settings import configured

    student = configured(Student, "distill", read_settings(settings))
    check_writable(output)
    if output.exists() and Path(teacher).exists() and _is_part_of(output, Path(teacher)):
        raise MoodringError(f"{output} is also the teacher, which is never overwritten: choose another name")
    messages = options.open_input(files, reading, output)
    texts = (text for batch in messages for text in messages.texts(batch).to_pylist())
    try:
        with showing_training("the student", opening=f"Distilling {teacher}") as progress:
            model = distill_with(student, texts, teacher, task, seed, cache, progress)
    except KeyboardInterrupt:
        say("Interrupted: the teacher's answers so far are kept, and the same command goes on from them")
        raise
    model.save(output)
    _summarise(model)
    say(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


def _is_part_of(output: Path, teacher: Path) -> bool:
    return output.samefile(teacher) or (output.parent.samefile(teacher) and output.suffix != ".moodring")


def _summarise(model: "moodring.Model") -> None:
    from moodring.files.wording import counted, listing

    agreement, speed = model.about["agreement"], model.about["speed"]
    (low, high), rounded = agreement["interval"], float(f"{speed['speed_up']:.2g}")
    say(f"Trained on {model.about['texts']:,} texts, with the labels {listing(model.task().labels)}")
    say(
        f"Agreement with the teacher on {counted(agreement['texts'], 'held-out text')}: "
        f"{agreement['share']:.1%} ({low:.1%} to {high:.1%}); "
        f"its commonest answer alone would get {agreement['commonest']:.1%}"
    )
    say(f"Speed-up: {rounded:,g}×, from {speed['teacher']:,.0f} messages a second to {speed['student']:,.0f}")
