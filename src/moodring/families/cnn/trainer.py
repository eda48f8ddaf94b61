"""The convolutional network in PyTorch, and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from torch import Tensor, nn
from torch.nn import functional

from moodring.families.cnn.scorer import CnnScorer
from moodring.families.neural.embedded import PAPER, EmbeddedTrainer
from moodring.families.neural.loop import Network, copied
from moodring.families.neural.windows import PADDING
from moodring.training.trainer import Count


@dataclass(frozen=True)
class CnnTrainer(EmbeddedTrainer):
    filters: Count = 128
    width: Count = 3
    pool: Count | None = None  # the whole window

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "paper": {**PAPER, "filters": 512, "width": 5, "pool": 5}
    }

    def _network(self, vocabulary: list[str], embeddings: nn.Embedding, labels: int) -> Network:
        return Cnn(self, vocabulary, embeddings, labels)


class Cnn(Network):
    """Positions past a window's end count as zero, so they need not be computed."""

    def __init__(
        self, settings: CnnTrainer, vocabulary: list[str], embeddings: nn.Embedding, labels: int
    ) -> None:
        super().__init__(vocabulary, embeddings, settings.dropout)
        self.settings = settings
        self.pool = min(settings.pool or settings.tokens, settings.tokens)
        self.convolution = nn.Conv1d(embeddings.embedding_dim, settings.filters, settings.width)
        self.output = nn.Linear(-(-settings.tokens // self.pool) * settings.filters, labels)
        for layer in (self.convolution, self.output):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.get_parameter("bias"))

    def forward(self, ids: Tensor) -> Tensor:
        """Each window is an image of one row, which keeps a position's filters together in memory."""
        width, convolution = self.settings.width, self.convolution
        vectors = functional.pad(self.dropout(self.embeddings(ids)), (0, 0, (width - 1) // 2, width // 2))
        image = vectors[:, None].permute(0, 3, 1, 2)  # [windows, dimensions, 1, positions]
        maps = functional.conv2d(image, convolution.weight[:, :, None], convolution.bias)
        maps = maps * (ids != PADDING)[:, None, None]
        peaks = functional.max_pool2d(maps, (1, min(self.pool, ids.shape[1])), ceil_mode=True)
        pooled = peaks.permute(0, 2, 3, 1).flatten(1).relu()
        return functional.linear(
            self.dropout(pooled), self.output.weight[:, : pooled.shape[1]], self.output.bias
        )

    def penalties(self) -> dict[str, float]:
        return {"embeddings.weight": self.settings.embedding_l2, "convolution.weight": self.settings.l2}

    def scorer(self) -> CnnScorer:
        weights = {
            "embeddings": self.embeddings.weight,
            "convolution": self.convolution.weight.mT.flatten(1),
            "convolution_biases": self.convolution.get_parameter("bias"),
            "output": self.output.weight,
            "output_biases": self.output.bias,
        }
        shape = {"tokens": self.settings.tokens, "width": self.settings.width, "pool": self.pool}
        return CnnScorer(self.vocabulary, shape, copied(weights))
