"""The stage that trains a few networks for each task, on that task's labels alone.

They are better together than any one. They have also read every label and the distant ones, which the
teacher has not, so their mean with the teacher is better than either.
"""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from moodring.engine.kernel import Engine
from moodring.engine.weights import Weights
from moodring.engine.windows import Windowing
from moodring.families.fast.quantise import quantise
from moodring.text.tokeniser import Tokens
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.training import new_network, read_network, trained


def train(work: Path, settings: Settings, target: Path) -> None:
    lessons, saved = Lessons(work, settings.seed), {}
    for task, (rows, members) in settings.specialists.items():
        for number, (pretrained, schedule) in enumerate(members):
            seed = settings.seed + 1 + number
            start = (
                read_network(work, settings, "pretrained.safetensors")
                if pretrained
                else new_network(work, settings, seed)
            )
            weights = quantise(trained(start, lessons.mix(rows), schedule, seed))
            saved |= {f"{task}.{number}.{field}": array for field, array in weights._asdict().items()}
    save_file(saved, target)


def mean_logits(lessons: Lessons, settings: Settings, task: str, tokens: Tokens) -> np.ndarray:
    saved, outputs = load_file(lessons.work / "specialists.safetensors"), lessons.outputs[task]
    members = [
        Weights(*(saved[f"{task}.{number}.{field}"] for field in Weights._fields))
        for number in range(len(settings.specialists[task].members))
    ]
    each = (Engine(weights, Windowing()).logits(tokens, outputs[-1] + 1)[:, outputs] for weights in members)
    return sum(each) / len(members)
