"""The large model: a public encoder with our adapter merged in, in the machine's fastest precision."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from moodring.families.averaging import mean_per_text
from moodring.families.careful.download import PinnedEncoder, encoder_folder
from moodring.families.careful.memory import require_memory
from moodring.families.careful.wording import readable
from moodring.families.transformer.adapter import merge
from moodring.families.transformer.encoder import fetch
from moodring.families.transformer.hardware import device, fast_dtype
from moodring.families.transformer.int8 import has_int8, use_int8
from moodring.families.transformer.network import Classifier, answers, like_length_batches
from moodring.families.transformer.pretrained import open_config
from moodring.families.transformer.windows import cutter_of
from moodring.families.transformer.workers import map_apart

_BATCH_TOKENS = 512  # enough to keep a core busy, and few enough to share among threads
_MEMORY_PER_BYTE = 1.2  # of the encoder's files


class LargeModel:
    """`settings` has `encoder`, which pins it; `tokens`, a window's size; and `worst_window`, the outputs
    that take a long text's highest logit, not its mean. The tensors are `adapter.*`, `head.*` and `ranges.*`.
    """

    def __init__(self, settings: dict[str, Any], tensors: Mapping[str, np.ndarray]) -> None:
        self.settings, self.tensors, self._where = settings, dict(tensors), device()
        encoder = PinnedEncoder(**settings["encoder"])
        require_memory(_MEMORY_PER_BYTE * encoder.size)
        folder = encoder_folder(encoder)
        self._cutter = cutter_of(Tokenizer.from_file(str(folder / "tokenizer.json")), settings["tokens"])
        (self._network,) = map_apart(self._build, [str(folder)])

    def logits(
        self, texts: Iterable[str], threads: int = 1, advance: Callable[[float], None] | None = None
    ) -> np.ndarray:
        """`[texts, outputs]`. `advance` gets each finished batch's share of the work."""
        windows = self._cutter.cut(map(readable, texts))
        distinct = list(dict.fromkeys(windows.rows))
        tokens = sum(map(len, distinct))

        def answer(batch: np.ndarray) -> dict[Sequence[int], np.ndarray]:
            rows = [distinct[number] for number in batch]
            logits = answers(self._network, rows, 0, self._where)
            if advance is not None:
                advance(sum(map(len, rows)) / tokens)
            return dict(zip(rows, logits, strict=True))

        on_cpu = self._where.type == "cpu"
        batches = like_length_batches(distinct, _BATCH_TOKENS) if on_cpu else like_length_batches(distinct)
        parts = map_apart(answer, batches, threads if on_cpu else 1)
        answered = {row: logits for part in parts for row, logits in part.items()}
        each = np.array([answered[row] for row in windows.rows])
        highest = np.maximum.reduceat(each, windows.counts.cumsum() - windows.counts)
        return np.where(self.settings["worst_window"], highest, mean_per_text(each, windows.counts))

    def _build(self, folder: str) -> Classifier:
        _, encoder = fetch(folder, open_config(folder))
        adapter, head = self._part("adapter."), self._part("head.")
        network = Classifier(encoder, encoder.config.hidden_size, len(head["bias"])).requires_grad_(False)
        network.head.load_state_dict(head)
        if not has_int8(self._where):
            merge(encoder, adapter)
            encoder.to(fast_dtype(self._where))
            return network.to(self._where).eval()
        for layer, ranges in self._part("ranges.").items():  # one at a time, or memory would hold both forms
            merge(encoder, {name: each for name, each in adapter.items() if name.startswith(f"{layer}.")})
            use_int8(encoder, {layer: ranges})
        for parameter in encoder.parameters():  # copies, so that the file's pages can be let go
            parameter.data = parameter.data.clone()
        return network.eval()

    def _part(self, prefix: str) -> dict[str, Tensor]:
        return {name: torch.tensor(each).float() for name, each in under(prefix, self.tensors).items()}


def under(prefix: str, tensors: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The tensors whose names start with a prefix, without it."""
    return {name.removeprefix(prefix): each for name, each in tensors.items() if name.startswith(prefix)}
