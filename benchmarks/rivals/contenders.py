"""Who is compared, and the folders in which their models are kept."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.careful.models import remembering
from benchmarks.peers import tokenised
from benchmarks.rivals import int8, scorers, training
from benchmarks.rivals.fine_tuning import MINILM, ROBERTA
from benchmarks.rivals.task import LABELS
from moodring.families.careful.download import FILES, ROBERTA_LARGE, encoder_folder

KEPT = Path(__file__).parents[2] / "build" / "benchmarks"


class Contender(NamedTuple):
    name: str
    load: Callable[[Path], Callable[[list[str]], Any]]  # one of `scorers`
    distributions: tuple[str, ...]  # what it needs in order to score
    make: Callable[[Path], str]  # fills the model's folder, and returns its setting in words
    prepare: Callable[[list[str]], list[str]] = list  # before the clock starts
    numbers: Callable[[Any], np.ndarray] = np.asarray  # of its labels, after the clock stops
    slow: bool = False  # if so, it is timed on a sample, and its answers to the test set are kept
    remembered: Callable[[list[str]], Any] | None = None  # the same answers as `load` gives, from a cache

    @property
    def folder(self) -> Path:
        return KEPT / "-".join(self.name.lower().replace(",", "").split()) / "model"

    def made(self) -> str:
        """Its setting, which is written last: without that, the model is made again."""
        setting = self.folder.with_name("setting.txt")
        if not setting.exists():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.answers.unlink(missing_ok=True)
            self.folder.mkdir(parents=True)
            setting.write_text(self.make(self.folder))
        return setting.read_text()

    @property
    def answers(self) -> Path:
        return self.folder.with_name("answers.npy")


def _moodring_numbers(column) -> np.ndarray:
    """A text that it declines counts as a mistake."""
    return np.array([(*LABELS, None).index(label) for label in column.to_pylist()])


def _careful(name: str, load, careful: bool | str, setting: str) -> Contender:
    def make(folder: Path) -> str:
        for path in (encoder_folder(ROBERTA_LARGE) / name for name in FILES):  # they count towards its size
            (folder / path.name).symlink_to(path)
        return setting

    def remembered(texts: list[str]) -> Any:
        return remembering(careful).predict(texts, "sentiment")["sentiment"]

    return Contender(name, load, ("moodring[careful]",), make, list, _moodring_numbers, True, remembered)


def _word_list(name: str, load, distribution: str, polarity, usual: float) -> Contender:
    return Contender(name, load, (distribution,), partial(training.word_list, polarity=polarity, usual=usual))


def _svm(name: str, **options: Any) -> Contender:
    return Contender(f"SVM, {name}", scorers.svm, ("scikit-learn",), partial(training.svm, **options))


def _model2vec(name: str, **options: Any) -> Contender:
    make = partial(training.model2vec, **options)
    return Contender(f"model2vec, {name}", scorers.model2vec, ("model2vec",), make)


def _transformer(name: str, **options: Any) -> Contender:
    make = partial(int8.make, **options)
    return Contender(name, scorers.onnx, ("onnxruntime", "tokenizers"), make, slow=True)


CONTENDERS = (
    Contender(
        "moodring",
        scorers.moodring,
        ("moodring",),
        lambda _: "the built-in model, answering four tasks",
        numbers=_moodring_numbers,
    ),
    _careful("moodring, careful", scorers.moodring_careful, True, "`careful=True`, answering four tasks"),
    _careful("moodring, always careful", scorers.moodring_always, "always", '`careful="always"`, likewise'),
    Contender(
        "fastText",
        scorers.fasttext,
        ("fasttext-community",),
        training.fasttext_bigrams,
        tokenised,
        training.fasttext_numbers,
    ),
    _word_list("VADER", scorers.vader, "vaderSentiment", scorers.vader_polarity, usual=0.05),
    _word_list("TextBlob", scorers.textblob, "textblob", scorers.textblob_polarity, usual=0),
    _svm("words", characters=False),
    _svm("words and characters", characters=True),
    _model2vec("linear", hidden_layers=0, rate=3e-3),
    _model2vec("hidden layer", hidden_layers=1, rate=1e-3),
    _transformer("MiniLM-L6", tuning=MINILM),
    _transformer("RoBERTa-base", tuning=ROBERTA),
)
