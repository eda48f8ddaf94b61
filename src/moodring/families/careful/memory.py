"""Refusing to load an encoder that would get the process killed for lack of memory."""

from contextlib import suppress
from pathlib import Path

import psutil

from moodring.errors import MoodringError

_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def require_memory(needed: float) -> None:
    free = psutil.virtual_memory().available
    for path in _CONTAINER_LIMITS:  # psutil sees the whole machine
        with suppress(OSError, ValueError):
            free = min(free, int(path.read_text()) - psutil.Process().memory_info().rss)
    if free < needed:
        raise MoodringError(
            f"the careful model needs {needed / 1e9:.1f} GB more memory, and {max(free, 0) / 1e9:.1f} GB "
            "is free: close other programs, run fewer workers, or use the default model"
        )
