"""Scoring texts with a fine-tuned transformer.

Each window goes through the network alone, since in a batch its last digits would vary with the other rows.
"""

from typing import Any, ClassVar, Self

import numpy as np
import torch
from tokenizers import Tokenizer

from moodring.errors import MoodringError
from moodring.families.transformer.encoder import rebuild
from moodring.families.transformer.hardware import device
from moodring.families.transformer.network import Classifier
from moodring.families.transformer.packing import with_packed_layers
from moodring.families.transformer.windows import LONGEST_WINDOW, cutter_of
from moodring.families.transformer.workers import map_apart
from moodring.text.texts import Texts

_ENCODER = "encoder."


class TransformerScorer:
    """`settings` has `config`, which describes the encoder, and `tokens`, a window's size."""

    family: ClassVar[str] = "transformer"

    def __init__(self, settings: dict[str, Any], tokeniser: Tokenizer, network: Classifier) -> None:
        self.settings, self.tokeniser, self._where = settings, tokeniser, device()
        self.network = network.to(self._where).eval()
        self._runner = with_packed_layers(self.network) if self._where.type == "cpu" else self.network
        self._cutter = cutter_of(tokeniser, settings["tokens"])

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        return self.spread(texts, 1)

    def spread(self, texts: Texts, threads: int) -> np.ndarray:
        """The logits, with the windows shared among threads."""
        windows = self._cutter.cut(texts.strings())
        distinct = list(dict.fromkeys(windows.rows))
        answered = dict(zip(distinct, map_apart(self._answer, distinct, threads), strict=True))
        return windows.mean_per_text(np.array([answered[row] for row in windows.rows]))

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """Weights that are tied together are stored once."""
        once = {name for name, _ in (*self.network.named_parameters(), *self.network.named_buffers())}
        weights = {
            name: each.cpu().numpy() for name, each in self.network.state_dict().items() if name in once
        }
        return self.settings, {
            "tokeniser": np.frombuffer(self.tokeniser.to_str().encode(), np.uint8),
            **weights,
        }

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        try:
            return map_apart(lambda _: cls._restore(settings, dict(tensors), outputs), [None])[0]
        except (MoodringError, MemoryError):
            raise
        except Exception as error:  # the libraries raise a dozen kinds, and the tokeniser a bare Exception
            raise ValueError("the parts of the transformer do not fit together") from error

    @classmethod
    def _restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        tokeniser = Tokenizer.from_str(tensors.pop("tokeniser").tobytes().decode())
        weights = {name: torch.tensor(tensor) for name, tensor in tensors.items()}
        head = {name: weights.pop(f"head.{name}") for name in ("weight", "bias")}
        encoder = rebuild(settings["config"], {name.removeprefix(_ENCODER): w for name, w in weights.items()})
        network = Classifier(encoder, encoder.config.hidden_size, outputs)
        network.head.load_state_dict(head)
        scorer = cls(settings, tokeniser, network)
        if settings["tokens"] > LONGEST_WINDOW:
            raise ValueError("the windows are out of range")
        scorer._answer(
            (max(tokeniser.get_vocab().values()),) * settings["tokens"]
        )  # the most that it may get
        return scorer

    @torch.inference_mode()
    def _answer(self, row: tuple[int, ...]) -> np.ndarray:
        ids = torch.tensor([row], device=self._where)
        return self._runner(ids, torch.ones_like(ids))[0].cpu().numpy()
