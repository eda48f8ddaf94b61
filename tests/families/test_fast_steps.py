"""The compiled parts of a training step, beside PyTorch's own."""

import torch

from moodring.families.fast.pooling import Pooling
from moodring.families.fast.row_adam import RowAdam


def test_pooling_has_pytorchs_values_and_gradients():
    torch.manual_seed(0)
    table, biases = torch.randn(12, 64, requires_grad=True), torch.randn(64, requires_grad=True)
    taps, sizes, weights = torch.randint(12, (9, 3)), torch.tensor([4, 0, 5]), torch.randn(3, 128)
    taps[1] = taps[0]
    windows = (table[taps].sum(dim=1) + biases).relu().split(sizes.tolist())
    plain = torch.stack([torch.cat([w.amax(0), w.mean(0)]) if len(w) else torch.zeros(128) for w in windows])
    ours = Pooling.apply(table, biases, taps, sizes)
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(
        *(torch.autograd.grad(each, (table, biases), weights) for each in (ours, plain))
    )


def test_row_adam_takes_sparse_adams_steps():
    torch.manual_seed(0)
    ours, theirs = (torch.ones(6, 20, requires_grad=True) for _ in range(2))
    optimisers = {ours: RowAdam(ours, 0.1), theirs: torch.optim.SparseAdam([theirs], 0.1)}
    for _ in range(5):
        rows, weights = torch.randperm(6)[:3], torch.randn(3, 20)
        for table, optimiser in optimisers.items():
            torch.nn.functional.embedding(rows, table, sparse=True).backward(weights)
            optimiser.step()
            optimiser.zero_grad()
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)
