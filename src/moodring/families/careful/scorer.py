"""The cascade: the default network's logits, blended with the large model's where the gate asks for them."""

import zlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self
from weakref import WeakValueDictionary

import numpy as np

from moodring.engine.statuses import OK
from moodring.engine.threads import thread_count
from moodring.families.careful.disguises import spelled, undisguised
from moodring.families.careful.gate import Gate
from moodring.families.careful.large import LargeModel, under
from moodring.families.fast.scorer import FastScorer
from moodring.model.file import read_file
from moodring.model.scorer import Scorer
from moodring.text.texts import Texts
from moodring.text.tokeniser import Tokens

BUILT_IN_PARTS = Path(__file__).with_name("careful.safetensors")  # all but the default network
LONGEST_BYTES = 20_480  # a longer text keeps the default's answers, since the large model would take minutes
_loaded: WeakValueDictionary[tuple[str, int], LargeModel] = WeakValueDictionary()


class Blend(NamedTuple):
    """Each field has a number for each of the large model's outputs."""

    columns: np.ndarray  # the default network's output of the same meaning
    fast_weights: np.ndarray
    large_weights: np.ndarray
    biases: np.ndarray

    def __call__(self, fast: np.ndarray, large: np.ndarray) -> np.ndarray:
        return fast * self.fast_weights + large * self.large_weights + self.biases


@dataclass(frozen=True, eq=False)
class CarefulScorer:
    family: ClassVar[str] = "careful"

    fast: FastScorer
    large: LargeModel
    blend: Blend
    gate: Gate
    tasks: tuple[str, ...]  # those that the large model answers
    always: bool = False

    @classmethod
    def around(cls, built_in: Any, outputs: int, always: bool) -> Self:
        """The careful model of the package. Its gate and blend fit only the built-in model's scorer."""
        manifest, tensors = read_file(BUILT_IN_PARTS)
        return cls._of_parts(built_in, manifest["settings"] | {"always": always}, tensors, outputs)

    def logits(self, texts: Texts, outputs: int) -> np.ndarray:
        return self.cascade(texts, outputs, False, thread_count(None))[1]

    def cascade(
        self,
        texts: Texts,
        outputs: int,
        check_language: bool,
        threads: int,
        advance: Callable[[float], None] | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        statuses, logits, asked = self.first_pass(texts, outputs, check_language)
        if len(asked):
            strings, cells = texts.strings(), np.ix_(asked, self.blend.columns)
            plain = undisguised([strings[row] for row in asked], self.fast.vocabulary)
            logits[cells] = self.blend(logits[cells], self.large.logits(plain, threads, advance))
        if (adaptation := self.fast.adaptation) is not None:  # after the blend, which would water it down
            tokens = self.fast.vocabulary.encode(texts, skipped=statuses)
            adaptation.apply(tokens, logits, partial(self._rescored, asked, logits.shape[1], threads))
        return statuses, logits

    def _rescored(
        self, asked: np.ndarray, outputs: int, threads: int, rows: np.ndarray, tokens: Tokens
    ) -> np.ndarray:
        """The logits of some rows with other tokens, from the same models that answered them."""
        (ids, bounds), vocabulary = tokens, self.fast.vocabulary
        logits = self.fast.engine.logits(tokens, outputs)
        if len(again := np.flatnonzero(np.isin(rows, asked))):
            plain = [spelled(ids[bounds[row] : bounds[row + 1]].tolist(), vocabulary) for row in again]
            cells = np.ix_(again, self.blend.columns)
            logits[cells] = self.blend(logits[cells], self.large.logits(plain, threads))
        return logits

    @cached_property
    def _unadapted(self) -> FastScorer:
        """The gate and the blend were fitted to its logits."""
        return self.fast.adapted(None)

    def first_pass(self, texts: Texts, outputs: int, check_language: bool) -> tuple[np.ndarray, ...]:
        """The default network's statuses and logits, and the rows to ask the large model about."""
        outputs, sizes = max(outputs, int(self.blend.columns.max()) + 1), np.diff(texts.offsets)
        statuses, logits = self._unadapted.read(texts, outputs, True)
        wanted = (statuses == OK) & (sizes <= LONGEST_BYTES)  # the encoder reads only English
        if not check_language:
            statuses, logits = self._unadapted.read(texts, outputs, False)
        if not self.always:
            wanted &= self.gate.asks(logits[:, self.blend.columns], sizes)
        return statuses, logits, np.flatnonzero(wanted)

    def narrowed(self, tasks: Collection[str], text: str | None = None) -> Scorer:
        if set(self.tasks).isdisjoint(tasks):
            return self.fast
        if text is None:
            return self
        return replace(self, always=True) if len(self.first_pass(Texts.of(text), 0, True)[2]) else self.fast

    def export(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """The encoder's own weights are named, not stored."""
        fast_settings, fast_tensors = self.fast.export()
        settings, tensors = self.parts()
        return settings | {"fast": fast_settings}, tensors | {f"fast.{n}": t for n, t in fast_tensors.items()}

    def parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        groups = {"large": self.large.tensors, "blend": self.blend._asdict(), "gate": self.gate._asdict()}
        tensors = {f"{group}.{name}": each for group, own in groups.items() for name, each in own.items()}
        return {"large": self.large.settings, "tasks": self.tasks, "always": self.always}, tensors

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int) -> Self:
        fast = FastScorer.restore(settings["fast"], under("fast.", tensors), outputs)
        return cls._of_parts(fast, settings, tensors, outputs)

    @classmethod
    def _of_parts(
        cls, fast: FastScorer, settings: dict[str, Any], tensors: dict[str, np.ndarray], outputs: int
    ) -> Self:
        blend, gate = Blend(**under("blend.", tensors)), Gate(**under("gate.", tensors))
        if not 0 <= blend.columns.min() <= blend.columns.max() < outputs:
            raise ValueError("the blend does not fit the tasks")
        large = _large_model(settings["large"], under("large.", tensors))
        return cls(fast, large, blend, gate, tuple(settings["tasks"]), bool(settings["always"]))


def _large_model(settings: dict[str, Any], tensors: dict[str, np.ndarray]) -> LargeModel:
    """Careful models with the same adapter share one encoder in memory."""
    key = repr(settings), zlib.crc32(b"".join(tensors[name].tobytes() for name in sorted(tensors)))
    large = _loaded[key] = _loaded.get(key) or LargeModel(settings, tensors)
    return large
