"""The first two stages: the vocabulary, and a Word2Vec vector for each of its entries."""

from collections import Counter
from pathlib import Path

import numpy as np

from moodring.text.census import count_words
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary
from moodring.training.vectors import word2vec
from moodring.training.vocabulary import learn_vocabulary
from recipes import corpus
from recipes.settings import Settings


def build_vocabulary(work: Path, settings: Settings, target: Path) -> None:
    counts: Counter[str] = Counter()
    for name in corpus.SETS:
        weight = 1 if name in corpus.DISTANT else settings.labelled_word_weight
        found = count_words(Texts.from_strings(corpus.whole_texts(work, name)))
        counts.update({word: weight * count for word, count in found.items()})
    vocabulary = learn_vocabulary(counts, settings.words, settings.pieces, least=5)
    target.write_bytes("\n".join(vocabulary.entries).encode())


def read_vocabulary(work: Path) -> Vocabulary:
    return Vocabulary((work / "vocabulary.txt").read_bytes().decode().split("\n"))


def build_vectors(work: Path, settings: Settings, target: Path) -> None:
    vocabulary = read_vocabulary(work)
    texts = [text for name in corpus.SETS for text in corpus.whole_texts(work, name)]
    shuffled = (texts[row] for row in np.random.default_rng(settings.seed).permutation(len(texts)))
    tokens = vocabulary.encode(Texts.from_strings(shuffled))
    np.save(
        target, word2vec(tokens, len(vocabulary), settings.dimensions, settings.vector_epochs, settings.seed)
    )
