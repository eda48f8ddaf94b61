"""Making the peers that are not transformers.

Each function fills a folder with its best model on the validation split, and returns its setting in words.
"""

import json
import pickle
import tempfile
from itertools import combinations, product
from pathlib import Path

import fasttext
import numpy as np
from model2vec.distill import distill
from model2vec.train import StaticModelForClassification
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.peers import tokenised
from benchmarks.rivals.fine_tuning import MINILM
from benchmarks.rivals.task import LABELS, best_offsets, recall, split

_BUCKETS = 200_000  # the usual two million take 800 MB, and score no better


def word_list(folder: Path, polarity, usual: float) -> str:
    """A text is neutral between two thresholds. The usual pair is among those tried."""
    texts, gold = split("validation")
    scores = np.array([*map(polarity(), texts)])
    pairs = [(-usual, usual), *combinations((np.arange(-20, 21) / 25).tolist(), 2)]
    low, high = max(pairs, key=lambda pair: recall(gold, 1 + (scores > pair[1]) - (scores < pair[0])))
    (folder / "thresholds.json").write_text(json.dumps([low, high]))
    return f"neutral from {low:g} to {high:g}"


def svm(folder: Path, characters: bool) -> str:
    (texts, gold), (held, held_gold) = split("train"), split("validation")
    shared = {"min_df": 2, "sublinear_tf": True}
    features = TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+|[^\w\s]", **shared)
    if characters:
        features = make_union(features, TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), **shared))
    rows, held_rows = features.fit_transform(texts), features.transform(held)

    def fitted(cost: float) -> LinearSVC:
        model = LinearSVC(C=cost, class_weight="balanced", random_state=0).fit(rows, gold)
        model.intercept_ += best_offsets(held_gold, model.decision_function(held_rows))
        return model

    best = max(
        map(fitted, (0.1, 0.2, 0.4, 0.8)), key=lambda model: recall(held_gold, model.predict(held_rows))
    )
    (folder / "pipeline.pickle").write_bytes(pickle.dumps(make_pipeline(features, best)))
    return f"TF-IDF, C = {best.C:g}"


def fasttext_numbers(labels: list[list[str]]) -> np.ndarray:
    return np.array([int(label.removeprefix("__label__")) for (label,) in labels])


def fasttext_bigrams(folder: Path) -> str:
    """It has no offsets, so the texts of rarer labels are repeated until all are as common."""
    (texts, gold), (held, held_gold) = split("train"), split("validation")
    texts, held, size = tokenised(texts), tokenised(held), np.bincount(gold).max()
    rows = np.concatenate([np.resize(np.flatnonzero(gold == label), size) for label in range(len(LABELS))])
    lines = (f"__label__{gold[row]} {texts[row]}\n" for row in np.random.default_rng(0).permutation(rows))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "train.txt"
        path.write_text("".join(lines), encoding="utf-8")
        shared = {"dim": 100, "wordNgrams": 2, "bucket": _BUCKETS, "thread": 1, "seed": 0, "verbose": 0}
        models = (
            fasttext.train_supervised(str(path), epoch=epochs, lr=rate, **shared)
            for epochs, rate in product((2, 3, 5), (0.1, 0.3))
        )
        best = max(models, key=lambda model: recall(held_gold, fasttext_numbers(model.predict(held)[0])))
    best.save_model(str(folder / "model.bin"))
    return f"{best.epoch} epochs at a rate of {best.lr:g}"


def model2vec(folder: Path, hidden_layers: int, rate: float) -> str:
    """Vectors distilled from MiniLM, then fine-tuned by the library's own classifier."""
    (texts, gold), (held, held_gold) = split("train"), split("validation")
    static = distill(MINILM.encoder, device="cpu", sif_coefficient=None)
    classifier = StaticModelForClassification.from_static_model(model=static, n_layers=hidden_layers)
    stopping = {"X_val": held, "y_val": held_gold.tolist(), "early_stopping_patience": 2}
    classifier.fit(texts, gold.tolist(), rate, class_weight="balanced", **stopping)
    pipeline = classifier.to_pipeline()
    pipeline.head.layers[-1].bias += best_offsets(held_gold, np.log(pipeline.predict_proba(held)))
    pipeline.save_pretrained(str(folder))
    return f"{static.dim} dimensions, distilled from MiniLM"
