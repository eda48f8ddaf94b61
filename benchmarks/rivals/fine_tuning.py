"""Fine-tuning a transformer on TweetEval's sentiment, with the `transformer` family's loop."""

from pathlib import Path
from typing import NamedTuple

import torch
from tqdm import tqdm

from benchmarks.rivals.task import LABELS, split
from moodring.atomic import replacing
from moodring.families.transformer.encoder import fetch
from moodring.families.transformer.hardware import device
from moodring.families.transformer.loop import Lesson, Schedule, run
from moodring.families.transformer.network import Classifier
from moodring.families.transformer.pretrained import open_config, open_tokeniser
from moodring.training.goals import Goal


class Tuning(NamedTuple):
    encoder: str
    frozen_layers: int
    epochs: float
    rate: float


ROBERTA = Tuning("FacebookAI/roberta-base", frozen_layers=6, epochs=0.75, rate=5e-5)
MINILM = Tuning("sentence-transformers/all-MiniLM-L6-v2", frozen_layers=0, epochs=1, rate=1.2e-4)


def fine_tuned(tuning: Tuning, weights: Path):
    """The network and its tokeniser. It is trained only if `weights` is absent."""
    config = open_config(tuning.encoder)
    tokeniser = open_tokeniser(tuning.encoder, config)
    # Without dropout, which costs a CPU much time and a run this short does not need.
    network = Classifier(fetch(tuning.encoder, config)[1], config.hidden_size, len(LABELS)).eval()
    if not weights.exists():
        _train(network.to(device()), tokeniser, tuning)
        with replacing(weights) as temporary:
            torch.save(network.cpu().state_dict(), temporary)
    network.load_state_dict(torch.load(weights))
    return network, tokeniser.backend_tokenizer


def _train(network: Classifier, tokeniser, tuning: Tuning) -> None:
    for parameter in network.head.parameters():
        parameter.data.zero_()
    network.freeze(tuning.frozen_layers)
    network.encoder.set_attn_implementation("eager")  # on short texts, the fused kernel takes longer
    texts, gold = split("train")
    goal = Goal(gold, range(len(LABELS)), False)
    lesson = Lesson(tokeniser(texts)["input_ids"], [goal], round(tuning.epochs * len(texts)))
    schedule = Schedule(tuning.rate)
    steps = run(network, [lesson], schedule, tokeniser.pad_token_id, seed=0)
    for _ in tqdm(steps, tuning.encoder, lesson.draws // schedule.batch_size):
        pass
