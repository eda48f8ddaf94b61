"""An encoder's frozen linear layers in int8: on x86, twice as fast as bf16 and two to eight times fp32."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from moodring.compiled.jit import kernel

_ZERO = 128  # inputs are unsigned
_LARGEST = 127
_TINY = 1e-12


def has_int8(where: torch.device) -> bool:
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    return where.type == "cpu" and is_x86 and torch.backends.mkldnn.is_available()


@kernel
def _quantise_rows(
    rows: np.ndarray, smoothing: np.ndarray, quantised: np.ndarray, scales: np.ndarray
) -> None:
    for row in range(len(rows)):
        values, out, top = rows[row], quantised[row], np.int32(0)
        for at in range(len(values)):  # sizes of floats compare as their bits do, and integers vectorise
            top = max(top, np.float32(abs(values[at] * smoothing[at])).view(np.int32))
        scales[row] = max(np.int32(top).view(np.float32), np.float32(_TINY)) / np.float32(_LARGEST)
        inverse = np.float32(1) / scales[row]
        for at in range(len(values)):
            out[at] = np.int32(values[at] * smoothing[at] * inverse + np.float32(_ZERO + 0.5))


class _Product:
    """`rows @ weight.T + bias`, with a scale for each row. One for a batch would change many answers."""

    def __init__(self, weight: Tensor, bias: Tensor | None, smoothing: Tensor) -> None:
        # Without VNNI, pairs of products are summed in int16, which full-sized weights would overflow.
        largest = _LARGEST if torch.cpu._is_vnni_supported() else _LARGEST // 2
        weight = weight / smoothing
        self.scales = weight.abs().amax(dim=1).clamp(min=_TINY) / largest
        rounded = weight.div_(self.scales[:, None]).round_().to(torch.int8).contiguous()
        self.packed = torch.ops.onednn.qlinear_prepack(rounded, None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        self.bias = torch.zeros(len(weight)) if bias is None else bias
        self.smoothing = smoothing.contiguous().numpy()

    def __call__(self, inputs: Tensor) -> Tensor:
        rows = inputs.detach().flatten(end_dim=-2).float().contiguous()
        quantised, scales = torch.empty(rows.shape, dtype=torch.uint8), torch.empty(len(rows))
        _quantise_rows(rows.numpy(), self.smoothing, quantised.numpy(), scales.numpy())
        sums = torch.ops.onednn.qlinear_pointwise(
            quantised,
            1.0,
            _ZERO,
            self.packed,
            self.scales,
            self.zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return torch.addcmul(self.bias, sums, scales[:, None], out=sums).unflatten(0, inputs.shape[:-1])


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: "Int8Linear") -> Tensor:
        context.layer = layer
        return layer.product(inputs)

    @staticmethod
    def backward(context: Any, gradients: Any) -> tuple[Tensor, None]:
        return context.layer.transposed(gradients), None


class Int8Linear(nn.Module):
    """`ranges` has the largest size of each input. With `learning`, gradients can pass through the layer."""

    def __init__(self, linear: nn.Linear, ranges: Tensor, learning: bool) -> None:
        super().__init__()
        weight, bias = (
            linear.weight.data.float(),
            None if linear.bias is None else linear.bias.data.float().clone(),
        )
        # A few inputs are always far larger than the rest, so half of that range moves into the weights.
        self.product = _Product(weight, bias, ranges.float().clamp(min=1e-3).rsqrt())
        if learning:
            self.transposed = _Product(weight.T, None, torch.ones(len(weight)))

    def forward(self, inputs: Tensor) -> Tensor:
        return _Frozen.apply(inputs, self) if inputs.requires_grad else self.product(inputs)


def input_ranges(encoder: nn.Module, run_sample: Callable[[], object]) -> dict[str, Tensor]:
    """The largest size of each input of each linear layer, while `run_sample` runs typical texts."""
    names = {layer: name for name, layer in encoder.named_modules() if isinstance(layer, nn.Linear)}
    ranges = {name: torch.zeros(layer.in_features) for layer, name in names.items()}

    def note(layer: Any, inputs: tuple[Tensor]) -> None:
        largest = inputs[0].flatten(end_dim=-2).abs().amax(dim=0)
        ranges[names[layer]] = ranges[names[layer]].maximum(largest.float().cpu())

    hooks = [layer.register_forward_pre_hook(note) for layer in names]
    run_sample()
    for hook in hooks:
        hook.remove()
    return ranges


def use_int8(encoder: nn.Module, ranges: Mapping[str, Tensor], learning: bool = False) -> None:
    """Replace the layers that `ranges` names. A layer with an adapter keeps it."""
    for name, own in ranges.items():
        path = f"{name}.base_layer" if hasattr(encoder.get_submodule(name), "base_layer") else name
        layer: Any = encoder.get_submodule(path)
        encoder.set_submodule(path, Int8Linear(layer, own, learning))
