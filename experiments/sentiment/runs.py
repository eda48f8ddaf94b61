"""The sentiment paper's runs, in the order that they are done."""

from functools import partial
from typing import Any

from experiments.run import BUILT_IN, FROM_SCRATCH, Run
from experiments.sentiment.data import task

_SAMPLE, _STUDY_SAMPLE, _SWARM_SAMPLE = 100_000, 20_000, 10_000
_LEARNS = {"initial_weights": "glorot"}
_STUDY_EPOCHS, _SWARM_EPOCHS, _PARTICLES = 8, 3, 20
# In passes through the network, a step of backpropagation costs three, and a swarm's two for each particle.
PASSES = {"backpropagation": 3, "swarm": 2 * _PARTICLES}

# A study varies one setting of the paper's network. Its first value is that of the run `study-base`.
STUDIES: dict[str, list[Any]] = {
    "activation": ["tanh", "sigmoid", "relu", "linear"],
    "layers": [(600, 200, 20), (600,), (600, 200), (600, 200, 10), (600, 200, 60, 20)],
    "word2vec": ["cbow", "skip-gram"],
    "initial_weights": ["glorot", "uniform"],
    "clean": [True, False],
}


def runs(quick: bool = False) -> list[Run]:
    data = task(quick)
    sampled = partial(Run, sample=_SAMPLE)
    brief = {"epochs": 3, "bf16": True}
    studied = _LEARNS | {"epochs": _STUDY_EPOCHS, "patience": _STUDY_EPOCHS, "batch_size": 250}
    variants = {"study-base": {}} | {
        study_name(setting, value): {setting: value}
        for setting, values in STUDIES.items()
        for value in values[1:]
    }
    return [
        Run("all-written", "`mlp`, as written", data, "mlp", "paper", {"epochs": 2, "bf16": True}),
        sampled(
            "sample-glorot",
            "`mlp`, as written but for Glorot's weights",
            data,
            "mlp",
            "paper",
            _LEARNS | brief,
        ),
        sampled("sample-mlp", "`mlp`, our defaults", data, "mlp", settings=brief),
        sampled("sample-svm", "`svm`, words only", data, "svm", settings={"characters": 0}),
        sampled("sample-fasttext", "`fasttext`", data, "fasttext"),
        sampled("sample-cnn", "`cnn`", data, "cnn", settings=brief),
        sampled("sample-fast-scratch", "`fast`, from scratch", data, "fast", settings=FROM_SCRATCH),
        sampled("sample-fast-pretrained", "`fast`, pretrained", data, "fast"),
        Run("built-in", "`fast`, the built-in model as it is", data, BUILT_IN),
        *(
            Run(name, name, data, "mlp", "paper", studied | change, _STUDY_SAMPLE)
            for name, change in variants.items()
        ),
        *(
            Run(f"training-{method}", method, data, "mlp", "paper", _at_equal_compute(method), _SWARM_SAMPLE)
            for method in PASSES
        ),
    ]


def study_name(setting: str, value: Any) -> str:
    return "study-base" if value == STUDIES[setting][0] else f"study-{setting}-{spelled(value)}"


def spelled(value: Any) -> str:
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def _at_equal_compute(method: str) -> dict[str, Any]:
    """With 40 tokens, which hold a tweet, the swarm need not move weights that only ever meet padding."""
    epochs = _SWARM_EPOCHS * PASSES["swarm"] // PASSES[method]
    steps = {"epochs": epochs, "patience": epochs, "batch_size": 200, "min_steps": 1}
    return _LEARNS | steps | {"training": method, "particles": _PARTICLES, "tokens": 40}
