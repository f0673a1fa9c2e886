"""How well a pair model predicts the patterns of pairs that it never trained on."""

from itertools import islice

import numpy as np
import torch
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.seen import is_held_out
from relata.core.pairs.triples import Triples, TripleStore

_SAMPLE = 20_000
_BATCH = 1000
_PARTS = 20


def reciprocal_ranks(model: PairPredictor, store: TripleStore) -> dict[str, float]:
    """The true pattern's mean reciprocal rank, under the model and by frequency alone.

    The triples are numbered as the model's table is. Each distinct held-out triple counts once.
    """
    triples = Triples.joined([part.where(is_held_out(part.a, part.b)) for part in islice(store, _PARTS)])
    if not len(triples.a):
        return {}
    rng = np.random.default_rng(0)
    sample, words = rng.permutation(len(triples.a))[:_SAMPLE], model.vectors.words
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
