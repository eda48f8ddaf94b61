"""Lessons in which emoji fit a message: from tweets, from written lines, and from CLDR's keywords.

A line in `emoji_lines/` is `emoji emoji emoji | text`, best first. The lines are model-written.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import torch
from numpy.random import Generator
from safetensors.numpy import load_file, save_file
from scipy.special import expit, softmax
from scipy.stats import zscore

from moodring.datasets import Example
from moodring.training.goals import Goal
from recipes import corpus, pictures, settings, unlabelled
from recipes.careful.examples import OUTPUTS
from recipes.material import Material
from recipes.meanings import sentence_vectors
from recipes.networks import mean_logits
from recipes.tasks import EMOJI, TAUGHT, outputs, shares

CLDR = Path("/usr/share/unicode/cldr/common/annotations/en.xml")  # Debian's unicode-cldr-core
_LINES = Path(__file__).with_name("emoji_lines")
_MOST_EMOJI = 4  # distinct ones in a tweet; more are decoration or spam
_MOST_PER_KEYWORD = 3  # a keyword of more, such as "face", says nothing
_DECAY = 0.55  # of an emoji's share, to that of the one before it


def _known(used: tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(pictures.label_of, used))))


def _material(texts: list[str], targets: np.ndarray) -> Material:
    return Material(texts, [Goal(targets.astype(np.float16), outputs("emoji"), multi_label=False)])


def _of_examples(examples: list[Example]) -> Material:
    return _material(
        [each.text for each in examples], shares([each.labels for each in examples], EMOJI, _DECAY)
    )


def tweets(work: Path, split: str) -> list[Example]:
    """With the emoji that the model knows, without Easter's and with each template of spam once."""
    kept: dict[str, Example] = {}
    for name in ("tweets-with-emoji-2023", "tweets-with-emoji-2018"):
        for text, used, _ in corpus.examples(work, name, split):
            if len(used) <= _MOST_EMOJI and pictures.SEASONAL.isdisjoint(used) and (own := _known(used)):
                kept.setdefault(corpus.template(text), Example(text, own))
    return list(kept.values())


@cache
def lines(split: str) -> list[Example]:
    rows = (row.split(" | ", 1) for row in (_LINES / f"{split}.txt").read_text("utf-8").splitlines())
    return [Example(text, own) for used, text in rows if (own := _known(used.split()))]


def keywords() -> list[Example]:
    """Each emoji's name, and its keywords unless many share them."""
    if not CLDR.exists():
        raise SystemExit(f"{CLDR} is missing: install Debian's unicode-cldr-core")
    named, meant = [], defaultdict(list)
    for element in ElementTree.parse(CLDR).iter("annotation"):
        if label := pictures.label_of(element.attrib["cp"]):
            if element.get("type") == "tts":
                named.append(Example(element.text, (label,)))
            for keyword in element.text.split(" | "):
                meant[keyword].append(label)
    shared = (Example(keyword, _known(own)) for keyword, own in meant.items())
    return named + [example for example in shared if len(example.labels) <= _MOST_PER_KEYWORD]


def from_tweets(work: Path, _: Generator) -> Material:
    return _of_examples(tweets(work, "train"))


def from_lines(work: Path, _: Generator | None = None) -> Material:
    material = _of_examples(lines("train") + keywords())
    return material.pick(np.flatnonzero(corpus.trainable(work, material.texts)))


def guess(work: Path, target: Path) -> None:
    """The stage that carries the written lines' emoji over to far more texts, by a sentence encoder.

    The encoder knows what a text is about, and the pretrained network what people would feel.
    """
    known, random = from_lines(work), np.random.default_rng(settings.SEED)
    texts = list(known.texts)
    for name, count in settings.EMOJI_GUESSED.items():
        own = [
            text for text in unlabelled.texts(work, name) if len(text.split()) <= settings.EMOJI_GUESS_WORDS
        ]
        texts += [own[row] for row in random.permutation(len(own))[:count]]
    about = sentence_vectors(texts, settings.SENTENCE_ENCODER)
    feelings = mean_logits(work, "pretrained", texts, outputs(*TAUGHT, "emoji"))
    features = np.hstack([zscore(about), settings.EMOJI_FEELING_WEIGHT * zscore(feelings)]).astype(np.float32)
    chances = _linear_guesses(torch.from_numpy(features), torch.from_numpy(known.goals[0].targets).float())
    joined_texts = np.frombuffer("\0".join(texts).encode(), np.uint8)
    save_file({"texts": joined_texts, "chances": chances.astype(np.float16)}, target)


def _linear_guesses(features: torch.Tensor, targets: torch.Tensor) -> np.ndarray:
    """A softmax regression on the first rows. scikit-learn's cannot share a text among labels."""
    weights = torch.zeros(features.shape[1], targets.shape[1], requires_grad=True)
    biases = torch.zeros(targets.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights, biases], max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = torch.nn.functional.cross_entropy(features[: len(targets)] @ weights + biases, targets)
        value = value + settings.EMOJI_GUESS_DECAY * weights.square().sum()
        value.backward()
        return value

    optimiser.step(loss)
    return (features @ weights + biases).softmax(dim=1).detach().numpy()


def from_guesses(work: Path, _: Generator) -> Material:
    saved = load_file(work / "guesses.safetensors")
    chances = saved["chances"].astype(np.float32)
    chances /= chances.mean(axis=0) ** settings.EMOJI_RARITY  # or a smile would do for nearly everything
    chances /= chances.sum(axis=1, keepdims=True)
    return tactful(work, _material(saved["texts"].tobytes().decode().split("\0"), chances))


def tactful(work: Path, material: Material) -> Material:
    """People do laugh at bad news, but a keyboard must not. Nor may it answer a harmless text rudely."""
    logits = mean_logits(work, "assistants", material.texts, outputs(*TAUGHT))

    def highest(task: str, *labels: str) -> np.ndarray:
        return expit(logits[:, [OUTPUTS.index((task, label)) for label in labels]]).max(axis=1)

    negative = softmax(logits[:, outputs("sentiment")], axis=1)[:, 0]
    grave = np.maximum(negative * highest("emotion", "sadness", "fear"), highest("harm", "self_harm"))
    hostile = np.maximum(highest("abuse", "offensive"), highest("emotion", "anger", "disgust"))
    targets = material.goals[0].targets.astype(np.float32)
    targets[:, np.isin(EMOJI.labels, pictures.LAUGHING + pictures.GLAD)] *= (1 - grave[:, None]) ** 3
    targets[:, np.isin(EMOJI.labels, pictures.RUDE)] *= np.minimum(2 * hostile[:, None], 1) ** 2
    # A text that has lost nearly all of its emoji counts for little.
    return _material(material.texts, targets / targets.sum(axis=1, keepdims=True).clip(0.5))
