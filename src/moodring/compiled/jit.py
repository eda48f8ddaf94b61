"""The ways in which a function is compiled."""

import logging
import zlib
from collections.abc import Callable
from contextlib import suppress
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


class _Notice(event.Listener):
    """Says once why the first run is slow."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("moodring."):
            self.said = True
            logging.getLogger("moodring").warning("Compiling moodring for this machine: a few seconds, once")

    def on_end(self, ended: Any) -> None:
        pass


class _Cache(caching.FunctionCache):
    """Loads a kernel without first importing all that Numba can compile, which is a third of start-up."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        return super().load_overload(signature, context.subtarget(refresh=lambda: None))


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
