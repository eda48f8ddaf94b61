"""Rates and memory on ordinary tweets, on every core and in a process to each, and a score for abuse."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.tables import table
from moodring import datasets

_TWEETS = slice(None, None, 40)  # of TweetEval's sentiment test set: about 300
_WARM_UP = 16
_PIPELINE_BATCH = 16
_ABUSE_SAMPLE = slice(None, None, 16)
_PIPELINE, _DETOXIFY = "Three RoBERTa-base classifiers", "toxic-bert (Detoxify)"
_OURS = {"moodring": False, "moodring, careful": True, "moodring, always careful": "always"}


def _moodring(careful: bool | str) -> Callable[[list[str]], object]:
    import moodring

    return moodring.load(careful=careful).predict


def _pipelines(names: list[str]) -> Callable[[list[str]], object]:
    """Batched, on texts sorted by length: the pipeline at its best. An untrained head costs the same."""
    from transformers import pipeline

    every = [
        pipeline("text-classification", name, device="cpu", truncation=True, top_k=None) for name in names
    ]
    return lambda texts: [each(sorted(texts, key=len), batch_size=_PIPELINE_BATCH) for each in every]


CONTENDERS = {
    _PIPELINE: partial(_pipelines, ["FacebookAI/roberta-base"] * 3),
    _DETOXIFY: partial(_pipelines, ["unitary/toxic-bert"]),
    **{name: partial(_moodring, careful) for name, careful in _OURS.items()},
}


def rates() -> str:
    areas, rows, peer = _areas(), [], 0.0
    for name in CONTENDERS:
        output = subprocess.check_output([sys.executable, "-m", __name__, name], stderr=subprocess.DEVNULL)
        rate, seconds, peak = json.loads(output)
        peer = rate if name == _PIPELINE else peer
        rows.append(
            (
                name,
                int(float(f"{rate:.3g}")),
                f"{rate / peer:,.1f}×",
                f"{seconds:.1f}",
                round(peak),
                areas.get(name, ""),
            )
        )
    return table(("", "Tweets a second", "× the three", "Seconds to load", "Peak MB", "Abuse, AUC"), rows)


def _areas() -> dict[str, float]:
    """How well each one's score for any abuse finds the racist and sexist tweets of `waseem`."""
    from sklearn.metrics import roc_auc_score

    from benchmarks.careful.models import WORK, remembering
    from recipes import corpus

    examples = sorted(corpus.examples(WORK, "waseem")[_ABUSE_SAMPLE], key=lambda each: len(each.text))
    texts = [each.text for each in examples]
    (answers,) = CONTENDERS[_DETOXIFY]()(texts)
    scores = {_DETOXIFY: [max(each["score"] for each in answer) for answer in answers]}
    for name, careful in _OURS.items():
        scores[name] = (
            remembering(careful).predict(texts, "abuse", True, False)["abuse_offensive"].fill_null(0)
        )
    return {
        name: float(roc_auc_score([bool(each.labels) for each in examples], own))
        for name, own in scores.items()
    }


def _measure(name: str) -> tuple[float, float, float]:
    texts, start = datasets.labelled("tweeteval/sentiment", "test")[0], time.perf_counter()
    predict = CONTENDERS[name]()
    predict(texts[1:][:_WARM_UP])
    loaded, seconds = time.perf_counter() - start, []
    for _ in range(2):
        start = time.perf_counter()
        predict(texts[_TWEETS])
        seconds.append(time.perf_counter() - start)
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return len(texts[_TWEETS]) / np.min(seconds), loaded, int(status["VmHWM"].split()[0]) * 1024 / 1e6


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1])))
