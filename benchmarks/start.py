"""How long a whole process takes to give its first answer."""

import sys
import tempfile

from benchmarks.tables import table
from benchmarks.timing import MOODRING, Run, run

_HELLO = [*MOODRING, "predict", "--text", "hello"]
_FOREIGN = [*_HELLO, "--text", "hoy hace un día muy bonito"]
_REPEATS = 9


def _first_run(command: list[str]) -> Run:
    with tempfile.TemporaryDirectory() as empty:
        return run(["env", f"NUMBA_CACHE_DIR={empty}", *command], repeats=1)


def start() -> str:
    commands = {
        '`python -c "import numba, pyarrow"`': [sys.executable, "-c", "import numba, pyarrow"],
        "`moodring --help`": [*MOODRING, "--help"],
        "`moodring predict --text hello`": _HELLO,
        "`moodring explain hello`": [*MOODRING, "explain", "hello"],
        "Python: `load` and `predict_one`": [
            sys.executable,
            "-c",
            "import moodring; moodring.load().predict_one('hello')",
        ],
    }
    runs = {name: run(command, _REPEATS) for name, command in commands.items()}
    imports = next(iter(runs.values())).seconds
    rows = [(name, each, f"{each.seconds / imports:.1f}×") for name, each in runs.items()]
    rows.append(("The first `predict`, which compiles", _first_run(_HELLO), ""))
    rows.append(("The same with a foreign text, which compiles more", _first_run(_FOREIGN), ""))
    cells = [(name, f"{each.seconds:.2f}", ratio, round(each.peak_mb)) for name, each, ratio in rows]
    return table(("Whole process", "Seconds", "× the imports", "Peak MB"), cells)
