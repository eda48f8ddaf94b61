"""Training the network on any mix of labelled sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from moodring.engine.windows import Windowing
from moodring.families.fast.network import Batch, Network
from moodring.families.fast.row_adam import RowAdam
from moodring.text.tokeniser import Tokens
from moodring.training.goals import Goal, Objective, ramp
from moodring.training.tokens import loop_some, pick, stack, thin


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
    bfloat16: bool = False  # for the matrix products. It is faster only on a processor that has it


def run(
    network: Network, lessons: Sequence[Lesson], schedule: Schedule, windowing: Windowing, seed: int
) -> Iterator[float]:
    """Take the schedule's steps, yielding each one's loss. Dropout draws on PyTorch's seed."""
    random = np.random.default_rng(seed)
    draws = [_draw(len(lesson.tokens.bounds) - 1, lesson.rows, random) for lesson in lessons]
    objective = Objective([lesson.goals for lesson in lessons])
    layers = [parameter for parameter in network.parameters() if parameter is not network.embeddings]
    groups: list[dict[str, Any]] = [
        {"params": layers},
        {"params": objective.biases, "lr": 5 * schedule.rate, "weight_decay": 0},
    ]
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(groups, schedule.rate, weight_decay=schedule.weight_decay)
    ]
    network.embeddings.requires_grad_(schedule.embedding_rate > 0)
    if schedule.embedding_rate > 0:
        optimisers.append(RowAdam(network.embeddings, schedule.embedding_rate))
    ramps = [ramp(each, schedule.steps) for each in optimisers]
    for _ in range(schedule.steps):
        rows = [next(draw) for draw in draws]
        tokens = stack([pick(lesson.tokens, own) for lesson, own in zip(lessons, rows, strict=True)])
        tokens = loop_some(
            thin(tokens, schedule.token_dropout, random), schedule.looped, windowing.size, random
        )
        with torch.autocast("cpu", enabled=schedule.bfloat16):
            logits = network(Batch.of(tokens, windowing), schedule.dropout)
        loss = objective.loss(logits, rows)
        loss.backward()
        for optimiser, rate in zip(optimisers, ramps, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            rate.step()
        yield loss.item()


def _draw(size: int, rows: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Endless batches of row numbers, each row once before any comes again."""
    waiting = np.empty(0, np.int64)
    while True:
        while len(waiting) < rows:
            waiting = np.append(waiting, random.permutation(size))
        yield waiting[:rows]
        waiting = waiting[rows:]
