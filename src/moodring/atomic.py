"""Writing a file so that a failure leaves what was there before."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moodring.errors import MoodringError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, which takes its place if the block succeeds."""
    target = Path(os.path.realpath(path))  # through a link, so that the link survives
    if target.is_symlink():
        raise MoodringError(f"cannot write {path}: it is a link that leads back to itself")
    if not target.parent.is_dir():
        raise MoodringError(f"cannot write {path}: there is no folder {path.parent}")
    if target.exists() and not target.is_file():
        raise MoodringError(f"cannot write {path}: it is not a regular file")
    temporary = target.with_name(f".moodring-{secrets.token_hex(6)}{target.suffix}")
    try:
        temporary.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
