"""Making, keeping and asking the recipe's networks."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from moodring.engine.kernel import Engine
from moodring.engine.windows import Windowing
from moodring.families.fast.network import Network
from moodring.families.fast.quantise import quantise
from moodring.training.tokens import encode
from recipes import settings
from recipes.tasks import outputs
from recipes.words import read_vocabulary

_TEXTS_AT_ONCE = 50_000


def new_network(vectors: np.ndarray, widening: int = 1) -> Network:
    worst_window = np.isin(outputs(), outputs("abuse", "harm"))
    return Network(vectors, widening * settings.FILTERS, widening * settings.HIDDEN, worst_window)


def read_networks(path: Path) -> list[Network]:
    """Those that a stage left in its file."""
    states: dict[str, dict[str, torch.Tensor]] = {}
    for key, tensor in sorted(load_file(path).items()):
        number, _, name = key.partition(".")
        states.setdefault(number, {})[name] = tensor
    networks = []
    for state in states.values():
        networks.append(
            new_network(state["embeddings"].numpy(), len(state["filter_biases"]) // settings.FILTERS)
        )
        networks[-1].load_state_dict(state)
    return networks


def write_networks(networks: list[Network], path: Path) -> None:
    save_file(torch.nn.ModuleList(networks).state_dict(), path)


def mean_logits(work: Path, stage: str, texts: list[str], columns: list[int]) -> np.ndarray:
    """What the networks of a stage say together, `[texts, columns]`."""
    vocabulary = read_vocabulary(work)
    engines = [Engine(quantise(each), Windowing()) for each in read_networks(work / f"{stage}.safetensors")]
    parts = []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        tokens = encode(vocabulary, texts[start : start + _TEXTS_AT_ONCE])
        parts.append(np.mean([each.logits(tokens, max(columns) + 1)[:, columns] for each in engines], axis=0))
    return np.vstack(parts)
