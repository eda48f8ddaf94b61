"""The last stage: quantise the student, and calibrate what the kernel really gives."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from moodring import datasets
from moodring.datasets import Example
from moodring.engine.windows import Windowing
from moodring.families.fast.network import Network
from moodring.families.fast.quantise import quantise
from moodring.families.fast.scorer import FastScorer
from moodring.model.model import Model
from moodring.model.task import Task
from moodring.text.texts import Texts
from moodring.training.calibration import calibrate, with_temperature
from recipes import corpus, messages, settings, suggestions
from recipes.careful.examples import targets
from recipes.careful.settings import FIRST_ROUND, SECOND_ROUND
from recipes.language import with_language_check
from recipes.networks import read_networks
from recipes.tasks import built_in_tasks, outputs
from recipes.words import read_vocabulary

_OTHER_SOURCES = {
    "recipes/written, recipes/emoji_lines": "Model-written and model-labelled for moodring (MIT)",
    "FacebookAI/roberta-large": "Liu et al. 2019 (MIT)",
    settings.WORD_ENCODER: "Reimers and Gurevych 2019 (Apache-2.0)",
    settings.SENTENCE_ENCODER: "Reimers and Gurevych 2019 (Apache-2.0)",
    "CLDR's emoji keywords": "Unicode (Unicode License)",
    "Faker's names": "Faraglia and contributors (MIT)",
}


def calibrated(work: Path, target: Path) -> None:
    (network,) = read_networks(work / "polished.safetensors")
    with_language_check(work, model_of(work, network)).save(target)


def model_of(work: Path, network: Network) -> Model:
    tasks, weights = built_in_tasks(), quantise(network)
    heads = {
        name: getattr(weights, name)[outputs(*tasks)] for name in ("heads", "head_biases", "worst_window")
    }
    scorer = FastScorer(read_vocabulary(work), weights._replace(**heads), Windowing())
    courses = (
        settings.PRETRAINING,
        settings.MOOD_ASSISTANTS,
        settings.ASSISTANTS,
        settings.STUDENT,
        settings.POLISHING,
    )
    used = {*settings.WORD_WEIGHTS, *settings.ASKED, *(name for course in courses for name in course.rows)}
    used |= {*FIRST_ROUND.draws, *SECOND_ROUND.draws}  # the teacher's
    credits = {name: datasets.describe(name).credit for name in datasets.names() if name in used}
    fitted = [_calibrated_task(work, scorer, task) for task in tasks.values()]
    return Model(scorer, fitted, {"trained_on": credits | _OTHER_SOURCES})


def _validation(work: Path, name: str, task: Task) -> list[Example]:
    if name == "written":
        made = messages.examples("validation", np.random.default_rng(settings.SEED))[task.name]
        return [example for example in made if len(example.unknown) < len(task.labels)]
    if (
        name == "harmless reviews"
    ):  # the other sets were collected for their abuse, of which most text has none
        return [
            Example(each.text, ()) for each in corpus.examples(work, "review-sentences", "validation")[::4]
        ]
    if name == "emoji":
        return suggestions.tweets(work, "validation")
    return _two_sided(corpus.examples(work, name, "validation"))


def _calibrated_task(work: Path, scorer: FastScorer, task: Task) -> Task:
    sets = [_validation(work, name, task) for name in settings.CALIBRATED_ON[task.name]]
    if task.name == "emotion":  # as much of the one as of the other
        sets = [examples[: min(map(len, sets))] for examples in sets]
    examples, columns = [example for own in sets for example in own], outputs(task.name)
    logits = scorer.logits(Texts.from_strings(each.text for each in examples), columns[-1] + 1)[:, columns]
    if task.multi_label:
        task = calibrate(task, logits, targets(examples, task))
        thresholds = np.clip(task.decisions, *settings.THRESHOLD_RANGES[task.name])
        if task.kind == "graded":  # whatever abuse holds, `offensive` must hold too
            thresholds = np.maximum(thresholds, thresholds[0])
        return replace(task, decisions=tuple(thresholds))
    answers = np.array([task.labels.index(each.labels[0]) for each in examples])
    if task.name == "sentiment":
        # Users' messages come in no fixed mix of moods, so each label of each set weighs the same.
        groups = np.repeat(np.arange(len(sets)), list(map(len, sets))) * len(task.labels) + answers
        return with_temperature(task, logits, answers, 1 / np.bincount(groups)[groups], biases=True)
    if task.name == "emoji":  # a suggestion should be the likeliest emoji, so there are no offsets
        return with_temperature(task, logits, answers)
    return calibrate(task, logits, answers)


def _two_sided(examples: list[Example]) -> list[Example]:
    """A set that only ever says yes to a label would make that label seem commoner than it is."""
    partial = {label for example in examples for label in example.unknown if not example.labels}
    denied = {
        label
        for example in examples
        if not example.labels
        for label in partial
        if label not in example.unknown
    }
    return [example._replace(unknown=(*example.unknown, *(partial - denied))) for example in examples]
