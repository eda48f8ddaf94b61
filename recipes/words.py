"""The first two stages: the vocabulary, and a vector for each of its entries."""

from collections import Counter
from itertools import compress
from pathlib import Path

import numpy as np

from moodring.text.census import count_words
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary
from moodring.training.tokens import encode
from moodring.training.vectors import word2vec
from moodring.training.vocabulary import learn_vocabulary
from recipes import corpus, messages, pictures, settings
from recipes.meanings import meanings
from recipes.rudeness import rude_words

_SHORTEST_RUDE = 3  # letters


def build_vocabulary(work: Path, target: Path) -> None:
    counts: Counter[str] = Counter()
    for name, weight in settings.WORD_WEIGHTS.items():
        found = count_words(Texts.from_strings(_texts(work, name)))
        counts.update({word: weight * count for word, count in found.items()})
    entries = learn_vocabulary(counts, settings.WORDS, settings.PIECES, least=5).entries
    # No piece spells a rude word, or a name that holds one would get its vector.
    rude = [word for word in rude_words(work) if len(word) >= _SHORTEST_RUDE]
    kept = [entry for entry in entries if " " not in entry or not any(word in entry for word in rude)]
    every_emoji = list(count_words(Texts.from_strings(pictures.every())))
    target.write_bytes("\n".join(dict.fromkeys(kept + every_emoji)).encode())


def read_vocabulary(work: Path) -> Vocabulary:
    return Vocabulary((work / "vocabulary.txt").read_bytes().decode().split("\n"))


def build_vectors(work: Path, target: Path) -> None:
    """Word2Vec tells how a word is used in messages, and a sentence encoder what it means elsewhere."""
    vocabulary = read_vocabulary(work)
    texts = [text for name in settings.WORD_WEIGHTS for text in _texts(work, name)]
    order = np.random.default_rng(settings.SEED).permutation(len(texts))
    tokens = encode(vocabulary, [texts[row] for row in order])
    uses = word2vec(tokens, len(vocabulary), settings.DIMENSIONS, settings.VECTOR_EPOCHS, settings.SEED)
    np.save(target, np.hstack([uses, meanings(vocabulary)]))


def _texts(work: Path, name: str) -> list[str]:
    if name != "written":
        return corpus.whole_texts(work, name)
    written = messages.examples("train", np.random.default_rng(settings.SEED))["abuse"]
    texts = [example.text for example in written]
    return list(compress(texts, corpus.trainable(work, texts)))
