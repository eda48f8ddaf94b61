"""Fine-tuning a Hugging Face encoder on a user's labels."""

import math
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

import numpy as np
import torch
from msgspec import Meta

from moodring.errors import MoodringError
from moodring.families.transformer.adapter import absorb_adapter, add_adapter
from moodring.families.transformer.encoder import fetch
from moodring.families.transformer.hardware import device
from moodring.families.transformer.loop import Lesson, Schedule, run
from moodring.families.transformer.network import Classifier
from moodring.families.transformer.pretrained import longest_window, open_config, open_tokeniser
from moodring.families.transformer.scorer import TransformerScorer
from moodring.families.transformer.windows import LONGEST_WINDOW, cutter_of
from moodring.model.scorer import Scorer
from moodring.training.checkpoints import at_checkpoints, keep_last
from moodring.training.goals import Goal
from moodring.training.trainer import Count, Job, Positive, Progress, Whole

Window = Annotated[
    int, Meta(ge=8, le=LONGEST_WINDOW, description=f"a whole number from 8 to {LONGEST_WINDOW}")
]

_LEAST_STEPS = 100
_FEW_ROWS = 4000  # with fewer, smaller batches give more steps
_BASE_WIDTH, _BASE_RATE = 768, 4e-5
_ADAPTER_RATE = 5e-4


@dataclass(frozen=True)
class TransformerTrainer:
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    encoder: str = "FacebookAI/roberta-base"
    tokens: Window = 128
    epochs: Positive | None = None  # by default, fewer as the rows grow
    batch_size: Count | None = None  # by default, larger as the rows grow
    learning_rate: Positive | None = None  # by default, lower for a wider encoder
    frozen_layers: Whole | None = 0  # the embeddings and this many layers; None lets everything learn
    adapter_rank: Count | None = None  # with one, only low-rank adapters beside the layers learn

    def fit(self, job: Job) -> Scorer:
        with torch.random.fork_rng():
            torch.manual_seed(job.seed)
            return keep_last(job, self._checkpoints(job))

    def refits(self, rows: int) -> bool:
        return False

    def _checkpoints(self, job: Job) -> Iterator[tuple[Progress, Scorer]]:
        config = open_config(self.encoder)
        tokeniser = open_tokeniser(self.encoder, config)
        if not hasattr(tokeniser, "backend_tokenizer"):
            raise MoodringError(
                f"the tokeniser of {self.encoder} is Python code, which a model file cannot hold: "
                "choose an encoder that has a tokenizer.json"
            )
        description, encoder = fetch(self.encoder, config)
        tokens = min(self.tokens, longest_window(config, tokeniser))
        settings = {"config": description, "tokens": tokens}
        network = Classifier(encoder, encoder.config.hidden_size, len(job.task.labels)).to(device())
        for parameter in network.head.parameters():  # random ones would outweigh what few steps can teach
            parameter.data.zero_()
        if self.frozen_layers is not None:
            network.freeze(self.frozen_layers)
        if self.adapter_rank is not None:
            add_adapter(encoder, self.adapter_rank)
        windows = cutter_of(tokeniser.backend_tokenizer, tokens).cut(job.train.texts)
        targets = np.repeat(job.train.targets, windows.counts, axis=0)
        draws, schedule = self._pace(len(targets), encoder.config.hidden_size)
        lesson = Lesson(
            windows.rows, [Goal(targets, range(len(job.task.labels)), job.task.multi_label)], draws
        )
        steps = run(network.train(), [lesson], schedule, tokeniser.pad_token_id or 0, job.seed)
        for progress in at_checkpoints(job, steps):
            if not math.isfinite(progress.loss or 0):
                raise MoodringError("training diverged: set a lower learning_rate")
            plain = deepcopy(network)
            absorb_adapter(plain.encoder)
            yield progress, TransformerScorer(settings, tokeniser.backend_tokenizer, plain)

    def _pace(self, rows: int, width: int) -> tuple[int, Schedule]:
        """The rows drawn in all, and the schedule."""
        batch = min(self.batch_size or (16 if rows < _FEW_ROWS else 32), rows)
        epochs = self.epochs or max(float(np.clip(150 / math.sqrt(rows), 2, 6)), _LEAST_STEPS * batch / rows)
        usual = _ADAPTER_RATE if self.adapter_rank else _BASE_RATE * (_BASE_WIDTH / width) ** 1.5
        rate = self.learning_rate or usual
        return math.ceil(epochs * rows), Schedule(
            rate, batch, head_rate=Schedule.head_rate * _BASE_WIDTH / width
        )
