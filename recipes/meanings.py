"""The stage that asks a sentence encoder what each vocabulary entry means.

Word2Vec knows a word only from tweets. These vectors add what it means in other writing, which helps most
with rare words and with users' own tasks.
"""

from pathlib import Path

import emoji
import numpy as np
import torch
from rich.progress import track
from transformers import AutoModel, AutoTokenizer

from moodring.families.transformer.hardware import fast_dtype
from moodring.text.pieces import RESERVED
from recipes.settings import Settings
from recipes.words import read_vocabulary

_BATCH = 256


def build_meanings(work: Path, settings: Settings, target: Path) -> None:
    """`[tokens, meaning_dimensions]` of unit variance. Pieces of words mean nothing alone, and get zeros."""
    vocabulary = read_vocabulary(work)
    whole = {token: entry for token, entry in enumerate(vocabulary.entries, RESERVED) if " " not in entry}
    spoken = [emoji.demojize(entry, delimiters=("", "")).replace("_", " ") for entry in whole.values()]
    encoded = _encode(spoken, settings.encoder)
    encoded -= encoded.mean(axis=0)
    variances, axes = (
        part[..., ::-1][..., : settings.meaning_dimensions] for part in np.linalg.eigh(np.cov(encoded.T))
    )
    reduced = (
        encoded @ axes / variances**0.25
    )  # half whitened, so that the first few axes do not drown the rest
    vectors = np.zeros((len(vocabulary), settings.meaning_dimensions), np.float32)
    vectors[list(whole)] = reduced / reduced.std()
    np.save(target, vectors)


@torch.inference_mode()
def _encode(texts: list[str], name: str) -> np.ndarray:
    encoder = AutoModel.from_pretrained(name, dtype=fast_dtype(torch.device("cpu")))
    tokeniser = AutoTokenizer.from_pretrained(name)
    order = np.argsort([len(ids) for ids in tokeniser(texts)["input_ids"]], kind="stable")
    vectors = np.empty((len(texts), encoder.config.hidden_size), np.float32)
    for start in track(range(0, len(texts), _BATCH), "Encoding"):
        rows = order[start : start + _BATCH]
        batch = tokeniser([texts[row] for row in rows], padding=True, return_tensors="pt")
        summed = (encoder(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]).sum(dim=1)
        vectors[rows] = torch.nn.functional.normalize(summed).numpy()
    return vectors
