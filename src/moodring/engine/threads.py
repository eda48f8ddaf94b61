"""Running a function over chunks, on threads that live no longer than the call, so that `fork` is safe."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from numbers import Integral
from typing import TypeVar

from moodring.errors import MoodringError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")
_MOST_BY_DEFAULT = 8  # beyond this, threads queue for the interpreter lock


def thread_count(threads: int | None) -> int:
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _MOST_BY_DEFAULT)
    if not isinstance(threads, Integral) or threads < 1:
        raise MoodringError(f"threads must be a whole number from 1 up, not {threads!r}")
    return threads


def map_chunks(function: Callable[[Chunk], Result], chunks: Iterator[Chunk], threads: int) -> list[Result]:
    """Results in order. Only a few chunks are drawn ahead of the threads."""
    opening = list(islice(chunks, 2))
    if threads == 1 or len(opening) < 2:
        return [function(chunk) for chunk in chain(opening, chunks)]
    results: list[Result] = []
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for chunk in chain(opening, chunks):
            running.append(pool.submit(function, chunk))
            if len(running) > 2 * threads:
                results.append(running.popleft().result())
    return results + [future.result() for future in running]
