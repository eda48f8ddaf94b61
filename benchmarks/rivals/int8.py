"""Making a fine-tuned transformer into an int8 model for ONNX Runtime."""

import json
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from benchmarks.rivals.fine_tuning import Tuning, fine_tuned
from benchmarks.rivals.graph import fused
from benchmarks.rivals.scorers import onnx_logits
from benchmarks.rivals.task import best_offsets, recall, split
from moodring.families.transformer.network import answers

_SAMPLE = 200  # training texts, which show each layer's range


def make(folder: Path, tuning: Tuning) -> str:
    network, tokeniser = fine_tuned(tuning, folder.parent / "weights.pt")
    tokeniser.no_padding()
    tokeniser.no_truncation()
    tokeniser.save(str(folder / "tokenizer.json"), pretty=False)
    onnx.save(fused(network, {}), folder / "model.onnx")
    _, exact_recall = _validated(folder)
    rows = [each.ids for each in tokeniser.encode_batch(split("train")[0][:_SAMPLE])]
    quantise(network, rows, folder / "model.onnx")
    offsets, int8_recall = _validated(folder)
    (folder / "offsets.json").write_text(json.dumps(offsets.tolist()))
    return f"int8; on validation it scores {100 * int8_recall:.1f}, and float32 {100 * exact_recall:.1f}"


def quantise(network, rows: list[list[int]], path: Path) -> None:
    """A scale for each output of a layer. `rows` are the tokens of some typical texts."""
    ranges = {each: torch.zeros(1) for each in network.encoder.modules() if isinstance(each, torch.nn.Linear)}

    def note(linear: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        ranges[linear] = ranges[linear].maximum(inputs[0].abs().amax(dim=(0, 1)))

    hooks = [each.register_forward_pre_hook(note) for each in ranges]
    answers(network, rows, 0, torch.device("cpu"))
    for hook in hooks:
        hook.remove()
    unknown_types = {"DefaultTensorType": onnx.TensorProto.FLOAT}  # of the fused operators' results
    quantize_dynamic(fused(network, ranges), path, per_channel=True, extra_options=unknown_types)


def _validated(folder: Path) -> tuple[np.ndarray, float]:
    texts, gold = split("validation")
    logits = onnx_logits(folder)(texts)
    offsets = best_offsets(gold, logits)
    return offsets, recall(gold, (logits + offsets).argmax(axis=1))
