"""The other families' `predict`, beside their own libraries."""

import os
from functools import partial

import torch

from benchmarks.families import columns, shuffled
from benchmarks.libraries.direct import CONTESTS, Predict
from benchmarks.tables import table
from benchmarks.timing import best_seconds
from moodring import datasets
from moodring.families.words import forget_runs
from moodring.training.comparison import size_bytes

DATA, TRAINING_ROWS, ROUNDS = "tweeteval/sentiment", 10_000, 3
# The texts in a call, the texts in a round, and the threads.
USUAL = ((10_000, 10_000, 1), (10_000, 10_000, 2), (32, 3200, 1), (1, 1000, 1))
SLOW = ((500, 500, 1), (500, 500, 2), (32, 128, 1), (1, 64, 1))


def families() -> str:
    """A cell is our time over the library's, then in brackets over that of the library on its own tokens."""
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # on both sides, it tokenises on the calling thread
    training, texts = columns(shuffled(DATA)[:TRAINING_ROWS]), list(datasets.labelled(DATA, "test")[0])
    rows = []
    for name, contest in CONTESTS.items():
        model, with_tokens, bare = contest(*training)
        cells, times = [], []
        for size, count, threads in SLOW if name == "transformer" else USUAL:
            torch.set_num_threads(threads)
            sides = {"ours": partial(model.predict, threads=threads), "same": with_tokens, "bare": bare}
            batches = [texts[start : start + size] for start in range(0, count, size)]
            runs = {side: partial(_round, predict, batches) for side, predict in sides.items() if predict}
            ours, same, *others = best_seconds(runs, ROUNDS).values()
            cells.append(f"{ours / same:.2f}" + "".join(f" ({ours / other:.2f})" for other in others))
            times.append(ours / count)
        rows.append([f"`{name}`", f"{size_bytes(model) / 1e6:.1f}", f"{1e6 * times[0]:,.1f}", *cells])
    head = ["Family", "File, MB", "µs a text", "Large batch", "The same on two threads", "32 texts", "1 text"]
    return table(head, rows)


def _round(predict: Predict, batches: list[list[str]]) -> None:
    forget_runs()
    for batch in batches:
        predict(batch)
