"""Fitting the linear model that stands beside the network."""

import numpy as np
from scipy.sparse import csr_array

from moodring.families.fast.meanings import meanings
from moodring.families.fast.ngrams import NgramWeights, TermFinder
from moodring.families.fast.planes import planes
from moodring.families.fast.quantise import to_int8
from moodring.families.fast.term_features import term_features
from moodring.model.task import Task
from moodring.text.pieces import FIRST_BUCKET, RESERVED
from moodring.text.tokeniser import Tokens, Vocabulary
from moodring.training.tokens import encode, pick, stack
from moodring.training.trainer import Job

_MOST_TOKENS = 1_500_000  # bounds the memory. With more, the network learns the rest by itself
_TOKENS_FOR_A_ROW = 15  # its meaning takes about as much memory as so many
_MOST_PAIRS, _MOST_PAIR_WEIGHTS = 150_000, 10_000_000


def fit_ngrams(
    job: Job, vocabulary: Vocabulary, tokens: Tokens, cost: float, pretrained: bool
) -> NgramWeights:
    """`tokens` are those of the training texts."""
    labels = len(job.task.labels)
    tokens, holds = _examples(job, vocabulary, tokens, named=pretrained)
    entries = [""] * RESERVED + list(vocabulary.entries)
    pairing = np.array([entry.strip()[:1].isalnum() for entry in entries])
    pairing[FIRST_BUCKET:RESERVED] = True
    pairs = _common_pairs(tokens, pairing, min(_MOST_PAIRS, _MOST_PAIR_WEIGHTS // labels))
    finder = TermFinder(pairing, pairs)
    terms, bounds = finder(tokens)
    held = csr_array((np.ones(len(terms), np.float32), terms, bounds), (len(holds), finder.terms))
    meaning = meanings(vocabulary) if pretrained else np.zeros((len(entries), 0), np.float32)
    features = term_features(held, entries, meaning)
    parts = [
        (features.folded(some[:-1]), some[-1].copy())
        for some in planes(features.of_texts(held), holds, cost, job.seed)
    ]
    weights, biases = map(np.hstack, zip(*parts, strict=True))
    return NgramWeights(pairing, pairs, features.sizes, *to_int8(weights), biases)


def label_names(task: Task) -> dict[int, str]:
    """Those that are words, by their labels' numbers."""
    return {n: name.replace("_", " ") for n, name in enumerate(task.labels) if name[:2].isalpha()}


def _examples(job: Job, vocabulary: Vocabulary, tokens: Tokens, named: bool) -> tuple[Tokens, np.ndarray]:
    """Their tokens, and which labels hold. A label's name is one more example of it, which tells with few."""
    order = np.random.default_rng(job.seed).permutation(len(job.train.texts))
    sizes = np.diff(tokens.bounds)[order] + _TOKENS_FOR_A_ROW
    rows = order[sizes.cumsum() - sizes < _MOST_TOKENS]
    each = np.eye(len(job.task.labels), dtype=bool)
    targets = job.train.targets[rows]
    holds = targets > 0 if job.task.multi_label else each[targets]
    names = label_names(job.task) if named else {}
    spoken = encode(vocabulary, list(names.values()))
    return stack([pick(tokens, rows), spoken]), np.vstack([holds, each[list(names)]])


def _common_pairs(tokens: Tokens, pairing: np.ndarray, most: int) -> np.ndarray:
    kept = pairing[tokens.ids]
    ids, owners = tokens.ids[kept], np.repeat(np.arange(len(tokens.bounds) - 1), np.diff(tokens.bounds))[kept]
    numbers = (ids[:-1].astype(np.int64) * len(pairing) + ids[1:])[owners[:-1] == owners[1:]]
    distinct, counts = np.unique(numbers, return_counts=True)
    commonest = distinct[np.argsort(-counts, kind="stable")[:most]]
    return np.column_stack(np.divmod(commonest, len(pairing))).astype(np.int32)
