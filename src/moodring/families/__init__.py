"""The registry of model families. Each is imported only when it is used."""

from importlib import import_module
from typing import Any, NamedTuple

from moodring.errors import MoodringError, needs_extra


class Family(NamedTuple):
    scorer: str  # a class in the family's `scorer` module
    trainer: str  # and one in its `trainer` module
    extra: str = "train"  # installs whatever the family needs beyond the base


FAMILIES = {
    "fast": Family("FastScorer", "FastTrainer"),
    "svm": Family("SvmScorer", "SvmTrainer"),
    "fasttext": Family("FastTextScorer", "FastTextTrainer"),
    "cnn": Family("CnnScorer", "CnnTrainer"),
    "bilstm": Family("BiLstmScorer", "BiLstmTrainer"),
    "mlp": Family("MlpScorer", "MlpTrainer"),
    "transformer": Family("TransformerScorer", "TransformerTrainer", "transformer"),
}
_CAREFUL = Family("CarefulScorer", "", "careful")  # only the recipe trains one


def family_named(name: str) -> Family:
    if name not in FAMILIES:
        raise MoodringError(
            f"there is no family {name!r}: choose from {', '.join(FAMILIES)}, or upgrade moodring"
        )
    return FAMILIES[name]


def scorer_class(name: str) -> Any:
    return _imported(name, _CAREFUL if name == "careful" else family_named(name), "scorer")


def trainer_class(name: str) -> Any:
    return _imported(name, family_named(name), "trainer")


def _imported(name: str, family: Family, part: str) -> Any:
    with needs_extra(family.extra):
        return getattr(import_module(f"{__name__}.{name}.{part}"), getattr(family, part))
