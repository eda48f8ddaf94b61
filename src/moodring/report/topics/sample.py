"""Some of the messages as bags of words, from which topics are found and described."""

import re
from collections.abc import Collection, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.report.intervals import excess
from moodring.report.spool import Spool
from moodring.text.census import count_words
from moodring.text.lexicon import FILLER, SUBJECT, lexicon
from moodring.text.pieces import RESERVED
from moodring.text.texts import Texts
from moodring.text.tokeniser import Vocabulary

SIZE = 20_000
_CHARACTERS = 1000  # of each message
_NONE = pa.RecordBatch.from_pylist(
    [], pa.schema({"row": pa.int64(), "text": pa.string(), "group": pa.string(), "side": pa.int8()})
)
_STRETCHED = re.compile(r"([a-z])\1\1")
_SPELLED = re.compile(r"[^\W\d_]{3,24}")
_RAREST = 1e-6  # the frequency in English of a word that the lexicon lacks
_STANDING_OUT, _TIMES_USUAL, _FEWEST = 4.0, 2.0, 4  # standard errors, a multiple, and messages


def sample_of(spool: Spool) -> pa.RecordBatch:
    """The judged among some records that are drawn evenly from the whole input, and alike in every run."""
    parts = []
    for batch in spool.take(
        np.random.default_rng(0).choice(spool.rows, min(spool.rows, SIZE), replace=False)
    ):
        openings = pc.utf8_slice_codeunits(batch["text"], 0, _CHARACTERS)
        cut = batch.set_column(batch.schema.get_field_index("text"), "text", openings)
        parts.append(cut.filter(batch["side"].to_numpy() > 0))
    return pa.concat_batches(parts) if parts else _NONE


class Sample:
    """A word is a number in `words`, and a family of forms is the number of its first word."""

    def __init__(self, records: pa.RecordBatch) -> None:
        self.rows, self.texts, self.sides = (
            records["row"].to_numpy(),
            records["text"],
            records["side"].to_numpy(),
        )
        encoded, known = Texts.from_arrow(self.texts), lexicon()
        numbers = dict(zip(known.words, range(len(known.words)), strict=True))
        # Left out of the vocabulary, "delayyyed" is read as "delayed".
        others = sorted(
            w for w in count_words(encoded) if w and w not in numbers and not _STRETCHED.search(w)
        )
        self.words = known.words + others
        self.numbers = numbers | {word: at for at, word in enumerate(others, len(numbers))}
        families = [self.numbers.get(word.removesuffix("s"), self.numbers[word]) for word in others]
        self.families = np.append(known.families, np.array(families, np.int64))
        self.families = self.families[self.families]
        roles = np.array([SUBJECT if _SPELLED.fullmatch(word) else FILLER for word in others], np.int8)
        self.roles = np.append(known.roles, roles)
        self.roles[len(numbers) :] = self.roles[self.families[len(numbers) :]]
        self.usual = np.bincount(self.families, np.append(known.frequencies, [_RAREST] * len(others)))
        self.vocabulary = Vocabulary(self.words)
        ids, bounds = self.vocabulary.encode(encoded)
        owners = np.repeat(np.arange(len(self)), np.diff(bounds))
        kept = (ids >= RESERVED) & (ids != RESERVED + self.numbers.get("-", -1))  # "top-up" is a phrase
        self.tokens, self.owners = ids[kept] - RESERVED, owners[kept]
        self.uses = np.bincount(self.tokens, minlength=len(self.words))
        subjects = self.roles[self.tokens] == SUBJECT
        pairs = np.unique(self.owners[subjects] * len(self.words) + self.families[self.tokens[subjects]])
        # Each message, with each family of subjects in it.
        self.holders, self.held = np.divmod(pairs, len(self.words))

    def __len__(self) -> int:
        return len(self.rows)

    def messages_with(self, families: Iterable[int]) -> np.ndarray:
        """bool `[messages]`."""
        wanted, found = np.zeros(len(self.words), np.bool_), np.zeros(len(self), np.bool_)
        wanted[list(families)] = True
        found[self.holders[wanted[self.held]]] = True
        return found

    def counts(self, weights: np.ndarray) -> np.ndarray:
        """For each family, the sum of the weights of the messages that have it."""
        return np.bincount(self.held, weights[self.holders], len(self.words))

    def form(self, family: int) -> int:
        """The word of a family that is used most here."""
        forms = np.flatnonzero(self.families == family)
        return int(forms[self.uses[forms].argmax()])

    def standing_out(
        self, these: np.ndarray, those: np.ndarray, but: Collection[int], most: int
    ) -> list[str]:
        """Words that are far commoner in some messages than in others. Both are masks."""
        here, there, size, other_size = self.counts(these), self.counts(those), these.sum(), those.sum()
        found = np.flatnonzero((here >= _FEWEST) & (here * other_size > _TIMES_USUAL * there * size))
        scores = excess(here[found], size, there[found], other_size)
        best = [at for at in np.argsort(-scores, kind="stable") if scores[at] >= _STANDING_OUT]
        families = [family for family in found[best].tolist() if family not in but][:most]
        return [self.words[self.form(family)] for family in families]

    def typicality(self, messages: np.ndarray) -> np.ndarray:
        """For each of some messages, a mask, how much of it is in words that the others use. Up to 1."""
        own = messages[self.holders]
        holders, held = self.holders[own], self.held[own]
        shared = np.bincount(held)[held] - 1
        sums, sizes = (np.bincount(holders, weights, len(self)) for weights in (np.sqrt(shared), None))
        scores = (sums / (sizes + 2))[messages]
        return scores / max(scores.max(initial=0), 1e-9)
