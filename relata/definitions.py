"""Generated definitions of a word."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from relata.core.definitions.decoding import Candidate
from relata.core.definitions.text import is_content, tokens, window
from relata.core.errors import UserError, quoted
from relata.core.lang import ENGLISH
from relata.core.lookup import PairFinder
from relata.core.spans import inflections
from relata.core.text import normalise
from relata.core.unfit import is_unfit
from relata.core.vectors import WordVectors
from relata.naming import naming_of, pair_finder
from relata.precompute.fetching import VECTORS, WORDNET
from relata.precompute.runner import ensure
from relata.resources.dictionary import dictionary
from relata.resources.models.generators import GeneratorModel
from relata.resources.models.pair_weights import corpus_vectors
from relata.resources.models.registry import choose, entries
from relata.resources.workspace import Workspace
from relata.results import Result, Section

_LONGEST_SENTENCE = 1000  # characters


@dataclass(frozen=True)
class Question:
    word: str
    context: str  # tokens around the word, or nothing
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Generated:
    model: GeneratorModel
    candidates: list[Candidate]  # best first
    in_training: bool
    used_context: bool
    relations: pl.DataFrame  # of the best candidate's content words to the word


def read_question(vectors: WordVectors, typed: str, sentence: str = "") -> Question:
    if len(sentence) > _LONGEST_SENTENCE:
        raise UserError(f"The sentence has {len(sentence):,} characters. Shorten it to {_LONGEST_SENTENCE:,} at most.")
    term, words = PairFinder(vectors).term(typed), tokens(normalise(sentence))
    if not any(character.isalnum() for character in term.text):
        raise UserError(f"{quoted(typed)} is not a word. Type one, such as dog.")
    if not words:
        return Question(term.text, "", term.notes)
    last = tokens(term.text)[-1]
    forms = inflections(last) | set(tokens(normalise(typed).strip("\"“”'.,;:!?()[]"))[-1:])
    position = next((i for i, word in enumerate(words) if word in forms or vectors.lemmas.get(word) == last), None)
    if position is None:
        note = f"The sentence does not have {quoted(term.text)} in it, so it only hints at a topic."
        return Question(term.text, window(words, 0), (*term.notes, note))
    return Question(term.text, window(words, position), term.notes)


def _word_relations(workspace: Workspace, headword: str, definition: str) -> pl.DataFrame:
    """The verdict on the headword and each content word of the definition."""
    naming = naming_of(workspace, ENGLISH.code)
    found = dict.fromkeys(word for word in tokens(definition) if is_content(word))
    finder = pair_finder(workspace, naming.vectors)
    pairs = {word: pair for word in found if (pair := finder.find(f'"{headword}"', word))}
    named = zip(pairs, naming.relations(list(pairs.values())), strict=True)
    rows = [(word, best.label, best.probability, best.sentence) for word, best in named]
    schema = {"word": pl.String, "relation": pl.String, "probability": pl.Float64, "sentence": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


@dataclass(frozen=True, eq=False)
class Definitions(Result):
    """Each model writes when its definition is first asked for, so that a page can show the quick ones first."""

    question: Question
    models: list[GeneratorModel] = field(repr=False)
    left_out: list[GeneratorModel] = field(repr=False)  # since they need a download
    _workspace: Workspace = field(repr=False)
    _written: dict[str, Generated] = field(default_factory=dict, repr=False)

    def by(self, model: GeneratorModel) -> Generated:
        if model.name not in self._written:
            workspace, word = self._workspace, self.question.word
            context = self.question.context if model.reads_context else ""
            [candidates] = model.write(workspace, model.requests(workspace, [(word, context)]))
            candidates = [candidate for candidate in candidates if is_unfit(word) or not is_unfit(candidate.text)]
            relations = _word_relations(workspace, word, candidates[0].text if candidates else "")
            in_training = model.was_trained_on(workspace, word)
            self._written[model.name] = Generated(model, candidates, in_training, bool(context), relations)
        return self._written[model.name]

    @property
    def definitions(self) -> list[Generated]:
        return [written for written in map(self.by, self.models) if written.candidates]

    @property
    def wordnet(self) -> list[str]:
        ensure(self._workspace, WORDNET)
        return dictionary().glosses_of(self.question.word)

    @property
    def notes(self) -> list[str]:  # type: ignore[override]
        notes = list(self.question.notes)
        for model in self.left_out:
            notes.append(
                f"{model.download} is left out, since it needs a download of 1 GB. "
                f"To ask for it, add: --model {model.name}"
            )
        if self.question.context:
            notes += [f"{model.name} cannot read a sentence." for model in self.models if not model.reads_context]
        silent = (model for model in self.models if not self.by(model).candidates)
        return notes + [f"{model.name} wrote nothing that kept to the rules." for model in silent]

    def to_dict(self) -> dict[str, Any]:
        definitions = [
            {
                "model": written.model.name,
                "text": written.candidates[0].text,
                "candidates": [candidate._asdict() for candidate in written.candidates],
                "in_training": written.in_training,
                "used_context": written.used_context,
                "relations": written.relations.to_dicts(),
            }
            for written in self.definitions
        ]
        return {"word": self.question.word, "notes": self.notes, "definitions": definitions, "wordnet": self.wordnet}

    def to_frame(self) -> pl.DataFrame:
        rows = [
            (written.model.name, rank, candidate.text, candidate.score, written.in_training)
            for written in self.definitions
            for rank, candidate in enumerate(written.candidates, 1)
        ]
        return pl.DataFrame(rows, ["model", "rank", "generated definition", "score", "word in training"], orient="row")

    def sections(self) -> Iterator[Section]:
        if len(table := self.to_frame()):
            shown = table if len(self.models) == 1 else table.filter(rank=1).drop("rank", "score")
            yield Section(f"{self.question.word}: generated by models, and may be wrong", shown)
        if self.wordnet:
            yield Section("WordNet's own definitions", pl.DataFrame({"definition": self.wordnet}))


def define(workspace: Workspace, word: str, sentence: str, name: str | None) -> Definitions:
    if name:
        models, left_out = [choose(workspace, GeneratorModel, name)], []
    else:
        models = [model for model in entries(GeneratorModel) if model.is_downloaded]
        left_out = [model for model in entries(GeneratorModel) if model not in models]
    ensure(workspace, VECTORS)
    return Definitions(read_question(corpus_vectors(workspace), word, sentence), models, left_out, workspace)
