"""Particle swarm optimisation of a network's weights."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from moodring.families.neural.loop import Lesson, Network

_INERTIA, _PULL = 0.7298, 1.49618  # Clerc and Kennedy's constriction, under which a swarm settles


class Swarm:
    """Each call moves every particle once, judged on one batch, and leaves the network at the best place."""

    def __init__(self, network: Network, lesson: Lesson, particles: int, scatter: Callable[[], None]) -> None:
        """`scatter` gives the network fresh initial weights."""
        self._network, self._lesson = network.eval(), lesson
        self._parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
        self._places = torch.stack([self._fresh_place(scatter) for _ in range(particles)])
        self._bests, self._velocities = self._places.clone(), torch.zeros_like(self._places)

    @torch.no_grad()
    def __call__(self, rows: np.ndarray) -> float:
        # A best place is judged afresh, since losses on different batches do not compare.
        remembered, present = self._losses(self._bests, rows), self._losses(self._places, rows)
        better = present < remembered
        self._bests[better] = self._places[better]
        loss, leading = torch.minimum(present, remembered).min(0)
        leader = self._bests[leading]
        for place, velocity, best in zip(self._places, self._velocities, self._bests, strict=True):
            velocity *= _INERTIA
            for goal in (best, leader):
                velocity.addcmul_(torch.rand_like(place), goal - place, value=_PULL)
            place += velocity
        vector_to_parameters(leader.clone(), self._parameters)
        return loss.item()

    def _fresh_place(self, scatter: Callable[[], None]) -> Tensor:
        scatter()
        return parameters_to_vector(self._parameters).detach()

    def _losses(self, places: Tensor, rows: np.ndarray) -> Tensor:
        losses = []
        for place in places:
            vector_to_parameters(place, self._parameters)
            losses.append(self._lesson.loss(self._network, rows))
        return torch.stack(losses).nan_to_num(torch.inf)
