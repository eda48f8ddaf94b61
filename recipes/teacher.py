"""The stages that fine-tune one transformer on sentiment, emotion and abuse."""

import hashlib
import html
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import emoji
import numpy as np
import torch
from rich.progress import Progress
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from moodring.families.transformer.hardware import device, fast_dtype
from moodring.families.transformer.loop import Lesson, run
from moodring.families.transformer.network import Classifier, answers
from moodring.model.task import Task
from recipes.int8 import use_int8
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.tasks import built_in_tasks

TAUGHT = ("sentiment", "emotion", "abuse")
_MOST_ERROR = 0.15
_MENTIONS = re.compile(r"(?:@\w+:?\s*)+")
_LINKS = re.compile(r"https?://\S+|\bURL\b|\\n")
_RUNS = re.compile(r"([^\w\s.!?])\1+")


def readable(text: str) -> str:
    """Emoji by name, since the encoder has seen few; and no links or long runs, which only cost time."""
    text = _RUNS.sub(r"\1", _MENTIONS.sub("@user ", _LINKS.sub(" ", html.unescape(text))))
    named = emoji.replace_emoji(text, lambda _, known: f" ({known['en'].strip(':').replace('_', ' ')}) ")
    return " ".join(named.split())


class Teacher:
    """Its outputs are the built-in network's first ones: the labels of the `TAUGHT` tasks."""

    def __init__(self, work: Path, settings: Settings, weights: str | None = None) -> None:
        self.work, self.settings = work, settings
        self.tokeniser = AutoTokenizer.from_pretrained(settings.teacher)
        torch.manual_seed(settings.seed)
        # On short texts, plain attention trains a third faster than the fused kind.
        encoder = AutoModel.from_pretrained(
            settings.teacher, add_pooling_layer=False, attn_implementation="eager"
        )
        tasks = built_in_tasks(work)
        self.task = Task("all", tuple(label for name in TAUGHT for label in tasks[name].labels), "multi")
        outputs = len(self.task.labels)
        # Dropout stays off: few texts come twice, and on a CPU its masks take a quarter of the time.
        self.network = Classifier(encoder, encoder.config.hidden_size, outputs).to(device()).eval()
        if weights:
            self.network.load_state_dict(load_file(work / weights))
            self.identity = hashlib.sha256((work / weights).read_bytes()).hexdigest()

    def learn(self, course: int, target: Path) -> None:
        """Each lesson goes on with the texts that earlier courses did not reach."""
        *earlier, (draws, schedule) = self.settings.courses[: course + 1]
        source, lessons = Lessons(self.work, self.settings.seed), []
        for name, count in draws.items():
            texts, goals = source.material(name)
            seen = sum(each.draws.get(name, 0) for each in earlier)
            rows = np.resize(np.random.default_rng(self.settings.seed).permutation(len(texts)), seen + count)
            rows = rows[seen:][: len(texts)]
            goals = [replace(goal, targets=goal.targets[rows]) for goal in goals]
            lessons.append(Lesson(self._encode([texts[row] for row in rows]), goals, count))
        self.network.freeze(self.settings.teacher_frozen_layers)
        with Progress() as progress:
            bar = progress.add_task("Fine-tuning", total=1)
            for done, _ in run(self.network, lessons, schedule, self._pad, self.settings.seed):
                progress.update(bar, completed=done)
        save_file(self.network.state_dict(), target)

    def speed_up(self, sample: list[str]) -> None:
        """The fastest precision that the hardware has, checked on the sample. It can then learn no more."""
        exact = self.logits(sample)
        self.network.to(fast_dtype(device()))
        if device().type == "cpu" and fast_dtype(device()) == torch.bfloat16:
            use_int8(self.network.encoder, lambda: self.logits(sample))
        error = np.abs(self.logits(sample) - exact).mean()
        print(f"Lower precision moves a logit by {error:.3f} on average")
        if error > _MOST_ERROR:
            raise ValueError("the teacher's answers change too much in lower precision")

    def logits(self, texts: list[str]) -> np.ndarray:
        return answers(self.network, self._encode(texts), self._pad, device())

    @property
    def _pad(self) -> int:
        return self.tokeniser.pad_token_id

    def _encode(self, texts: Sequence[str]) -> list[list[int]]:
        cleaned = [readable(text) for text in texts]
        return self.tokeniser(cleaned, truncation=True, max_length=self.settings.teacher_tokens)["input_ids"]


def train(work: Path, settings: Settings, target: Path) -> None:
    Teacher(work, settings).learn(0, target)


def refine(work: Path, settings: Settings, target: Path) -> None:
    Teacher(work, settings, "teacher.safetensors").learn(1, target)
