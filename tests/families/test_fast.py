import random
from collections import Counter

import pytest

import moodring
from moodring.text.pieces import RESERVED
from moodring.text.texts import Texts
from moodring.training.vocabulary import learn_vocabulary


def test_what_the_encoder_knows_carries_over_to_words_that_were_not_labelled():
    texts = ["I love it", "so good", "what a great day", "I hate it", "so bad", "what an awful day"]
    model = moodring.train(texts, ["up"] * 3 + ["down"] * 3)
    assert model.predict(["wonderful, thanks", "terrible and rude"])["label"].to_pylist() == ["up", "down"]


@pytest.mark.parametrize("pretrained", [True, False])
def test_learns_another_alphabet_and_its_unseen_endings(pretrained):
    draw, stems = random.Random(0), {"pay": "оплат", "ship": "доставк"}
    labels = draw.choices(list(stems), k=200)
    texts = [
        f"{draw.choice(['где', 'моя', 'нет'])} {stems[label]}{draw.choice('аиуе')} {n}"
        for n, label in enumerate(labels)
    ]
    model = moodring.train(texts, labels, pretrained=pretrained, validation=0.2)
    assert model.predict(["где оплатаи", "моя доставкаи"])["label"].to_pylist() == ["pay", "ship"]


def test_rare_words_are_spelled_from_learned_pieces():
    counts = Counter({"the": 50} | {f"{a}{b}ing": 1 for a in "bcd" for b in ("ar", "ol", "um")})
    vocabulary = learn_vocabulary(counts, words=1, pieces=40)
    ids = vocabulary.encode(Texts.from_strings(["the buming"])).ids
    pieces = [vocabulary.entries[token - RESERVED] for token in ids]
    assert "".join(pieces).replace(" ", "") == "thebuming"
    assert len(pieces) <= 4
