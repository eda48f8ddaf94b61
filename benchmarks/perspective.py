"""How close the server's TOXICITY is to Perspective's, beside Detoxify. It writes docs/migrating.md's tables.

The first run asks Detoxify, which takes minutes. Later ones read its answers from the cache.
"""

import argparse
import json
import random
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

import moodring
from benchmarks.tables import filled, table
from moodring.datasets import abuse, describe
from moodring.serve.perspective.scale import FITTED, Scale
from moodring.training.distillation.cache import Cache

PAGE = Path(__file__).parents[1] / "docs" / "migrating.md"
LEVELS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9)  # of Perspective's, where the scale has a point
THRESHOLDS = (0.5, 0.7, 0.8, 0.9)
UNSEEN = {"waseem": ("train", 1500), "identity-templates": ("test", 1000)}
FOLDS, DETOXIFY, DETOXIFY_BATCH = 5, "unitary/toxic-bert", 16


def fit(offensive: np.ndarray, toxicity: np.ndarray) -> Scale:
    """Each level is passed by as many texts as in Perspective. A regression would flag too few."""
    points = np.quantile(offensive, [np.mean(toxicity < level) for level in LEVELS])
    scale = Scale([0, *(float(f"{point:.5g}") for point in points), 1], [0, *LEVELS, 1])
    assert scale.offensive == sorted(set(scale.offensive)), "the model's scores do not tell the levels apart"
    return scale


def offensive(texts: list[str]) -> np.ndarray:
    scored = moodring.load().predict(texts, "abuse", scores=True, check_language=False)
    return scored["abuse_offensive"].fill_null(0).to_numpy().astype(float)


def detoxify(texts: list[str]) -> np.ndarray:
    cache = Cache(None, "detoxify-toxic")
    if unasked := sorted({texts[at] for at in np.flatnonzero(np.isnan(cache.read(texts, 1)))}, key=len):
        import torch
        from transformers import pipeline

        from moodring.families.transformer.hardware import fast_dtype

        dtype = fast_dtype(torch.device("cpu"))
        classify = pipeline("text-classification", DETOXIFY, device="cpu", dtype=dtype, top_k=None)
        answers = classify(unasked, truncation=True, batch_size=DETOXIFY_BATCH)
        toxic = [[each["score"] for each in answer if each["label"] == "toxic"] for answer in answers]
        cache.write(unasked, np.array(toxic))
    return cache.read(texts, 1)[:, 0]


def with_perspective(*splits: str) -> tuple[list[str], np.ndarray]:
    texts, scores = zip(*(row for split in splits for row in abuse.perspective_scores(split)), strict=True)
    return list(texts), np.array(scores)


def agreement(theirs: np.ndarray, contenders: dict[str, np.ndarray]) -> str:
    def cells(own: np.ndarray) -> Iterator[str]:
        yield f"{np.abs(own - theirs).mean():.3f}"
        yield f"{np.corrcoef(own, theirs)[0, 1]:.2f}; {spearmanr(own, theirs).statistic:.2f}"
        for level in THRESHOLDS:
            yield f"{np.sum(own >= level):,}, with {np.sum((own >= level) & (theirs >= level)):,} of those"

    names = ["Mean difference from Perspective", "Correlation of scores; of ranks"]
    names += [
        f"Flagged at {level}, where Perspective flags {np.sum(theirs >= level):,}" for level in THRESHOLDS
    ]
    return table(["", *contenders], zip(names, *map(cells, contenders.values()), strict=True))


def out_of_fold(own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    folds = np.arange(len(own)) % FOLDS
    scales = [fit(own[folds != fold], theirs[folds != fold]) for fold in range(FOLDS)]
    return np.array([scales[fold](score) for fold, score in zip(folds, own, strict=True)])


def beside_detoxify() -> str:
    rows = []
    for name, (split, count) in UNSEEN.items():
        examples = random.Random(0).sample(list(describe(name).read(split)), count)
        texts, abusive = [each.text for each in examples], [bool(each.labels) for each in examples]
        rows.append(
            (f"`{name}`", count, *(roc_auc_score(abusive, by(texts)) for by in (offensive, detoxify)))
        )
    return table(("Set", "Texts", "moodring", "Detoxify"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.perspective", description=__doc__)
    parser.add_argument("--refit", action="store_true", help="first fit the scale to the built-in model")
    refit = parser.parse_args().refit
    texts, theirs = with_perspective("train")
    own = offensive(texts)
    if refit:
        FITTED.write_text(json.dumps(asdict(fit(own, theirs))) + "\n", "utf-8")
    held_out, their_held_out = with_perspective("validation", "test")
    ours = np.array(list(map(Scale.fitted(), offensive(held_out))))
    tables = {
        "perspective-held-out": agreement(their_held_out, {"moodring": ours, "Detoxify": detoxify(held_out)}),
        "perspective-folds": agreement(theirs, {"moodring": out_of_fold(own, theirs)}),
        "perspective-detoxify": beside_detoxify(),
    }
    print(*tables.values(), sep="\n\n")
    PAGE.write_text(filled(PAGE.read_text("utf-8"), tables), "utf-8")


if __name__ == "__main__":
    main()
