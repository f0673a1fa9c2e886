"""Names the relation of any pair, from its embedding, its words, their spelling and WordNet."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from rapidfuzz.distance import Indel, Postfix, Prefix
from relata.core.pairs.baselines import Pair
from relata.core.pairs.predictor import PairPredictor
from relata.core.progress import Progress
from relata.core.relations.classifier import spelling_hints
from relata.core.relations.evidence import WordnetEvidence, evidence_width
from relata.core.relations.names import READINGS, SWAPPED
from relata.core.vectors import WordVectors
from relata.core.weights import load_model, save_model
from relata.core.words.fused import FusedWords
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, dropout, normalize, pad

BATCH = 2048

_HINTS = 26
_ENDINGS = ("ess", "ine", "ette", "woman"), ("ling", "let"), ("s", "ed", "ing", "er", "est", "ly", "ness", "ion")


@dataclass(frozen=True)
class NamerConfig:
    classes: Sequence[str] = ()  # the broad synsets of `WordnetEvidence`
    word_dim: int = 300
    pair_dim: int = 578
    hidden_dim: int = 384
    dropout: float = 0.3
    word_dropout: float = 0.7
    pair_dropout: float = 0.4


def _usage(term: str, vectors: WordVectors) -> list[float]:
    """How common its inflections are beside it, which tells how often it is a noun, a verb or an adjective."""
    word, rows = term.split()[-1], vectors.rows
    verb, stem = vectors.participles.get(word, {}), word.removesuffix("e")
    forms = [verb.get("ing"), verb.get("ed"), f"{word}s", f"{word}ly", f"{word}ness", f"{stem}er", f"{stem}est"]
    return [
        min((100 + rows[word]) / (100 + rows[form]), 2) ** 0.5 if form in rows and form != word else 0 for form in forms
    ]


def _hints(a: str, b: str, vectors: WordVectors) -> list[float]:
    first, second = a.split(), b.split()
    is_phrase = len(first) > 1
    return [
        *spelling_hints(a, b, vectors.rows),
        is_phrase,
        is_phrase and a.endswith(f" {b}"),
        is_phrase and a.startswith(f"{b} "),
        is_phrase and first[-1] == second[-1],
        vectors.lemmas.get(b) == a,
        b in vectors.lemmas,
        Indel.normalized_similarity(a, b),
        min(max(Prefix.similarity(a, b), Postfix.similarity(a, b)), 6) / 6,
        *(b.endswith(endings) and not a.endswith(endings) for endings in _ENDINGS),
    ]


@dataclass(frozen=True, eq=False)
class PairReader:
    """The namer's inputs."""

    pairs: PairPredictor
    words: FusedWords
    evidence: WordnetEvidence | None
    classes: int

    def _cosines(self, inputs: Tensor, terms: list[str], rows: Tensor) -> Tensor:
        """Of the terms, by their vectors and by the word model, and of their last words."""
        similar = self.words.similar(pad(inputs, (0, inputs.shape[1])))  # without definitions, which are slow to read
        heads = self.pairs.inputs([term.split()[-1] for term in terms])
        spaces = (inputs, similar, heads)
        return torch.stack([cosine_similarity(space[rows[:, 0]], space[rows[:, 1]]) for space in spaces], dim=1)

    @torch.no_grad()
    def __call__(self, pairs: Sequence[Pair]) -> Tensor:
        """(pairs, 2, width): for each direction, its first word's vector, its embedding, hints and evidence."""
        numbers = {term: row for row, term in enumerate(dict.fromkeys(term for pair in pairs for term in pair))}
        inputs, encoder, vectors = self.pairs.inputs(list(numbers)), self.pairs.encoder, self.pairs.vectors
        rows = torch.tensor([(numbers[a], numbers[b]) for a, b in pairs], device=inputs.device)
        words = inputs[rows]
        h, relations, imitation = encoder.outputs(words, words.flip(1))
        whitened = normalize((h - encoder.centre) @ encoder.rotation, dim=-1)
        embedding = [12 * whitened, 4 * relations.softmax(dim=-1).sqrt(), 12 * normalize(imitation, dim=-1)]
        cosines = 8 * self._cosines(inputs, list(numbers), rows)[:, None].expand(-1, 2, -1)
        hints = np.array([(_hints(a, b, vectors), _hints(b, a, vectors)) for a, b in pairs], np.float32)
        usage = np.array([_usage(term, vectors) for term in numbers], np.float32)[rows.cpu().numpy()]
        nothing = np.zeros((len(pairs), 2, evidence_width(self.classes)), np.float32)
        rest = 3 * np.concatenate([hints, usage, self.evidence(pairs) if self.evidence else nothing], axis=-1)
        return torch.cat([words, *embedding, cosines, torch.from_numpy(rest).to(words.device)], dim=-1)


class NamerNetwork(nn.Module):
    temperature: Tensor

    def __init__(self, config: NamerConfig) -> None:
        super().__init__()
        self.config, hidden = config, config.hidden_dim
        self.evidence_width = evidence_width(len(config.classes))
        self._widths = [config.word_dim, config.pair_dim, 3 + _HINTS + self.evidence_width]
        self.layers = nn.Sequential(
            nn.Linear(2 * sum(self._widths) + config.word_dim, hidden),
            nn.LayerNorm(hidden),
            nn.GELU(),
            nn.Dropout(config.dropout),
            nn.Linear(hidden, hidden // 2),
            nn.GELU(),
            nn.Linear(hidden // 2, len(READINGS)),
        )
        self.register_buffer("temperature", torch.ones(()))

    def forward(self, features: Tensor) -> Tensor:  # (batch, 2, width)
        """Both orders are scored and added, so that swapping the words reverses the answer."""
        words, embedding, rest = features.split(self._widths, dim=-1)
        # Heavy dropout on the words' own vectors keeps the network from memorising words.
        words = dropout(0.5 * words, self.config.word_dropout, self.training)
        sides = torch.cat([words, dropout(embedding, self.config.pair_dropout, self.training), rest], dim=-1)
        there, back = self.layers(torch.cat([sides, sides.flip(1), words * words.flip(1)], dim=-1)).unbind(1)
        return (there + back[:, SWAPPED]) / self.temperature

    def save(self, folder: Path) -> None:
        save_model(folder, self, asdict(self.config))

    @classmethod
    def load(cls, folder: Path) -> NamerNetwork:
        return load_model(folder, lambda settings: cls(NamerConfig(**settings)))


@dataclass(frozen=True, eq=False)
class Namer:
    network: NamerNetwork
    read: PairReader

    @torch.no_grad()
    def _batch(self, pairs: Sequence[Pair]) -> np.ndarray:
        return self.network(self.read(pairs)).softmax(dim=1).cpu().numpy()

    def probabilities(self, pairs: Sequence[Pair]) -> np.ndarray:
        """(pairs, readings)"""
        return in_one_order(self._batch, pairs, BATCH)


def in_one_order(name: Callable[[Sequence[Pair]], np.ndarray], pairs: Sequence[Pair], size: int) -> np.ndarray:
    """Names each pair in one order only, so that swapping is exact to the last bit. `size` is a batch's."""
    distinct = sorted({min(pair, pair[::-1]) for pair in pairs})
    found = np.empty((len(distinct), len(READINGS)), np.float32)
    for start in Progress(range(0, len(distinct), size), desc="Naming relations", disable=len(distinct) <= BATCH):
        found[start : start + size] = name(distinct[start : start + size])
    rows = {pair: row for row, pair in enumerate(distinct)}
    found = found[[rows[min(pair, pair[::-1])] for pair in pairs]]
    swapped = np.array([a > b for a, b in pairs], bool)
    found[swapped] = found[swapped][:, SWAPPED]
    # Two Japanese words may have one translation.
    found[np.array([a == b for a, b in pairs], bool)] = [reading.name == "synonym" for reading in READINGS]
    return found
