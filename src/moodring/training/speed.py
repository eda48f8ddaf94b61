"""How many texts a second something reads, found in a few seconds however slow it is."""

import time
from collections.abc import Callable

import torch

Clock = Callable[[], float]
_FIRST_TEXTS, _GROWTH = 100, 10
_ROUNDS = 3
_LONG_ENOUGH_SECONDS = 0.3  # a round that takes this long is not made larger


def per_second(
    read: Callable[[list[str]], object], texts: list[str], clock: Clock = time.perf_counter
) -> float:
    """On one thread of the CPU, or on the GPU if `read` uses one: the best of a few rounds."""

    def seconds(count: int) -> float:
        start = clock()
        read(texts[:count])
        return clock() - start

    threads, count = torch.get_num_threads(), min(_FIRST_TEXTS, len(texts))
    torch.set_num_threads(1)
    try:
        read(texts[:1])  # so that no round pays for starting up
        while (taken := seconds(count)) < _LONG_ENOUGH_SECONDS and count < len(texts):
            count = min(count * _GROWTH, len(texts))
        return count / min(taken, *(seconds(count) for _ in range(_ROUNDS - 1)))
    finally:
        torch.set_num_threads(threads)
