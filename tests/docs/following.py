"""Following a page's examples in order, in one folder, as a reader would."""

import ast
import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, redirect_stdout
from itertools import pairwise
from pathlib import Path

import pytest

from moodring.cli import main
from tests import tiny_careful, tiny_topics
from tests.docs import not_run, stand_ins
from tests.docs.pages import Block, commands
from tests.docs.stand_ins import LABELS, TEXTS

# What pages take a reader to have.
_GIVEN = {"texts": TEXTS, "labels": LABELS, "new_texts": TEXTS, "new_labels": LABELS}
_SHOWN_OUTPUT = re.compile(r"^ *print\(.*\) +# (.*)", re.MULTILINE)


class Reader(ExitStack):
    """Inside `with`, the folder is the working one and the home, and nothing is downloaded."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.names, self._folder, self._port = dict(_GIVEN), folder, None

    def __enter__(self) -> "Reader":
        self._patch = self.enter_context(pytest.MonkeyPatch.context())
        self._patch.chdir(self._folder)
        self._patch.setenv("HOME", str(self._folder))
        self._patch.delenv("MOODRING_API_KEY", raising=False)
        self._patch.delenv("MOODRING_ENCODER", raising=False)
        stand_ins.shrink_data_sets(self._patch)
        return self

    def follow(self, block: Block) -> str:
        """What it prints."""
        if "careful" in block.code and "MOODRING_ENCODER" not in os.environ:
            tiny_careful.install(self._folder, self._patch)
        if "topics" in block.code:
            tiny_topics.install(self._patch)
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as out:
            if block.language == "python":
                self._python(block.code)
            else:
                for words in commands(block):
                    self._command(*words)
        printed = out.buffer.getvalue().decode()
        assert set(_SHOWN_OUTPUT.findall(block.code)) <= set(printed.splitlines())
        return printed

    def _python(self, code: str) -> None:
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                stand_ins.furnish(node.value)
        exec(code, self.names)

    def _command(self, *words: str) -> None:
        match words:
            case ("moodring", "serve", *arguments):
                self._serve(arguments)
            case ("moodring", *arguments):
                self._moodring(arguments)
            case ("cat", name, "|", "moodring", *arguments):
                stand_ins.furnish(name)
                self._patch.setattr(sys, "stdin", self.enter_context(Path(name).open()))  # noqa: SIM115
                self._moodring(arguments)
            case ("curl", *arguments):
                self._curl(arguments)
            case (program, *arguments):
                assert program in not_run.CHECKS, f"say in not_run.py why no test runs {' '.join(words)}"
                not_run.CHECKS[program](*arguments)

    def _moodring(self, arguments: list[str]) -> None:
        for before, word in pairwise(arguments):
            if before not in ("-o", "--output"):
                stand_ins.furnish(word.rpartition("=")[2])
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        assert stop.value.code == 0, arguments
        assert all(Path(word).stat().st_size for before, word in pairwise(arguments) if before == "-o")

    def _serve(self, arguments: list[str]) -> None:
        """On loopback and any free port, until the reader leaves."""
        command = [sys.executable, "-m", "moodring", "serve", *arguments, "--host=127.0.0.1", "--port=0"]
        server = self.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        self.callback(server.terminate)
        found = next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stderr)), None)
        assert found, "the server did not start"
        self._port = found[1]

    def _curl(self, arguments: list[str]) -> None:
        """Whatever address it names, it reaches the server that the page started."""
        if not shutil.which("curl"):
            pytest.skip("curl is not on PATH")
        assert self._port, "the page has started no server"
        route = ["--noproxy", "*", "--connect-to", f"::127.0.0.1:{self._port}"]
        sys.stdout.buffer.write(subprocess.check_output(["curl", "-q", "-fsS", *route, *arguments]))
