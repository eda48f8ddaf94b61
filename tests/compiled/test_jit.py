"""The first run after installing, and the runs after it."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core import caching

import moodring
from moodring.compiled import jit

SCORE = """
import json, sys, moodring
label = moodring.load().predict_one("so proud of you")["sentiment"].label
print(json.dumps([moodring.__file__, label, "numba.np.linalg" in sys.modules]))
"""


def test_a_read_only_install_says_that_it_compiles_and_does_so_once(tmp_path):
    package = tmp_path / "installed" / "moodring"
    shutil.copytree(Path(moodring.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    for module in list(package.rglob("__init__.py")):
        module.with_name("__pycache__").touch()  # permissions would not stop root
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"PYTHONPATH": str(package.parent), "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}

    first, second = (
        subprocess.run([sys.executable, "-c", SCORE], env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert (first.stderr.count("Compiling"), second.stderr) == (1, "")
    assert json.loads(first.stdout)[:2] == [str(package / "__init__.py"), "positive"]
    # Numba's compiler, which imports its linear algebra, is not loaded for kernels that are on disk.
    assert json.loads(second.stdout)[1:] == ["positive", False]


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Each call gives the same kernel as a new process would find it."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def make():
        def double(number):
            return 2 * number

        return jit.kernel(double)

    return make


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda data: b""),
        ("*.nbc", lambda data: data[:100]),
        ("*.nbc", lambda data: data[:200] + bytes(500) + data[700:]),
    ],
)
def test_a_damaged_cache_is_compiled_again_and_mended(fresh_kernel, tmp_path, files, damage):
    fresh_kernel()(1)
    (path,) = tmp_path.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    again, mended = fresh_kernel(), fresh_kernel()
    assert (again(2), mended(3)) == (4, 6)
    assert (len(again.stats.cache_hits), len(mended.stats.cache_hits)) == (0, 1)


def test_a_full_disk_is_said_and_stops_nothing(fresh_kernel, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert (fresh_kernel()(2), fresh_kernel()(3)) == (4, 6)
    assert caplog.text.count("NUMBA_CACHE_DIR") == 1
