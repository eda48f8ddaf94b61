"""Getting a teacher's answers: from the cache where it has them, and into the cache as they come."""

import logging
from collections.abc import Callable

import numpy as np

from moodring.errors import MoodringError
from moodring.training.distillation.cache import Cache
from moodring.training.distillation.teachers import Teacher

_CHARACTERS_AT_ONCE = 60_000  # the most that an interruption loses
log = logging.getLogger(__name__)


def ask(teacher: Teacher, cache: Cache, texts: list[str], report: Callable[[float], None]) -> np.ndarray:
    """Logits, `[texts, labels]`. `report` gets the share of the new work that is done."""
    logits, sizes = cache.read(texts, len(teacher.task.labels)), np.array(list(map(len, texts)))
    waiting = np.flatnonzero(np.isnan(logits[:, 0]))
    if len(waiting) < len(texts):
        log.info(f"The cache has {len(texts) - len(waiting):,} of {len(texts):,} answers")
    if not len(waiting):
        return logits
    waiting = waiting[np.argsort(sizes[waiting], kind="stable")]  # texts of like length make full batches
    read, done = sizes[waiting].cumsum(), 0
    report(0)
    for rows in np.split(waiting, np.flatnonzero(np.diff(read // _CHARACTERS_AT_ONCE)) + 1):
        some = [texts[row] for row in rows]
        logits[rows] = teacher.logits(some)
        if not np.isfinite(logits[rows]).all():
            raise MoodringError("the teacher's scores are not numbers: its weights may be damaged")
        cache.write(some, logits[rows])
        done += sizes[rows].sum()
        report(float(done / read[-1]))
    return logits
