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
    """Results in order. The caller is one of the threads. It alone draws chunks, and only a few ahead."""
    opening = list(islice(chunks, 2))
    if threads == 1 or len(opening) < 2:
        return [function(chunk) for chunk in chain(opening, chunks)]
    results: dict[int, Result] = {}

    def work(number: int, chunk: Chunk) -> None:
        results[number] = function(chunk)

    given: deque[tuple[Future[None], tuple[int, Chunk]]] = deque()
    with ThreadPoolExecutor(threads - 1) as others:
        for job in enumerate(chain(opening, chunks)):
            while given and given[0][0].done():
                given.popleft()[0].result()
            if len(given) < 2 * (threads - 1):
                given.append((others.submit(work, *job), job))
            else:
                work(*job)
        for future, job in reversed(given):
            if future.cancel():
                work(*job)
            else:
                future.result()
    return [results[number] for number in range(len(results))]
