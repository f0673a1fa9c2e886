"""Search by relation: the word that completes an analogy, or fills a pattern's other slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from relata.core.errors import UserError
from relata.core.lookup import MOST_PAIRS, look_up, look_up_pair
from relata.core.pairs.search import Ranking, complete_analogy, fill_slot
from relata.core.pairs.typed_patterns import TYPED_PATTERNS_FILE, nearest_known, pattern_words
from relata.core.text import Term
from relata.precompute.catalogue import prepare
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.models.pairs import PairModel
from relata.resources.workspace import Workspace
from relata.results import Ranked


@dataclass(frozen=True, eq=False)
class Partners(Ranked):
    word: str  # as it was looked up


def _partners(title: str, notes: list[str], term: Term, ranking: Ranking) -> Partners:
    items = pl.DataFrame(ranking, {"label": pl.String, "score": pl.Float64}, orient="row")
    return Partners(title, [*notes, *term.notes], items, term.text)


def complete(workspace: Workspace, words: Sequence[str], model: PairModel, top: int) -> Partners:
    if len(words) < 3 or len(words) % 2 == 0:
        raise UserError("Give example pairs and then one more word, as in: relata analogy mug plastic table")
    if len(words) // 2 > MOST_PAIRS:
        raise UserError(f"Give from 1 to {MOST_PAIRS} example pairs, such as mug:plastic.")
    prepare(workspace, model)
    weights = model.load(workspace)
    found = [look_up_pair(weights.vectors, a, b) for a, b in zip(words[:-1:2], words[1::2], strict=True)]
    term, examples = look_up(weights.vectors, words[-1]), [pair for pair, _ in found]
    search = partial(complete_analogy, candidates=weights.candidates, examples=examples, word=term.text)
    shortlist = search(weights.predictor.embed, top=max(top, model.shortlist)) if model.shortlist else []
    ranking = search(partial(model.embed, workspace), top=top, among=[other for other, _ in shortlist])
    if not ranking:
        raise UserError(f"{model.name} has no vector for these pairs, since the corpus never links them. Choose fused.")
    title = f"{words[0]} is to {words[1]} as {words[-1]} is to"
    return _partners(title, [note for _, notes in found for note in notes], term, ranking)


def fill(workspace: Workspace, words: Sequence[str], pattern: str, slot: str, model: PairModel, top: int) -> Partners:
    if len(words) != 1 or slot.upper() not in ("X", "Y"):
        raise UserError('--pattern takes one word, and --slot X or Y: relata analogy --pattern "X is made of Y" table')
    ensure(workspace, VECTOR_JOBS[model.lang])
    weights = model.load(workspace)
    term = look_up(weights.vectors, words[0])
    if (weights.folder / TYPED_PATTERNS_FILE).exists():
        vector, notes = weights.typed_patterns(pattern_words(pattern, weights.vectors)), list[str]()
    else:
        vector, notes = nearest_known(pattern, weights.predictor)
    ranking = fill_slot(weights.predictor, weights.candidates, vector, term.text, slot.upper() == "X", top)
    return _partners(pattern, notes, term, ranking)
