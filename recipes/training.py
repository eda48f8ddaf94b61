"""The stages that train the network: on distant labels, and then on every task at once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from safetensors.torch import load_file, save_file

from moodring.engine.windows import Windowing
from moodring.families.fast.loop import Lesson, Schedule, run
from moodring.families.fast.network import Network
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.tasks import built_in_tasks, output_numbers


def new_network(work: Path, settings: Settings, seed: int) -> Network:
    outputs = output_numbers(built_in_tasks(work))
    worst_window = np.isin(np.concatenate(list(outputs.values())), outputs["abuse"])
    vectors = np.hstack([np.load(work / "vectors.npy"), np.load(work / "meanings.npy")])
    torch.manual_seed(seed)
    return Network(vectors, settings.filters, settings.hidden, worst_window)


def read_network(work: Path, settings: Settings, name: str) -> Network:
    network = new_network(work, settings, settings.seed)
    network.load_state_dict(load_file(work / name))
    return network


def trained(network: Network, lessons: Sequence[Lesson], schedule: Schedule, seed: int) -> Network:
    torch.manual_seed(seed)
    for _ in track(run(network, lessons, schedule, Windowing(), seed), "Training", schedule.steps):
        pass
    return network


def pretrain(work: Path, settings: Settings, target: Path) -> None:
    lessons = Lessons(work, settings.seed).mix(settings.pretraining_rows)
    network = trained(
        new_network(work, settings, settings.seed), lessons, settings.pretraining, settings.seed
    )
    save_file(network.state_dict(), target)
