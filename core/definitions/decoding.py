"""The beam search that every generator shares, with rules on whole words whatever the model's tokens are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Protocol

import torch
from relata.core.definitions.examples import Request
from relata.core.definitions.text import is_content, readable, tokens
from relata.core.progress import Progress
from relata.core.spans import inflections
from relata.core.vectors import WordVectors
from torch import Tensor

_TRIED_PER_BEAM = 12  # next tokens; the rules may refuse most of the likeliest
_DANGLING = frozenset(["a", "an", "the", "or", "and", ",", "-", "'"])
_BATCH = 32

# Given the earlier row that each row continues and the token that it took, the next log-probabilities.
Step = Callable[[Tensor, Tensor], Tensor]


class Generator(Protocol):
    @property
    def pieces(self) -> Sequence[str | None]:
        """Each token's text, with a space before it if it starts a word. None for a token never to be written."""

    @property
    def end(self) -> int: ...

    def start(self, requests: Sequence[Request]) -> tuple[Tensor, Step]:
        """The first token's log-probabilities, a row for each request, and the way on."""

    def surprisal(self, requests: Sequence[Request], definitions: Sequence[str]) -> Tensor:
        """-log P of all the definitions together, each with its end."""


@dataclass(frozen=True)
class Decoding:
    beams: int = 5
    length_exponent: float = 0.0  # a definition's score is log P / (words + 1) ** this
    fewest_words: int = 2  # this BLEU pays well for one wrong word
    most_tokens: int = 40
    context_gain: float = 0.0  # how much further each token's odds move the way that the sentence moves them


class Candidate(NamedTuple):
    text: str
    score: float


class Rules:
    """What a definition of one term may say."""

    def __init__(self, term: str, vectors: WordVectors) -> None:
        self._vectors = vectors
        *self._leading, last = tokens(term)
        self._forms = inflections(last) | inflections(vectors.lemmas.get(last, last))

    def _is_real(self, word: str) -> bool:
        """A model that spells words from pieces would dodge the other rules by misspelling them."""
        return word in self._vectors or not word.isalpha()

    def allow_last(self, words: list[str]) -> bool:
        """Whether the last word, which may be unfinished, neither starts a loop nor completes the term."""
        *before, last = words
        is_form = last in self._forms or self._vectors.lemmas.get(last) in self._forms
        if is_form and before[len(before) - len(self._leading) :] == self._leading:
            return False
        if before and (not self._is_real(before[-1]) or last == before[-1] or (before[-1], last) in pairwise(before)):
            return False
        return not (is_content(last) and last in before)

    def allow_end(self, words: list[str]) -> bool:
        return any(map(is_content, words)) and self._is_real(words[-1]) and words[-1] not in _DANGLING


@dataclass
class _Search:
    """The beams of one request."""

    rules: Rules
    decoding: Decoding
    live: list[tuple[str, float]] = field(default_factory=lambda: [("", 0.0)])  # text and log-probability
    finished: dict[str, float] = field(default_factory=dict)

    def _score(self, words: list[str], log_probability: float) -> float:
        return log_probability / (len(words) + 1) ** self.decoding.length_exponent

    def _finish(self, text: str, log_probability: float) -> None:
        words = tokens(text)
        if sum(map(str.isalnum, words)) >= self.decoding.fewest_words and self.rules.allow_end(words):
            self.finished.setdefault(readable(" ".join(words)), self._score(words, log_probability))

    def advance(self, options: list[tuple[float, int, int]], model: Generator) -> list[tuple[int, int]]:
        """Takes the best options (log-probability, beam, token) that the rules allow. Gives their beams and tokens."""
        live, taken = [], []
        for log_probability, beam, token in sorted(options, reverse=True):
            if token == model.end:
                self._finish(self.live[beam][0], log_probability)
            elif piece := model.pieces[token]:
                text = self.live[beam][0] + piece
                if not (words := tokens(text)) or self.rules.allow_last(words):
                    live.append((text, log_probability))
                    taken.append((beam, token))
                    if len(live) == self.decoding.beams:
                        break
        best = self.best()
        if live and len(best) == self.decoding.beams and self._score(tokens(live[0][0]), live[0][1]) < best[-1].score:
            live, taken = [], []
        self.live = live
        return taken

    def best(self) -> list[Candidate]:
        ranked = sorted(self.finished.items(), key=lambda item: -item[1])
        return [Candidate(*item) for item in ranked[: self.decoding.beams]]


def _start(model: Generator, requests: Sequence[Request], gain: float) -> tuple[Tensor, Step]:
    """With a gain, the model also runs without the sentences, since a word's commonest sense would drown them."""
    if not gain or not any(request.context for request in requests):
        return model.start(requests)
    first, step = model.start([*requests, *(request._replace(context="") for request in requests)])
    half = len(requests)

    def guided(both: Tensor) -> Tensor:
        nonlocal half
        half = len(both) // 2
        return both[:half].lerp(both[half:], -gain).log_softmax(dim=1)

    return guided(first), lambda rows, tokens: guided(step(torch.cat([rows, rows + half]), tokens.repeat(2)))


@torch.no_grad()
def _search(
    model: Generator, requests: Sequence[Request], vectors: WordVectors, decoding: Decoding
) -> list[list[Candidate]]:
    searches = [_Search(Rules(request.word, vectors), decoding) for request in requests]
    log_probabilities, step = _start(model, requests, decoding.context_gain)
    for _ in range(decoding.most_tokens):
        likeliest = log_probabilities.topk(min(_TRIED_PER_BEAM, log_probabilities.shape[1]))
        values, choices = likeliest.values.tolist(), likeliest.indices.tolist()
        first, taken = 0, []
        for search in searches:
            options = [
                (so_far + value, beam, token)
                for beam, (_, so_far) in enumerate(search.live)
                for value, token in zip(values[first + beam], choices[first + beam], strict=True)
            ]
            rows = len(search.live)
            taken += [(first + beam, token) for beam, token in search.advance(options, model)] if rows else []
            first += rows
        if not taken:
            break
        log_probabilities = step(*torch.tensor(taken, device=log_probabilities.device).T)
    return [search.best() for search in searches]


def generate(
    model: Generator, requests: Sequence[Request], vectors: WordVectors, decoding: Decoding, batch: int = _BATCH
) -> list[list[Candidate]]:
    """For each request its definitions, best first. There are none if no beam kept to the rules to its end."""
    starts = Progress(range(0, len(requests), batch), desc="Writing definitions", disable=len(requests) <= batch)
    return [found for start in starts for found in _search(model, requests[start : start + batch], vectors, decoding)]


@torch.no_grad()
def perplexity(model: Generator, requests: Sequence[Request], definitions: Sequence[str], batch: int = 128) -> float:
    """Per token of Noraset's files, with one more for each definition's end."""
    order = sorted(range(len(requests)), key=lambda row: len(definitions[row]))
    parts = (order[start : start + batch] for start in range(0, len(order), batch))
    total = torch.stack(
        [model.surprisal([requests[r] for r in rows], [definitions[r] for r in rows]) for rows in parts]
    )
    return float((total.sum() / sum(len(definition.split()) + 1 for definition in definitions)).exp())
