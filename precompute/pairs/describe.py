"""What the Pairs page and the pair commands answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from core.errors import UserError
from core.lookup import MOST_PAIRS, look_up, look_up_pair
from core.pairs.baselines import Pair
from core.pairs.phrases import Phrase
from core.pairs.search import Candidates, Ranking, complete_analogy, fill_slot
from core.pairs.typed_patterns import pattern_words
from precompute.english import VECTORS, english_vectors
from precompute.jobs import Job
from precompute.pairs.models import DEFAULT_MODEL, check_model, embedder, trained_model
from precompute.workspace import Workspace


@dataclass(frozen=True)
class ScoredPhrase:
    phrase: Phrase
    score: float
    variants: list[Phrase]


@dataclass(frozen=True)
class PairReport:
    pair: Pair
    notes: list[str]
    corpus: str  # that the model learned from
    seen: bool
    phrases: list[ScoredPhrase]

    @property
    def seen_sentence(self) -> str:
        if any(" " in term for term in self.pair):
            return f"The model learned from single words in {self.corpus}, so this is inferred."
        if self.seen:
            return f"These two words are linked in {self.corpus}, which the model learned from."
        return f"These two words are never linked in {self.corpus}, so the model infers this from similar pairs."


@dataclass(frozen=True)
class Search:
    word: str  # as it was looked up
    notes: list[str]
    items: Ranking


def jobs_for(model: str) -> list[Job]:
    """What must have run before `model` can embed a pair."""
    if model == "lra":
        from precompute.pairs.lra import LRA

        return [LRA]
    return [VECTORS]


def describe_pair(workspace: Workspace, a: str, b: str, model: str = DEFAULT_MODEL, top: int = 10) -> PairReport:
    check_model(workspace, model)
    pair, notes = look_up_pair(english_vectors(), a, b)
    trained = trained_model(workspace, model)
    if not model.startswith(DEFAULT_MODEL):
        notes.append(
            f"{model} predicts no patterns. The patterns are from {DEFAULT_MODEL}, and the similar pairs from {model}."
        )
    phrases = [
        ScoredPhrase(
            Phrase.filled(found.pattern, pair, english_vectors()),
            found.score,
            [Phrase.filled(variant, pair, english_vectors()) for variant in found.variants],
        )
        for found in trained.ranker.predict([pair], top, variants=3)[0]
    ]
    return PairReport(pair, notes, trained.corpus, bool(trained.seen.contains([pair])[0]), phrases)


@cache
def _candidates() -> Candidates:
    return Candidates.of(english_vectors())


def analogy(
    workspace: Workspace, examples: Sequence[Pair], word: str, model: str = DEFAULT_MODEL, top: int = 10
) -> Search:
    if not 1 <= len(examples) <= MOST_PAIRS:
        raise UserError(f"Give from 1 to {MOST_PAIRS} example pairs, such as mug:plastic.")
    found = [look_up_pair(english_vectors(), *example) for example in examples]
    term = look_up(english_vectors(), word)
    items = complete_analogy(embedder(workspace, model), _candidates(), [pair for pair, _ in found], term.text, top)
    if not items:
        raise UserError(f"{model} has no vector for these pairs, since the corpus never links them. Choose nlra.")
    return Search(term.text, [*(note for _, notes in found for note in notes), *term.notes], items)


def slot_fillers(workspace: Workspace, pattern: str, word: str, word_is_x: bool, top: int = 10) -> Search:
    words, term = pattern_words(pattern, english_vectors()), look_up(english_vectors(), word)
    trained = trained_model(workspace)
    vector = trained.typed_patterns(words)
    return Search(
        term.text, list(term.notes), fill_slot(trained.model, _candidates(), vector, term.text, word_is_x, top)
    )
