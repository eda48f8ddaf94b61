"""The careful model's stages. Each writes one file in the work folder."""

from pathlib import Path

import moodring
from moodring.families.careful.scorer import BUILT_IN_PARTS
from recipes.careful import cascade
from recipes.careful.fine_tuning import train_round
from recipes.careful.settings import FIRST_ROUND, SECOND_ROUND
from recipes.careful.teacher import ADAPTER

_FIRST_ADAPTER = "first-adapter.safetensors"


def _first_round(work: Path, target: Path) -> None:
    train_round(work, [FIRST_ROUND], None, target)


def _second_round(work: Path, target: Path) -> None:
    train_round(work, [FIRST_ROUND, SECOND_ROUND], work / _FIRST_ADAPTER, target)


def _cascade(work: Path, target: Path) -> None:
    cascade.build(work, moodring.load(work / "default.moodring"), target)


TEACHER_STAGES = {_FIRST_ADAPTER: _first_round, ADAPTER: _second_round}
LAST_STAGES = {BUILT_IN_PARTS.name: _cascade}  # after the default model's


def install(work: Path) -> None:
    BUILT_IN_PARTS.write_bytes((work / BUILT_IN_PARTS.name).read_bytes())
