"""fastText, the peer that speed is measured against."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import fasttext

from moodring import datasets


def tokenised(texts: Sequence[str]) -> list[str]:
    """As fastText wants its input. This is done before the clock starts."""
    return [" ".join(re.findall(r"\w+|[^\w\s]", text.lower())) for text in texts]


def fasttext_sentiment():
    """One task, with 100 dimensions and word bigrams, trained on TweetEval's sentiment."""
    texts, labels = datasets.labelled("tweeteval/sentiment")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "train.txt"
        lines = (f"__label__{label} {text}\n" for label, text in zip(labels, tokenised(texts), strict=True))
        path.write_text("".join(lines), encoding="utf-8")
        return fasttext.train_supervised(str(path), dim=100, wordNgrams=2, thread=1, seed=0, verbose=0)
