import numpy as np
import pytest
import torch

import moodring
from moodring.engine.kernel import Engine
from moodring.engine.windows import Windowing, cut_windows
from moodring.families.fast.loop import Lesson, Schedule, run
from moodring.families.fast.network import Batch, Network
from moodring.families.fast.quantise import dequantise, quantise
from moodring.text.pieces import RESERVED
from moodring.training.goals import Goal
from moodring.training.tokens import encode, from_sizes


def assert_agrees(network, weights, tokens):
    with torch.no_grad():
        expected = network(Batch.of(tokens, Windowing())).numpy()
    actual = Engine(weights, Windowing()).logits(tokens, expected.shape[1])[:, : expected.shape[1]]
    assert np.abs(actual - expected).mean() < 0.02 * expected.std()
    assert np.abs(actual - expected).max() < 0.15 * expected.std()


@pytest.mark.parametrize(("filters", "hidden"), [(128, 64), (256, 40)])
def test_kernel_agrees_with_a_trained_network(filters, hidden):
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    sizes = np.append(random.integers(0, 30, 200), [63, 64, 65, 121, 500])
    tokens = from_sizes(random.integers(1, 300, sizes.sum()).astype(np.int32), sizes)
    network = Network(
        random.normal(size=(300, 24)), filters, hidden, np.array([True, False, False, True, False])
    )
    lesson = Lesson(tokens, [Goal(random.integers(0, 5, len(sizes)), range(5), multi_label=False)], rows=64)
    losses = list(run(network, [lesson], Schedule(150, rate=5e-3), Windowing(), seed=0))
    assert np.mean(losses[-5:]) < losses[0] / 2
    assert_agrees(network, quantise(network), tokens)


def test_kernel_agrees_with_the_built_in_network():
    scorer = moodring.load().scorer
    texts = [
        "what a lovely morning ☀",
        "",
        "WORST. SERVICE. EVER.",
        "bus at 5?",
        "I hate this, and yet... " * 40,
    ]
    assert_agrees(dequantise(scorer.weights), scorer.weights, encode(scorer.vocabulary, texts))


@pytest.mark.parametrize("blanks", [11, 12, 13, 40])
def test_a_run_of_blank_texts_scores_as_each_does_alone(blanks):
    scorer = moodring.load().scorer
    texts = [""] * blanks + ["so proud of you " * 40] + [""] * blanks + ["awful"] + [""] * blanks

    def logits(some):
        return scorer.engine.logits(encode(scorer.vocabulary, some), 64)

    assert (logits(texts) == np.concatenate([logits([text]) for text in texts])).all()


def test_windows_cover_every_phrase_and_stay_within_their_size():
    windowing = Windowing()
    for tokens in range(400):
        cuts = np.empty((windowing.most(1, tokens), 3), np.int64)
        found = cut_windows(np.array([7, 7 + tokens]), *windowing, cuts)
        starts, ends, _ = cuts[:found].T
        assert found <= len(cuts)
        assert (starts[0], ends[-1]) == (7, 7 + tokens)
        assert (ends - starts).max() <= windowing.size
        assert (ends[:-1] - starts[1:] == windowing.overlap).all()


def test_a_width_that_the_kernel_would_overrun_is_refused():
    network = Network(np.ones((RESERVED, 8)), 192, 32, np.zeros(2, bool))
    with pytest.raises(ValueError, match="multiple of 128"):
        Engine(quantise(network), Windowing())
