"""Score texts from stdin, and print the labels and the kernel's inner loops as this processor has them.

Numba shows only what it has just compiled, so `NUMBA_CACHE_DIR` must be empty.
"""

import json
import re
import sys
from collections import Counter

import moodring
from moodring.engine.kernel import _score

# The instruction that marks each loop, on x86 and on Arm.
MARKS = {"pooling": "vpmaxsw|smax", "hidden": "vpdpwssd|vpmaddwd|smlal2?", "heads": r"vfmadd\d+ps|fmla"}
_LABEL = re.compile(r"^\.?LBB\w+:", re.MULTILINE)
_REGISTER = re.compile(r"%([xyz]mm)\d|\b(v)\d+\.")
_BITS = {"xmm": 128, "ymm": 256, "zmm": 512, "v": 128}


def busiest(assembly: str, mark: str) -> str:
    """The marked instruction and its width in the block that has the most of them, or else "scalar"."""
    blocks = (re.findall(rf"^\s({mark})\s(.*)", block, re.MULTILINE) for block in _LABEL.split(assembly))
    found = [(name, _REGISTER.search(operands)) for name, operands in max(blocks, key=len)]
    kinds = Counter(f"`{name}`, {_BITS[wide[1] or wide[2]]}" for name, wide in found if wide)
    return kinds.most_common(1)[0][0] if kinds else "scalar"


if __name__ == "__main__":
    model = moodring.load()
    answers = model.predict(json.load(sys.stdin))
    assembly = _score.inspect_asm(_score.signatures[0])
    loops = {name: busiest(assembly, mark) for name, mark in MARKS.items()}
    json.dump({"loops": loops, "answers": answers.to_pydict()}, sys.stdout)
