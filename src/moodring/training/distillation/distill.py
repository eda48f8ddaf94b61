"""`moodring.distill`: from a teacher and unlabelled texts to a fast model that answers as it does."""

import logging
import os
from collections.abc import Callable, Iterable
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from moodring.datasets.matching import match_key
from moodring.errors import MoodringError, needs_extra
from moodring.files.wording import counted, listing
from moodring.model.inputs import chunks
from moodring.model.model import Model
from moodring.text.tokeniser import has_words
from moodring.training.settings import configured, public_name, recorded
from moodring.training.split import held_out, label_counts, part
from moodring.training.train import Update, checked_seed
from moodring.training.trainer import Job, Labelled

with needs_extra("train"):
    from moodring.training.checkpoints import decisions_of, logits_of
    from moodring.training.distillation.asking import ask
    from moodring.training.distillation.cache import Cache
    from moodring.training.distillation.fragments import fragments_of
    from moodring.training.distillation.judging import agreement, scaled, speeds
    from moodring.training.distillation.student import Answered, Student
    from moodring.training.distillation.teachers import Source, open_teacher

_FEWEST_TEXTS = 10
log = logging.getLogger(__name__)


def distill(
    texts: Iterable[str | None],
    teacher: Source,
    task: str | None = None,
    seed: int = 0,
    *,
    cache: str | os.PathLike[str] | None = None,
    progress: Callable[[Update], None] | None = None,
    **settings: Any,
) -> Model:
    """`teacher` is a Hugging Face classifier's name or folder, or a moodring model or its file.

    `task` names the student's task, and picks the teacher's if it has several. `cache` is the folder for the
    teacher's answers. The model's `about` has its `agreement` with the teacher, and its `speed`.
    """
    student = configured(Student, "distill", settings)
    return distill_with(student, texts, teacher, task, seed, cache, progress or (lambda _: None))


def distill_with(
    student: Student,
    texts: Iterable[str | None],
    source: Source,
    task: str | None,
    seed: int,
    cache: str | os.PathLike[str] | None,
    progress: Callable[[Update], None],
) -> Model:
    seed, whole = checked_seed(seed), _distinct(texts)
    teacher = open_teacher(source, task)
    store = Cache(None if cache is None else Path(cache), teacher.identity)

    pieces = [fragments_of(text, student.fragments) for text in whole]
    asked = list(dict.fromkeys([*whole, *(piece for own in pieces for piece in own)]))
    logits = ask(teacher, store, asked, lambda done: progress(Update(False, done, None, asking=True)))
    answers = logits[: len(whole)]
    rows = Labelled(whole, decisions_of(teacher.task, answers))
    held = held_out(rows, _held_share(len(whole)), seed)
    if not held.any():
        raise MoodringError("the texts are too much alike to hold any out: add more that differ")
    train, test = part(rows, ~held), part(rows, held)
    counts = dict(
        zip(teacher.task.labels, label_counts(train.targets, logits.shape[1]).tolist(), strict=True)
    )
    if never := [label for label, count in counts.items() if not count]:
        log.warning(f"The teacher gave no text the label {listing(never)}, so the student hardly will")

    # A held-out text lends no fragment, and no fragment may be a copy of one.
    lent, barred = (
        {piece for own in compress(pieces, ~held) for piece in own},
        set(map(match_key, test.texts)),
    )
    kept = [row for row in range(len(whole), len(asked)) if asked[row] in lent]
    kept = [row for row in kept if match_key(asked[row]) not in barred]
    job = Job(teacher.task, train, test, seed, lambda step: progress(Update(False, step.done, None)))
    scorer = student.fit(
        job,
        teacher,
        Answered(train.texts, answers[~held]),
        Answered([asked[row] for row in kept], logits[kept]),
    )

    ours = logits_of(scorer, test.texts, teacher.task)
    fitted = scaled(teacher.task, ours, answers[held])
    about = {
        "teacher": repr(source) if isinstance(source, Model) else public_name(os.fspath(source)),
        "texts": len(train.texts),
        "fragments": len(kept),
        "label_counts": counts,
        "seed": seed,
        "settings": recorded(student),
        "agreement": agreement(fitted, ours, test.targets),
        "speed": speeds(Model(scorer, [fitted]), teacher, whole),
    }
    return Model(scorer, [fitted], about)


def _distinct(texts: Iterable[str | None]) -> list[str]:
    """Each text once, without those that a model gives no answer for."""
    if isinstance(texts, str | os.PathLike):
        raise TypeError("distill takes a list or a column of texts: moodring.read gives those of a file")
    found: dict[str, None] = {}
    blank = 0
    for chunk in chunks(texts):
        readable = (
            has_words(chunk.texts) if chunk.missing is None else has_words(chunk.texts) & ~chunk.missing
        )
        found.update(dict.fromkeys(filter(None, compress(chunk.texts.strings(), readable))))
        blank += int((~readable).sum())
    if len(found) < _FEWEST_TEXTS:
        raise MoodringError(
            f"distilling needs at least {_FEWEST_TEXTS} different texts, and there are {len(found)}: "
            "give it thousands, if you can"
        )
    if blank:
        log.warning(f"Left out {counted(blank, 'row')} whose text is missing or blank")
    return list(found)


def _held_share(texts: int) -> float:
    """A thousand texts, but at least a hundredth and at most a fifth."""
    return float(np.clip(1000 / texts, 0.01, 0.2))
