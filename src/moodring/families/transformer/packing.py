"""A network whose linear layers are as quick on one window as PyTorch's are on a large batch."""

from copy import copy, deepcopy
from itertools import chain

import torch
from torch import Tensor, nn

from moodring.engine.dense import Linear
from moodring.families.transformer.network import Classifier


def with_packed_layers(network: Classifier) -> Classifier:
    """For inference on a CPU. It shares the network's tensors, and adds a packed copy of the layers' own."""
    packed = {id(part): _packed(part) for part in network.modules() if type(part) is nn.Linear}
    shared = {id(tensor): tensor for tensor in chain(network.parameters(), network.buffers())}
    return deepcopy(network, packed | shared)


def _packed(layer: nn.Linear) -> nn.Linear:
    linear = Linear(
        layer.weight.numpy(force=True), None if layer.bias is None else layer.bias.numpy(force=True)
    )

    def forward(values: Tensor) -> Tensor:
        rows = values.numpy()
        results = linear(rows.reshape(-1, rows.shape[-1])).reshape(*rows.shape[:-1], -1)
        # PyTorch's own memory is always aligned alike, and BLAS's last digits vary with alignment.
        return torch.from_numpy(results).clone()

    twin = copy(layer)
    vars(twin)["forward"] = forward
    return twin
