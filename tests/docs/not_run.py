"""The commands that a test cannot run: why not, and what is checked in place of running them."""

import json
import re
import runpy
import tomllib
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest
import typer

from moodring.cli import app
from tests.docs.pages import ROOT

COMMANDS = typer.main.get_command(app).commands


def pip(*words):
    """It would change the environment. `make wheel-check` does install the package."""
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    assert words[0] == "install"
    assert set(re.findall(r"(?<=[\[,])\w+", " ".join(words))) <= extras.keys()


def make(target):
    """It would build an environment, and then run these very tests or the hour-long recipe."""
    assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")


def docker(action, *words):
    """It needs an engine and a base image."""
    (entry,) = re.findall(r"^ENTRYPOINT (.*)", (ROOT / "Dockerfile").read_text("utf-8"), re.MULTILINE)
    _, command, *arguments = json.loads(entry)
    assert action in ("build", "run")
    if action == "run":
        COMMANDS[command].make_context(command, [*arguments, *words[words.index("moodring") + 1 :]])


def python(flag, module, *arguments):
    """The recipe, the experiments and the benchmarks take minutes or hours, and write to the repository."""
    assert flag == "-m"
    source = Path(source_of(module)).read_text("utf-8")
    if not arguments:
        return
    assert "parse_args(" in source, f"{module} is given arguments, but has no argparse parser to check them"
    parse = ArgumentParser.parse_args

    def parse_and_stop(parser, *_):
        parse(parser, arguments)
        raise _Parsed

    with patch.object(ArgumentParser, "parse_args", parse_and_stop), pytest.raises(_Parsed):
        runpy.run_path(source_of(module), run_name="__main__")


def source_of(module):
    spec = find_spec(module)
    if spec and spec.submodule_search_locations:
        spec = find_spec(f"{module}.__main__")
    assert spec, f"python -m {module} has nothing to run"
    return spec.origin


class _Parsed(Exception):
    pass


CHECKS = {check.__name__: check for check in (pip, make, docker, python)}
