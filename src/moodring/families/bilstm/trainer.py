"""The bidirectional LSTM in PyTorch, and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from moodring.families.bilstm.scorer import DIRECTIONS, PARTS, BiLstmScorer
from moodring.families.neural.embedded import PAPER, EmbeddedTrainer
from moodring.families.neural.loop import Network, copied
from moodring.families.neural.windows import PADDING
from moodring.training.trainer import Count


@dataclass(frozen=True)
class BiLstmTrainer(EmbeddedTrainer):
    units: Count = 64  # in each direction

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"paper": {**PAPER, "units": 256}}

    def _network(self, vocabulary: list[str], embeddings: nn.Embedding, labels: int) -> Network:
        return BiLstm(self, vocabulary, embeddings, labels)


class BiLstm(Network):
    """Two one-way LSTMs, since PyTorch's two-way one skips padding only on a far slower path."""

    def __init__(
        self, settings: BiLstmTrainer, vocabulary: list[str], embeddings: nn.Embedding, labels: int
    ) -> None:
        super().__init__(vocabulary, embeddings, settings.dropout)
        self.settings = settings
        self.lstms = nn.ModuleList(_lstm(embeddings.embedding_dim, settings.units) for _ in DIRECTIONS)
        self.output = nn.Linear(2 * settings.units, labels)

    def forward(self, ids: Tensor) -> Tensor:
        rows, last = torch.arange(len(ids)), (ids != PADDING).sum(1) - 1
        vectors = self.dropout(self.embeddings(ids))
        turned = vectors[rows[:, None], (last[:, None] - torch.arange(ids.shape[1])).clamp(min=0)]
        states = [lstm(read)[0][rows, last] for lstm, read in zip(self.lstms, (vectors, turned), strict=True)]
        return self.output(self.dropout(torch.cat(states, 1)))

    def penalties(self) -> dict[str, float]:
        inputs = {f"lstms.{number}.weight_ih_l0": self.settings.l2 for number in range(len(self.lstms))}
        return {"embeddings.weight": self.settings.embedding_l2, **inputs}

    def scorer(self) -> BiLstmScorer:
        weights = {
            "embeddings": self.embeddings.weight,
            "output": self.output.weight,
            "output_biases": self.output.bias,
        }
        for direction, lstm in zip(DIRECTIONS, self.lstms, strict=True):
            parts = (f"{direction}_{part}" for part in PARTS)
            weights.update(zip(parts, lstm.parameters(), strict=True))
        return BiLstmScorer(self.vocabulary, {"tokens": self.settings.tokens}, copied(weights))


def _lstm(dimensions: int, units: int) -> nn.LSTM:
    """Its forget gate starts open, so that a message's first words reach the last state."""
    lstm = nn.LSTM(dimensions, units, batch_first=True)
    nn.init.ones_(lstm.get_parameter("bias_ih_l0")[units : 2 * units])
    return lstm
