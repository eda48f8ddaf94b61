"""The threads that run a transformer: after `fork`, PyTorch hangs in one that has used its workers."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier, Lock
from typing import Any

import torch

_STARTING: defaultdict[int, Lock] = defaultdict(Lock)  # by process, since a fork copies a held lock


def map_apart(function: Callable[[Any], Any], items: Iterable[Any], threads: int = 1) -> list[Any]:
    """Calls that ask for the same number of threads share them."""
    with _STARTING[os.getpid()]:
        pool = _pool(os.getpid(), min(threads, os.cpu_count() or 1))
    return list(pool.map(function, items))


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """Lasting threads, since one that is ending can hold a native lock while another forks.

    They do without PyTorch's workers, which on a busy machine wait for each other far longer than they work.
    """
    usual, pool, together = torch.get_num_threads(), ThreadPoolExecutor(threads), Barrier(threads)

    def start(_: int) -> None:
        torch.get_num_threads()  # the first call gives a thread the process's count
        together.wait()
        torch.set_num_threads(1)

    list(pool.map(start, range(threads)))
    torch.set_num_threads(usual)  # those calls also changed what new threads start with
    return pool
