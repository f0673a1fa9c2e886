"""How well a pair model predicts the patterns of pairs that it never trained on."""

import numpy as np
import torch

from core.pairs.predictor import PairModel
from core.pairs.seen import is_held_out
from core.pairs.triples import Triples

_SAMPLE = 20_000
_BATCH = 1000


def reciprocal_ranks(model: PairModel, triples: Triples) -> dict[str, float]:
    """The true pattern's mean reciprocal rank, under the model and by frequency alone.

    `triples` are numbered as the model's table is. Each distinct held-out triple counts once.
    """
    held_out = np.flatnonzero(is_held_out(triples.a, triples.b))
    if not len(held_out):
        return {}
    rng = np.random.default_rng(0)
    sample, words = rng.permutation(held_out)[:_SAMPLE], model.vectors.words
    by_model: list[torch.Tensor] = []
    by_frequency: list[torch.Tensor] = []
    for rows in np.array_split(sample, -(-len(sample) // _BATCH)):
        mirrored = rng.integers(2, size=len(rows))
        sides = zip(triples.a[rows], triples.b[rows], mirrored, strict=True)
        pairs = [(words[b], words[a]) if flip else (words[a], words[b]) for a, b, flip in sides]
        truth = torch.from_numpy(2 * triples.pattern[rows] + mirrored)[:, None]
        prior = model.log_counts.cpu().expand(len(rows), -1)
        for ranks, scores in ((by_model, model.affinities(pairs).cpu() + prior), (by_frequency, prior)):
            true_score = scores.gather(1, truth)
            # A pattern and its mirror image are equally frequent: ties share their ranks.
            ranks.append((scores > true_score).sum(1) + ((scores == true_score).sum(1) + 1) / 2)
    return {
        "held_out_triples": len(sample),
        "mrr": float((1 / torch.cat(by_model)).mean()),
        "mrr_by_frequency": float((1 / torch.cat(by_frequency)).mean()),
    }
