"""Search by relation: the word that completes an analogy, or fills a pattern's other slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from relata.core.errors import UserError
from relata.core.lang import language
from relata.core.lookup import MOST_PAIRS
from relata.core.pairs.search import Ranking, complete_analogy, fill_slot, near_words, reweighed
from relata.core.pairs.typed_patterns import TYPED_PATTERNS_FILE, nearest_known, pattern_words
from relata.core.relations.names import READINGS, readings_of_pattern
from relata.core.text import Term
from relata.naming import naming_of, pair_finder
from relata.precompute.catalogue import prepare
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.models.pairs import PairModel
from relata.resources.workspace import Workspace
from relata.results import Ranked

_NAMED = 100  # answers whose relation is weighed
_ANALOGY_WEIGHT = 0.2
_PATTERN_WEIGHT = 3.0
_ECHO = 0.85  # the search leans towards the examples' own answers


@dataclass(frozen=True, eq=False)
class Partners(Ranked):
    word: str  # as it was looked up


def _partners(title: str, notes: list[str], term: Term, ranking: Ranking, model: PairModel) -> Partners:
    items = pl.DataFrame(ranking, {"label": pl.String, "score": pl.Float64}, orient="row")
    return Partners(title, [*notes, *term.notes], items, language(model.lang).written(term.text))


def complete(workspace: Workspace, words: Sequence[str], model: PairModel, top: int) -> Partners:
    if len(words) < 3 or len(words) % 2 == 0:
        raise UserError("Give example pairs and then one more word, as in: relata analogy mug plastic table")
    if len(words) // 2 > MOST_PAIRS:
        raise UserError(f"Give from 1 to {MOST_PAIRS} example pairs, such as mug:plastic.")
    prepare(workspace, model)
    weights = model.load(workspace)
    finder = pair_finder(workspace, weights.vectors)
    found = [finder.look_up(a, b) for a, b in zip(words[:-1:2], words[1::2], strict=True)]
    term, examples = finder.term(words[-1]), [pair for pair, _ in found]
    search = partial(complete_analogy, candidates=weights.candidates, examples=examples, word=term.text)
    shortlist = search(weights.predictor.embed, top=max(top, model.shortlist)) if model.shortlist else []
    embed = partial(model.embed, workspace)
    ranking = search(embed, top=max(top, _NAMED), among=[other for other, _ in shortlist])
    if ranking and model.is_default:  # any other was chosen to be seen on its own
        naming, answers = naming_of(workspace, model.lang), [b for _, b in examples]
        # An example's own answer may be the right one: apple is to fruit as banana is to fruit.
        others = dict.fromkeys([*(other for other, _ in ranking), *naming.linked(term.text), *answers])
        ranking = search(embed, top=len(others), among=[other for other in others if other != term.text])
        ranking = [(other, score * _ECHO if other in answers else score) for other, score in ranking]
        named = naming.probabilities([*examples, *((term.text, other) for other, _ in ranking)])
        asked = named[: len(examples)].mean(axis=0)
        ranking = reweighed(ranking, named[len(examples) :] @ asked, _ANALOGY_WEIGHT, top)
    if not ranking:
        raise UserError(f"{model.name} has no vector for these pairs, since the corpus never links them. Choose fused.")
    title = f"{words[0]} is to {words[1]} as {words[-1]} is to"
    return _partners(title, [note for _, notes in found for note in notes], term, ranking[:top], model)


def fill(workspace: Workspace, words: Sequence[str], pattern: str, slot: str, model: PairModel, top: int) -> Partners:
    if len(words) != 1 or slot.upper() not in ("X", "Y"):
        raise UserError('--pattern takes one word, and --slot X or Y: relata analogy --pattern "X is made of Y" table')
    ensure(workspace, VECTOR_JOBS[model.lang])
    weights = model.load(workspace)
    term, notes = pair_finder(workspace, weights.vectors).term(words[0]), list[str]()
    is_x = slot.upper() == "X"
    if model.is_default and (readings := readings_of_pattern(pattern)):
        naming = naming_of(workspace, model.lang)
        ranking = near_words(weights.candidates, term.text, max(top, 3 * _NAMED), naming.linked(term.text))
        pairs = [(term.text, other) if is_x else (other, term.text) for other, _ in ranking]
        agreements = naming.probabilities(pairs)[:, list(map(READINGS.index, readings))].sum(axis=1)
        ranking = reweighed(ranking, agreements, _PATTERN_WEIGHT, len(ranking))
        total = sum(share for _, share in ranking)
        ranking = [(other, share / total) for other, share in ranking]
    else:
        if (weights.folder / TYPED_PATTERNS_FILE).exists():
            vector = weights.typed_patterns(pattern_words(pattern, weights.vectors))
        else:
            vector, notes = nearest_known(pattern, weights.predictor)
        ranking = fill_slot(weights.predictor, weights.candidates, vector, term.text, is_x, top)
    return _partners(pattern, notes, term, ranking[:top], model)
