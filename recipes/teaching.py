"""The stages in which the one network learns from the teacher and the specialists."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from safetensors.torch import save_file as save_network

from moodring.families.fast.loop import Lesson
from moodring.text.tokeniser import Tokens
from moodring.training.distillation.student import probabilities
from moodring.training.goals import Goal
from moodring.training.tokens import encode, from_sizes, ranges, stack
from recipes.answers import answered
from recipes.lessons import Lessons
from recipes.settings import Settings, Term
from recipes.specialists import mean_logits
from recipes.teacher import TAUGHT
from recipes.training import read_network, trained
from recipes.typos import misspelt

_LONGEST_SCRAP = 6  # tokens


def label(work: Path, settings: Settings, target: Path) -> None:
    """Save tokens, and the logits that the network should give them for the `TAUGHT` tasks."""
    lessons, random = Lessons(work, settings.seed), np.random.default_rng(settings.seed)

    def by_specialists(tokens: Tokens) -> np.ndarray:
        return np.hstack([mean_logits(lessons, settings, task, tokens) for task in TAUGHT])

    texts, by_teacher = answered(lessons, settings)
    whole = encode(lessons.vocabulary, texts)
    logits = settings.teacher_share * by_teacher + (1 - settings.teacher_share) * by_specialists(whole)
    rows = random.choice(np.flatnonzero(np.diff(whole.bounds) > 1), settings.typos, replace=False)
    typos = encode(lessons.vocabulary, [misspelt(texts[row], random) for row in rows])
    # Scraps too, for the short messages of chats, which tweets and reviews lack.
    starts = random.integers(len(whole.ids) - _LONGEST_SCRAP, size=settings.scraps)
    sizes = random.integers(1, _LONGEST_SCRAP + 1, len(starts))
    scraps = from_sizes(whole.ids[ranges(starts, starts + sizes)], sizes)
    every = np.vstack([logits, logits[rows], by_specialists(scraps)]).astype(np.float16)
    save_file({**stack([whole, typos, scraps])._asdict(), "logits": every}, target)


def teach(work: Path, settings: Settings, target: Path) -> None:
    _learn(work, settings, "pretrained.safetensors", settings.teaching, target)


def revise(work: Path, settings: Settings, target: Path) -> None:
    _learn(work, settings, "taught.safetensors", settings.revising, target)


def polish(work: Path, settings: Settings, target: Path) -> None:
    _learn(work, settings, "revised.safetensors", settings.polishing, target)


def _learn(work: Path, settings: Settings, start: str, term: Term, target: Path) -> None:
    lessons, network = Lessons(work, settings.seed), read_network(work, settings, start)
    mix = [_taught(lessons, settings, term), _emoji20(lessons, settings, term.emoji20)]
    mix += lessons.mix(term.rows)
    save_network(trained(network, mix, term.schedule, settings.seed).state_dict(), target)


def _taught(lessons: Lessons, settings: Settings, term: Term) -> Lesson:
    saved, goals = load_file(lessons.work / "labelled.safetensors"), []
    for name, weight in term.weights.items():
        task, outputs = lessons.tasks[name], lessons.outputs[name]
        targets = probabilities(task, saved["logits"][:, outputs].astype(np.float32) / settings.temperature)
        goals.append(Goal(targets, outputs, task.multi_label, weight, temperature=settings.temperature))
    return Lesson(Tokens(saved["ids"], saved["bounds"]), goals, term.taught)


def _emoji20(lessons: Lessons, settings: Settings, rows: int) -> Lesson:
    """Many emoji fit a tweet, and its author chose one. The specialists' answers say which others would."""
    (lesson,) = lessons.mix({"semeval2018-emoji": rows})
    (goal,), share = lesson.goals, settings.emoji20_specialists_share
    soft = probabilities(lessons.tasks["emoji20"], mean_logits(lessons, settings, "emoji20", lesson.tokens))
    return replace(lesson, goals=[replace(goal, targets=(1 - share) * goal.targets + share * soft)])
