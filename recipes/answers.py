"""The teacher's answers: the stage that asks for them, and the file that keeps them without their texts."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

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
    texts, teacher = (
        json.loads((work / "chosen.json").read_bytes()),
        Teacher(work, settings, "refined.safetensors"),
    )
    teacher.speed_up(texts[:: len(texts) // _SAMPLE])
    with Progress() as progress:
        bar = progress.add_task("Asking", total=1)
        logits = ask(
            teacher, Cache(work, teacher.identity), texts, lambda done: progress.update(bar, completed=done)
        )
    write(texts, logits, target)


def write(texts: Sequence[str], logits: np.ndarray, target: Path) -> None:
    digests, rows = np.unique(_digests(texts), return_index=True)
    save_file(
        {"digests": digests, "logits": np.rint(logits[rows] / _STEP).clip(-127, 127).astype(np.int8)}, target
    )


def find(texts: Sequence[str], source: Path) -> tuple[list[str], np.ndarray]:
    """Those of the texts that the file has answers for, and their logits."""
    saved, digests = load_file(source), _digests(texts)
    places = np.searchsorted(saved["digests"], digests).clip(max=len(saved["digests"]) - 1)
    found = np.flatnonzero(saved["digests"][places] == digests)
    return [texts[row] for row in found], saved["logits"][places[found]] * np.float32(_STEP)


def answered(lessons: Lessons, settings: Settings) -> tuple[list[str], np.ndarray]:
    """From the work folder's own answers if the teacher has run there, or else from the repository's."""
    own = lessons.work / KEPT.name
    always, pool = candidates(lessons, settings)
    return find(always + pool, own if own.exists() else KEPT)


def _digests(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer(
        b"".join(hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts), "<u8"
    )
