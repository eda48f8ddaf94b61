"""The last stages: quantise the network, then calibrate what the kernel really gives."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from moodring import datasets
from moodring.datasets import Example
from moodring.engine.windows import Windowing
from moodring.families.fast.network import Network
from moodring.families.fast.quantise import quantise
from moodring.families.fast.scorer import FastScorer
from moodring.model.model import Model, load
from moodring.model.task import Task
from moodring.text.texts import Texts
from moodring.training.calibration import calibrate, with_temperature
from recipes import corpus, derived
from recipes.language import with_language_check
from recipes.lessons import targets_of
from recipes.settings import Settings
from recipes.tasks import built_in_tasks, output_numbers
from recipes.training import read_network
from recipes.words import read_vocabulary

_VALIDATION = {
    "sentiment": ("semeval-sentiment", "review-sentences"),
    "emotion": ("semeval2018-emotion", "goemotions"),
    "abuse": ("olid", "formspring", "edos"),
    "emoji20": ("semeval2018-emoji",),
}
_OTHER_SOURCES = {
    "recipes/written": "Model-written and model-labelled for moodring (MIT)",
    "FacebookAI/roberta-base": "Liu et al. 2019 (MIT)",
    "sentence-transformers/all-mpnet-base-v2": "Reimers and Gurevych 2019 (Apache-2.0)",
}
_HARMLESS_STEP = 4
_LEAST_OFFENSIVE = 0.35  # lower, more harmless mentions of an identity are flagged, for no better macro-F1
_LEAST_HATE = 0.45  # at the threshold of its best F1, much that is merely profane would be called hate
_LEAST_EMOTION = 0.3  # a rare emotion's F1 is best lower still, but there it would mostly be wrong


def quantised(work: Path, settings: Settings, target: Path) -> None:
    model_of(work, read_network(work, settings, "trained.safetensors")).save(target)


def model_of(work: Path, network: Network) -> Model:
    tasks, weights = built_in_tasks(work), quantise(network)
    kept = slice(output_numbers(tasks)["emoticon"][0])
    weights = weights._replace(
        heads=weights.heads[kept],
        head_biases=weights.head_biases[kept],
        worst_window=weights.worst_window[kept],
    )
    about = {"trained_on": {name: datasets.describe(name).credit for name in corpus.SETS} | _OTHER_SOURCES}
    return Model(FastScorer(read_vocabulary(work), weights, Windowing()), tasks.values(), about)


def calibrated(work: Path, settings: Settings, target: Path) -> None:
    with_language_check(work, with_calibration(work, load(work / "quantised.moodring"))).save(target)


def with_calibration(work: Path, model: Model) -> Model:
    return Model(
        model.scorer, [_calibrated_task(work, model, task) for task in model.tasks.values()], model.about
    )


def _calibrated_task(work: Path, model: Model, task: Task) -> Task:
    if task.name == "emoji":
        sets = [derived.emoji(work, task.labels, "validation")]
    else:
        sets = [corpus.examples(work, name, "validation") for name in _VALIDATION[task.name]]
    if task.name == "emotion":  # as much of the one as of the other
        sets = [examples[: min(map(len, sets))] for examples in sets]
    if task.name == "abuse":  # those sets were collected for their abuse, of which most text has none
        reviews = corpus.examples(work, "review-sentences", "validation")
        sets.append([Example(example.text, ()) for example in reviews[::_HARMLESS_STEP]])
    examples = [example for own in sets for example in _two_sided(own)]
    outputs = output_numbers(dict(model.tasks))[task.name]
    logits = model.scorer.logits(Texts.from_strings(example.text for example in examples), outputs[-1] + 1)
    logits, targets = logits[:, outputs], targets_of(examples, task)
    if task.name == "sentiment":
        # Users' messages come in no fixed mix of moods, so each label of each set weighs the same.
        groups = np.repeat(np.arange(len(sets)), list(map(len, sets))) * len(task.labels) + targets.argmax(
            axis=1
        )
        return with_temperature(
            task, logits, targets.argmax(axis=1), 1 / np.bincount(groups)[groups], biases=True
        )
    if task.name == "emoji":  # a suggestion should be the likeliest emoji, so there are no offsets
        return with_temperature(task, logits, targets.argmax(axis=1))
    task = calibrate(task, logits, targets if task.multi_label else targets.argmax(axis=1))
    if not task.multi_label:
        return task
    # Whatever abuse holds, `offensive` must hold too.
    offensive = max(task.decisions[0], _LEAST_OFFENSIVE)
    floors = (offensive, offensive, max(offensive, _LEAST_HATE)) if task.kind == "graded" else _LEAST_EMOTION
    return replace(task, decisions=tuple(np.maximum(task.decisions, floors)))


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
