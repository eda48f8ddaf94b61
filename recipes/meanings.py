"""What sentence encoders take words and messages to mean. It helps most with rare words."""

import emoji
import numpy as np
import torch
from rich.progress import track
from transformers import AutoModel, AutoTokenizer

from moodring.families.transformer.hardware import fast_dtype
from moodring.text.pieces import RESERVED
from moodring.text.tokeniser import Vocabulary
from recipes import settings

_BATCH = 256
_MOST_TOKENS = 48


def meanings(vocabulary: Vocabulary) -> np.ndarray:
    """`[tokens, DIMENSIONS]` of unit variance. Pieces of words mean nothing alone, and get zeros."""
    whole = {token: entry for token, entry in enumerate(vocabulary.entries, RESERVED) if " " not in entry}
    encoded = sentence_vectors(list(whole.values()), settings.WORD_ENCODER)
    encoded -= encoded.mean(axis=0)
    variances, axes = (part[..., -settings.DIMENSIONS :] for part in np.linalg.eigh(np.cov(encoded.T)))
    # Half whitened, so that the first few axes do not drown the rest.
    reduced = encoded @ axes / variances**0.25
    vectors = np.zeros((len(vocabulary), settings.DIMENSIONS), np.float32)
    vectors[list(whole)] = reduced / reduced.std()
    return vectors


@torch.inference_mode()
def sentence_vectors(texts: list[str], name: str) -> np.ndarray:
    """Of unit length. Emoji are read by name."""
    encoder = AutoModel.from_pretrained(name, dtype=fast_dtype(torch.device("cpu")))
    tokeniser = AutoTokenizer.from_pretrained(name)
    spoken = [emoji.demojize(text, delimiters=(" ", " ")).replace("_", " ").strip() for text in texts]
    rows = tokeniser(spoken, truncation=True, max_length=_MOST_TOKENS)["input_ids"]
    order = np.argsort(list(map(len, rows)), kind="stable")
    vectors = np.empty((len(texts), encoder.config.hidden_size), np.float32)
    for start in track(range(0, len(texts), _BATCH), "Encoding"):
        own = order[start : start + _BATCH]
        batch = tokeniser.pad({"input_ids": [rows[row] for row in own]}, return_tensors="pt")
        summed = (encoder(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]).sum(dim=1)
        vectors[own] = torch.nn.functional.normalize(summed).numpy()
    return vectors
