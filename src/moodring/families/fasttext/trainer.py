"""Running fastText's supervised training."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any, ClassVar

import fasttext
import numpy as np

from moodring.errors import MoodringError
from moodring.families.fasttext.library import Ngrams, lines_for
from moodring.families.fasttext.scorer import FastTextScorer
from moodring.model.scorer import Scorer
from moodring.text.texts import Texts
from moodring.training.checkpoints import keep_best
from moodring.training.trainer import MOST_ROWS_TO_REFIT, Count, Job, Positive, Progress, Whole

_LABEL = "LABEL"  # in capitals, which no word has
_TEXTS_SEEN = 150_000  # over all the epochs, within the bounds below
_FEWEST_EPOCHS, _MOST_EPOCHS = 5, 500
_BUCKETS_PER_TEXT, _FEWEST_BUCKETS, _MOST_BUCKETS = 50, 50_000, 2_000_000


@dataclass(frozen=True)
class FastTextTrainer:
    dimensions: Count = 32
    epochs: Count | None = None  # more where rows are few
    learning_rate: Positive = 0.3
    word_ngrams: Count = 2
    min_characters: Whole = 3
    max_characters: Whole = 5  # 0 turns character n-grams off
    min_count: Count = 1
    buckets: Count | None = None  # in proportion to the rows
    threads: Count = 1  # more race one another, so that a seed no longer decides the model

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "paper": {"dimensions": 100, "word_ngrams": 2, "min_characters": 3, "max_characters": 6}
    }

    def __post_init__(self) -> None:
        if 0 < self.max_characters < self.min_characters:
            raise MoodringError("max_characters must be 0, or at least min_characters")

    def fit(self, job: Job) -> Scorer:
        # The library answers no signal until it is done, so Ctrl-C needs this thread to be free.
        with tempfile.TemporaryDirectory() as folder, ThreadPool(1) as pool:
            path = Path(folder) / "train.txt"
            _write_lines(path, job)
            model = pool.apply(self._trained, (path, job))
        return keep_best(job, [(Progress(1), _scorer(model, len(job.task.labels)))])

    def refits(self, rows: int) -> bool:
        return rows <= MOST_ROWS_TO_REFIT

    def _trained(self, path: Path, job: Job) -> Any:
        rows = len(job.train.texts)
        try:
            return fasttext.train_supervised(
                str(path),
                dim=self.dimensions,
                epoch=self.epochs or int(np.clip(_TEXTS_SEEN // rows, _FEWEST_EPOCHS, _MOST_EPOCHS)),
                lr=self.learning_rate,
                wordNgrams=self.word_ngrams,
                minn=min(self.min_characters, self.max_characters),
                maxn=self.max_characters,
                minCount=self.min_count,
                bucket=self.buckets or int(np.clip(_BUCKETS_PER_TEXT * rows, _FEWEST_BUCKETS, _MOST_BUCKETS)),
                loss="ova" if job.task.multi_label else "softmax",
                label=_LABEL,
                thread=self.threads,
                seed=job.seed,
                verbose=0,
            )
        except RuntimeError as error:
            raise MoodringError(f"fastText failed ({error}): try a lower learning_rate") from error


def _write_lines(path: Path, job: Job) -> None:
    """Shuffled, because fastText learns in the file's order."""
    texts, targets = job.train
    lines = lines_for(Texts.from_strings(texts))
    with path.open("wb") as file:
        for row in np.random.default_rng(job.seed).permutation(len(texts)):
            held = np.flatnonzero(targets[row]).tolist() if job.task.multi_label else [targets[row]]
            # fastText skips a line without a label, so such a line gets one that the scorer drops.
            labels = " ".join(f"{_LABEL}{label}" for label in held) or _LABEL
            file.write(f"{labels} ".encode() + lines[row])


def _scorer(model: Any, labels: int) -> FastTextScorer:
    vectors = model.get_input_matrix()
    output = model.get_output_matrix()[[model.get_label_id(f"{_LABEL}{label}") for label in range(labels)]]
    if labels < model.dim:  # the model is linear, so each row may hold its logits: a smaller, faster file
        vectors, output = vectors @ output.T, np.eye(labels, dtype=np.float32)
    ngrams = Ngrams(model.wordNgrams, model.minn, model.maxn, model.bucket)
    return FastTextScorer(model.words, ngrams, vectors, output)
