"""The teacher's answers: the stage that asks for them, and the file that keeps them without their texts."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from rich.progress import Progress
from safetensors.numpy import load_file, save_file

from moodring.training.distillation.asking import ask
from moodring.training.distillation.cache import Cache
from recipes.choosing import candidates
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.teacher import Teacher

KEPT = Path(__file__).with_name("answers.safetensors")
_STEP = 0.1  # of a logit, in int8
_SAMPLE = 500


def collect(work: Path, settings: Settings, target: Path) -> None:
    texts = json.loads((work / "chosen.json").read_bytes())
    write(texts, asker(work, settings)(texts), target)


def asker(work: Path, settings: Settings) -> Callable[[list[str]], np.ndarray]:
    """Gives the teacher's logits through a cache, so that an interruption loses little."""
    teacher = Teacher(work, settings, "refined.safetensors")
    chosen = json.loads((work / "chosen.json").read_bytes())
    speed_up = cache(partial(teacher.speed_up, chosen[:: len(chosen) // _SAMPLE]))

    def logits(texts: list[str]) -> np.ndarray:
        speed_up()  # once, and not at all if the cache has every answer
        return teacher.logits(texts)

    def asking(texts: list[str]) -> np.ndarray:
        quick, kept = SimpleNamespace(task=teacher.task, logits=logits), Cache(work, teacher.identity)
        with Progress(transient=True) as progress:
            bar = progress.add_task("Asking", total=1)
            return ask(quick, kept, texts, lambda done: progress.update(bar, completed=done))

    return asking


def write(texts: Sequence[str], logits: np.ndarray, target: Path) -> None:
    digests, rows = np.unique(_digests(texts), return_index=True)
    save_file(
        {"digests": digests, "logits": np.rint(logits[rows] / _STEP).clip(-127, 127).astype(np.int8)}, target
    )


def find(texts: Sequence[str], path: Path) -> tuple[list[str], np.ndarray]:
    """Those of the texts that the file has answers for, and their logits."""
    saved, digests = load_file(path), _digests(texts)
    places = np.searchsorted(saved["digests"], digests).clip(max=len(saved["digests"]) - 1)
    found = np.flatnonzero(saved["digests"][places] == digests)
    return [texts[row] for row in found], saved["logits"][places[found]] * np.float32(_STEP)


def source(work: Path) -> Path:
    """The work folder's own answers if the teacher has run there, or else the repository's."""
    own = work / KEPT.name
    return own if own.exists() else KEPT


def answered(lessons: Lessons, settings: Settings) -> tuple[list[str], np.ndarray]:
    always, pool = candidates(lessons, settings)
    return find(always + pool, source(lessons.work))


def _digests(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer(
        b"".join(hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts), "<u8"
    )
