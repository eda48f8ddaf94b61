"""The ways in which a function is compiled."""

import logging
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, event

njit: Any = numba.njit  # its own annotations lack the options used here

# Numba compiles a step again for each literal or narrow integer that it is given. This makes them one type.
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]

# Compiled code allocates nothing, so it runs without reference counts, which cost more than a token does.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba checks only a cached function's own file for changes, not the files of the steps inside it.
_SOURCES = sorted(
    path
    for folder in ("compiled", "text", "engine")
    for path in (Path(__file__).parents[1] / folder).glob("*.py")
)
_REVISION = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES))


@cache
def _say_once(message: str) -> None:
    logging.getLogger("moodring").warning(message)


class _Notice(event.Listener):
    """Says why the first run is slow."""

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("moodring."):
            _say_once("Compiling moodring for this machine: a few seconds, once")

    def on_end(self, ended: Any) -> None:
        pass


class _CheckedFile(caching.IndexDataCacheFile):
    """Keeps a checksum with the machine code, since damaged code would crash the process, or miscount."""

    def save(self, key: Any, data: Any) -> None:
        pickled = self._dump(data)
        super().save(key, (zlib.crc32(pickled), pickled))

    def load(self, key: Any) -> Any:
        checksum, pickled = super().load(key) or (None, b"")
        return pickle.loads(pickled) if checksum == zlib.crc32(pickled) else None


class _Cache(caching.FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is not kept."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFile

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # A refresh imports all that Numba can compile, which is a third of start-up.
            return super().load_overload(signature, context.subtarget(refresh=lambda: None))
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:
            _say_once("Cannot keep the compiled code: free some disk space, or set NUMBA_CACHE_DIR")


event.register("numba:compile", _Notice())


def step(function: Callable[..., Any]) -> Any:
    """Compile a function that is inlined into the kernels that call it."""
    return njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)


def branch(function: Callable[..., Any]) -> Any:
    """Compile a function that kernels seldom reach, and that would only bloat their loops."""
    return njit(function, no_cpython_wrapper=True, **_OPTIONS)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls, and keep the result on disk if any cache folder is writable."""
    function.__qualname__ += f"_{_REVISION:x}"
    compiled = njit(function, **_OPTIONS)
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return compiled


def direct(compiled: Any) -> Any:
    """Call a kernel without Numba's check of its arguments, which takes longer than a short text does.

    The first call decides their types, so every call must give the same ones, in contiguous arrays.
    """
    entry: Any = None

    def call(*arguments: Any) -> Any:
        nonlocal entry
        if entry is None:
            entry = compiled.compile(tuple(map(numba.typeof, arguments)))
        return entry(*arguments)

    return call
