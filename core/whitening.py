"""Partial whitening: damps the few directions that would otherwise decide every cosine."""

import torch
from torch import Tensor


def fit_whitening(samples: Tensor, power: float) -> tuple[Tensor, Tensor]:
    """`(x - centre) @ rotation` has each direction divided by its variance to this power."""
    variances, directions = torch.linalg.eigh(torch.cov(samples.T))
    return samples.mean(dim=0), directions / variances.clamp(min=1e-4 * variances.max()) ** power
