"""Fine-tuning a transformer on any mix of labelled sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from moodring.families.transformer.hardware import fast_dtype
from moodring.families.transformer.network import Classifier, padded
from moodring.training.goals import Goal, Objective, ramp

_SORTED_BATCHES = 40  # this many are sorted by length together, so that little of a batch is padding
_BIAS_RATE = 1e-2


@dataclass(frozen=True)
class Lesson:
    tokens: Sequence[Sequence[int]]  # of each text
    goals: Sequence[Goal]
    draws: int  # in the whole run; each text once before any comes again


@dataclass(frozen=True)
class Schedule:
    rate: float = 5e-5
    batch_size: int = 32
    weight_decay: float = 0.01
    head_rate: float = 1e-3


def run(
    network: Classifier, lessons: Sequence[Lesson], schedule: Schedule, pad: int, seed: int
) -> Iterator[tuple[float, float]]:
    """Learn every draw, yielding after each step the share that is done and the step's loss."""
    batches = _batches(lessons, schedule.batch_size, np.random.default_rng(seed))
    objective = Objective([lesson.goals for lesson in lessons])
    learning = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": learning},
        {"params": list(network.head.parameters()), "lr": schedule.head_rate},
        {"params": objective.biases, "lr": _BIAS_RATE, "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, schedule.rate, weight_decay=schedule.weight_decay, fused=True)
    rate, where = ramp(optimiser, len(batches)), network.head.weight.device
    for step, batch in enumerate(batches, 1):
        rows = [batch[batch[:, 0] == number, 1] for number in range(len(lessons))]
        tokens = [lesson.tokens[row] for lesson, own in zip(lessons, rows, strict=True) for row in own]
        with torch.autocast(where.type, torch.bfloat16, enabled=fast_dtype(where) == torch.bfloat16):
            logits = network(*padded(tokens, pad, where))
        loss = objective.loss(logits.cpu(), rows)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        rate.step()
        yield step / len(batches), loss.item()


def _batches(lessons: Sequence[Lesson], size: int, random: np.random.Generator) -> list[np.ndarray]:
    """Each is `[rows, 2]`: a lesson's number, and a row of it."""
    draws = np.array(
        [
            (number, row, len(lesson.tokens[row]))
            for number, lesson in enumerate(lessons)
            for row in np.resize(random.permutation(len(lesson.tokens)), lesson.draws).tolist()
        ]
    )
    # A lesson's draws keep their order, spread evenly over the run.
    draws = draws[np.argsort(np.concatenate([np.sort(random.random(lesson.draws)) for lesson in lessons]))]
    batches = []
    for start in range(0, len(draws), size * _SORTED_BATCHES):
        pool = draws[start : start + size * _SORTED_BATCHES]
        own = np.split(pool[np.argsort(pool[:, 2], kind="stable"), :2], range(size, len(pool), size))
        batches += [own[number] for number in random.permutation(len(own))]
    return batches
