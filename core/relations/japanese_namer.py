"""Names a Japanese pair's relation. The English namer reads several pairs of translations, and a small network
chooses among them and corrects them by what the Japanese words say."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from relata.core.devices import device_of
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.relations.japanese_evidence import EVIDENCE_WIDTH, JapaneseEvidence
from relata.core.relations.namer import Namer, in_one_order
from relata.core.relations.names import READINGS, SWAPPED, Reading
from relata.core.translation import JapaneseWord, Senses, Translator
from relata.core.weights import load_model, save_model
from torch import Tensor, nn
from torch.nn.functional import dropout, layer_norm

_BATCH = 256
_SENSE_WIDTH = 6
_FLOOR = 1e-4


@dataclass(frozen=True)
class JapaneseNamerConfig:
    readings: int = 8  # pairs of translations
    word_dim: int = 600
    pair_dim: int = 300
    hidden_dim: int = 256
    dropout: float = 0.5
    word_dropout: float = 0.8


class Features(NamedTuple):
    english: Tensor  # (pairs, senses, readings): the English namer's log probabilities
    senses: Tensor  # (pairs, senses, 2, _SENSE_WIDTH)
    prior: Tensor  # (pairs, senses), -inf where a pair has fewer
    evidence: Tensor  # (pairs, 2, EVIDENCE_WIDTH)
    words: (
        Tensor  # (pairs, 2, word_dim + pair_dim): each word's vector, and the pair model's output from it to the other
    )

    def at(self, rows: np.ndarray) -> Features:
        return Features(*(part[rows] for part in self))


@dataclass(frozen=True, eq=False)
class JapaneseReader:
    translator: Translator
    evidence: JapaneseEvidence
    english: Namer
    corpus: PairPredictor  # what Japanese text puts between two words

    def __call__(
        self, pairs: Sequence[tuple[JapaneseWord, JapaneseWord]], most: int
    ) -> tuple[Features, list[list[Senses]]]:
        chosen = [self.translator.likeliest(a.translations, b.translations, most) for a, b in pairs]
        is_there = np.arange(most) < np.array([len(each) for each in chosen])[:, None]
        flat = [one for each in chosen for one in each]
        english = np.zeros((len(pairs), most, len(READINGS)), np.float32)
        english[is_there] = np.log(_FLOOR + self.english.probabilities([(x.term, y.term) for (x, y), *_ in flat]))
        senses = np.zeros((len(pairs), most, 2, _SENSE_WIDTH), np.float32)
        senses[is_there] = [
            [(t.belief, t.dictionary_votes, t.wordnet_votes, " " in t.term, cosine, x.term == y.term) for t in (x, y)]
            for (x, y), _, cosine in flat
        ]
        prior = np.full((len(pairs), most), -np.inf, np.float32)
        prior[is_there] = [value for _, value, _ in flat]
        evidence = np.array([(self.evidence(a, b), self.evidence(b, a)) for a, b in pairs], np.float32)
        terms = [(a.text, b.text) for a, b in pairs]
        sides = torch.stack([self.corpus.inputs(side) for side in zip(*terms, strict=True)], dim=1)
        with torch.no_grad():
            joined = layer_norm(hidden := self.corpus.encoder(sides, sides.flip(1)), hidden.shape[-1:])
        arrays = map(torch.from_numpy, (english, senses, prior, evidence))
        features = Features._make([*arrays, torch.cat([sides, joined], dim=-1).cpu()])
        return features, [[both for both, *_ in each] for each in chosen]


class JapaneseNetwork(nn.Module):
    temperature: Tensor

    def __init__(self, config: JapaneseNamerConfig) -> None:
        super().__init__()
        self.config, hidden = config, config.hidden_dim
        self.pair = nn.Linear(2 * (EVIDENCE_WIDTH + config.word_dim + config.pair_dim), hidden)
        self.sense = nn.Linear(2 * (len(READINGS) + _SENSE_WIDTH), hidden)
        self.head = nn.Sequential(nn.GELU(), nn.Dropout(config.dropout), nn.Linear(hidden, len(READINGS) + 1))
        self.trust = nn.Parameter(torch.tensor(0.7))  # in the English namer
        self.register_buffer("temperature", torch.ones(()))

    def _one_way(self, english: Tensor, senses: Tensor, sides: Tensor) -> Tensor:
        read = torch.cat([english / 4 + 1.5, 3 * (english / 2).exp(), senses.flatten(2)], dim=-1)
        return self.head(self.sense(read) + self.pair(sides.flatten(1))[:, None])

    def joint(self, features: Features) -> Tensor:
        """(pairs, senses, readings): the log probability of each pair of senses with each reading."""
        english, senses, prior, evidence, words = (part.to(device_of(self)) for part in features)
        sides = torch.cat([3 * evidence, dropout(0.2 * words, self.config.word_dropout, self.training)], dim=-1)
        there = self._one_way(english, senses, sides)
        back = self._one_way(english[..., SWAPPED], senses.flip(2), sides.flip(1))
        readings = self.trust * english + there[..., :-1] + back[..., SWAPPED]
        choice = prior + there[..., -1] + back[..., -1]
        return choice.log_softmax(dim=1)[..., None] + readings.log_softmax(dim=-1)

    def forward(self, features: Features) -> Tensor:
        return self.joint(features).logsumexp(dim=1) / self.temperature

    def save(self, folder: Path) -> None:
        save_model(folder, self, asdict(self.config))

    @classmethod
    def load(cls, folder: Path) -> JapaneseNetwork:
        return load_model(folder, lambda settings: cls(JapaneseNamerConfig(**settings)))


@dataclass(frozen=True, eq=False)
class JapaneseNamer:
    network: JapaneseNetwork
    read: JapaneseReader

    def _read_pairs(self, *pairs: Pair) -> tuple[Features, list[list[Senses]]]:
        word = self.read.translator.word
        return self.read([(word(a), word(b)) for a, b in pairs], self.network.config.readings)

    @cached_property
    def _features(self) -> Callable[..., tuple[Features, list[list[Senses]]]]:
        return lru_cache(1)(self._read_pairs)  # a verdict asks about its pair three times

    @torch.no_grad()
    def _batch(self, pairs: Sequence[Pair]) -> np.ndarray:
        return self.network(self._features(*pairs)[0]).softmax(dim=1).cpu().numpy()

    def probabilities(self, pairs: Sequence[Pair]) -> np.ndarray:
        """(pairs, readings)"""
        return in_one_order(self._batch, pairs, _BATCH)

    @torch.no_grad()
    def _best_senses(self, pair: Pair) -> list[Senses]:
        features, [senses] = self._features(pair)
        return [senses[best] for best in self.network.joint(features)[0].argmax(dim=0).tolist()]

    @cached_property
    def _senses(self) -> Callable[[Pair], list[Senses]]:
        return lru_cache(1)(self._best_senses)

    def senses(self, pair: Pair, readings: Sequence[Reading]) -> list[Senses]:
        """The translations that do most for each reading."""
        if pair[0] > pair[1]:
            return [(x, y) for y, x in self.senses(pair[::-1], [reading.swapped for reading in readings])]
        return [self._senses(pair)[READINGS.index(reading)] for reading in readings]
