"""The stages that train one adapter on sentiment, emotion, abuse and harm, in rounds."""

from collections.abc import Sequence
from pathlib import Path

import torch
from rich.progress import Progress
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from moodring.families.careful.download import ROBERTA_LARGE, encoder_folder
from moodring.families.careful.wording import readable
from moodring.families.transformer.adapter import adapter_weights, add_adapter
from moodring.families.transformer.hardware import device
from moodring.families.transformer.int8 import has_int8, input_ranges, use_int8
from moodring.families.transformer.loop import Lesson, run
from moodring.families.transformer.network import Classifier, answers
from moodring.families.transformer.pretrained import quietly
from recipes.careful import settings
from recipes.careful.examples import OUTPUTS, lesson
from recipes.careful.settings import Round

_RANGE_SAMPLE = 4  # texts of each set, on which each layer's range is measured


def train_round(work: Path, rounds: Sequence[Round], earlier: Path | None, target: Path) -> None:
    """Learn the last of the rounds. Each set goes on with the texts that the others did not reach."""
    folder, (draws, schedule) = encoder_folder(ROBERTA_LARGE), rounds[-1]
    torch.manual_seed(settings.SEED)
    with quietly():
        tokeniser = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        # On short texts, plain attention trains faster than the fused kind.
        encoder = AutoModel.from_pretrained(folder, add_pooling_layer=False, attn_implementation="eager")
    lessons = []
    for name, count in draws.items():
        texts, goals = lesson(work, name, sum(each.draws.get(name, 0) for each in rounds[:-1]), count)
        rows = tokeniser(list(map(readable, texts)), truncation=True, max_length=settings.TRAINING_TOKENS)
        lessons.append(Lesson(rows["input_ids"], goals, count))
    # Dropout stays off: few texts come twice, and on a CPU its masks take a quarter of the time.
    network = Classifier(encoder, encoder.config.hidden_size, len(OUTPUTS)).to(device()).eval()
    pad, saved = tokeniser.pad_token_id, load_file(earlier) if earlier else {}
    ranges = {
        name.removeprefix("ranges."): each for name, each in saved.items() if name.startswith("ranges.")
    }
    if not ranges:
        sample = [row for each in lessons for row in each.tokens[:_RANGE_SAMPLE]]
        ranges = input_ranges(encoder, lambda: answers(network, sample, pad, device()))
    network.freeze(settings.FROZEN_LAYERS)
    add_adapter(encoder, settings.RANK)
    learning = {name: each for name, each in network.named_parameters() if each.requires_grad}
    for name, parameter in learning.items():
        parameter.data.copy_(saved.get(f"state.{name}", parameter.data))
    if has_int8(device()):
        use_int8(encoder, ranges, learning=True)
    with Progress() as progress:
        bar = progress.add_task("Fine-tuning", total=1)
        for done, _ in run(network, lessons, schedule, pad, settings.SEED + len(rounds)):
            progress.update(bar, completed=done)
    parts = {
        "state": learning,  # for the next round
        "adapter": adapter_weights(encoder),
        "head": network.head.state_dict(),
        "ranges": ranges,
    }
    tensors = {f"{part}.{name}": each for part, own in parts.items() for name, each in own.items()}
    save_file({name: each.detach().cpu().clone() for name, each in tensors.items()}, target)
