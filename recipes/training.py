"""The stages that train networks, each by a course of `settings.py`."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import torch
from rich.progress import track

from moodring.engine.windows import Windowing
from moodring.families.fast.loop import Lesson, run
from moodring.families.fast.network import Network
from moodring.families.transformer.hardware import fast_dtype
from moodring.training.tokens import encode
from recipes import settings
from recipes.lessons import material
from recipes.networks import new_network, read_networks, write_networks
from recipes.settings import Course
from recipes.tasks import outputs
from recipes.words import read_vocabulary


def pretrain(work: Path, target: Path) -> None:
    torch.manual_seed(settings.SEED)
    network = new_network(np.load(work / "vectors.npy"))
    write_networks([trained(work, network, settings.PRETRAINING, settings.SEED)], target)


def train_assistants(course: Course, work: Path, target: Path) -> None:
    """Networks that start differently make different mistakes, so together they are better than any one."""
    networks = []
    for seed, widening in enumerate(course.widenings, settings.SEED + 1):
        torch.manual_seed(seed)
        (start,) = read_networks(work / "pretrained.safetensors")
        network = start if widening == 1 else new_network(start.embeddings.detach().numpy(), widening)
        networks.append(trained(work, network, course, seed))
    write_networks(networks, target)


def teach(start: str, course: Course, work: Path, target: Path) -> None:
    """Go on with the network of an earlier stage. Its emoji read only some of the hidden units."""
    (network,) = read_networks(work / f"{start}.safetensors")
    kept = torch.ones_like(network.heads.weight)
    kept[outputs("emoji"), settings.EMOJI_HIDDEN :] = 0
    network.heads.weight.data *= kept
    network.heads.weight.register_hook(lambda gradient: gradient * kept)
    write_networks([trained(work, network, course, settings.SEED)], target)


def trained(work: Path, network: Network, course: Course, seed: int) -> Network:
    lessons = [replace(_lesson(work, name), rows=rows) for name, rows in course.rows.items()]
    schedule = replace(course.schedule, bfloat16=fast_dtype(torch.device("cpu")) == torch.bfloat16)
    torch.manual_seed(seed)
    for _ in track(run(network, lessons, schedule, Windowing(), seed), "Training", schedule.steps):
        pass
    return network


@cache
def _lesson(work: Path, name: str) -> Lesson:
    texts, goals = material(work, name)
    return Lesson(encode(read_vocabulary(work), texts), goals, rows=0)
