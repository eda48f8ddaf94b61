"""The emoji paper's runs, in the order that they are done."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from experiments.emoji.data import CLEAN, PUBLISHED, task, word2vec
from experiments.run import FROM_SCRATCH, POOL, Data, Run, Vectors
from moodring.datasets import store

_NETWORKS = {"cnn": "CNN", "bilstm": "Bi-LSTM"}
_GRID_SAMPLE, _SAMPLE = 10_000, 20_000
# Fewer texts than the paper's need smaller batches, for an epoch to have enough updates.
_ON_THE_SAMPLE = {"epochs": 5, "batch_size": 128, "bf16": True}
_ON_EVERYTHING = {"epochs": 7, "batch_size": 512, "min_count": 3, "bf16": True}
_BILSTM_ON_EVERYTHING = _ON_EVERYTHING | {"epochs": 4, "batch_size": 256}  # its epochs are dearer
_LOW_COST = {"cost": 0.1}  # with 1, LIBLINEAR needs minutes for these unscaled features
GLOVE_SUBSET_FILE = "glove/glove.twitter.25d.subset.txt"
_GLOVE_SUBSET = Vectors("GloVe subset", lambda _: store.fetch(GLOVE_SUBSET_FILE))


def runs(quick: bool = False, glove: Path | None = None, subset: bool = True) -> list[Run]:
    vectors = {"word2vec": Vectors("Word2Vec", partial(word2vec, quick))}
    if glove:
        vectors["glove"] = Vectors(glove.name, lambda _: glove)
    english = {protocol: task("us", protocol, quick) for protocol in (CLEAN, PUBLISHED)}
    return [
        Run("grid", "SVM", english[CLEAN], "svm", "paper", {"search": True}, _GRID_SAMPLE),
        *_on_the_sample(english[CLEAN], vectors, subset),
        *(run for protocol, data in english.items() for run in _on_everything(protocol, data, vectors)),
        *(
            run
            for protocol in english
            for run in _spanish(f"spanish-{protocol}", task("es", protocol, quick))
        ),
    ]


def _on_the_sample(data: Data, vectors: dict[str, Vectors], subset: bool) -> Iterator[Run]:
    paper = partial(Run, data=data, preset="paper", sample=_SAMPLE)
    yield paper("sample-svm", "SVM", family="svm", tuned_by="grid")
    yield paper("sample-fasttext", "fastText", family="fasttext")
    for family, title in _NETWORKS.items():
        network = partial(paper, family=family, settings=_ON_THE_SAMPLE)
        yield network(f"sample-{family}-random", f"{title}, random vectors")
        for key, source in vectors.items():
            for use in ("fixed", "trainable"):
                settings = _ON_THE_SAMPLE | {"freeze": use == "fixed"}
                name = f"sample-{family}-{key}-{use}"
                yield network(name, f"{title}, {use} {source.name}", settings=settings, vectors=source)
        if family == "cnn" and subset:
            yield network("sample-cnn-subset", "CNN, trainable GloVe subset", vectors=_GLOVE_SUBSET)


def _on_everything(prefix: str, data: Data, vectors: dict[str, Vectors]) -> Iterator[Run]:
    network = partial(Run, data=data, family="cnn", preset="paper", settings=_ON_EVERYTHING)
    *members, pretrained = (
        Run(f"{prefix}-svm", "SVM", data, "svm", "paper", _LOW_COST, tuned_by="grid"),
        Run(f"{prefix}-fasttext", "fastText", data, "fasttext", "paper"),
        *(
            network(f"{prefix}-cnn-{key}", f"CNN, trainable {each.name}", vectors=each)
            for key, each in vectors.items()
        ),
        network(
            f"{prefix}-bilstm-word2vec",
            "Bi-LSTM, trainable Word2Vec",
            family="bilstm",
            settings=_BILSTM_ON_EVERYTHING,
            vectors=vectors["word2vec"],
        ),
        *_ours(prefix, data),
    )
    pool = Run(f"{prefix}-pool", "Pool of the rows above", data, POOL, members=tuple(members))
    both = Run(f"{prefix}-pool-pretrained", "Pool of the last two", data, POOL, members=(pool, pretrained))
    yield from (*members, pool, pretrained, both)


def _spanish(prefix: str, data: Data) -> Iterator[Run]:
    yield Run(f"{prefix}-svm", "SVM", data, "svm", "paper", tuned_by="grid")
    yield from _ours(prefix, data)


def _ours(prefix: str, data: Data) -> Iterator[Run]:
    yield Run(f"{prefix}-svm-default", "`svm`, our defaults", data, "svm")
    yield Run(f"{prefix}-fast-scratch", "`fast`, from scratch", data, "fast", settings=FROM_SCRATCH)
    yield Run(f"{prefix}-fast-pretrained", "`fast`, pretrained", data, "fast")
