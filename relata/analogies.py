"""Search by relation: the word that completes an analogy, or fills a pattern's other slot."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from scipy.special import softmax

from relata.core.errors import UserError
from relata.core.lang import language
from relata.core.lookup import MOST_PAIRS
from relata.core.pairs.baselines import Pair
from relata.core.pairs.search import Ranking, complete_analogy, fill_slot, reweighed
from relata.core.pairs.typed_patterns import TYPED_PATTERNS_FILE, nearest_known, pattern_words
from relata.core.relations.names import READINGS, Reading, readings_of_pattern
from relata.core.text import Term
from relata.core.vectors import top_k
from relata.naming import Naming, has_wordnet, naming_of, pair_finder
from relata.precompute.catalogue import prepare
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import FINDER
from relata.resources.workspace import Workspace
from relata.results import Ranked

_NAMED = 40  # of the nearest answers, whose relation is weighed
_READINGS_ASKED = 2
_TYPICALITY_WEIGHT, _FLOOR = 0.3, 1e-2
_WEIGHT_FOR_FORMS = 0.05  # only the examples' vectors can say which form of the word is wanted
_ECHO = 0.85  # the search leans towards the examples' own answers


@dataclass(frozen=True, eq=False)
class Partners(Ranked):
    word: str  # as it was looked up


def _partners(title: str, notes: list[str], term: Term, ranking: Ranking, model: PairModel) -> Partners:
    items = pl.DataFrame(ranking, {"label": pl.String, "score": pl.Float64}, orient="row")
    return Partners(title, [*notes, *term.notes], items, language(model.lang).written(term.text))


def _typical(
    workspace: Workspace, naming: Naming, term: str, shares: dict[Reading, float], others: list[str]
) -> dict[str, float]:
    """How likely each word is to be the one that has those relations to the term. Empty until WordNet is ready."""
    found: dict[str, float] = defaultdict(float)
    if has_wordnet(workspace):
        weighed = FINDER.load(workspace, naming.vectors).partners(term, list(shares), others, naming.probabilities)
        for reading, share in shares.items():
            logits = {other: each.typicality for (other, its), each in weighed.items() if its == reading}
            for other, odds in zip(logits, softmax(list(logits.values())).tolist(), strict=True):
                found[other] += share * odds
    return found


def _by_relation(
    workspace: Workspace,
    model: PairModel,
    examples: list[Pair],
    term: str,
    ranking: Ranking,
    search: Callable[..., Ranking],
) -> Ranking:
    """The search's answers and the finder's, ranked by both. An example's own answer may be the right one: apple is
    to fruit as banana is to fruit."""
    naming, answers = naming_of(workspace, model.lang), [b for _, b in examples]
    asked = naming.probabilities(examples).mean(axis=0)
    shares = {READINGS[column]: float(asked[column]) for column in top_k(asked, _READINGS_ASKED)}
    others = [*(other for other, _ in ranking), *naming.linked(term), *answers]
    typical = _typical(workspace, naming, term, shares, others)
    given = {term, *(a for a, _ in examples if a not in answers)}
    among = [other for other in dict.fromkeys([*others, *typical]) if other not in given]
    alike = [
        (other, score * _ECHO if other in answers else score) for other, score in search(top=len(among), among=among)
    ]
    agreements = np.array([typical.get(other, 0) + _FLOOR for other, _ in alike])
    weight = _WEIGHT_FOR_FORMS if next(iter(shares)).name == "form" else _TYPICALITY_WEIGHT
    return reweighed(alike, agreements, weight / len(examples), len(alike))  # several examples are a surer guide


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
        ranking = _by_relation(workspace, model, examples, term.text, ranking, partial(search, embed))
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
    if model.is_default and (readings := readings_of_pattern(pattern)) and has_wordnet(workspace):
        naming = naming_of(workspace, model.lang)
        asked = {reading if is_x else reading.swapped: 1 / len(readings) for reading in readings}
        near = weights.candidates.shortlist(weights.candidates.direction(term.text), {term.text})[0][: max(top, _NAMED)]
        typical = _typical(workspace, naming, term.text, asked, [*near, *naming.linked(term.text)])
        ranking = sorted(typical.items(), key=lambda each: -each[1])
    else:
        if (weights.folder / TYPED_PATTERNS_FILE).exists():
            vector = weights.typed_patterns(pattern_words(pattern, weights.vectors))
        else:
            vector, notes = nearest_known(pattern, weights.predictor)
        ranking = fill_slot(weights.predictor, weights.candidates, vector, term.text, is_x, top)
    return _partners(pattern, notes, term, ranking[:top], model)
