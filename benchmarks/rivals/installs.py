"""What installing a contender brings: its size, and a folder of packages that has nothing else."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import moodring


def required(names: Iterable[str]) -> set[str]:
    """These distributions, and all that installing them brings on this platform."""
    seen, waiting = set(), [Requirement(name) for name in names]
    while waiting:
        asked = waiting.pop()
        new = {(canonicalize_name(asked.name), extra) for extra in ("", *asked.extras)} - seen
        seen |= new
        for name, extra in new:
            needs = map(Requirement, metadata.requires(name) or ())
            waiting += [need for need in needs if not need.marker or need.marker.evaluate({"extra": extra})]
    return {name for name, _ in seen}


def installed_bytes(names: Iterable[str], model: Path) -> int:
    """Python's and Numba's caches are left out, since they depend on what has run."""
    paths = {path for top in (*_tops(names), model) for path in (top, *top.rglob("*"))}
    return sum(path.stat().st_size for path in paths if path.is_file() and "__pycache__" not in path.parts)


def link(names: Iterable[str], site: Path) -> None:
    """Some libraries import others that they do not require, if they find them. In `site` they cannot."""
    for top in _tops(names):
        (site / top.name).symlink_to(top)


def _tops(names: Iterable[str]) -> set[Path]:
    """The files and folders directly under site-packages. An editable moodring does not list its own."""
    every = required(names)
    tops = {
        Path(distribution.locate_file(file.parts[0]))
        for distribution in map(metadata.distribution, every)
        for file in distribution.files
        if file.parts[0] not in ("..", "__pycache__")
    }
    return tops | {Path(moodring.__file__).parent} if "moodring" in every else tops
