"""The model file: safetensors, with a JSON manifest in its header. Reading one runs none of its content."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from moodring.atomic import replacing
from moodring.errors import MoodringError

FORMAT = 2
_KEY = "moodring"
_CALIBRATION = ("scales", "biases", "decisions")


def write_file(path: Path, manifest: dict[str, Any], tensors: dict[str, np.ndarray]) -> None:
    tensors = {name: np.require(tensor, requirements="C") for name, tensor in tensors.items()}
    manifest = json.loads(json.dumps({"format": FORMAT, **manifest}))  # as it will be read back
    _require_finite(f"the model was not saved to {path}", manifest, tensors)
    header = json.dumps({**manifest, "checksum": _checksum(manifest, tensors)})
    with replacing(path) as temporary:
        temporary.write_bytes(save(tensors, {_KEY: header}))


def read_file(path: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    if not path.exists():
        raise FileNotFoundError(2, "No such model file", str(path))
    if not path.is_file():
        raise MoodringError(f"{path} is not a model file")
    try:
        with safe_open(path, "numpy") as file:
            manifest = json.loads((file.metadata() or {})[_KEY])
            newer = manifest["format"] > FORMAT
            tensors = {} if newer else {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise damaged(path) from error
    if newer:
        raise MoodringError(
            f"{path} is in model format {manifest['format']}, which is newer than this moodring's {FORMAT}: "
            "upgrade moodring"
        )
    if manifest.pop("checksum", None) != _checksum(manifest, tensors):
        raise damaged(path)
    try:
        _require_finite(f"{path} cannot be used", manifest, tensors)
    except MoodringError:  # which is a ValueError too
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise damaged(path) from error
    return manifest, tensors


def damaged(path: Path) -> MoodringError:
    return MoodringError(f"{path} is damaged, or is not a moodring model: copy it or save it again")


def _require_finite(failure: str, manifest: dict[str, Any], tensors: dict[str, np.ndarray]) -> None:
    numbers = {f"the tensor {name}": tensor for name, tensor in tensors.items() if tensor.dtype.kind == "f"}
    for task in manifest["tasks"]:
        calibration = [number for field in _CALIBRATION for number in task.get(field, ())]
        numbers[f"the calibration of {task['name']}"] = np.array(calibration, float)
    for name, values in numbers.items():
        if not np.isfinite(values).all():
            raise MoodringError(
                f"{failure}: {name} holds NaN or infinity. Train it again, with a lower learning rate"
            )


def _checksum(manifest: dict[str, Any], tensors: dict[str, np.ndarray]) -> int:
    value = zlib.crc32(json.dumps(manifest, sort_keys=True).encode())
    for name, tensor in sorted(tensors.items()):
        value = zlib.crc32(tensor.data, zlib.crc32(f"{name}{tensor.dtype}{tensor.shape}".encode(), value))
    return value
