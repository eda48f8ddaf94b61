"""The vocabulary and network that a user's training starts from."""

from collections import Counter

import numpy as np
import torch
from torch import nn

from moodring.families.fast.network import Network
from moodring.families.fast.quantise import dequantise
from moodring.families.fast.scorer import FastScorer
from moodring.model.model import load
from moodring.text.tokeniser import Vocabulary
from moodring.training.tokens import encode
from moodring.training.vectors import word2vec
from moodring.training.vocabulary import learn_vocabulary

_PIECES_PER_WORD = 0.1
_VECTOR_TOKENS = 3_000_000  # Word2Vec passes over the texts until it has seen about this many
_MOST_VECTOR_EPOCHS = 20


def from_built_in(counts: Counter[str], words: int, outputs: int) -> tuple[Vocabulary, Network]:
    """The built-in encoder with a new head, and an entry for each frequent word that it lacks."""
    scorer = load().scorer
    assert isinstance(scorer, FastScorer)
    known, network = set(scorer.vocabulary.entries), dequantise(scorer.weights)
    unknown = Counter({word: count for word, count in counts.items() if word not in known})
    learned = learn_vocabulary(unknown, words, int(words * _PIECES_PER_WORD)).entries
    # New pieces are only for other alphabets: they must not take the place of the trained ones.
    added = [
        entry
        for entry in learned
        if entry not in known and (entry == entry.strip(" ") or not entry.isascii())
    ]
    spelled = encode(scorer.vocabulary, added)
    ids, starts = torch.from_numpy(spelled.ids).long(), torch.from_numpy(spelled.bounds[:-1])
    vectors = nn.functional.embedding_bag(ids, network.embeddings.data, starts, mode="mean")
    network.embeddings = nn.Parameter(torch.cat([network.embeddings.data, vectors]))
    network.heads = nn.Linear(network.hidden.out_features, outputs)
    network.worst_window = torch.zeros(outputs, dtype=torch.bool)
    return Vocabulary([*scorer.vocabulary.entries, *added]), network


def from_nothing(
    texts: list[str], counts: Counter[str], words: int, outputs: int, seed: int
) -> tuple[Vocabulary, Network]:
    """The built-in model's shape, with a vocabulary and word vectors from these texts alone."""
    vocabulary = learn_vocabulary(counts, words, int(words * _PIECES_PER_WORD))
    tokens = encode(vocabulary, texts)
    epochs = int(np.clip(_VECTOR_TOKENS // max(len(tokens.ids), 1), 1, _MOST_VECTOR_EPOCHS))
    vectors = word2vec(tokens, len(vocabulary), 128, epochs, seed)
    return vocabulary, Network(vectors, 128, 64, np.zeros(outputs, bool))
