"""Word2Vec, the perceptron in PyTorch, and their settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Literal

import torch
from torch import Tensor, nn

from moodring.errors import MoodringError, needs_gensim
from moodring.families.mlp.cleaning import lines_for
from moodring.families.mlp.scorer import MlpScorer
from moodring.families.mlp.swarm import Swarm
from moodring.families.neural.loop import Lesson, Network, NetworkTrainer, Step, Tokens, copied
from moodring.families.neural.windows import FIRST_WORD, PADDING, Windows, numbered
from moodring.families.words import words_in
from moodring.model.labels import fold
from moodring.model.scorer import Scorer
from moodring.model.task import Task
from moodring.text.texts import Texts
from moodring.training.trainer import Count, Job, Positive, Share

with needs_gensim():
    from gensim.models import Word2Vec

NEUTRAL = "neutral"
_SPREAD = 0.1  # of standardised vectors
_ACTIVATIONS = {"tanh": nn.Tanh, "sigmoid": nn.Sigmoid, "relu": nn.ReLU, "linear": nn.Identity}


@dataclass(frozen=True)
class MlpTrainer(NetworkTrainer):
    tokens: Tokens = 40
    learning_rate: Positive = 0.001
    clean: bool = False
    dimensions: Count = 32
    window: Count = 7
    word2vec: Literal["cbow", "skip-gram"] = "skip-gram"
    word2vec_epochs: Count = 5
    standardise: bool = True  # from few texts, Word2Vec's vectors all point much the same way
    freeze: bool = False  # whether the vectors stay as Word2Vec left them
    layers: tuple[Count, ...] = (600, 200, 20)
    activation: Literal["tanh", "sigmoid", "relu", "linear"] = "tanh"
    initial_weights: Literal["repeated", "glorot", "uniform"] = "repeated"
    dropout: Share = 0.3  # of the inputs
    training: Literal["backpropagation", "swarm"] = "backpropagation"
    particles: Count = 20
    neutral_band: Share = 0

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "paper": {
            "clean": True,
            "dimensions": 10,
            "window": 7,
            "min_count": 1,
            "words": 10_000_000,
            "word2vec": "cbow",
            "standardise": False,
            "freeze": True,
            "tokens": 280,
            "layers": (600, 200, 20),
            "activation": "tanh",
            "initial_weights": "uniform",
            "dropout": 0.0,
        }
    }

    def __post_init__(self) -> None:
        if not self.layers:
            raise MoodringError("layers needs the size of at least one hidden layer")

    def fit(self, job: Job) -> Scorer:
        labels = set(map(fold, job.task.labels))
        if self.neutral_band and (job.task.multi_label or len(labels) != 2 or NEUTRAL in labels):
            raise MoodringError(
                "neutral_band needs exactly two labels, one to a text, and neither of them neutral"
            )
        return super().fit(job)

    def with_added_labels(self, scorer: MlpScorer, task: Task) -> tuple[Scorer, Task]:
        """The band is between the scores that users see, so the calibration moves into the last layer."""
        if not self.neutral_band:
            return scorer, task
        scaled = {name: scorer.weights[name] * task.scales[0] for name in ("output", "output_biases")}
        settings = {**scorer.settings, "neutral_band": self.neutral_band}
        return MlpScorer(scorer.vocabulary, settings, scorer.weights | scaled), Task(
            task.name, (*task.labels, NEUTRAL)
        )

    def _start(self, job: Job) -> tuple[Network, Windows]:
        lines = lines_for(Texts.from_strings(job.train.texts), self.clean)
        texts = list(words_in(lines))
        vocabulary = self._vocabulary(texts)
        if not vocabulary:
            raise MoodringError(f"no word occurs {self.min_count:,} times: lower min_count, or add texts")
        table = torch.zeros(FIRST_WORD + len(vocabulary), self.dimensions)
        table[FIRST_WORD:] = self._vectors(texts, vocabulary, job.seed)
        embeddings = nn.Embedding.from_pretrained(table, self.freeze or self.training == "swarm", PADDING)
        network = Mlp(self, vocabulary, embeddings, len(job.task.labels))
        return network, Windows.of(lines, numbered(vocabulary), self.tokens)

    def _vectors(self, texts: list[list[str]], vocabulary: list[str], seed: int) -> Tensor:
        learned = Word2Vec(
            texts,
            vector_size=self.dimensions,
            window=self.window,
            min_count=self.min_count,
            sg=self.word2vec == "skip-gram",
            epochs=self.word2vec_epochs,
            seed=seed,
            workers=1,  # a seed decides the result only with one
        )
        vectors = torch.from_numpy(learned.wv[vocabulary])
        if not self.standardise or len(vectors) == 1:
            return vectors
        centred = vectors - vectors.mean(0)
        return centred * (_SPREAD / centred.std())

    def _stepper(self, network: Network, lesson: Lesson) -> Step:
        if self.training == "swarm":
            assert isinstance(network, Mlp)
            return Swarm(network, lesson, self.particles, network.scatter)
        return super()._stepper(network, lesson)


class Mlp(Network):
    def __init__(
        self, settings: MlpTrainer, vocabulary: list[str], embeddings: nn.Embedding, labels: int
    ) -> None:
        super().__init__(vocabulary, embeddings, settings.dropout)
        self.settings = settings
        self.activation = _ACTIVATIONS[settings.activation]()
        sizes = (settings.tokens * settings.dimensions, *settings.layers, labels)
        self.weights = nn.ParameterList(torch.empty(shape) for shape in pairwise(sizes))
        self.biases = nn.ParameterList(torch.empty(size) for size in sizes[1:])
        self.scatter()

    def scatter(self) -> None:
        """Draw the initial weights."""
        draw = nn.init.uniform_ if self.settings.initial_weights == "uniform" else nn.init.xavier_uniform_
        for weights, biases in zip(self.weights, self.biases, strict=True):
            draw(weights)
            nn.init.zeros_(biases)
        if self.settings.initial_weights == "repeated":  # so that a word starts out meaning the same anywhere
            first = self.weights[0].data
            first[:] = first[: self.settings.dimensions].repeat(self.settings.tokens, 1)

    def forward(self, ids: Tensor) -> Tensor:
        values = self.dropout(self.embeddings(ids)).flatten(1)
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            values = torch.addmm(
                biases, self.activation(values) if layer else values, weights[: values.shape[1]]
            )
        return values

    def scorer(self) -> MlpScorer:
        hidden = len(self.settings.layers)
        weights = {"embeddings": self.embeddings.weight}
        for layer, name in enumerate([*(f"hidden_{layer}" for layer in range(hidden)), "output"]):
            weights[name], weights[f"{name}_biases"] = self.weights[layer].T, self.biases[layer]
        shape = {name: getattr(self.settings, name) for name in ("tokens", "clean", "activation")}
        return MlpScorer(self.vocabulary, {**shape, "layers": hidden, "neutral_band": 0}, copied(weights))
