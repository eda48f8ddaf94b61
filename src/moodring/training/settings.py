"""Making a family's trainer from a preset and settings, given as Python values or as command-line text."""

import os
import re
from collections.abc import Mapping
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
import numpy as np
from msgspec import inspect

from moodring.errors import MoodringError
from moodring.families import trainer_class
from moodring.training.trainer import Trainer

_PLAIN_KINDS = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.StrType: "text",
    inspect.NoneType: "none",
    inspect.CustomType: "a file's path",
}


def make_trainer(family: str, preset: str | None, settings: Mapping[str, Any]) -> Trainer:
    """Settings override the preset, which overrides the defaults."""
    kind = trainer_class(family)
    if preset is not None and preset not in kind.presets:
        cure = f"choose from {', '.join(kind.presets)}" if kind.presets else "it has none"
        raise MoodringError(f"the family {family} has no preset {preset!r}: {cure}")
    return configured(kind, f"the family {family}", settings, kind.presets.get(preset, {}))


def configured(
    kind: Any, owner: str, settings: Mapping[str, Any], base: Mapping[str, Any] | None = None
) -> Any:
    """A dataclass of settings, each checked against its field's type, over those in `base`."""
    hints, names = get_type_hints(kind, include_extras=True), [field.name for field in fields(kind)]
    for name in settings:
        if name not in names:
            near = "".join(f" (did you mean {each}?)" for each in get_close_matches(name, names, 1))
            raise MoodringError(
                f"{owner} has no setting {name!r}{near}: choose from {', '.join(sorted(names))}"
            )
    chosen = {name: _converted(name, value, hints[name]) for name, value in settings.items()}
    return kind(**{**(base or {}), **chosen})


def recorded(trainer: object) -> dict[str, Any]:
    """The settings as JSON's types. A path keeps only its file's name, since models are passed around."""
    settings = msgspec.json.decode(msgspec.json.encode(trainer, enc_hook=lambda path: path.name))
    return {name: public_name(value) if isinstance(value, str) else value for name, value in settings.items()}


def public_name(name: str) -> str:
    """A model's name on a hub as it is; of a file or folder, only the last part."""
    return Path(name).name if Path(name).exists() else name


def _converted(name: str, value: Any, hint: Any) -> Any:
    kind = inspect.type_info(hint)
    try:
        return msgspec.convert(_plain(value, kind), hint, strict=False, dec_hook=lambda _, path: Path(path))
    except msgspec.MsgspecError:
        raise MoodringError(f"the setting {name} must be {_described(kind)}, not {value!r}") from None


def _plain(value: Any, kind: inspect.Type) -> Any:
    """What msgspec does not read by itself: NumPy's numbers, paths, and values as people type them."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(kind, inspect.VarTupleType) and isinstance(value, str | int):
        return str(value).strip("[]()").replace(",", " ").split()
    if not isinstance(value, str):
        return value
    if value.lower() == "none" and getattr(kind, "includes_none", False):
        return None
    return msgspec.json.decode(value) if value.startswith("{") else re.sub(r"^(?=\.\d+$)", "0", value)


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return (kind.extra_json_schema or {}).get("description") or _described(kind.type)
        case inspect.UnionType():
            return ", or ".join(map(_described, kind.types))
        case inspect.LiteralType():
            return " or ".join(map(str, kind.values))
        case inspect.VarTupleType():
            return f"a list, each {_described(kind.item_type)}"
        case inspect.StructType():
            return "a mapping of " + ", ".join(
                f"{each.name} ({_described(each.type)})" for each in kind.fields
            )
    return _PLAIN_KINDS.get(type(kind), "of another type")
