"""What a network should say about some texts, and its loss for saying otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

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
    temperature: float = 1.0  # divides the logits, to match targets that were softened so


class Objective:
    """The loss of a step whose rows come from several lessons, each with its own goals."""

    def __init__(self, lessons: Sequence[Sequence[Goal]]) -> None:
        self._goals = [(number, goal) for number, goals in enumerate(lessons) for goal in goals]
        self.biases = [torch.zeros(len(goal.outputs), requires_grad=goal.own_bias) for _, goal in self._goals]

    def loss(self, logits: Tensor, rows: Sequence[np.ndarray]) -> Tensor:
        """`logits` holds the `rows` of each lesson in turn."""
        parts = logits.split([len(own) for own in rows])
        losses = [
            goal.weight * _loss(goal, parts[number][:, list(goal.outputs)] + bias, rows[number])
            for (number, goal), bias in zip(self._goals, self.biases, strict=True)
        ]
        return torch.stack(losses).sum() / len(logits)


def ramp(optimiser: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LambdaLR:
    """The rate rises briefly, then falls to zero."""
    return torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(0.1 + step / steps / _WARM_UP, 1 - step / steps)
    )


def _loss(goal: Goal, logits: Tensor, rows: np.ndarray) -> Tensor:
    logits, targets = logits / goal.temperature, torch.from_numpy(goal.targets[rows])
    targets = targets.float() if targets.ndim == 2 else targets.long()
    if not goal.multi_label:
        return functional.cross_entropy(logits, targets.nan_to_num(), reduction="sum")
    known = ~targets.isnan()
    return functional.binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")
