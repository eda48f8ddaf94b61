"""No request waits for a kernel to be compiled or loaded."""

import subprocess
import sys

SCRIPT = """
import gc, json, moodring
from numba.core.dispatcher import Dispatcher
from moodring.serve import answers

def ready():
    found = (each for each in gc.get_objects() if issubclass(type(each), Dispatcher))
    return {(each.__name__, signature) for each in found for signature in each.signatures}

answers.warm_up(model := moodring.load())
before = ready()
texts = ["hi", None, "", "das ist wirklich nicht gut", "спасибо", "l0ser \\ud83d #tag", "so good " * 2000]
for some in (*([text] for text in texts), texts, texts[:5] * 1000):
    for options in ({}, {"scores": True, "tasks": ["emoji20"], "check_language": False}):
        answers.results(model, some, **options)
for text in texts:
    answers.explanation(model, json.dumps({"text": text}).encode())
assert before and ready() == before, [name for name, _ in ready() - before]
"""


def test_warm_up_reaches_every_kernel_that_a_request_can():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
