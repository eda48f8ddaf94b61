"""`python -m experiments.sentiment`."""

from collections.abc import Sequence

from experiments.command import Paper, parser, reproduce
from experiments.sentiment.plots import plots
from experiments.sentiment.runs import runs
from experiments.sentiment.tables import tables

PAPER = Paper("sentiment", tables, plots)


def main(arguments: Sequence[str] | None = None) -> None:
    command = parser("Run the sentiment paper's experiments, and write docs/sentiment-paper.md.")
    options = command.parse_args(arguments)
    reproduce(PAPER, runs(options.quick), options)


if __name__ == "__main__":
    main()
