"""`moodring predict` as a process: start-up, closed pipes, signals and a full disk."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, limits and /dev/full")

PREDICT = [sys.executable, "-m", "moodring", "predict"]
LINES = b"what a lovely day it has been\n" * 30_000


@pytest.mark.parametrize("arguments", [["--help"], ["predict", "--help"], ["--version"], []])
def test_help_imports_neither_numba_nor_arrow(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "moodring", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "moodring" in run.stdout
    assert not {"numba", "pyarrow"} & {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}


def test_one_text_imports_no_reader_of_tables():
    script = (
        "import atexit, sys, moodring.cli; atexit.register(lambda: print(*sys.modules)); moodring.cli.main()"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, "predict", "--text", "hello"], text=True)
    assert '"sentiment"' in printed
    assert not {"pyarrow.csv", "pyarrow.parquet"} & set(printed.split())


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_closed_pipe_ends_quietly(tmp_path, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    (tmp_path / "in.txt").write_bytes(LINES)
    with subprocess.Popen([*PREDICT, tmp_path / "in.txt"], stdout=PIPE, stderr=PIPE) as process:
        assert b'"sentiment"' in process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 128 + signal.SIGPIPE


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_interruption_leaves_no_file(tmp_path, name):
    number = signal.Signals[name]

    def take_interrupts():
        signal.signal(number, signal.SIG_DFL)  # a background job inherits an order to ignore them

    command = [*PREDICT, "-", "-o", tmp_path / "out.csv"]
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, bufsize=0, preexec_fn=take_interrupts) as process:
        while not any(path.stat().st_size for path in tmp_path.iterdir()):
            process.stdin.write(LINES)
        process.send_signal(number)
        with suppress(BrokenPipeError):
            process.stdin.write(LINES)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 128 + number
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("extension", ["csv", "parquet", "xlsx"])
def test_full_disk_leaves_no_file(tmp_path, extension):
    def fill_disk():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, 2**21))

    lines = "".join(
        f"what a day {os.urandom(100).hex()}\n" for _ in range(8_000 if extension == "xlsx" else 12_000)
    )
    command = [*PREDICT, "-", "-o", tmp_path / f"out.{extension}"]
    run = subprocess.run(command, input=lines, capture_output=True, text=True, preexec_fn=fill_disk)
    assert run.returncode == 2
    assert run.stderr.splitlines()[-1] == f"moodring: cannot write {command[-1]}: File too large"
    assert "Traceback" not in run.stderr
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_ends_a_silent_stream_and_keeps_its_answers():
    def take_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [*PREDICT, "-"], stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0, preexec_fn=take_interrupts
    ) as process:
        process.stdin.write(b"what a lovely day\n")
        assert b'"positive"' in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 128 + signal.SIGINT
        assert b"Error" not in process.stderr.read()


@pytest.mark.parametrize(("arguments", "closed"), [(["--text", "hello"], 1), (["-"], 0)])
def test_closed_stream_is_a_short_message(arguments, closed):
    run = subprocess.run([*PREDICT, *arguments], stderr=PIPE, text=True, preexec_fn=lambda: os.close(closed))
    assert run.returncode == 2
    assert "is closed" in run.stderr.splitlines()[-1]


def test_full_stdout_is_a_short_message():
    with Path("/dev/full").open("wb") as full:
        run = subprocess.run([*PREDICT, "--text", "hello"], stdout=full, stderr=PIPE, text=True)
    assert (run.returncode, run.stderr.splitlines()[-1]) == (2, "moodring: No space left on device")
