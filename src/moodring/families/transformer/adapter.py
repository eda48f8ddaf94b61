"""Low-rank adapters (LoRA): a few small matrices that learn, beside an encoder that does not."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

_STRENGTH = 2  # what an adapter's output is multiplied by


def add_adapter(encoder: nn.Module, rank: int) -> None:
    """Give an adapter to each linear layer that would learn, and freeze all else."""
    from peft import LoraConfig, inject_adapter_in_model  # only training needs it

    layers = [
        name
        for name, part in encoder.named_modules()
        if isinstance(part, nn.Linear) and part.weight.requires_grad
    ]
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=_STRENGTH * rank, target_modules=layers), encoder)


def adapter_weights(encoder: nn.Module) -> dict[str, Tensor]:
    """`LAYER.down` and `LAYER.up`, whose product is what the adapter adds to the layer's weight."""
    weights = {}
    for name, layer in _adapted(encoder).items():
        weights[f"{name}.down"] = layer.lora_A.default.weight.data
        weights[f"{name}.up"] = layer.lora_B.default.weight.data * _STRENGTH
    return weights


def merge(encoder: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Add `adapter_weights` to a plain encoder's own, so that they cost no time."""
    for name in (key.removesuffix(".up") for key in weights if key.endswith(".up")):
        weight = encoder.get_parameter(f"{name}.weight")
        weight.data = torch.addmm(weight.data, weights[f"{name}.up"].float(), weights[f"{name}.down"].float())


def absorb_adapter(encoder: nn.Module) -> None:
    """Turn an encoder with an adapter into a plain one that gives the same answers."""
    weights = adapter_weights(encoder)
    for name, layer in _adapted(encoder).items():
        encoder.set_submodule(name, layer.base_layer)
    merge(encoder, weights)


def _adapted(encoder: nn.Module) -> dict[str, Any]:
    return {name: part for name, part in encoder.named_modules() if hasattr(part, "base_layer")}
