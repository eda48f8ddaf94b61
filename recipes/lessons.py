"""Every lesson, by the name that a course in `settings.py` gives it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from moodring.training.goals import Goal
from recipes import answers, corpus, harmless, settings, suggestions, unlabelled
from recipes.careful import examples
from recipes.material import Material, answered, joined
from recipes.networks import mean_logits
from recipes.ratings import ratings
from recipes.rewriting import varied
from recipes.rudeness import rude_words
from recipes.tasks import EMOTICON, TAUGHT, built_in_tasks, outputs, shares

_MESSAGES = [name for name in settings.ASKED if name not in unlabelled.TWEETS]
_FILLINGS = 4


def material(work: Path, name: str) -> Material:
    """A name that is not in `_MADE` is a public set's. No text that is held out gets past here."""
    random = np.random.default_rng(settings.SEED)
    made = _MADE[name](work, random) if name in _MADE else Material(*examples.lesson(work, name))
    return made.pick(np.flatnonzero(corpus.trainable(work, made.texts)))


def _with_variants(work: Path, plain: Material, count: int, random: Generator) -> Material:
    rewrite = partial(varied, rude=rude_words(work), random=random)
    return joined(plain, plain.sample(count, random).rewritten(rewrite))


def _written(work: Path, random: Generator) -> Material:
    """Each line with several identities in its placeholders, and typed in several ways."""
    plain = joined(*(harmless.written(work, seed) for seed in range(_FILLINGS)))
    return _with_variants(work, plain, len(plain.texts), random)


def _balanced_tweets(work: Path, random: Generator) -> Material:
    """Few of these are negative. Unless each mood weighs the same, tweets seem gladder than reviews."""
    texts, (moods, *_) = examples.lesson(work, "semeval-sentiment")
    weights = 1 / moods.targets.mean(axis=0) / len(moods.outputs)
    return Material(texts, [replace(moods, targets=moods.targets * weights)])


def _distant(name: str, task_name: str, work: Path, _: Generator) -> Material:
    """Tweets labelled with the emoticon or emoji that their authors used."""
    task, tweets = (built_in_tasks() | {"emoticon": EMOTICON})[task_name], corpus.examples(work, name)
    goal = Goal(shares([each.labels for each in tweets], task), outputs(task_name), multi_label=False)
    return Material([each.text for each in tweets], [goal])


def _texts(work: Path, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(text for name in names for text in unlabelled.texts(work, name)))


def _taught(work: Path, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The rows that the teacher answered, and its logits, with NaN for those that are not to be learned."""
    rows, logits = answers.find(texts, answers.source(work))
    untaught = set(_texts(work, settings.HATE_UNTAUGHT))
    logits[[texts[row] in untaught for row in rows], examples.OUTPUTS.index(("abuse", "hate"))] = np.nan
    return rows, logits


def _teacher(work: Path, random: Generator) -> Material:
    texts = _texts(work, settings.ASKED)
    rows, logits = _taught(work, texts)
    return _with_variants(work, answered([texts[row] for row in rows], logits), len(rows) // 2, random)


def _assisted(names: Iterable[str], work: Path, random: Generator) -> Material:
    """The assistants' answers. Where the teacher has answered too, it has the larger say."""
    texts = _texts(work, names)
    logits = mean_logits(work, "assistants", texts, outputs(*TAUGHT))
    moods = outputs("sentiment", "emotion")
    logits[:, moods] += settings.MOOD_SHARE * (
        mean_logits(work, "mood-assistants", texts, moods) - logits[:, moods]
    )
    rows, taught = _taught(work, texts)
    logits[rows] += settings.TEACHER_SHARE * np.nan_to_num(taught - logits[rows])
    return _with_variants(work, answered(texts, logits), len(texts) // 8, random)


def _assisted_emoji(name: str, task: str, work: Path, random: Generator) -> Material:
    """Many emoji fit a tweet, and its author chose one. The assistants' answers say which others would."""
    texts, (goal,) = _MADE[name](work, random)
    others = softmax(mean_logits(work, "emoji-assistants", texts, outputs(task)), axis=1).astype(np.float16)
    made = Material(
        texts, [replace(goal, targets=goal.targets + settings.EMOJI_SHARE * (others - goal.targets))]
    )
    return suggestions.tactful(work, made) if task == "emoji" else made


_MADE: dict[str, Callable[[Path, Generator], Material]] = {
    "emoticons": partial(_distant, "sentiment140", "emoticon"),
    "emoji": suggestions.from_tweets,
    "emoji20": partial(_distant, "semeval2018-emoji", "emoji20"),
    "balanced tweets": _balanced_tweets,
    "written": _written,
    "identities": harmless.identities,
    "swearing": harmless.swearing,
    "names": harmless.names,
    "single emoji": harmless.single_emoji,
    "buried abuse": harmless.buried,
    "ratings": ratings,
    "teacher": _teacher,
    "assisted tweets": partial(_assisted, unlabelled.TWEETS),
    "assisted messages": partial(_assisted, _MESSAGES),
    "assisted emoji": partial(_assisted_emoji, "emoji", "emoji"),
    "assisted emoji20": partial(_assisted_emoji, "emoji20", "emoji20"),
    "emoji lines": suggestions.from_lines,
    "emoji guesses": suggestions.from_guesses,
}
