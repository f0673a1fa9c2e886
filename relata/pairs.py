"""How two words relate."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

import polars as pl

from relata.core.errors import UserError
from relata.core.exploring.chains import best_chain
from relata.core.lang import language, pair_language, script_language
from relata.core.lookup import find
from relata.core.pairs.baselines import Pair
from relata.core.pairs.observed import observe
from relata.core.pairs.phrases import Phrase
from relata.core.text import QUOTES, checked
from relata.mixed import is_mixed, judge_pair
from relata.naming import naming_of, wordnet_record
from relata.phrases import ScoredPhrase
from relata.precompute.evidence import EVIDENCE
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.corpora import SENTENCES_READ, corpus_language, corpus_name, parsed_sentences, sentences_holding
from relata.resources.languages import built_in
from relata.resources.models.pair_weights import PairWeights
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import FINDER, choose
from relata.resources.workspace import Workspace
from relata.results import Result, Section
from relata.similar_pairs import similar_pairs
from relata.verdict import SURE, UNSURE, Evidence, Meaning, Relation, Verdict

LONGEST_DESCRIPTION = 1000

_PATTERNS = pl.Schema([("text", str), ("score", float), ("note", str), ("template", str), ("path", pl.List(pl.String))])


@dataclass(frozen=True)
class Observed:
    """What really joins a pair in the workspace's corpus."""

    corpus: str
    sentences: int  # that hold both words
    sentences_read: int
    patterns: list[tuple[Phrase, int, list[str]]]  # each with its count and example sentences


@dataclass(frozen=True)
class Step:
    a: str
    b: str
    relation: Relation


@dataclass(frozen=True, eq=False)
class PairReport(Result):
    pair: Pair  # as looked up, with a space between the parts of a Japanese compound
    verdict: Verdict
    wordnet: list[str] | None  # the labels that it records, or None until it has been built
    wordnet_sentence: str
    patterns: list[ScoredPhrase] = field(repr=False)
    corpus: str  # that the model learned from
    seen: bool  # in that corpus
    notes: list[str]
    model: PairModel = field(repr=False)
    top: int = field(repr=False)
    _workspace: Workspace = field(repr=False)

    @property
    def a(self) -> str:
        return language(self.model.lang).written(self.pair[0])

    @property
    def b(self) -> str:
        return language(self.model.lang).written(self.pair[1])

    @property
    def relation(self) -> Relation:
        return self.verdict.relation

    @property
    def second_reading(self) -> Relation | None:
        return self.verdict.second

    @property
    def relations(self) -> list[Relation]:
        """Each label, likeliest first."""
        return self.verdict.labels

    @property
    def meanings(self) -> list[Meaning]:
        """Each Japanese word's reading, and the sense in which it was taken."""
        return self.verdict.meanings

    @property
    def suggestions(self) -> list[str]:
        """What a word that looks like a typing mistake may have been meant for."""
        return list(chain(*self.verdict.suggestions.values()))

    @property
    def grounds(self) -> list[Evidence]:
        """The evidence for the verdict, and WordNet's record whether it agrees or not."""
        found, record = self.relation.evidence, Evidence("recorded", self.wordnet_sentence)
        return found if record in found or (found and not self.wordnet) else [*found, record]

    @property
    def is_unrelated(self) -> bool:
        return self.relation.name == "unrelated" and self.relation.probability >= UNSURE

    @property
    def is_translation(self) -> bool:
        """Whether one word only translates the other, so that no phrase joins them."""
        return self.a == self.b

    @property
    def seen_sentence(self) -> str:
        if " " in "".join(self.pair):
            return f"The model learned from single words in {self.corpus}, so this is inferred."
        if self.seen:
            return f"These two words are linked in {self.corpus}, which the model learned from."
        return f"These two words are never linked in {self.corpus}, so the model infers this from similar pairs."

    @property
    def no_vector_sentence(self) -> str:
        reason = "none of its patterns joins the two words in this workspace's corpus"
        return f"{self.model.name} has no vector for this pair: {reason}."

    @cached_property
    def similar(self) -> pl.DataFrame | None:
        """Other pairs that relate in the same way, or None if the model has no vector for this one."""
        return similar_pairs(self._workspace, self.pair, self.model, 0 if self.is_translation else self.top)

    @cached_property
    def chain(self) -> list[Step]:
        """A short way between two words that no relation joins directly, if there is one."""
        workspace, lang = self._workspace, self.model.lang
        is_direct = self.relation.name not in ("associated", "unrelated") and self.relation.probability >= SURE
        if is_direct or self.relation.source != "predicted" or self.wordnet is None or self.model.described:
            return []
        naming, written = naming_of(workspace, lang, self.model.load(workspace).vectors), language(lang).written
        steps = best_chain(FINDER.load(workspace, naming.vectors), self.pair, naming.probabilities)
        named = zip(steps, naming.relations(steps) if steps else [], strict=True)
        return [Step(written(a), written(b), relation) for (a, b), relation in named]

    @property
    def can_observe(self) -> bool:
        return corpus_language(self._workspace) == self.model.lang

    def observe(self) -> Observed:
        """Indexes the corpus first, if that has not been done."""
        workspace, pair = self._workspace, self.pair
        ensure(workspace, EVIDENCE)
        vectors = self.model.load(workspace).vectors
        terms = [vectors.spellings(term) for term in pair]
        ids = sentences_holding(workspace, [term[-1] for term in terms])  # a phrase's other words may be of any kind
        tokens = next(parsed_sentences(workspace, ids), None)
        found = [] if tokens is None else observe(tokens, terms)
        patterns = [(Phrase.filled(each.pattern, pair, vectors), each.count, each.sentences) for each in found]
        return Observed(corpus_name(workspace), len(ids), min(len(ids), SENTENCES_READ), patterns)

    @cached_property
    def observed(self) -> Observed | None:
        """None unless a corpus in the pair's language has been indexed."""
        is_indexed = self.can_observe and self._workspace.finished_folder(EVIDENCE.name)
        return self.observe() if is_indexed else None

    def to_frame(self) -> pl.DataFrame:
        rows = [(p.phrase.text, p.score, p.note, p.phrase.template, p.phrase.pattern.symbols) for p in self.patterns]
        return pl.DataFrame(rows, _PATTERNS, orient="row")

    def _observed_rows(self) -> list[dict[str, Any]]:
        patterns = self.observed.patterns[: self.top] if self.observed else []
        return [{"text": phrase.text, "count": count, "sentences": found} for phrase, count, found in patterns]

    def to_dict(self) -> dict[str, Any]:
        observed = self.observed
        return {
            "a": self.a,
            "b": self.b,
            "model": self.model.name,
            "notes": self.notes,
            "corpus": self.corpus,
            "seen": self.seen,
            "relation": asdict(self.relation),
            "second_reading": self.second_reading and asdict(self.second_reading),
            "meanings": [asdict(meaning) for meaning in self.meanings],
            "suggestions": self.suggestions,
            "relations": [asdict(relation) for relation in self.relations],
            "chain": [asdict(step) for step in self.chain],
            "wordnet": self.wordnet,
            "patterns": self.to_frame().to_dicts(),
            "observed": observed
            and {"corpus": observed.corpus, "sentences": observed.sentences, "patterns": self._observed_rows()},
            "similar": None if self.similar is None else self.similar.to_dicts(),
        }

    def sections(self) -> Iterator[Section]:
        readings = [(r.probability, r.name, r.label, r.sentence) for r in (self.relation, self.second_reading) if r]
        table = pl.DataFrame(readings, ["probability", "relation", "label", "sentence"], orient="row")
        yield Section(self.relation.in_full, table)
        lines = [f"The corpus says: {each.text}" if each.source == "corpus" else each.text for each in self.grounds]
        lines = [*(meaning.text for meaning in self.meanings), *lines]
        if self.is_translation:
            yield Section("\n".join(lines))
            return
        yield Section("\n".join([*lines, self.seen_sentence, ""]))
        if self.chain:
            rows = [(step.relation.probability, step.a, step.b, step.relation.sentence) for step in self.chain]
            yield Section(
                "A way from one to the other", pl.DataFrame(rows, ["probability", "a", "b", "sentence"], orient="row")
            )
        title = "Patterns that could join them, which are no findings" if self.is_unrelated else "Predicted patterns"
        yield Section(title, self.to_frame().select("score", "text", "note"))
        if self.observed and self.observed.patterns:
            table = pl.DataFrame(self._observed_rows()).select(
                "count", "text", example=pl.col("sentences").list.first()
            )
            yield Section(f"Observed in {self.observed.corpus}", table)
        if self.similar is None:
            yield Section(self.no_vector_sentence)
        else:
            yield Section("Similar pairs", self.similar.select("score", "a", "b", "origin"))


def pair_model_for(workspace: Workspace, a: str, b: str, name: str | None, lang: str | None) -> PairModel:
    """The model asked for, or the default of the language that the words are in."""
    if not lang and not name:
        lang = pair_language(a, b)
    elif not lang and not is_mixed(a, b):
        lang = script_language(a + b)
    if lang:
        built_in(lang)
    return choose(workspace, PairModel, name, lang)


def word_without_vector(workspace: Workspace, a: str, b: str, model: PairModel) -> str | None:
    """The first of the two, if it is one word, whose vector would be missing or only a guess."""
    ensure(workspace, VECTOR_JOBS[model.lang])
    vectors = model.load(workspace).vectors

    def is_new(word: str) -> bool:
        found = find(vectors, word)
        return not found or not vectors.covers([vectors.lemmas.get(found, found)])

    words = (word.lower().strip(QUOTES) for word in map(checked, (a, b)) if script_language(word) in (None, model.lang))
    return next((word for word in words if " " not in word and is_new(word)), None)


def _with_description(workspace: Workspace, a: str, b: str, model: PairModel, text: str) -> PairModel:
    if len(text) > LONGEST_DESCRIPTION:
        raise UserError(f"That text has {len(text):,} characters. Keep it to {LONGEST_DESCRIPTION:,}.")
    word = word_without_vector(workspace, a, b, model)
    return replace(model, described=(word, text)) if word else model


def _origin_notes(pair: Pair, model: PairModel, weights: PairWeights) -> list[str]:
    described = model.described[0] if model.described else None
    return [
        f"{word} has no ready-made vector, so it has one from "
        + ("the text that you gave." if word == described else f"its contexts in {weights.corpus}.")
        for word in pair
        if weights.vectors.is_own_term(word)
    ]


def describe_pair(workspace: Workspace, a: str, b: str, model: PairModel, top: int, gloss: str = "") -> PairReport:
    ensure(workspace, VECTOR_JOBS[model.lang])
    model = _with_description(workspace, a, b, model, gloss) if gloss.strip() else model
    weights = model.load(workspace)
    vectors = weights.vectors
    naming = naming_of(workspace, model.lang, vectors)
    if model.described:
        naming.take_definition(*model.described)
    pair, verdict, notes = judge_pair(workspace, naming, a, b)
    notes += _origin_notes(pair, model, weights)
    if gloss.strip() and not model.described:
        notes.append("Both words have vectors of their own, so the text about a new word was not needed.")
    if not model.predicts_patterns:
        notes.append(f"The patterns are from {model.predictor_name}, and the similar pairs from {model.name}.")
    patterns = [] if pair[0] == pair[1] else naming.phrases(weights, pair, verdict, top)
    seen = bool(weights.seen.contains([pair])[0])
    record = wordnet_record(workspace, pair, vectors) if pair[0] != pair[1] else ([], verdict.relation.evidence[0].text)
    return PairReport(pair, verdict, *record, patterns, weights.corpus, seen, notes, model, top, workspace)
