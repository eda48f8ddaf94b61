"""Measuring every contender on one thread, in one run."""

import gc
import json
import os
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.rivals import scorers
from benchmarks.rivals.contenders import Contender
from benchmarks.rivals.installs import installed_bytes, link
from benchmarks.rivals.task import outcomes, recall, split
from benchmarks.timing import best_seconds, run
from moodring.atomic import replacing
from moodring.metrics.scores import intervals

_ROOT = Path(__file__).parents[2]
HEAD = "", "Macro-recall", "95% interval", "Messages a second", "Peak MB", "Installed MB", "Setting"
_SAMPLE = slice(None, None, 12)  # of the test set: about a thousand texts
_ROUNDS, _SLOW_ROUNDS = 7, 2


def measured(contenders: Sequence[Contender]) -> list[tuple]:
    """A row of the table for each."""
    # For the tokenisers' threads, which start on first use, and for the processes whose memory is measured.
    os.environ.update(RAYON_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false", OPENBLAS_NUM_THREADS="1")
    settings = [each.made() for each in contenders]
    predictors = {each: each.load(each.folder) for each in contenders}
    rates, gold = _rates(predictors), split("test")[1]
    rows = []
    for each, setting in zip(contenders, settings, strict=True):
        choices = _choices(each, predictors[each])
        score, rate = recall(gold, choices), rates[each.name]
        interval = " to ".join(f"{100 * end:.1f}" for end in intervals(outcomes(gold, choices))["recall"])
        rounded = int(float(f"{rate:.3g}"))
        installed = round(installed_bytes(each.distributions, each.folder) / 1e6)
        rows.append((each.name, score, interval, rounded, _peak_mb(each), installed, setting))
    return rows


def _rates(predictors: dict) -> dict[str, float]:
    texts = split("test")[0]
    inputs = {each: each.prepare(texts[_SAMPLE] if each.slow else texts) for each in predictors}
    gc.freeze()  # so that none pays for the collector's walks over the others' models
    with threadpool_limits(1):
        runs = {each.name: partial(predictors[each], own) for each, own in inputs.items()}
        seconds = best_seconds({each.name: runs[each.name] for each in inputs if not each.slow}, _ROUNDS)
        seconds |= best_seconds({each.name: runs[each.name] for each in inputs if each.slow}, _SLOW_ROUNDS)
    return {each.name: len(own) / seconds[each.name] for each, own in inputs.items()}


def _choices(contender: Contender, predict) -> np.ndarray:
    if contender.remembered:
        return contender.numbers(contender.remembered(split("test")[0]))
    if contender.answers.exists():
        return np.load(contender.answers)
    choices = contender.numbers(predict(contender.prepare(split("test")[0])))
    if contender.slow:
        with replacing(contender.answers) as temporary:
            np.save(temporary, choices)
    return choices


def _peak_mb(contender: Contender) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        texts = Path(scratch) / "texts.json"
        texts.write_text(json.dumps(contender.prepare(split("test")[0][_SAMPLE])))
        link(contender.distributions, Path(scratch))
        python = "env", f"PYTHONPATH={scratch}:{_ROOT}", sys.executable, "-S"
        arguments = contender.load.__name__, str(contender.folder), str(texts)
        return round(run([*python, "-m", scorers.__name__, *arguments], repeats=1).peak_mb)
