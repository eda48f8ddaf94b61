"""Word vectors whose sum stands in for a sentence encoder: `python -m recipes.meaning_vectors WORK`.

Each word starts as the encoder reads it alone. A ridge regression then moves the words until their sums are
as near as can be to the encoder's vectors of whole messages. No label takes part.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np
import wordfreq
from scipy.sparse import csr_array
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from moodring.families.fast.meanings import FILE
from moodring.text.census import count_words
from moodring.text.pieces import RESERVED
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary
from moodring.training.tokens import encode
from moodring.training.vocabulary import learn_vocabulary
from moodring.workflows.topics.encoder import Encoder
from recipes import corpus

# The sets that training and topics are measured on are left out.
TEXTS = {
    "sentiment140": 26_000,
    "tatoeba/en": 10_000,
    "review-sentences": 8_000,
    "goemotions": 6_000,
    "semeval-sentiment": 5_000,
    "youtube": 5_000,
}
LONGEST = 140  # characters
WORDS, PIECES, DIMENSIONS = 28_000, 1_500, 256
HALF_WEIGHT = 1e-3  # the frequency of a word that starts with half the weight of a rare one
RIDGE = 3.0
LEVELS = 7  # on each side of zero, so that a number packs into four bits


def messages(work: Path) -> list[str]:
    chosen = []
    for name, count in TEXTS.items():
        texts = [example.text for example in corpus.examples(work, name) if len(example.text) <= LONGEST]
        chosen += random.Random(0).sample(texts, min(count, len(texts)))
    return [" ".join(word for word in text.split() if not word.startswith(("@", "http"))) for text in chosen]


def frequencies(texts: list[str]) -> Counter[str]:
    """Uses in the texts, plus those expected in ten times as much general English."""
    counts = count_words(Texts.from_strings(texts))
    total = 10 * counts.total()
    for word in wordfreq.top_n_list("en", 2 * WORDS):
        if word.isascii() and word.isalpha():
            counts[word] += round(total * wordfreq.word_frequency(word, "en"))
    return counts


def fitted(vocabulary: Vocabulary, counts: Counter[str], texts: list[str]) -> np.ndarray:
    encoder, entries, total = Encoder(), [""] * RESERVED + list(vocabulary.entries), counts.total()
    targets = (axes := PCA(DIMENSIONS, svd_solver="covariance_eigh")).fit_transform(encoder(texts))
    whole = [token for token, entry in enumerate(entries) if entry[:1].isalnum() and " " not in entry]
    weights, start = np.zeros(len(entries)), np.zeros((len(entries), DIMENSIONS))
    weights[whole] = [HALF_WEIGHT / (HALF_WEIGHT + counts[entries[token]] / total) for token in whole]
    alone = encoder([entries[token] for token in whole]) @ axes.components_.T
    start[whole] = (alone - alone.mean(axis=0)) * weights[whole, None]

    ids, bounds = encode(vocabulary, texts)
    bags = csr_array((np.ones(len(ids)), ids, bounds), (len(texts), len(entries)))
    bags.sum_duplicates()
    bags.data[:] = 1
    bags = csr_array(bags / np.sqrt(1 + bags @ weights**2)[:, None])
    sums = bags @ start
    scale = (sums * targets).sum() / (sums**2).sum()
    ridge = Ridge(RIDGE, fit_intercept=False, solver="sparse_cg", tol=3e-3).fit(bags, targets - scale * sums)
    return scale * start + ridge.coef_.T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that keeps the cleaned data sets")
    texts = messages(parser.parse_args().work)
    counts = frequencies(texts)
    vocabulary = learn_vocabulary(counts, WORDS, PIECES)
    vectors = fitted(vocabulary, counts, texts)
    scales = np.abs(vectors).max(axis=1).clip(1e-9) / LEVELS
    np.savez_compressed(
        FILE,
        entries=np.frombuffer("\n".join(vocabulary.entries).encode(), np.uint8),
        version=vocabulary.version,
        vectors=np.rint(vectors / scales[:, None]).astype(np.int8),
        scales=scales.astype(np.float32),
    )


if __name__ == "__main__":
    main()
