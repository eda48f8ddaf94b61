"""The stage that chooses which texts the teacher's time is spent on.

A text is worth more the more it reads like the labelled and written messages, the rarer its words are among
those chosen so far, and the less sure the pretrained network is of its sentiment.
"""

import json
from pathlib import Path

import numpy as np
from scipy.special import softmax
from scipy.stats import entropy

from moodring import datasets
from moodring.datasets import Example
from moodring.engine.kernel import Engine
from moodring.engine.windows import Windowing
from moodring.families.fast.quantise import quantise
from moodring.text.pieces import RESERVED
from moodring.text.tokeniser import Tokens
from moodring.training.tokens import encode, pick
from recipes import corpus, messages
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.training import read_network

_TOKENS = (3, 36)  # the fewest and the most in a text of the large sets
_ROUND = 10_000
_OVERHEAD = 4  # what a text costs the teacher beyond its words, in tokens
_SMOOTHING = 1e-6  # of a token's share of a set
_PIECE_COST = 2.0  # a piece of a word is mostly a name, a typo or another language


def candidates(lessons: Lessons, settings: Settings) -> tuple[list[str], list[str]]:
    """The texts that the teacher always labels, and the pool from which more are chosen."""
    random, always = np.random.default_rng(settings.seed), []
    for name, most in settings.always_taught.items():
        own = corpus.whole_texts(lessons.work, name)
        always += [own[row] for row in random.permutation(len(own))[:most]]
    words = (Example(entry, ()) for entry in lessons.vocabulary.entries if " " not in entry)
    always += [example.text for example in datasets.unprotected(words)]
    pool = {
        corpus.template(text): text
        for name in settings.sometimes_taught
        for text in corpus.whole_texts(lessons.work, name)
    }
    taken = dict.fromkeys(always)
    return list(taken), [text for text in pool.values() if text not in taken]


def chosen(lessons: Lessons, settings: Settings) -> list[str]:
    always, pool = candidates(lessons, settings)
    tokens = encode(lessons.vocabulary, pool)
    sizes = np.diff(tokens.bounds)
    rows = np.flatnonzero((sizes >= _TOKENS[0]) & (sizes <= _TOKENS[1]))
    tokens, sizes = pick(tokens, rows), sizes[rows]
    whole = np.array([False] * RESERVED + [" " not in entry for entry in lessons.vocabulary.entries])
    taken = _counts(encode(lessons.vocabulary, always), len(whole))

    def mean(of_token: np.ndarray) -> np.ndarray:
        return np.add.reduceat(of_token[tokens.ids], tokens.bounds[:-1]) / (sizes + _OVERHEAD)

    written = messages.examples("train", np.random.default_rng(settings.seed))["sentiment"]
    wanted = _counts(encode(lessons.vocabulary, [example.text for example in written]), len(whole))
    likeness = np.log((_shares(wanted) + _shares(taken)) / 2 / _shares(_counts(tokens, len(whole))))
    merit = np.exp(2 * mean(np.where(whole, likeness, -_PIECE_COST))) * (
        0.3 + _doubt(lessons, settings, tokens)
    )
    more = []
    for _ in range(settings.chosen_texts // _ROUND):
        best = np.argsort(-merit * np.sqrt(mean(whole / np.sqrt(1 + taken))), kind="stable")[:_ROUND]
        merit[best] = 0
        taken += _counts(pick(tokens, best), len(whole))
        more += [pool[row] for row in rows[best]]
    return always + more


def choose(work: Path, settings: Settings, target: Path) -> None:
    target.write_bytes(json.dumps(chosen(Lessons(work, settings.seed), settings)).encode())


def _counts(tokens: Tokens, size: int) -> np.ndarray:
    return np.bincount(tokens.ids, minlength=size)


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum() + _SMOOTHING


def _doubt(lessons: Lessons, settings: Settings, tokens: Tokens) -> np.ndarray:
    """From 0 to 1."""
    engine = Engine(quantise(read_network(lessons.work, settings, "pretrained.safetensors")), Windowing())
    outputs = lessons.outputs["sentiment"]
    chances = softmax(engine.logits(tokens, outputs[-1] + 1)[:, outputs], axis=1)
    return entropy(chances, base=len(outputs), axis=1)
