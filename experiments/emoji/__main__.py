"""`python -m experiments.emoji`."""

from collections.abc import Sequence
from pathlib import Path

from experiments.command import Paper, parser, reproduce
from experiments.emoji.plots import plots
from experiments.emoji.runs import GLOVE_SUBSET_FILE, runs
from experiments.emoji.tables import tables
from moodring.datasets import store

PAPER = Paper("emoji", tables, plots)


def main(arguments: Sequence[str] | None = None) -> None:
    command = parser("Run the emoji paper's experiments, and write docs/emoji-paper.md.")
    command.add_argument("--glove", type=Path, help="the full GloVe Twitter file, which adds rows")
    options = command.parse_args(arguments)
    if options.glove and not options.glove.expanduser().is_file():
        command.error(f"there is no vector file {options.glove}")
    # The subset has no public address. Without it, only the repository's own result can fill its row.
    subset = (store.folder() / GLOVE_SUBSET_FILE).exists() or not (options.output or options.quick)
    reproduce(PAPER, runs(options.quick, options.glove, subset), options)


if __name__ == "__main__":
    main()
