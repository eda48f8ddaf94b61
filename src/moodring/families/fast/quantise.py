"""Between the PyTorch network and the weights that are stored."""

import numpy as np
import torch

from moodring.engine.pool import TAPS
from moodring.engine.weights import Weights
from moodring.families.fast.network import Network

_PLAIN = {
    "filter_biases": "filter_biases",
    "hidden": "hidden.weight",
    "hidden_biases": "hidden.bias",
    "heads": "heads.weight",
    "head_biases": "heads.bias",
    "worst_window": "worst_window",
}


def quantise(network: Network) -> Weights:
    state = {name: tensor.numpy().copy() for name, tensor in network.state_dict().items()}
    embeddings, embedding_scales = to_int8(state["embeddings"])
    filters, filter_scales = to_int8(state["filters.weight"].reshape(TAPS, -1, embeddings.shape[1]))
    plain = {ours: state[theirs] for ours, theirs in _PLAIN.items()}
    weights = Weights(embeddings, embedding_scales, filters, filter_scales, table_scales=np.empty(0), **plain)
    return weights._replace(table_scales=_step(np.abs(weights.contributions(slice(None))).max(axis=(0, 1))))


def dequantise(weights: Weights) -> Network:
    embeddings = weights.embeddings * weights.embedding_scales[:, None]
    network = Network(
        embeddings, len(weights.filter_biases), len(weights.hidden_biases), weights.worst_window
    )
    state = {theirs: getattr(weights, ours) for ours, theirs in _PLAIN.items()}
    state["embeddings"] = embeddings
    state["filters.weight"] = (weights.filters * weights.filter_scales[..., None]).reshape(
        -1, embeddings.shape[1]
    )
    network.load_state_dict({name: torch.tensor(array) for name, array in state.items()})
    return network


def to_int8(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = _step(np.abs(rows).max(axis=-1))
    return np.rint(rows / scales[..., None]).astype(np.int8), scales


def _step(largest: np.ndarray) -> np.ndarray:
    return np.maximum(largest, np.float32(1e-12)) / 127
