from xml.etree import ElementTree

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from benchmarks.rivals import scorers
from benchmarks.rivals.installs import installed_bytes, link, required
from benchmarks.rivals.plot import of_page, sides
from benchmarks.rivals.task import best_offsets, recall
from benchmarks.tables import filled, table
from moodring.families.transformer.network import Classifier, answers


def test_offsets_give_a_rare_label_its_turn():
    random = np.random.default_rng(0)
    shares = np.array([0.05, 0.7, 0.25])
    gold = random.choice(3, 3000, p=shares)
    logits = random.normal(np.eye(3)[gold]) + np.log(shares)  # the true posterior
    offsets = best_offsets(gold, logits)
    assert offsets == pytest.approx(np.log(shares[1] / shares), abs=0.4)
    assert recall(gold, (logits + offsets).argmax(axis=1)) > recall(gold, logits.argmax(axis=1)) + 0.1


def _install(site, name, size, *requirements):
    info = site / f"{name}-1.dist-info"
    info.mkdir()
    fields = [f"Name: {name}", "Version: 1", *(f"Requires-Dist: {each}" for each in requirements)]
    (info / "METADATA").write_text("\n".join(fields))
    (info / "RECORD").write_text(f"{name}.py,,\n")
    (site / f"{name}.py").write_bytes(b"#" * size)


def test_an_install_has_each_required_file_once(tmp_path, monkeypatch):
    _install(tmp_path, "top", 1, "middle[fast]", "absent; extra == 'docs'", "absent; python_version < '3'")
    _install(tmp_path, "middle", 10, "Top", "bottom; extra == 'fast'")
    _install(tmp_path, "bottom", 100)
    model = tmp_path / "model"
    (model / "__pycache__").mkdir(parents=True)
    (model / "__pycache__" / "compiled").write_bytes(bytes(7))
    (model / "weights").write_bytes(bytes(1000))
    monkeypatch.syspath_prepend(tmp_path)
    assert required(["top"]) == {"top", "middle", "bottom"}
    assert required(["bottom"]) == {"bottom"}
    assert installed_bytes(["top"], model) == 1111
    link(["middle"], model)
    assert {each.name for each in model.glob("*.py")} == {"top.py", "middle.py", "bottom.py"}


def test_a_label_gives_way_to_a_point_and_to_the_edge():
    assert sides(["first", "second", "third"], [(100, 50), (130, 50), (675, 200)]) == [
        (-1, 0),
        (1, 0),
        (-1, 0),
    ]


def test_the_plot_names_every_point_and_what_was_measured():
    tables = {
        "peers": table("abcd", [("moodring", 0.69, "", 500_000), ("slow", 0.72, "", 90)]),
        "careful": table("abcdef", [("rival", 50, "", "", 1, 0.7), ("unscored", 9, "", "", 1, "")]),
    }
    page = filled("".join(f"<!-- table: {name} -->\n<!-- end -->" for name in tables), tables)
    picture = ElementTree.fromstring(of_page(page))
    words = " ".join(picture.itertext())
    assert all(each in words for each in ("moodring", "slow", "rival", "macro-recall", "AUC", "100,000"))
    assert "unscored" not in words


@pytest.mark.parametrize("architecture", ["bert", "roberta"])
def test_the_onnx_models_answer_as_the_network_does(architecture, tmp_path):
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    from benchmarks.rivals.graph import fused
    from benchmarks.rivals.int8 import quantise

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=30, initializer_range=0.2, **sizes)
    network = Classifier(transformers.AutoModel.from_config(config, add_pooling_layer=False), 32, 3).eval()
    for parameter in network.parameters():  # biases start at zero, where a lost one would not show
        parameter.data += 0.1 * torch.randn_like(parameter)
    tokeniser = Tokenizer(models.WordLevel({str(number): number for number in range(30)}))
    tokeniser.pre_tokenizer = pre_tokenizers.Whitespace()
    tokeniser.save(str(tmp_path / "tokenizer.json"))
    random = np.random.default_rng(0)
    rows = [random.integers(2, 30, size).tolist() for size in random.choice([1, 5, 40], 60)]
    texts, expected = (
        [" ".join(map(str, row)) for row in rows],
        answers(network, rows, 0, torch.device("cpu")),
    )

    onnx.save(fused(network, {}), tmp_path / "model.onnx")
    assert scorers.onnx_logits(tmp_path)(texts) == pytest.approx(expected, abs=1e-4)
    quantise(network, rows, tmp_path / "model.onnx")
    assert 1e-4 < np.abs(scorers.onnx_logits(tmp_path)(texts) - expected).mean() < 0.1 * expected.std()
