"""The stages in which specialists label many texts, and the one network learns from their mean.

The labelled sets are small, and the tasks compete for one narrow network. A few networks for each task are
better together than any one, and their answers on a million texts are more than a network can overfit.
"""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from safetensors.torch import save_file as save_network
from scipy.special import expit, softmax

from moodring.engine.kernel import Engine
from moodring.engine.windows import Windowing
from moodring.families.fast.loop import Lesson
from moodring.families.fast.quantise import quantise
from moodring.text.tokeniser import Tokens
from moodring.training.goals import Goal
from moodring.training.tokens import encode, from_sizes, ranges, stack
from recipes import corpus
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.training import new_network, read_network, trained

_SCRAPS = 0.15  # for each text
_LONGEST_SCRAP = 6  # tokens


def label(work: Path, settings: Settings, target: Path) -> None:
    """Save the texts' tokens and, for each task that has specialists, their mean logits."""
    lessons = Lessons(work, settings.seed)
    tokens = _texts_to_label(lessons, settings)
    saved = tokens._asdict()
    for task, (rows, members) in settings.specialists.items():
        outputs, summed = lessons.outputs[task], 0
        for seed, (pretrained, schedule) in enumerate(members, settings.seed + 1):
            start = (
                read_network(work, settings, "pretrained.safetensors")
                if pretrained
                else new_network(work, settings, seed)
            )
            engine = Engine(quantise(trained(start, lessons.mix(rows), schedule, seed)), Windowing())
            summed += engine.logits(tokens, outputs[-1] + 1)[:, outputs]
        saved[task] = np.ascontiguousarray(summed / len(members), np.float16)
    save_file(saved, target)


def train(work: Path, settings: Settings, target: Path) -> None:
    lessons = Lessons(work, settings.seed)
    network = read_network(work, settings, "pretrained.safetensors")
    mix = [_taught(lessons, settings), *lessons.mix(settings.training_rows)]
    save_network(trained(network, mix, settings.training, settings.seed).state_dict(), target)


def _texts_to_label(lessons: Lessons, settings: Settings) -> Tokens:
    random, texts = np.random.default_rng(settings.seed), []
    for name, count in settings.texts_to_label.items():
        own = corpus.whole_texts(lessons.work, name)
        texts += [own[row] for row in np.resize(random.permutation(len(own)), count)]
    whole = encode(lessons.vocabulary, texts)
    # Scraps of them too, for the short messages of chats, which tweets and reviews lack.
    starts = random.integers(len(whole.ids) - _LONGEST_SCRAP, size=int(_SCRAPS * len(texts)))
    sizes = random.integers(1, _LONGEST_SCRAP + 1, len(starts))
    return stack([whole, from_sizes(whole.ids[ranges(starts, starts + sizes)], sizes)])


def _taught(lessons: Lessons, settings: Settings) -> Lesson:
    saved, goals = load_file(lessons.work / "labelled.safetensors"), []
    for name, weight in settings.taught_weights.items():
        several, logits = lessons.tasks[name].multi_label, saved[name].astype(np.float32)
        goals.append(
            Goal(
                expit(logits) if several else softmax(logits, axis=1), lessons.outputs[name], several, weight
            )
        )
    return Lesson(Tokens(saved["ids"], saved["bounds"]), goals, settings.taught_rows)
