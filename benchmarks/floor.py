"""The least time that the network's table reads and arithmetic allow, beside what each stage takes."""

import numba
import numpy as np

import moodring
from benchmarks.speed import SETS, texts_of
from benchmarks.tables import table
from benchmarks.timing import best_seconds
from moodring.compiled.lanes import HELD_BYTES, fill, item, load, multiply_add, store
from moodring.model.inputs import chunks

_LINE = 64
_LANES = HELD_BYTES  # of float32: eight registers, enough to keep every multiplier busy
_STEPS = 1_000_000
_POOLING_OPERATIONS = 5  # for a token and a filter: two adds, the ReLU, the maximum and the sum


@numba.njit
def _only_read(rows: np.ndarray, ids: np.ndarray) -> int:
    """Touch each cache line of each token's row."""
    total = 0
    for token in ids:
        for at in range(0, rows.shape[1], _LINE):
            total += item(rows, token * rows.shape[1] + at)
    return total


@numba.njit
def _only_multiply(values: np.ndarray) -> None:
    sums, factors = load(values, 0, _LANES), fill(values[0], _LANES)
    for _ in range(_STEPS):
        sums = multiply_add(sums, factors, factors)
    store(values, 0, sums)


def floor() -> str:
    model, texts = moodring.load(), texts_of(SETS[0])
    scorer, outputs = model.scorer, sum(len(task.labels) for task in model.tasks.values() if task.default)
    parts = [chunk.texts for chunk in chunks(texts)]
    tokens = [scorer.vocabulary.encode(part) for part in parts]
    ids, rows = np.concatenate([each.ids for each in tokens]), scorer.engine.table
    seconds = best_seconds(
        {
            "reads": lambda: _only_read(rows.reshape(len(rows), -1), ids),
            "multiplier": lambda: _only_multiply(np.full(_LANES, 0.5, np.float32)),
            "network": lambda: [scorer.engine.logits(each, outputs) for each in tokens],
            "tokeniser": lambda: [scorer.vocabulary.encode(part) for part in parts],
            "whole": lambda: model.predict(texts, threads=1),
        },
        rounds=25,
    )
    length, (units, features) = len(ids) / len(texts), scorer.weights.hidden.shape
    pooling = round(length * _POOLING_OPERATIONS * rows.shape[2])
    # A 32-bit lane takes two int16 at once, and a core adds at most twice as often as it multiplies.
    lane_steps = pooling / 4 + units * features / 2 + units * outputs
    arithmetic = lane_steps * seconds.pop("multiplier") / (_STEPS * _LANES)
    reads, network, tokeniser, whole = (taken / len(texts) for taken in seconds.values())
    stages = {
        f"Reading {length * rows[0].size / 1000:.1f} kB of table, for {length:.1f} tokens": reads,
        f"{pooling:,} pooling operations and {units * (features + outputs):,} multiply-adds": arithmetic,
        "The network, from tokens to logits": network,
        "The tokeniser": tokeniser,
        "All of `predict`": whole,
    }
    least = max(reads, arithmetic)
    cells = [(name, round(taken * 1e9), f"{taken / least:.1f}×") for name, taken in stages.items()]
    return table(("For one message", "ns", "× the floor"), cells)
