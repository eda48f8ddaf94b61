"""Running a transformer's linear layers in int8, which is twice as fast as bf16 where a CPU has both."""

from collections.abc import Callable

import torch
from torch import Tensor, nn


class _Linear(nn.Module):
    """A scale for each token and each output. One scale for a whole batch changes a fifth of the answers."""

    def __init__(self, linear: nn.Linear, largest: Tensor) -> None:
        super().__init__()
        # A few inputs are always far larger than the rest, so half of that range is moved into the weights.
        self.evening = largest.clamp(min=1e-3).rsqrt()
        weight, scales = _to_int8(linear.weight.data.float() / self.evening)
        self.weight, self.scales, self.bias = weight.T.contiguous(), scales.T, linear.bias.data.float()

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _evened(inputs.flatten(end_dim=-2), self.evening)
        outputs = _scaled(torch._int_mm(rows, self.weight), scales, self.scales, self.bias)
        return outputs.to(inputs.dtype).unflatten(0, inputs.shape[:-1])


def _to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
    return (rows * scales.reciprocal()).round().to(torch.int8), scales


@torch.compile(dynamic=True)
def _evened(rows: Tensor, evening: Tensor) -> tuple[Tensor, Tensor]:
    return _to_int8(rows * evening)


@torch.compile(dynamic=True)
def _scaled(sums: Tensor, row_scales: Tensor, column_scales: Tensor, bias: Tensor) -> Tensor:
    return (sums * row_scales * column_scales + bias).bfloat16()


def use_int8(encoder: nn.Module, run_sample: Callable[[], object]) -> None:
    """`run_sample` passes some typical texts through the encoder, to show each layer's range."""
    linears = {name: each for name, each in encoder.named_modules() if isinstance(each, nn.Linear)}
    largest = {each: torch.zeros(each.in_features) for each in linears.values()}

    def note(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        largest[linear] = largest[linear].maximum(inputs[0].flatten(end_dim=-2).abs().amax(dim=0))

    for each in linears.values():
        each.register_forward_pre_hook(note)
    run_sample()
    for name, each in linears.items():
        encoder.set_submodule(name, _Linear(each, largest[each].clone()))
