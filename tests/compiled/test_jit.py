"""The first run after installing, and the runs after it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import moodring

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
