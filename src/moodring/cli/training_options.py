"""Options of the commands that train."""

from typing import Annotated

import typer

from moodring.errors import MoodringError

Seed = Annotated[int, typer.Option("--seed", help="The same seed gives the same model.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="One setting. May be repeated.")
]


def read_settings(settings: list[str] | None) -> dict[str, str]:
    return dict(map(_pair, settings or []))


def _pair(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise MoodringError(f"--set takes KEY=VALUE, not {setting!r}")
    return name.strip().replace("-", "_"), value.strip()
