"""Training the network on any mix of labelled sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from moodring.engine.windows import Windowing
from moodring.families.fast.network import Batch, Network
from moodring.text.tokeniser import Tokens
from moodring.training.tokens import loop_some, pick, stack, thin

_WARM_UP = 0.05  # of the steps


@dataclass(frozen=True)
class Goal:
    """What some of the network's logits should say about a lesson's texts."""

    targets: np.ndarray  # label numbers, or `[texts, labels]` of probabilities with NaN for not known
    outputs: Sequence[int]
    multi_label: bool
    weight: float = 1.0
    # Sets differ in how readily they give a label. A bias of the set's own takes that up, so that the network
    # need not learn to tell the sets apart by their style.
    own_bias: bool = False


@dataclass(frozen=True)
class Lesson:
    tokens: Tokens
    goals: Sequence[Goal]
    rows: int  # in each step


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float = 2e-3
    embedding_rate: float = 1e-2
    weight_decay: float = 0.05
    dropout: float = 0.1
    token_dropout: float = 0.05
    looped: float = 0.0  # the share of texts that are repeated, to teach that length alone means nothing


def run(
    network: Network, lessons: Sequence[Lesson], schedule: Schedule, windowing: Windowing, seed: int
) -> Iterator[float]:
    """Take the schedule's steps, yielding each one's loss. Dropout draws on PyTorch's seed."""
    random = np.random.default_rng(seed)
    draws = [_draw(len(lesson.tokens.bounds) - 1, lesson.rows, random) for lesson in lessons]
    goals = [(number, goal) for number, lesson in enumerate(lessons) for goal in lesson.goals]
    biases = [torch.zeros(len(goal.outputs), requires_grad=goal.own_bias) for _, goal in goals]
    layers = [parameter for parameter in network.parameters() if parameter is not network.embeddings]
    groups: list[dict[str, Any]] = [
        {"params": layers},
        {"params": biases, "lr": 5 * schedule.rate, "weight_decay": 0},
    ]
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
        tokens = loop_some(
            thin(tokens, schedule.token_dropout, random), schedule.looped, windowing.size, random
        )
        logits = network(Batch.of(tokens, windowing), schedule.dropout)
        parts = logits.split([len(own) for own in rows])
        losses = [
            goal.weight * _loss(goal, parts[number][:, list(goal.outputs)] + bias, rows[number])
            for (number, goal), bias in zip(goals, biases, strict=True)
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


def _loss(goal: Goal, logits: Tensor, rows: np.ndarray) -> Tensor:
    targets = torch.from_numpy(goal.targets[rows])
    targets = targets.float() if targets.ndim == 2 else targets.long()
    if not goal.multi_label:
        return functional.cross_entropy(logits, targets, reduction="sum")
    known = ~targets.isnan()
    return functional.binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")
