"""Scoring texts with a fine-tuned transformer.

Each window goes through the network alone, since in a batch its last digits would vary with the other rows.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
import torch
from tokenizers import Tokenizer

from moodring.errors import MoodringError
from moodring.families.transformer.encoder import rebuild
from moodring.families.transformer.hardware import device
from moodring.families.transformer.network import Classifier, padded
from moodring.families.transformer.windows import LONGEST_WINDOW, Cutter
from moodring.text.texts import Texts

_ENCODER = "encoder."


class TransformerScorer:
    """`settings` has `config`, which describes the encoder, and `tokens`, a window's size."""

    family: ClassVar[str] = "transformer"

    def __init__(self, settings: dict[str, Any], tokeniser: Tokenizer, network: Classifier) -> None:
        self.settings, self.tokeniser, self._where = settings, tokeniser, device()
        self.network = network.to(self._where).eval()
        self._cutter = cutter_of(tokeniser, settings["tokens"])

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        windows = self._cutter.cut(texts.strings())
        distinct = list(dict.fromkeys(windows.rows))
        answered = dict(zip(distinct, _apart(self._answer, distinct), strict=True))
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
            return _apart(lambda _: cls._restore(settings, dict(tensors), outputs), [None])[0]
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
        return self.network(*padded([row], 0, self._where))[0].cpu().numpy()


def cutter_of(tokeniser: Tokenizer, tokens: int) -> Cutter:
    """Also sets the tokeniser to leave lengths alone, and to read `</s>` in a text as plain characters."""
    tokeniser.no_padding()
    tokeniser.no_truncation()
    tokeniser.encode_special_tokens = True
    return Cutter(lambda text, marked: tokeniser.encode(text, add_special_tokens=marked).ids, tokens)


def _apart(function: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    """Map on our own thread. After `fork`, PyTorch hangs in any thread that has used its workers before."""
    return list(_worker(os.getpid()).map(function, items))


@cache
def _worker(process: int) -> ThreadPoolExecutor:
    """One lasting thread for each process, without workers of PyTorch's.

    On one window they mostly wait for each other, which on a busy machine takes far longer than the work.
    """
    threads, worker = torch.get_num_threads(), ThreadPoolExecutor(1)
    worker.submit(torch.get_num_threads).result()  # the first call gives a thread the process's count
    worker.submit(torch.set_num_threads, 1).result()
    torch.set_num_threads(threads)  # that call also changed what new threads start with
    return worker
