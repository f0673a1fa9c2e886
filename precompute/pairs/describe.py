"""What the Pairs page and the pair commands answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from core.errors import UserError
from core.lookup import MOST_PAIRS, look_up, look_up_pair
from core.pairs.baselines import Pair
from core.pairs.phrases import Phrase
from core.pairs.search import Ranking, complete_analogy, fill_slot
from core.pairs.typed_patterns import TYPED_PATTERNS_FILE, nearest_known, pattern_words
from core.senses.languages import guess_language
from core.vectors import WordVectors
from precompute.pairs.models import LIVE, check_model, default_model, embedder, pattern_model, trained_model
from precompute.pairs.similar import REREAD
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
    vectors: WordVectors  # that its words were looked up in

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


def pair_model_for(workspace: Workspace, text: str, model: str | None = None, lang: str | None = None) -> str:
    """The model asked for, or the default of the language that `text` is in."""
    if model and not lang and guess_language(text) == "en":  # Japanese has words in Latin letters too
        check_model(workspace, model)
        return model
    lang = lang or guess_language(text)
    check_model(workspace, model := model or default_model(workspace, lang), lang)
    return model


def describe_pair(workspace: Workspace, a: str, b: str, model: str, top: int = 10) -> PairReport:
    trained = trained_model(workspace, model)
    vectors = trained.vectors
    pair, notes = look_up_pair(vectors, a, b)
    notes += [
        f"{word} has no ready-made vector, so it has one from its contexts in {trained.corpus}."
        for word in pair
        if vectors.rows.get(word, 0) >= len(vectors.matrix)
    ]
    if pattern_model(model) != model:
        notes.append(f"The patterns are from {pattern_model(model)}, and the similar pairs from {model}.")
    phrases = [
        ScoredPhrase(
            Phrase.filled(found.pattern, pair, vectors),
            found.score,
            [Phrase.filled(variant, pair, vectors) for variant in found.variants],
        )
        for found in trained.ranker.predict([pair], top, variants=3)[0]
    ]
    return PairReport(pair, notes, trained.corpus, bool(trained.seen.contains([pair])[0]), phrases, vectors)


def analogy(workspace: Workspace, examples: Sequence[Pair], word: str, model: str, top: int = 10) -> Search:
    if not 1 <= len(examples) <= MOST_PAIRS:
        raise UserError(f"Give from 1 to {MOST_PAIRS} example pairs, such as mug:plastic.")
    trained = trained_model(workspace, model)
    found, term = [look_up_pair(trained.vectors, *example) for example in examples], look_up(trained.vectors, word)
    search = partial(complete_analogy, candidates=trained.candidates, examples=[p for p, _ in found], word=term.text)
    shortlist = search(trained.embed, top=max(top, REREAD)) if model == LIVE else []
    items = search(embedder(workspace, model), top=top, among=[other for other, _ in shortlist])
    if not items:
        raise UserError(f"{model} has no vector for these pairs, since the corpus never links them. Choose fused.")
    return Search(term.text, [*(note for _, notes in found for note in notes), *term.notes], items)


def slot_fillers(workspace: Workspace, pattern: str, word: str, word_is_x: bool, model: str, top: int = 10) -> Search:
    trained = trained_model(workspace, model)
    term = look_up(trained.vectors, word)
    if (trained.folder / TYPED_PATTERNS_FILE).exists():
        vector, notes = trained.typed_patterns(pattern_words(pattern, trained.vectors)), list[str]()
    else:
        vector, notes = nearest_known(pattern, trained.model)
    items = fill_slot(trained.model, trained.candidates, vector, term.text, word_is_x, top)
    return Search(term.text, [*notes, *term.notes], items)
