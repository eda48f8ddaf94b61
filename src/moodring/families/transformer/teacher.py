"""A Hugging Face classifier, as a teacher to distil."""

from itertools import chain
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from moodring.errors import MoodringError
from moodring.families.transformer.hardware import device, fast_dtype
from moodring.families.transformer.network import answers
from moodring.families.transformer.pretrained import (
    longest_window,
    open_config,
    open_tokeniser,
    opening,
    with_weights,
)
from moodring.families.transformer.windows import Cutter
from moodring.model.task import Task
from moodring.training.distillation.cache import fingerprint

_UNUSED_ID = -1
_INCIDENTAL = ("_name_or_path", "transformers_version")  # a teacher that has moved is the same teacher


class TransformerTeacher:
    def __init__(self, name: str, task: str) -> None:
        config = open_config(name)
        self.task = _task(name, config, task)
        self._tokeniser = tokeniser = open_tokeniser(name, config)
        if getattr(config, "pad_token_id", None) is None:  # a decoder takes no batch without one
            config.pad_token_id = _UNUSED_ID
        with opening(name):
            network, missing = with_weights(
                AutoModelForSequenceClassification, name, config=config, trust_remote_code=False
            )
        if missing:
            raise _untrained(name)
        tokens, self._where = longest_window(config, tokeniser), device()
        self._cutter = Cutter(lambda text, marked: _encode(tokeniser, text, marked), tokens)
        dtype, backend = fast_dtype(self._where), getattr(tokeniser, "backend_tokenizer", None)
        settings = {key: value for key, value in config.to_dict().items() if key not in _INCIDENTAL}
        rules = backend.to_str() if backend else sorted(tokeniser.get_vocab().items())
        weights = {key: tensor.numpy() for key, tensor in network.state_dict().items()}
        self.identity = fingerprint([settings, rules, tokens, str(dtype)], weights)
        self._network = network.to(self._where, dtype)

    def vectors(self, words: list[str]) -> np.ndarray:
        """The sum of a word's pieces, over the root of their number."""
        table = self._network.get_input_embeddings().weight.data.float().cpu()
        table = functional.layer_norm(table - table.mean(dim=0), table.shape[1:], eps=1e-12)
        spaced = [word and f" {word}" for word in words]  # as inside a text, where most words are
        rows = self._tokeniser(spaced, add_special_tokens=False, verbose=False)["input_ids"]
        ids, sizes = torch.tensor([*chain.from_iterable(rows)]), torch.tensor([*map(len, rows)])
        sums = functional.embedding_bag(ids, table, sizes.cumsum(0) - sizes, mode="sum")
        return (sums / sizes.clamp(1).sqrt()[:, None]).numpy()

    def logits(self, texts: list[str], threads: int | None = None) -> np.ndarray:
        """The threads are PyTorch's to choose."""
        windows = self._cutter.cut(texts)
        return windows.mean_per_text(answers(self._forward, windows.rows, 0, self._where))

    def _forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self._network(input_ids=ids, attention_mask=mask).logits


def _encode(tokeniser: Any, text: str, marked: bool) -> list[int]:
    return tokeniser.encode(text, add_special_tokens=marked, verbose=False)


def _task(name: str, config: Any, task: str) -> Task:
    """As the library's own pipeline reads the head: a single output is a label that may hold."""
    if not any(kind.endswith("ForSequenceClassification") for kind in config.architectures or ()):
        raise _untrained(name)
    if config.problem_type == "regression":
        raise MoodringError(f"{name} predicts numbers, not labels: choose a classifier")
    labels = tuple(str(label) for _, label in sorted(config.id2label.items()))
    if len(set(labels)) < len(labels):
        raise MoodringError(f"{name} has two labels of one name: mend id2label in its config.json")
    several = config.problem_type == "multi_label_classification" or len(labels) == 1
    return Task(task, labels, "multi" if several else "single")


def _untrained(name: str) -> MoodringError:
    return MoodringError(
        f"{name} has no trained head that classifies texts: choose a fine-tuned classifier, "
        f"or make one with moodring train --family transformer --set encoder={name}"
    )
