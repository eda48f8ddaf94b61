"""Training the built-in architecture on a user's labels."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch

from moodring.engine.weights import Weights
from moodring.engine.windows import Windowing
from moodring.families.fast.loop import Lesson, Schedule, run
from moodring.families.fast.ngram_fit import fit_ngrams
from moodring.families.fast.ngrams import NgramWeights
from moodring.families.fast.quantise import quantise
from moodring.families.fast.scorer import FastScorer
from moodring.families.fast.start import from_built_in, from_nothing
from moodring.model.scorer import Scorer
from moodring.text.tokeniser import Vocabulary
from moodring.training.checkpoints import at_checkpoints, keep_last
from moodring.training.goals import Goal
from moodring.training.tokens import encode
from moodring.training.trainer import Count, Job, Positive, Progress, Share

_MESSAGE_TOKENS = 30
_EMBEDDING_RATE, _SCRATCH_EMBEDDING_RATE = 1e-2, 5e-2
_USUAL_BLEND = 0.4, 2.5  # of the network's logits and the SVM's margins, until held-out texts say otherwise
_LEAST_ROWS = 16
_LEAST_STEPS = 60
_REFIT_ROWS = 30_000  # with more, the validation part adds too little to be worth the time


@dataclass(frozen=True)
class FastTrainer:
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    pretrained: bool = True
    epochs: Positive | None = None  # by default, fewer as the rows grow
    batch_size: Count | None = None  # by default, larger as the rows grow
    learning_rate: Positive = 2e-3
    embedding_rate: Positive | None = None  # by default, higher from scratch
    dropout: Share = 0.35
    token_dropout: Share = 0.15
    words: Count = 30_000  # at most this many are learned from the texts
    ngrams: bool = True  # whether a linear model stands beside the network
    cost: Positive = 0.7  # its SVM's

    def fit(self, job: Job) -> Scorer:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(job.seed)
            return keep_last(job, self._checkpoints(job))

    def refits(self, rows: int) -> bool:
        return rows <= _REFIT_ROWS

    def member_logits(self, scorer: FastScorer, texts: list[str]) -> np.ndarray:
        tokens, labels = encode(scorer.vocabulary, texts), len(scorer.weights.head_biases)
        members = [scorer.engine.logits(tokens, labels)]
        if scorer.ngrams is not None:
            members.append(np.zeros_like(members[0]))
            scorer.ngrams.add_to(members[1], tokens)
        return np.stack(members)[..., :labels]

    def blended(self, scorer: FastScorer, weights: np.ndarray) -> Scorer:
        assert scorer.ngrams is not None
        return _blend(scorer.vocabulary, scorer.weights, scorer.ngrams.weights, *weights)

    def _checkpoints(self, job: Job) -> Iterator[tuple[Progress, Scorer]]:
        vocabulary, tokens, network = (from_built_in if self.pretrained else from_nothing)(job, self.words)
        ngrams = fit_ngrams(job, vocabulary, tokens, self.cost, self.pretrained) if self.ngrams else None
        rows, schedule = self._pace(len(job.train.texts), len(tokens.ids))
        goal = Goal(job.train.targets, range(len(job.task.labels)), job.task.multi_label)
        losses = run(network, [Lesson(tokens, [goal], rows)], schedule, Windowing(), job.seed)
        steps = ((step / schedule.steps, loss) for step, loss in enumerate(losses, 1))
        for progress in at_checkpoints(job, steps):
            if ngrams is None:
                yield progress, FastScorer(vocabulary, quantise(network), Windowing())
            else:
                yield progress, _blend(vocabulary, quantise(network), ngrams, *_USUAL_BLEND)

    def _pace(self, texts: int, tokens: int) -> tuple[int, Schedule]:
        """The rows in a step, and the schedule."""
        rows = min(self.batch_size or usual_rows(texts, tokens), texts)
        usual_epochs = float(np.clip(700 / math.sqrt(_messages(texts, tokens)), 2, 12))
        epochs = self.epochs or max(usual_epochs, _LEAST_STEPS * rows / texts)
        embedding_rate = self.embedding_rate or (
            _EMBEDDING_RATE if self.pretrained else _SCRATCH_EMBEDDING_RATE
        )
        steps, rates = math.ceil(epochs * texts / rows), (self.learning_rate, embedding_rate)
        return rows, Schedule(steps, *rates, dropout=self.dropout, token_dropout=self.token_dropout)


def _blend(
    vocabulary: Vocabulary, network: Weights, ngrams: NgramWeights, of_network: float, of_ngrams: float
) -> FastScorer:
    network = network._replace(heads=network.heads * of_network, head_biases=network.head_biases * of_network)
    return FastScorer(vocabulary, network, Windowing(), ngrams=ngrams.scaled(of_ngrams))


def usual_rows(texts: int, tokens: int) -> int:
    """How many texts a step takes."""
    messages = _messages(texts, tokens)
    return max(int(np.clip(math.sqrt(messages), 32, 512) * texts / messages), _LEAST_ROWS)


def _messages(texts: int, tokens: int) -> float:
    """A long text counts as several."""
    return max(texts, tokens / _MESSAGE_TOKENS)
