"""A BERT or RoBERTa classifier as a graph of ONNX Runtime's fused operators.

Its own optimiser does not recognise the attention that transformers exports, and leaves it in pieces.
"""

from collections.abc import Mapping

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

_FUSED = "com.microsoft"


def fused(network, ranges: Mapping[nn.Module, Tensor]) -> onnx.ModelProto:
    """From `ids` to `logits`. A batch has texts of one length, so there is no padding and no mask.

    `ranges` has the largest inputs of the linear layers that are to be evened out for int8.
    """
    graph, config, embeddings = _Graph(), network.encoder.config, network.encoder.embeddings

    def evened(states: str, linear: nn.Module, weight: Tensor) -> tuple[str, Tensor]:
        """A few inputs are always far larger than the rest, so half of that range moves into the weights."""
        if linear not in ranges:
            return states, weight.T
        scales = ranges[linear].clamp(min=1e-3).sqrt()
        return graph.add("Mul", states, 1 / scales), (weight * scales).T

    def dense(states: str, linear: nn.Module) -> str:
        return graph.add("Add", graph.add("MatMul", *evened(states, linear, linear.weight)), linear.bias)

    def normalised(states: str, skip: str, norm: nn.Module) -> str:
        total = graph.add("Add", states, skip)
        return graph.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    first = config.pad_token_id + 1 if config.model_type == "roberta" else 0
    places = embeddings.position_embeddings.weight[first:] + embeddings.token_type_embeddings.weight[0]
    places = graph.add("Slice", places, torch.tensor([0]), graph.add("Shape", "ids", start=1))
    states = normalised(
        graph.add("Gather", embeddings.word_embeddings.weight, "ids"), places, embeddings.LayerNorm
    )
    for layer in network.encoder.encoder.layer:
        own, mix, widen, narrow = (
            layer.attention.self,
            layer.attention.output,
            layer.intermediate,
            layer.output,
        )
        weight = torch.cat([own.query.weight, own.key.weight, own.value.weight])
        bias = torch.cat([own.query.bias, own.key.bias, own.value.bias])
        inputs = *evened(states, own.query, weight), bias
        attended = graph.add("Attention", *inputs, domain=_FUSED, num_heads=config.num_attention_heads)
        states = normalised(dense(attended, mix.dense), states, mix.LayerNorm)
        wide = graph.add("Gelu", dense(states, widen.dense), domain=_FUSED)
        states = normalised(dense(wide, narrow.dense), states, narrow.LayerNorm)
    mean = graph.add("ReduceMean", states, axes=[1], keepdims=0)
    return graph.model(graph.add("Gemm", mean, network.head.weight, network.head.bias, transB=1))


class _Graph:
    def __init__(self) -> None:
        self._nodes, self._weights = [], []

    def add(self, operator: str, *inputs: str | Tensor, **attributes) -> str:
        """An input is a weight or the name of an earlier result. Returns the new result's name."""
        names = [each if isinstance(each, str) else self._weight(each) for each in inputs]
        name = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [name], name, **attributes))
        return name

    def model(self, logits: str) -> onnx.ModelProto:
        inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "tokens"])]
        outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, ["texts", "labels"])]
        graph = helper.make_graph(self._nodes, "classifier", inputs, outputs, self._weights)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _weight(self, tensor: Tensor) -> str:
        self._weights.append(numpy_helper.from_array(tensor.detach().numpy(), f"weight{len(self._weights)}"))
        return self._weights[-1].name
