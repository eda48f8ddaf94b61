"""A paper's command: do the unfinished runs, then write its page and plots."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import altair as alt

from benchmarks.tables import filled
from experiments.notebook import Notebook
from experiments.page import Done
from experiments.run import Run
from moodring import MoodringError
from moodring.atomic import replacing

ROOT = Path(__file__).parents[1]


class Paper(NamedTuple):
    name: str
    tables: Callable[[Done], Mapping[str, str]]
    plots: Callable[[Done], Mapping[str, alt.TopLevelMixin]]

    def page(self, root: Path = ROOT) -> Path:
        return root / "docs" / f"{self.name}-paper.md"

    def notebook(self, root: Path = ROOT) -> Notebook:
        return Notebook(root / "experiments/results" / self.name, root / "build/experiments" / self.name)


def parser(description: str) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument(
        "--output", type=Path, help="a folder to use instead of the repository, to start afresh"
    )
    made.add_argument(
        "--quick", action="store_true", help="try every run on a few texts, in a temporary folder"
    )
    return made


def reproduce(paper: Paper, runs: list[Run], options: argparse.Namespace) -> None:
    root = options.output or ROOT
    if options.quick:  # always in a new folder, so that it replaces no real result
        if options.output:
            options.output.mkdir(parents=True, exist_ok=True)
        root = Path(tempfile.mkdtemp(prefix=f"{paper.name}-quick-", dir=options.output))
        runs = [run.quick() for run in runs]
    notebook = paper.notebook(root)
    try:
        for number, run in enumerate(runs, 1):
            if not notebook.finished(run):
                print(f"Run {number} of {len(runs)}: {run.name}", file=sys.stderr)
                notebook.do(run)
    except MoodringError as error:
        sys.exit(f"{run.name}: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The finished runs are kept, and the same command goes on from there.")
    _write(paper, {run.name: (run, notebook.result(run.name)) for run in runs}, root)
    print(paper.page(root))


def _write(paper: Paper, done: Done, root: Path) -> None:
    folder = paper.page(root).parent / "plots"
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(paper.page(root)) as path:
        path.write_text(filled(paper.page().read_text("utf-8"), paper.tables(done)), "utf-8")
    for name, chart in paper.plots(done).items():
        chart.configure(view={"stroke": None}, axis={"gridColor": "#eee"}).save(folder / f"{name}.svg")
