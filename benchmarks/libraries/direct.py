"""Each family's model, and the same one as a user would call it through its library alone."""

import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import fasttext
import numpy as np
import torch
from nltk.tokenize import TweetTokenizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from transformers import AutoTokenizer

import moodring
from moodring.families.bilstm.trainer import BiLstm, BiLstmTrainer
from moodring.families.cnn.trainer import Cnn, CnnTrainer
from moodring.families.fasttext.trainer import FastTextTrainer
from moodring.families.mlp.trainer import Mlp, MlpTrainer
from moodring.families.neural.windows import FIRST_WORD, PADDING, UNKNOWN
from moodring.families.words import words
from moodring.model.task import Task

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
NETWORK_BATCH, TRANSFORMER_BATCH = 256, 32
TRANSFORMER_ROWS = 100  # to train on. Its vocabulary and shapes are the encoder's

Predict = Callable[[list[str]], object]
tweet_tokens = TweetTokenizer(preserve_case=False, match_phone_numbers=False).tokenize


class Contest(NamedTuple):
    model: moodring.Model
    with_tokens: Predict  # the library, on the tokens that the model was trained on
    bare: Predict | None  # and on the cheapest tokens that it can read, if those are others


def svm(texts: Sequence[str], labels: Sequence[str]) -> Contest:
    model = moodring.train(texts, labels, "svm")
    terms = model.scorer.features.terms

    def pipeline(**tokens):
        pairs = TfidfVectorizer(ngram_range=(1, terms.ngrams), **tokens)
        characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, terms.characters))
        return make_pipeline(make_union(pairs, characters), LinearSVC()).fit(texts, labels).predict

    return Contest(model, pipeline(tokenizer=tweet_tokens, token_pattern=None), pipeline())


def fast_text(texts: Sequence[str], labels: Sequence[str]) -> Contest:
    model = moodring.train(texts, labels, "fasttext", epochs=1)

    def predictor(line: Callable[[str], str]) -> Predict:
        ngrams = model.scorer.ngrams
        shape = {"wordNgrams": ngrams.words, "minn": ngrams.shortest, "maxn": ngrams.longest}
        shape |= {"bucket": ngrams.buckets, "dim": FastTextTrainer.dimensions}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "train.txt"
            rows = (f"__label__{label} {line(text)}\n" for text, label in zip(texts, labels, strict=True))
            path.write_text("".join(rows), encoding="utf-8")
            theirs = fasttext.train_supervised(str(path), epoch=1, thread=1, verbose=0, **shape)
        return lambda some: theirs.predict([line(text) for text in some])

    with_tokens = predictor(lambda text: " ".join(tweet_tokens(text)))
    return Contest(model, with_tokens, predictor(lambda text: text.lower().replace("\n", " ")))


def network(kind, settings, texts: Sequence[str], labels: Sequence[str]) -> Contest:
    """Both sides have the same weights, which are random."""
    counts = Counter(chain.from_iterable(map(words, texts)))
    vocabulary = [word for word, times in counts.most_common() if times >= settings.min_count]
    numbers = {word: number for number, word in enumerate(vocabulary, FIRST_WORD)}
    task = Task("label", tuple(sorted(set(labels))))
    embeddings = torch.nn.Embedding(FIRST_WORD + len(vocabulary), settings.dimensions, PADDING)
    module = kind(settings, vocabulary, embeddings, len(task.labels)).eval()

    def logits(rows: list[list[int]]) -> torch.Tensor:
        width = len(rows[-1])
        return module(torch.from_numpy(np.array([row + [PADDING] * (width - len(row)) for row in rows])))

    def predict(tokens: Callable[[str], list[str]], some: list[str]) -> np.ndarray:
        rows = [[numbers.get(word, UNKNOWN) for word in tokens(text)[: settings.tokens]] for text in some]
        return by_length(logits, rows, NETWORK_BATCH)

    bare = partial(predict, lambda text: text.lower().split())
    return Contest(moodring.Model(module.scorer(), [task]), partial(predict, tweet_tokens), bare)


def transformer(texts: Sequence[str], labels: Sequence[str]) -> Contest:
    few = texts[:TRANSFORMER_ROWS], labels[:TRANSFORMER_ROWS]
    model = moodring.train(*few, "transformer", encoder=ENCODER, epochs=1, frozen_layers=6)
    tokeniser = AutoTokenizer.from_pretrained(ENCODER)

    def logits(rows: list[list[int]]) -> torch.Tensor:
        batch = tokeniser.pad({"input_ids": rows}, return_tensors="pt")
        return model.scorer.network(batch["input_ids"], batch["attention_mask"])

    def predict(some: list[str]) -> np.ndarray:
        rows = tokeniser(some, truncation=True, max_length=model.scorer.settings["tokens"])["input_ids"]
        return by_length(logits, rows, TRANSFORMER_BATCH)

    return Contest(model, predict, None)


@torch.inference_mode()
def by_length(logits: Callable[[list], torch.Tensor], rows: list[list[int]], size: int) -> np.ndarray:
    """Each row's probabilities, from batches of like length, which need little padding."""
    order = sorted(range(len(rows)), key=lambda row: len(rows[row]))
    parts = [logits([rows[row] for row in order[at : at + size]]) for at in range(0, len(rows), size)]
    return torch.cat(parts).softmax(1).numpy()[np.argsort(order)]


CONTESTS: dict[str, Callable[[Sequence[str], Sequence[str]], Contest]] = {
    "svm": svm,
    "fasttext": fast_text,
    "cnn": partial(network, Cnn, CnnTrainer()),
    "bilstm": partial(network, BiLstm, BiLstmTrainer()),
    "mlp": partial(network, Mlp, MlpTrainer()),
    "transformer": transformer,
}
