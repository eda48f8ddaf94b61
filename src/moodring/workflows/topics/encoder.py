"""What messages mean, as a sentence encoder's vectors."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import BertModel

from moodring.families.careful.download import PinnedEncoder, encoder_folder
from moodring.families.transformer.hardware import device, fast_dtype
from moodring.families.transformer.pretrained import quietly

MINILM = PinnedEncoder(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    91_335_235,
    {
        "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
    purpose="finding topics",
    variable="MOODRING_TOPICS_ENCODER",
)
_MOST_TOKENS = 96  # of a text. Its opening tells its topic, and the time grows with the rest
_BATCH = 64


class Encoder:
    def __init__(self) -> None:
        folder, self._device = encoder_folder(MINILM), device()
        self._tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokeniser.no_padding()
        self._tokeniser.enable_truncation(_MOST_TOKENS)
        with quietly():
            network = BertModel.from_pretrained(
                folder, dtype=fast_dtype(self._device), add_pooling_layer=False
            )
        self._network = network.to(self._device)

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str], report: Callable[[float], None] = lambda _: None) -> np.ndarray:
        """float32 `[texts, dimensions]`, each of length 1. `report` is told the share that is done."""
        rows = [encoding.ids for encoding in self._tokeniser.encode_batch_fast(list(texts))]
        sizes, done = np.array([len(row) for row in rows]), 0
        vectors = np.empty((len(rows), self._network.config.hidden_size), np.float32)
        for size in np.unique(sizes):  # texts of one length need no padding
            alike = np.flatnonzero(sizes == size)
            for batch in np.array_split(alike, -(-len(alike) // _BATCH)):
                ids = torch.tensor([rows[row] for row in batch], device=self._device)
                states = self._network(ids).last_hidden_state.float()
                vectors[batch] = torch.nn.functional.normalize(states.mean(dim=1)).cpu().numpy()
                done += ids.numel()
                report(done / sizes.sum())
        return vectors
