"""The direct side of the libraries' benchmark runs the same network as ours."""

import numpy as np
import pytest

from benchmarks.libraries.direct import CONTESTS

TEXTS = [f"{word}, {'very ' * (n % 7)}Much so!" for n in range(20) for word in ("good", "bad")]


@pytest.mark.parametrize("family", ["cnn", "bilstm", "mlp"])
def test_network_called_directly_gives_our_scores(family):
    model, with_tokens, _ = CONTESTS[family](TEXTS, ["up", "down"] * 20)
    ours = model.predict(TEXTS, scores=True)
    np.testing.assert_allclose(
        with_tokens(TEXTS), np.transpose([ours["label_down"], ours["label_up"]]), atol=1e-5
    )
