"""Training the built-in architecture on a user's labels."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch

from moodring.engine.windows import Windowing
from moodring.families.fast.loop import Goal, Lesson, Schedule, run
from moodring.families.fast.quantise import quantise
from moodring.families.fast.scorer import FastScorer
from moodring.families.fast.start import from_built_in, from_nothing
from moodring.model.scorer import Scorer
from moodring.text.census import count_words
from moodring.text.texts import Texts
from moodring.training.checkpoints import keep_best
from moodring.training.tokens import encode
from moodring.training.trainer import Count, Job, Positive, Progress, Share

_CHECKPOINTS = 4
_REFIT_ROWS = 30_000  # with more, the validation part adds too little to be worth the time


@dataclass(frozen=True)
class FastTrainer:
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    pretrained: bool = True
    epochs: Positive | None = None  # by default, fewer as the rows grow
    batch_size: Count | None = None  # by default, larger as the rows grow
    learning_rate: Positive = 2e-3
    embedding_rate: Positive = 2e-2
    dropout: Share = 0.3
    token_dropout: Share = 0.15
    words: Count = 30_000  # at most this many are learned from the texts

    def fit(self, job: Job) -> Scorer:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(job.seed)
            return keep_best(job, self._checkpoints(job))

    def refits(self, rows: int) -> bool:
        return rows <= _REFIT_ROWS

    def _checkpoints(self, job: Job) -> Iterator[tuple[Progress, Scorer]]:
        texts, outputs, windowing = job.train.texts, len(job.task.labels), Windowing()
        counts = count_words(Texts.from_strings(texts))
        if self.pretrained:
            vocabulary, network = from_built_in(counts, self.words, outputs)
        else:
            vocabulary, network = from_nothing(texts, counts, self.words, outputs, job.seed)
        rows = self.batch_size or int(np.clip(math.sqrt(len(texts)), 32, 512))
        epochs = self.epochs or float(np.clip(600 / math.sqrt(len(texts)), 1, 15))
        steps = math.ceil(epochs * len(texts) / rows)
        schedule = Schedule(
            steps, self.learning_rate, self.embedding_rate, 0.05, self.dropout, self.token_dropout
        )
        goal = Goal(job.train.targets, range(outputs), job.task.multi_label)
        lesson = Lesson(encode(vocabulary, texts), [goal], rows)
        stops = (
            {math.ceil(steps * n / _CHECKPOINTS) for n in range(1, _CHECKPOINTS + 1)}
            if job.validation.texts
            else {steps}
        )
        for step, loss in enumerate(run(network, [lesson], schedule, windowing, job.seed), 1):
            if step in stops:
                yield Progress(step / steps, loss), FastScorer(vocabulary, quantise(network), windowing)
            else:
                job.report(Progress(step / steps))
