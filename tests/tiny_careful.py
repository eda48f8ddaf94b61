"""A careful model whose encoder is tiny. Its large model finds every text positive, and an attack."""

import hashlib
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel

import moodring
from moodring.families.careful import scorer
from moodring.families.careful.download import FILES, FOLDER_VARIABLE, PinnedEncoder
from moodring.families.careful.gate import Gate
from moodring.families.transformer.int8 import input_ranges
from moodring.model import model
from moodring.model.file import write_file
from tests import tiny

WORDS = ["good", "bad", "day", "night", "a", "the", "is"]
ASKED_BYTES = 40  # the gate asks about texts up to this size
_SURE = {("sentiment", "positive"), ("abuse", "offensive"), ("abuse", "attack")}


def install(folder, monkeypatch):
    """Make `load(careful=True)` give the tiny model, here and in this process's forks."""
    encoder = Path(tiny.save_encoder(folder / "encoder", WORDS))
    write_file(folder / "parts", *_parts(encoder))
    monkeypatch.setenv(FOLDER_VARIABLE, str(encoder))
    monkeypatch.setattr(scorer, "BUILT_IN_PARTS", folder / "parts")
    monkeypatch.setattr(scorer, "_loaded", {})
    monkeypatch.setattr(model, "_careful", model._careful.__wrapped__)
    return encoder


def _parts(folder):
    every = [(task.name, label) for task in moodring.load().tasks.values() for label in task.labels]
    outputs = [output for output in every if not output[0].startswith("emoji")]
    encoder, count = AutoModel.from_pretrained(folder, add_pooling_layer=False), len(outputs)
    ranges = input_ranges(encoder, lambda: encoder(torch.arange(len(WORDS))[None]))
    layer, width, random = next(iter(ranges)), encoder.config.hidden_size, np.random.default_rng(0)
    gate = Gate(np.zeros((count + 1, 1)), np.zeros(1), np.zeros(1), np.array(0.0), np.array(0.0))
    gate = gate._replace(threshold=gate.worth(np.zeros((1, count)), np.array([ASKED_BYTES]))[0])
    tensors = {
        **{f"large.ranges.{name}": each.detach().numpy() for name, each in ranges.items()},
        f"large.adapter.{layer}.down": random.normal(size=(2, width)),
        f"large.adapter.{layer}.up": random.normal(size=(width, 2)),
        "large.head.weight": random.normal(size=(count, width)) / width,
        "large.head.bias": np.array([5.0 if output in _SURE else -5.0 for output in outputs]),
        "blend.columns": np.array([every.index(output) for output in outputs]),
        "blend.fast_weights": np.full(count, 0.1),
        "blend.large_weights": np.ones(count),
        "blend.biases": np.zeros(count),
        **{f"gate.{name}": np.asarray(each) for name, each in gate._asdict().items()},
    }
    digests = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in FILES}
    large = {
        "encoder": PinnedEncoder("tests/tiny", "0" * 40, 100_000_000, digests)._asdict(),
        "tokens": 16,
        "worst_window": [task in ("abuse", "harm") for task, _ in outputs],
    }
    return {"tasks": [], "settings": {"large": large, "tasks": list(dict(outputs))}}, tensors
