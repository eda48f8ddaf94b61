"""The settings and the first layer that the cnn and the bilstm share."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import nn

from moodring.errors import MoodringError
from moodring.families.neural.loop import Network, NetworkTrainer
from moodring.families.neural.vector_files import read_vectors
from moodring.families.neural.windows import FIRST_WORD, PADDING, Windows, numbered
from moodring.families.words import lines_of, words_in
from moodring.text.texts import Texts
from moodring.training.trainer import Count, Job, Share

PAPER: Mapping[str, Any] = {
    "tokens": 40,
    "words": 100_000,
    "min_count": 1,
    "dimensions": 100,
    "dropout": 0.4,
    "embedding_l2": 1e-6,
    "l2": 1e-5,
    "class_weights": True,
    "learning_rate": 0.001,
    "decay": 0.001,
    "batch_size": 2048,
    "min_steps": 1,
    "epochs": 50,
    "patience": 3,
}
_SPREAD = 0.05  # of random embeddings, which are uniform around 0


@dataclass(frozen=True)
class EmbeddedTrainer(NetworkTrainer):
    vectors: Path | None = None  # a GloVe or word2vec file. Without one, embeddings start random
    freeze: bool = False  # whether the file's vectors stay fixed
    dimensions: Count = 100  # unless the file decides
    dropout: Share = 0.5
    embedding_l2: Share = 1e-6
    l2: Share = 1e-5

    def __post_init__(self) -> None:
        if self.freeze and self.vectors is None:
            raise MoodringError(
                "freeze keeps pretrained vectors fixed: give vectors a GloVe or word2vec file"
            )

    @abstractmethod
    def _network(self, vocabulary: list[str], embeddings: nn.Embedding, labels: int) -> Network: ...

    def _start(self, job: Job) -> tuple[Network, Windows]:
        lines = lines_of(Texts.from_strings(job.train.texts))
        vocabulary = self._vocabulary(words_in(lines))
        known = {}
        if self.vectors is not None:
            # A fixed vector serves even a word that training never saw.
            known = read_vectors(self.vectors, set(vocabulary), self.freeze * (self.words - len(vocabulary)))
            vocabulary = list(dict.fromkeys([*vocabulary, *known]))
        dimensions = next(map(len, known.values()), self.dimensions)
        table = torch.empty(FIRST_WORD + len(vocabulary), dimensions).uniform_(-_SPREAD, _SPREAD)
        table[PADDING] = 0
        for number, word in enumerate(vocabulary, FIRST_WORD):
            if word in known:
                table[number] = torch.tensor(known[word])
        embeddings = nn.Embedding.from_pretrained(table, self.freeze, PADDING)
        windows = Windows.of(lines, numbered(vocabulary), self.tokens)
        return self._network(vocabulary, embeddings, len(job.task.labels)), windows
