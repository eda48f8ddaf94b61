"""An encoder with a linear head on its mean state, and batches for it."""

from collections.abc import Callable, Sequence
from itertools import takewhile

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

_BATCH_TOKENS = 2048
_TRIAL_TOKENS = 8


class Classifier(nn.Module):
    def __init__(self, encoder: nn.Module, width: int, outputs: int) -> None:
        super().__init__()
        self.encoder, self.head = encoder, nn.Linear(width, outputs)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Logits, `[texts, outputs]`."""
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        mean = (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        return self.head(mean.to(self.head.weight.dtype)).float()

    def freeze(self, layers: int) -> None:
        """Keep this many of the lowest layers, and all that runs before them, as they are.

        That spares their gradients. Architectures list their parts in any order, so a trial run finds it.
        """
        parts = list(self.encoder.modules())
        stack = max((part for part in parts if isinstance(part, nn.ModuleList)), key=_size)
        learning, order = set(stack[layers:].modules()), []
        hooks = [part.register_forward_pre_hook(lambda called, _: order.append(called)) for part in parts]
        with torch.no_grad():
            self(*padded([[0] * _TRIAL_TOKENS], 0, self.head.weight.device))
        for hook in hooks:
            hook.remove()
        below = list(takewhile(lambda part: part not in learning, order))
        self.encoder.requires_grad_(False)
        for part in (learning | set(order)) - set(below):
            for parameter in part.parameters(recurse=False):
                parameter.requires_grad_(True)


def _size(part: nn.Module) -> int:
    return sum(parameter.numel() for parameter in part.parameters())


def padded(rows: Sequence[Sequence[int]], pad: int, where: torch.device) -> tuple[Tensor, Tensor]:
    """Token ids and the attention mask, each `[texts, the longest]`."""
    ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=pad)
    mask = torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
    return ids.to(where), mask.long().to(where)


def like_length_batches(rows: Sequence[Sequence[int]], tokens: int = _BATCH_TOKENS) -> list[np.ndarray]:
    """The numbers of the rows in each batch. A batch has rows of one length, so none is padded."""
    sizes, batches = np.array([len(row) for row in rows]), []
    for size in np.unique(sizes):
        own = np.flatnonzero(sizes == size)
        batches += np.array_split(own, -(-len(own) // max(tokens // size, 1)))
    return batches


@torch.inference_mode()
def answers(
    network: Callable[[Tensor, Tensor], Tensor], rows: Sequence[Sequence[int]], pad: int, where: torch.device
) -> np.ndarray:
    """The network's output for each row of token ids."""
    batches = like_length_batches(rows)
    parts = [
        network(*padded([rows[row] for row in own], pad, where)).float().cpu().numpy() for own in batches
    ]
    return np.concatenate(parts)[np.argsort(np.concatenate(batches))]
