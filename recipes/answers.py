"""The stages that choose texts for the teacher and keep its answers, in a file that holds no text."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import entr, expit, softmax

from recipes import settings, unlabelled
from recipes.careful import teacher
from recipes.networks import mean_logits
from recipes.tasks import TAUGHT, outputs

KEPT = Path(__file__).with_name("answers.safetensors")
_STEP = 0.1  # of a logit, in int8
_LEAST_DOUBT = 0.05  # a network that is sure may still be wrong
# Words that can turn a sentence's meaning round. Near them, the network is often sure and wrong.
_TURNS = re.compile(
    r"n't\b|\b(?:not?|never|nothing|nobody|without|hardly|but|however|than|finally|anymore|gone|stopped|fixed)\b",
    re.IGNORECASE,
)


def choose(work: Path, target: Path) -> None:
    """Each source's share, by lot. The sources are mixed evenly, so the teacher may stop anywhere."""
    random, places = np.random.default_rng(settings.SEED), {}
    for name, count in settings.ASKED.items():
        texts = [text for text in unlabelled.texts(work, name) if text not in places]
        worth = _doubt(mean_logits(work, "pretrained", texts, outputs(*TAUGHT))) ** 2
        worth += [settings.TURN_WORTH * bool(_TURNS.search(text)) for text in texts]
        worth /= [len(text.split()) + 4 for text in texts]
        drawn = np.argsort(random.exponential(size=len(texts)) / worth)[:count]
        places |= {texts[row]: place / len(drawn) for place, row in enumerate(drawn)}
    target.write_bytes(json.dumps(sorted(places, key=places.get)).encode())


def _doubt(logits: np.ndarray) -> np.ndarray:
    sentiment = entr(softmax(logits[:, outputs("sentiment")], axis=1)).sum(axis=1)
    chances = expit(logits[:, outputs("abuse", "harm")])
    return _LEAST_DOUBT + sentiment**2 + 2 * (entr(chances) + entr(1 - chances)).max(axis=1)


def ask(work: Path, target: Path) -> None:
    texts = json.loads((work / "chosen.json").read_bytes())
    write(texts, teacher.logits(work, texts), target)


def write(texts: Sequence[str], logits: np.ndarray, target: Path) -> None:
    digests, rows = np.unique(_digests(texts), return_index=True)
    save_file(
        {"digests": digests, "logits": np.rint(logits[rows] / _STEP).clip(-127, 127).astype(np.int8)}, target
    )


def find(texts: Sequence[str], path: Path) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the texts that the file has answers for, and their logits."""
    saved, digests = load_file(path), _digests(texts)
    places = np.searchsorted(saved["digests"], digests).clip(max=len(saved["digests"]) - 1)
    found = np.flatnonzero(saved["digests"][places] == digests)
    return found, saved["logits"][places[found]] * np.float32(_STEP)


def source(work: Path) -> Path:
    """The work folder's own answers if the teacher has run there, or else the repository's."""
    own = work / KEPT.name
    return own if own.exists() else KEPT


def _digests(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer(
        b"".join(hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts), "<u8"
    )
