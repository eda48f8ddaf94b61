from benchmarks.card import CARD, weights_digest


def test_the_model_card_is_of_the_weights_in_the_package():
    assert f"`{weights_digest()}`" in CARD.read_text("utf-8"), "run python -m benchmarks.card"
