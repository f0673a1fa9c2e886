"""Guesses a word's hypernyms with the pair model, which has read no dictionary."""

from collections.abc import Sequence

import torch
from relata.core.definitions.examples import Hypernyms
from relata.core.definitions.text import is_content
from relata.core.devices import fast_precision
from relata.core.pairs.predictor import PairPredictor
from relata.core.pairs.search import slot_shares
from relata.core.pairs.typed_patterns import TypedPatterns
from relata.core.progress import Progress
from relata.core.spans import inflections
from torch.nn.functional import normalize

_PATTERNS = ("X is a Y", "X is a type of Y", "Y such as X", "X and other Y")
_CANDIDATES = 6000  # the commonest dictionary words, since broad words are common
_SHORTLIST = 100
_COMMON_PATTERNS = 2000
_KEPT = 5
_BATCH = 64


class HypernymGuesser:
    """`fill_slot` for "X is a Y" and its like, cut down so that it can run over a whole dictionary."""

    def __init__(self, model: PairPredictor, typed: TypedPatterns) -> None:
        vectors = model.vectors
        self._model = model
        self._words = [word for row in vectors.headwords[:_CANDIDATES] if is_content(word := vectors.words[row])]
        self._inputs = model.inputs(self._words)
        self._directions = normalize(self._inputs)
        with fast_precision(self._inputs.device, enabled=False):  # it is kept for callers of any precision
            self._pattern = torch.stack([typed(pattern.split()) for pattern in _PATTERNS]).mean(dim=0)

    @torch.no_grad()
    def _guess(self, terms: Sequence[str]) -> list[Hypernyms]:
        inputs = self._model.inputs(terms)
        closeness, rows = (normalize(inputs) @ self._directions.T).topk(min(_SHORTLIST, len(self._words)))
        hidden = self._model.encoder(inputs.repeat_interleave(rows.shape[1], dim=0), self._inputs[rows.flatten()])
        beliefs = slot_shares(self._model, hidden.unflatten(0, rows.shape), self._pattern, closeness, _COMMON_PATTERNS)
        beliefs, order = beliefs.sort(descending=True)
        found = []
        for term, ranked, shares in zip(terms, rows.gather(1, order).tolist(), beliefs.tolist(), strict=True):
            own = inflections(term)
            others = [
                (self._words[row], s) for row, s in zip(ranked, shares, strict=True) if self._words[row] not in own
            ]
            found.append(tuple(others[:_KEPT]))
        return found

    def __call__(self, terms: Sequence[str]) -> dict[str, Hypernyms]:
        starts = Progress(range(0, len(terms), _BATCH), desc="Predicting hypernyms")
        return dict(
            zip(terms, (h for start in starts for h in self._guess(terms[start : start + _BATCH])), strict=True)
        )
