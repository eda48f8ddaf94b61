"""Sending a model to Spark's Python workers, each of which builds it once."""

import hashlib
import pickle
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Self

from moodring.errors import MoodringError
from moodring.model.model import BUILT_IN, load

_KEPT = 8  # a worker outlives its query, so it cannot keep every model that it has seen


@dataclass(frozen=True)
class Parcel:
    """It rides in a function's closure, which Spark broadcasts if it is large.

    An explicit broadcast would need a SparkContext, and Spark Connect has none.
    """

    digest: str
    content: bytes | None = field(compare=False, repr=False)  # None for the built-in model

    @classmethod
    def of(cls, thing: object) -> Self:
        content = pickle.dumps(thing, pickle.HIGHEST_PROTOCOL)
        return cls(hashlib.sha256(content).hexdigest(), content)

    @classmethod
    def built_in(cls) -> Self:
        """Workers have this model already."""
        return cls(_built_in_digest(), None)


@lru_cache(_KEPT)
def opened(parcel: Parcel) -> Any:
    if parcel.content is not None:
        return pickle.loads(parcel.content)
    if parcel.digest != _built_in_digest():
        raise MoodringError(
            "this worker's built-in model is not the driver's: install the same version of moodring on both"
        )
    return load()


@cache
def _built_in_digest() -> str:
    return hashlib.sha256(BUILT_IN.read_bytes()).hexdigest()
