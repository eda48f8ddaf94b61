"""Finding an encoder's files: in a folder that the user names, in the cache, or on Hugging Face."""

import hashlib
import logging
import os
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from rich.filesize import decimal

from moodring.errors import MoodringError

FOLDER_VARIABLE = "MOODRING_ENCODER"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
_log = logging.getLogger("moodring")


class PinnedEncoder(NamedTuple):
    name: str
    revision: str
    size: int  # of its files, in bytes
    digests: dict[str, str]  # the SHA-256 of each of `FILES`
    purpose: str = "the careful model"
    variable: str = FOLDER_VARIABLE  # in the environment, where it may name a folder with the files


ROBERTA_LARGE = PinnedEncoder(
    "FacebookAI/roberta-large",
    "722cf37b1afa9454edce342e7895e588b6ff1d59",
    1_423_056_824,
    {
        "config.json": "82ba49810e6441735e696033ac2512ee09da555507b2917ac3865b202d592cc3",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        "model.safetensors": "047c85f0b96269cd62e6f732644f067004eebd95af5b5d35965ae2528f13bf38",
    },
)


def encoder_folder(encoder: PinnedEncoder) -> Path:
    """A folder with the very files that are pinned. Only missing files open a connection."""
    named = os.environ.get(encoder.variable)
    folder = Path(named).expanduser() if named else _downloaded(encoder)
    for name in FILES:
        path = folder / name
        if not path.is_file():
            raise MoodringError(f"{encoder.variable} is {named}, which has no {name}. {_by_hand(encoder)}")
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == encoder.digests[name]:
                continue
        if named:
            raise MoodringError(f"{path} is damaged, or is not that of {encoder.name}. {_by_hand(encoder)}")
        raise MoodringError(
            f"the download of {encoder.name} is damaged: delete {path.resolve()}, and try again"
        )
    return folder


def _downloaded(encoder: PinnedEncoder) -> Path:
    paths = [try_to_load_from_cache(encoder.name, name, revision=encoder.revision) for name in FILES]
    if not all(isinstance(path, str) for path in paths):
        size = decimal(encoder.size)
        _log.warning(f"Downloading {encoder.name} ({size}) from huggingface.co for {encoder.purpose}, once")
        try:
            paths = [hf_hub_download(encoder.name, name, revision=encoder.revision) for name in FILES]
        except Exception as error:  # the library and its two transports share no base class
            cause = str(error).strip().partition("\n")[0].partition(". ")[0] or type(error).__name__
            raise MoodringError(
                f"cannot download {encoder.name} ({cause}). Check the network, and the disk's room. "
                + _by_hand(encoder)
            ) from error
    return Path(str(paths[0])).parent


def _by_hand(encoder: PinnedEncoder) -> str:
    return (
        f"To get its files elsewhere, run `hf download {encoder.name} {' '.join(FILES)} "
        f"--revision {encoder.revision} --local-dir FOLDER`, and set {encoder.variable} to that folder"
    )
