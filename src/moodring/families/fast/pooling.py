"""The convolution's sums, ReLU and pooling as one step of training, in a fifth of PyTorch's time for them."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from moodring.compiled.jit import kernel, step
from moodring.compiled.lanes import fill, load, maximum, store, where

_LANES = 32  # filters. Their number is a multiple of it


class Pooling(torch.autograd.Function):
    """From a batch's table and `taps` to each window's maxima and then means, `[windows, 2 * filters]`."""

    @staticmethod
    def forward(context: Any, table: Tensor, biases: Tensor, taps: Tensor, sizes: Tensor) -> Tensor:
        features = torch.empty(len(sizes), 2 * len(biases))
        context.save_for_backward(table, biases, taps, sizes, features)
        _forward(*_arrays(table, biases, taps, sizes, features))
        return features

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None, None]:
        of_table, of_biases = (torch.zeros(saved.shape) for saved in context.saved_tensors[:2])
        _backward(*_arrays(*context.saved_tensors, *gradients, of_table, of_biases))
        return of_table, of_biases, None, None


def _arrays(*tensors: Tensor) -> list[np.ndarray]:
    return [tensor.detach().contiguous().numpy() for tensor in tensors]


@step
def _activation(table: np.ndarray, biases: np.ndarray, taps: np.ndarray, at: int, column: int) -> np.ndarray:
    summed = load(biases, column, _LANES)
    for tap in range(taps.shape[1]):
        summed = summed + load(table, taps[at, tap] * len(biases) + column, _LANES)
    return maximum(summed, 0)


@kernel
def _forward(
    table: np.ndarray, biases: np.ndarray, taps: np.ndarray, sizes: np.ndarray, features: np.ndarray
) -> None:
    filters, start = len(biases), 0
    for window, size in enumerate(sizes):
        for column in range(0, filters, _LANES):
            highest = summed = fill(np.float32(0), _LANES)
            for at in range(start, start + size):
                activation = _activation(table, biases, taps, at, column)
                highest, summed = maximum(highest, activation), summed + activation
            store(features, 2 * window * filters + column, highest)
            store(features, (2 * window + 1) * filters + column, summed / max(size, 1))
        start += size


@kernel
def _backward(
    table: np.ndarray,
    biases: np.ndarray,
    taps: np.ndarray,
    sizes: np.ndarray,
    features: np.ndarray,
    of_features: np.ndarray,
    of_table: np.ndarray,
    of_biases: np.ndarray,
) -> None:
    filters, start = len(biases), 0
    for window, size in enumerate(sizes):
        for column in range(0, filters, _LANES):
            base = 2 * window * filters + column
            highest, of_highest = load(features, base, _LANES), load(of_features, base, _LANES)
            of_each = load(of_features, base + filters, _LANES) / max(size, 1)
            for at in range(start, start + size):
                activation = _activation(table, biases, taps, at, column)
                own = where(activation == highest, of_highest, 0)
                of_highest = of_highest - own  # in a tie, the first takes all
                gradient = where(activation != 0, of_each + own, 0)
                store(of_biases, column, load(of_biases, column, _LANES) + gradient)
                for tap in range(taps.shape[1]):
                    place = taps[at, tap] * filters + column
                    store(of_table, place, load(of_table, place, _LANES) + gradient)
        start += size
