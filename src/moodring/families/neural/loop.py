"""Training a network that reads windows of words, by backpropagation."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, NamedTuple

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn
from torch.nn import functional

from moodring.errors import MoodringError
from moodring.families.neural.windows import Windows
from moodring.families.transformer.hardware import fast_dtype
from moodring.model.scorer import Scorer
from moodring.training.checkpoints import keep_best
from moodring.training.split import label_counts
from moodring.training.trainer import Count, Job, Positive, Progress, Share

Tokens = Annotated[int, Meta(ge=1, le=2000, description="a whole number from 1 to 2000")]

_STEPS_PER_PASS, _SMALLEST_BATCH, _LARGEST_BATCH = 200, 32, 512
_PIECE = 256  # the most rows that a network reads at once


class Network(nn.Module, ABC):
    """`forward` gives logits for padded windows, `[windows, width]`."""

    def __init__(self, vocabulary: list[str], embeddings: nn.Embedding, dropout: float) -> None:
        super().__init__()
        self.vocabulary, self.embeddings, self.dropout = vocabulary, embeddings, nn.Dropout(dropout)

    @abstractmethod
    def scorer(self) -> Scorer:
        """The network as it now is."""

    def penalties(self) -> dict[str, float]:
        """For each named parameter, the factor of its squares in the loss."""
        return {}


class Lesson(NamedTuple):
    """Each window, with its text's labels."""

    windows: Windows
    targets: Tensor
    label_weights: Tensor | None

    def batch(self, rows: np.ndarray) -> Tensor:
        width = (self.windows.bounds[rows + 1] - self.windows.bounds[rows]).max()
        return torch.from_numpy(self.windows.padded(rows, width))

    def pieces(self, rows: np.ndarray) -> list[np.ndarray]:
        """A batch in parts of like length, which need little padding."""
        by_length = np.argsort(self.windows.bounds[rows + 1] - self.windows.bounds[rows], kind="stable")
        return [rows[np.sort(part)] for part in np.array_split(by_length, -(-len(rows) // _PIECE))]

    def loss(self, network: Network, rows: np.ndarray) -> Tensor:
        logits, targets = network(self.batch(rows)).float(), self.targets[rows]
        if targets.ndim == 2:
            return functional.binary_cross_entropy_with_logits(logits, targets, pos_weight=self.label_weights)
        return functional.cross_entropy(logits, targets, self.label_weights, reduction="sum") / len(rows)


Step = Callable[[np.ndarray], float]  # learns from these rows of the lesson, and gives their loss


@dataclass(frozen=True)
class NetworkTrainer(ABC):
    tokens: Tokens = 64  # in a window
    words: Count = 100_000
    min_count: Count = 2
    epochs: Count = 30
    patience: Count = 3
    batch_size: Count | None = None  # larger where rows are many
    min_steps: Count = 50  # in an epoch, which for few rows is then several passes
    learning_rate: Positive = 0.002
    decay: Share = 0.001  # the rate is divided by 1 + decay × updates
    class_weights: bool = False
    bf16: bool = False  # whether products are in bfloat16, on a CPU that has it. Weights stay float32

    def fit(self, job: Job) -> Scorer:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(job.seed)
            network, windows = self._start(job)
            targets = torch.from_numpy(np.repeat(job.train.targets, windows.counts, axis=0))
            lesson = Lesson(windows, targets, _label_weights(job) if self.class_weights else None)
            return keep_best(job, self._epochs(job, network, lesson), self.patience)

    def refits(self, rows: int) -> bool:
        return False  # only the validation part can say when to stop

    @abstractmethod
    def _start(self, job: Job) -> tuple[Network, Windows]:
        """The untrained network, and the training texts as it reads them."""

    def _vocabulary(self, texts: Iterable[list[str]]) -> list[str]:
        counts = Counter(chain.from_iterable(texts)).most_common(self.words)
        return [word for word, times in counts if times >= self.min_count]

    def _stepper(self, network: Network, lesson: Lesson) -> Step:
        groups = [
            {"params": [parameter], "weight_decay": 2 * network.penalties().get(name, 0)}
            for name, parameter in network.named_parameters()
            if parameter.requires_grad
        ]
        optimiser = torch.optim.Adam(groups, self.learning_rate, fused=True)
        ramp = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda updates: 1 / (1 + self.decay * updates))

        low = self.bf16 and fast_dtype(torch.device("cpu")) is torch.bfloat16
        # A piece adds the rows that it used to one lasting gradient, instead of making a whole new table.
        network.embeddings.sparse = True
        if network.embeddings.weight.requires_grad:
            network.embeddings.weight.grad = torch.zeros_like(network.embeddings.weight)

        def step(rows: np.ndarray) -> float:
            total = 0.0
            for piece in lesson.pieces(rows):
                with torch.autocast("cpu", torch.bfloat16, enabled=low):
                    loss = lesson.loss(network, piece) * (len(piece) / len(rows))
                loss.backward()
                total += loss.item()
            optimiser.step()
            optimiser.zero_grad(set_to_none=False)
            ramp.step()
            return total

        return step

    def _epochs(self, job: Job, network: Network, lesson: Lesson) -> Iterator[tuple[Progress, Scorer]]:
        rows, step = len(lesson.targets), self._stepper(network, lesson)
        size = self.batch_size or int(np.clip(rows // _STEPS_PER_PASS, _SMALLEST_BATCH, _LARGEST_BATCH))
        steps = max(-(-rows // size), self.min_steps)
        batches = _batches(rows, size, np.random.default_rng(job.seed))
        for epoch in range(self.epochs):
            losses: list[float] = []
            while len(losses) < steps:
                job.report(Progress((epoch + len(losses) / steps) / self.epochs))
                losses.append(step(next(batches)))
            if not np.isfinite(losses).all():
                raise MoodringError("training diverged: try a lower learning_rate")
            yield Progress((epoch + 1) / self.epochs, float(np.mean(losses))), network.scorer()


def copied(weights: Mapping[str, Tensor]) -> dict[str, np.ndarray]:
    return {name: tensor.detach().numpy().copy() for name, tensor in weights.items()}


def _batches(rows: int, size: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    while True:
        yield from np.split(random.permutation(rows), range(size, rows, size))


def _label_weights(job: Job) -> Tensor:
    """Every label weighs the same in all; where several may hold, as much as its absence."""
    rows, counts = len(job.train.texts), label_counts(job.train.targets, len(job.task.labels))
    others = np.maximum(rows - counts, 1) if job.task.multi_label else rows / len(counts)
    return torch.tensor(others / counts, dtype=torch.float32)
