"""`moodring train`: make a model from labelled messages."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import moodring
from moodring.cli import labelled_options, options
from moodring.cli.terminal import say
from moodring.cli.training_options import Seed, Settings, read_settings
from moodring.errors import MoodringError
from moodring.families import FAMILIES


@options.reads_files
def train(
    data: labelled_options.Data,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    family: Annotated[str, typer.Option(help=f"One of {', '.join(FAMILIES)}.")] = "fast",
    label: labelled_options.Label = None,
    task: Annotated[str, typer.Option(help="What the model's column of answers is named.")] = "label",
    seed: Seed = 0,
    preset: Annotated[str | None, typer.Option(help="paper, for the settings of the family's paper.")] = None,
    settings: Settings = None,
    *,
    reading: options.Reading,
) -> None:
    """Train a model on your own labelled messages."""
    from moodring.cli.labelled import read_labelled
    from moodring.cli.training_run import check_writable, showing_training
    from moodring.training.settings import make_trainer
    from moodring.training.train import TrainingInterrupted, train_with

    trainer = make_trainer(family, preset, read_settings(settings))
    check_writable(output)
    texts, labels = read_labelled(data, label, reading, output=output)
    start = time.perf_counter()
    try:
        with showing_training(family) as progress:
            model = train_with(trainer, texts, labels, task, seed, progress=progress)
    except TrainingInterrupted as stop:
        say("Interrupted: keeping the best checkpoint so far")
        _save(stop.model, _unused(output), time.perf_counter() - start)
        raise
    _save(model, output, time.perf_counter() - start)
    _point_to_adapt(model.task())


def _point_to_adapt(trained: "moodring.Task") -> None:
    from moodring.model.evaluation import task_for

    with suppress(MoodringError):
        known = task_for(moodring.load(), None, set(trained.labels))
        say(
            f"These are labels of the built-in task {known.name}, and this model knows only your texts. "
            "To correct the built-in model and keep the rest of it, use moodring adapt"
        )


def _unused(path: Path) -> Path:
    """A half-trained model never replaces a file."""
    while path.exists():
        path = path.with_stem(f"{path.stem}-interrupted")
    return path


def _save(model: "moodring.Model", path: Path, seconds: float) -> None:
    from moodring.files.wording import counted

    model.save(path)
    labels, scores = counted(len(model.task().labels), "label"), model.about["validation"]
    say(f"Trained {model.family} on {model.about['texts']:,} texts with {labels} in {seconds:.1f} s")
    trials = [point for point in model.about["curve"] if "trial" in point]
    if trials:
        best = max(reversed(trials), key=lambda point: point["f1"])["trial"]
        say(f"Best of {len(trials)} settings: {' '.join(f'{name}={value}' for name, value in best.items())}")
    if scores:
        (low, high), crossed = scores["interval"], scores["folds"] > 1
        texts = counted(scores["texts"], "text" if crossed else "validation text")
        say(
            f"{'Cross-validated on' if crossed else 'On'} {texts}: accuracy {scores['accuracy']:.1%}, "
            f"macro-F1 {scores['f1']:.1%} (95% interval {low:.1%} to {high:.1%})"
            + ", before they too were trained on"
            * (model.about["refitted"] and not crossed)
        )
    say(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB)")
