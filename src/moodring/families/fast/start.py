"""The vocabulary and network that a user's training starts from."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import scale
from torch import Tensor, nn

from moodring.engine.windows import Windowing
from moodring.families.fast.meanings import meanings
from moodring.families.fast.network import Batch, Network
from moodring.families.fast.ngram_fit import label_names
from moodring.families.fast.quantise import dequantise
from moodring.families.fast.scorer import FastScorer
from moodring.model.model import load
from moodring.text.census import count_words
from moodring.text.pieces import RESERVED
from moodring.text.texts import Texts
from moodring.text.tokeniser import Tokens, Vocabulary
from moodring.training.tokens import encode, from_sizes, ranges
from moodring.training.trainer import Job
from moodring.training.vectors import word2vec
from moodring.training.vocabulary import learn_vocabulary

_WORDS_PER_PIECE = 10
_PROBED_ROWS = 3000
_CLEARLY_BETTER = 1.2  # in a near tie, new layers end up ahead
_EVENING = 0.3  # of the vectors' lengths, since filters read small words too
_SCRATCH_DIMENSIONS, _SCRATCH_FILTERS, _SCRATCH_HIDDEN = 128, 128, 96
_VECTOR_TOKENS = 3_000_000  # Word2Vec passes over the texts until it has seen about this many
_MOST_VECTOR_EPOCHS = 20


class Start(NamedTuple):
    vocabulary: Vocabulary
    tokens: Tokens  # of the training texts
    network: Network


def from_built_in(job: Job, words: int) -> Start:
    """The built-in encoder with a new head, and an entry for each frequent word that it lacks."""
    scorer = load().scorer
    assert isinstance(scorer, FastScorer)
    network, added = dequantise(scorer.weights), _new_entries(job, scorer.vocabulary, words)
    vectors = _mean_vectors(network.embeddings.data, encode(scorer.vocabulary, added))  # of their pieces
    network.embeddings = nn.Parameter(torch.cat([network.embeddings.data, vectors]))
    network.heads = nn.Linear(network.hidden.out_features, len(job.task.labels))
    network.worst_window = torch.zeros(len(job.task.labels), dtype=torch.bool)
    vocabulary = scorer.vocabulary.extended(added)
    if job.only_for is not None:
        vocabulary = _narrowed(
            network, vocabulary, [*job.train.texts, *job.only_for, *label_names(job.task).values()]
        )
    tokens = encode(vocabulary, job.train.texts)
    return Start(vocabulary, tokens, _suited(network, vocabulary, tokens, job))


def from_nothing(job: Job, words: int) -> Start:
    """A vocabulary and word vectors from these texts alone."""
    vocabulary = learn_vocabulary(_counts(job), words, words // _WORDS_PER_PIECE)
    tokens = encode(vocabulary, job.train.texts)
    epochs = int(np.clip(_VECTOR_TOKENS // len(tokens.ids), 1, _MOST_VECTOR_EPOCHS))
    vectors = word2vec(tokens, len(vocabulary), _SCRATCH_DIMENSIONS, epochs, job.seed)
    network = Network(vectors, _SCRATCH_FILTERS, _SCRATCH_HIDDEN, np.zeros(len(job.task.labels), bool))
    return Start(vocabulary, tokens, network)


def _narrowed(network: Network, vocabulary: Vocabulary, texts: list[str]) -> Vocabulary:
    """Drop the entries that the texts lack, and their vectors. With few texts, they take most of the time."""
    kept = np.union1d(encode(vocabulary, texts).ids, np.arange(RESERVED))
    network.embeddings = nn.Parameter(network.embeddings.data[kept])
    return Vocabulary([vocabulary.entries[token - RESERVED] for token in kept[RESERVED:]], vocabulary.version)


def _counts(job: Job) -> Counter[str]:
    return count_words(Texts.from_strings(job.train.texts))


def _new_entries(job: Job, vocabulary: Vocabulary, words: int) -> list[str]:
    """New pieces are only for other alphabets: they must not take the place of the trained ones."""
    known = set(vocabulary.entries)
    unknown = Counter({word: count for word, count in _counts(job).items() if word not in known})
    # A code is worth an entry at first sight, since its pieces say nothing.
    unknown.update([word for word in unknown if any(map(str.isdigit, word))])
    learned = learn_vocabulary(unknown, words, words // _WORDS_PER_PIECE).entries
    return [entry for entry in learned if entry not in known and (" " not in entry or not entry.isascii())]


def _mean_vectors(vectors: Tensor, tokens: Tokens) -> Tensor:
    ids, starts = torch.from_numpy(tokens.ids).long(), torch.from_numpy(tokens.bounds[:-1])
    return nn.functional.embedding_bag(ids, vectors, starts, mode="mean")


@torch.no_grad()
def _suited(network: Network, vocabulary: Vocabulary, tokens: Tokens, job: Job) -> Network:
    """The network itself, if its layers tell the labels better than a mean word vector does.

    They do for anything like mood. They have learned to ignore topics, for which new layers do better, on
    either its vectors or those that know topics.
    """
    rows = np.unique(np.linspace(0, len(job.train.texts) - 1, _PROBED_ROWS).astype(int))
    starts = tokens.bounds[rows]
    ends = np.minimum(tokens.bounds[rows + 1], starts + Windowing().size)
    sample = from_sizes(tokens.ids[ranges(starts, ends)], ends - starts)
    targets, labels = job.train.targets[rows], len(job.task.labels)
    marks = (targets if job.task.multi_label else targets[:, None] == np.arange(labels)).astype(float)

    def explained(features: Tensor) -> float:
        """The labels' variance, less a linear fit's leave-one-out error."""
        fit = RidgeCV(np.logspace(1, 4, 7)).fit(scale(features.double().numpy()), marks)
        return max(float(marks.var(axis=0).mean() + fit.best_score_), 0)

    own = network.embeddings.data
    by_own = explained(_mean_vectors(own, sample))
    if by_own * _CLEARLY_BETTER <= explained(network.features(Batch.of(sample, Windowing()))):
        return network
    topical = torch.from_numpy(meanings(vocabulary))
    if explained(_mean_vectors(topical, sample)) <= by_own:
        return _with_new_layers(network, own)
    topical /= topical.norm(dim=1, keepdim=True).clamp(1e-3) ** _EVENING
    used = torch.from_numpy(sample.ids).long()
    return _with_new_layers(network, topical * own[used].std() / topical[used].std().clamp(1e-3))


def _with_new_layers(network: Network, vectors: Tensor) -> Network:
    sizes = len(network.filter_biases), network.hidden.out_features
    return Network(vectors.numpy(), *sizes, network.worst_window.numpy())
