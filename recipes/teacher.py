"""The stages that fine-tune one transformer on sentiment, emotion and abuse."""

import html
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import emoji
import numpy as np
import torch
from rich.progress import Progress
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from moodring.families.transformer.hardware import device, fast_dtype
from moodring.families.transformer.loop import Lesson, Schedule, run
from moodring.families.transformer.network import Classifier, answers
from recipes.lessons import Lessons
from recipes.settings import Settings
from recipes.tasks import built_in_tasks, output_numbers

_MENTIONS = re.compile(r"(?:@\w+:?\s*)+")
_LINKS = re.compile(r"https?://\S+|\bURL\b|\\n")
_RUNS = re.compile(r"([^\w\s.!?])\1+")


def readable(text: str) -> str:
    """Emoji by name, since the encoder has seen few; and no links or long runs, which only cost time."""
    text = _RUNS.sub(r"\1", _MENTIONS.sub("@user ", _LINKS.sub(" ", html.unescape(text))))
    named = emoji.replace_emoji(text, lambda _, known: f" ({known['en'].strip(':').replace('_', ' ')}) ")
    return " ".join(named.split())


class Teacher:
    """Its outputs are the built-in network's first ones, to the end of abuse."""

    def __init__(self, work: Path, settings: Settings, weights: str | None = None) -> None:
        self.work, self.settings = work, settings
        self.tokeniser = AutoTokenizer.from_pretrained(settings.teacher)
        torch.manual_seed(settings.seed)
        encoder = AutoModel.from_pretrained(settings.teacher, add_pooling_layer=False)
        outputs = output_numbers(built_in_tasks(work))["abuse"][-1] + 1
        # Dropout stays off: few texts come twice, and on a CPU its masks take a quarter of the time.
        self.network = Classifier(encoder, encoder.config.hidden_size, outputs).to(device()).eval()
        if weights:
            self.network.load_state_dict(load_file(work / weights))

    def learn(self, draws: Mapping[str, int], schedule: Schedule, target: Path) -> None:
        source, lessons = Lessons(self.work, self.settings.seed), []
        for name, count in draws.items():
            texts, goals = source.material(name)
            lessons.append(Lesson(self._encode(texts), goals, count))
        self.network.freeze(self.settings.teacher_frozen_layers)
        with Progress() as progress:
            bar = progress.add_task("Fine-tuning", total=1)
            for done, _ in run(self.network, lessons, schedule, self._pad, self.settings.seed):
                progress.update(bar, completed=done)
        save_file(self.network.state_dict(), target)

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        return answers(self.network.to(fast_dtype(device())), self._encode(texts), self._pad, device())

    @property
    def _pad(self) -> int:
        return self.tokeniser.pad_token_id

    def _encode(self, texts: Sequence[str]) -> list[list[int]]:
        cleaned = [readable(text) for text in texts]
        return self.tokeniser(cleaned, truncation=True, max_length=self.settings.teacher_tokens)["input_ids"]


def train(work: Path, settings: Settings, target: Path) -> None:
    Teacher(work, settings).learn(settings.teacher_draws, settings.teacher_training, target)
