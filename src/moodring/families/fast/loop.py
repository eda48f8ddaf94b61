"""Training the network on any mix of labelled sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from moodring.engine.windows import Windowing
from moodring.families.fast.network import Batch, Network
from moodring.text.tokeniser import Tokens
from moodring.training.tokens import pick, stack, thin

_WARM_UP = 0.05  # of the steps


@dataclass(frozen=True)
class Lesson:
    """One set of labelled texts, and its part in each step."""

    tokens: Tokens
    targets: np.ndarray  # label numbers, or `[texts, labels]` of probabilities with NaN for not known
    outputs: Sequence[int]  # the logits that it trains
    multi_label: bool
    rows: int  # in each step
    weight: float = 1.0  # of each row
    # Sets differ in how readily they give a label. A bias of the set's own takes that up, so that the network
    # need not learn to tell the sets apart by their style.
    own_bias: bool = False


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float = 2e-3
    embedding_rate: float = 1e-2
    weight_decay: float = 0.05
    dropout: float = 0.1
    token_dropout: float = 0.05


def run(
    network: Network, lessons: Sequence[Lesson], schedule: Schedule, windowing: Windowing, seed: int
) -> Iterator[float]:
    """Take the schedule's steps, yielding each one's loss. Dropout draws on PyTorch's seed."""
    random = np.random.default_rng(seed)
    draws = [_draw(len(lesson.targets), lesson.rows, random) for lesson in lessons]
    biases = [torch.zeros(len(lesson.outputs), requires_grad=lesson.own_bias) for lesson in lessons]
    layers = [parameter for parameter in network.parameters() if parameter is not network.embeddings]
    groups = [{"params": layers}, {"params": biases, "lr": 5 * schedule.rate, "weight_decay": 0}]
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(groups, schedule.rate, weight_decay=schedule.weight_decay)
    ]
    network.embeddings.requires_grad_(schedule.embedding_rate > 0)
    if schedule.embedding_rate > 0:
        optimisers.append(torch.optim.SparseAdam([network.embeddings], schedule.embedding_rate))
    ramps = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: _ramp(step / schedule.steps))
        for each in optimisers
    ]
    for _ in range(schedule.steps):
        rows = [next(draw) for draw in draws]
        tokens = stack([pick(lesson.tokens, own) for lesson, own in zip(lessons, rows, strict=True)])
        logits = network(Batch.of(thin(tokens, schedule.token_dropout, random), windowing), schedule.dropout)
        parts = zip(lessons, rows, biases, logits.split([len(own) for own in rows]), strict=True)
        losses = [
            _loss(lesson, part[:, list(lesson.outputs)] + bias, own) for lesson, own, bias, part in parts
        ]
        loss = torch.stack(losses).sum() / len(logits)
        loss.backward()
        for optimiser, ramp in zip(optimisers, ramps, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            ramp.step()
        yield loss.item()


def _ramp(progress: float) -> float:
    return min(0.1 + progress / _WARM_UP, 1 - progress)


def _draw(size: int, rows: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Endless batches of row numbers, each row once before any comes again."""
    waiting = np.empty(0, np.int64)
    while True:
        while len(waiting) < rows:
            waiting = np.append(waiting, random.permutation(size))
        yield waiting[:rows]
        waiting = waiting[rows:]


def _loss(lesson: Lesson, logits: Tensor, rows: np.ndarray) -> Tensor:
    targets = torch.from_numpy(lesson.targets[rows])
    targets = targets.float() if targets.ndim == 2 else targets.long()
    if not lesson.multi_label:
        return lesson.weight * functional.cross_entropy(logits, targets, reduction="sum")
    known = ~targets.isnan()
    return lesson.weight * functional.binary_cross_entropy_with_logits(
        logits[known], targets[known], reduction="sum"
    )
