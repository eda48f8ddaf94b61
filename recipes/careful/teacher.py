"""The large model's answers, through a cache on disk, so that an interruption loses little."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from moodring.engine.threads import thread_count
from moodring.families.careful.download import ROBERTA_LARGE
from moodring.families.careful.large import LargeModel, under
from moodring.families.careful.scorer import BUILT_IN_PARTS
from moodring.model.file import read_file
from moodring.training.distillation.asking import ask
from moodring.training.distillation.cache import Cache, fingerprint
from recipes.careful import settings
from recipes.careful.examples import OUTPUTS

ADAPTER = "adapter.safetensors"


def logits(work: Path, texts: Sequence[str]) -> np.ndarray:
    """`[texts, OUTPUTS]`."""
    teacher: Any = SimpleNamespace(
        task=SimpleNamespace(labels=OUTPUTS),
        logits=lambda some: large_model(work).logits(some, thread_count(None)),
    )
    return ask(
        teacher, _cache(work), list(texts), lambda done: print(f"Asked {done:.0%}", end="\r", flush=True)
    )


def known_logits(work: Path, texts: Sequence[str]) -> np.ndarray:
    """Without asking: NaN for the texts that the cache lacks."""
    return _cache(work).read(texts, len(OUTPUTS))


@cache
def large_model(work: Path) -> LargeModel:
    return LargeModel(*_parts(work))


@cache
def _cache(work: Path) -> Cache:
    return Cache(work, fingerprint(*_parts(work)))


def _parts(work: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The work folder's own adapter if one was trained there, or else the package's."""
    if not (work / ADAPTER).exists():
        manifest, tensors = read_file(BUILT_IN_PARTS)
        return manifest["settings"]["large"], under("large.", tensors)
    trained = load_file(work / ADAPTER).items()
    large = {
        "encoder": ROBERTA_LARGE._asdict(),
        "tokens": settings.WINDOW_TOKENS,
        "worst_window": [task in ("abuse", "harm") for task, _ in OUTPUTS],
    }
    return large, {name: each.astype(np.float16) for name, each in trained if not name.startswith("state.")}
