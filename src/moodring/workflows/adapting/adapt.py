"""From a model and a moderator's wishes to a new model."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from moodring.errors import MoodringError
from moodring.files.wording import counted, listing
from moodring.model.model import Model
from moodring.workflows.adapting.fixes import read_fixes
from moodring.workflows.adapting.layers import logits_of, with_corrections
from moodring.workflows.adapting.lesson import Lesson
from moodring.workflows.adapting.samples import changed_shares, unrelated
from moodring.workflows.adapting.thresholds import with_thresholds
from moodring.workflows.adapting.words import read_words, with_words

log = logging.getLogger(__name__)
_SHOWN = 3  # texts in a message


def adapt(
    model: Model,
    texts: Iterable[str | None] | None = None,
    labels: Iterable[Any] | None = None,
    task: str | None = None,
    thresholds: Mapping[str, float] | None = None,
    allow: Iterable[str] = (),
    block: Iterable[str] = (),
) -> Model:
    """A model like this one, which gives `texts` their `labels`, and follows the thresholds and word lists.

    Without `task`, the labels tell which is meant. `about["adapted"]` has what was measured.
    """
    if not isinstance(model, Model):
        raise TypeError("adapt takes a model first, as in adapt(moodring.load(), texts, labels)")
    allowed, blocked = read_words(allow, "allow"), read_words(block, "block")
    if (texts is None) != (labels is None):
        raise MoodringError("corrections need both texts and labels")
    if texts is None and not (thresholds or allowed or blocked):
        raise MoodringError("there is nothing to adapt to: give corrections, thresholds, or words")
    adapted = Model(model.scorer, with_thresholds(model, thresholds or {}, task), model.about)
    if allowed or blocked:
        adapted = with_words(adapted, allowed, blocked)
    fixes = None if texts is None or labels is None else read_fixes(adapted, texts, labels, task)
    before = logits_of(model, unrelated())
    after = before.copy() if adapted.scorer is model.scorer else logits_of(adapted, unrelated())
    figures: dict[str, Any] = {"allowed": len(allowed), "blocked": len(blocked), "corrections": None}
    if fixes is not None:
        lesson = Lesson(adapted, fixes, after)
        corrections, learned, figures["corrections"] = lesson.learn()
        corrections.add(lesson.unrelated, after)
        adapted = with_corrections(adapted, corrections)
        if len(missed := np.flatnonzero(~learned)):
            log.warning(
                f"{counted(len(missed), 'correction')} could not be learned, being at odds with others or "
                f"with the word lists, such as {listing([fixes.texts[row] for row in missed[:_SHOWN]])}"
            )
    figures["unrelated"] = {"texts": len(before), "changed": changed_shares(model, before, adapted, after)}
    return Model(adapted.scorer, adapted.tasks.values(), model.about | {"adapted": figures})
