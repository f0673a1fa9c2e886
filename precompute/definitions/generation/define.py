"""What the Definitions page and `relata define` show for one word."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from core.definitions.generation.decoding import Candidate
from core.definitions.generation.text import inflections, is_content, tokens, window
from core.errors import UserError, quoted
from core.lookup import look_up, normalise
from core.relations.labels import SENTENCES
from precompute.definitions.dictionary import dictionary
from precompute.definitions.generation.models import GENERATORS, requests_for, was_trained_on, write_definitions
from precompute.english import english_vectors
from precompute.relations.naming import general_classifier
from precompute.workspace import Workspace

LONGEST_SENTENCE = 1000  # characters


@dataclass(frozen=True)
class Question:
    word: str
    context: str  # tokens around the word, or nothing
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Generated:
    model: str
    candidates: list[Candidate]  # best first
    in_training: bool
    used_context: bool
    relations: pl.DataFrame  # of the best candidate's content words to the word


def read_question(typed: str, sentence: str = "") -> Question:
    if len(sentence) > LONGEST_SENTENCE:
        raise UserError(f"The sentence has {len(sentence):,} characters. Shorten it to {LONGEST_SENTENCE:,} at most.")
    vectors = english_vectors()
    term, words = look_up(vectors, typed), tokens(normalise(sentence))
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


def define(workspace: Workspace, question: Question, model: str) -> Generated:
    context = question.context if GENERATORS[model].reads_context else ""
    [candidates] = write_definitions(workspace, model, requests_for(workspace, model, [(question.word, context)]))
    relations = _word_relations(workspace, question.word, candidates[0].text if candidates else "")
    return Generated(model, candidates, was_trained_on(workspace, model, question.word), bool(context), relations)


def wordnet_definitions(word: str) -> list[str]:
    return dictionary().glosses.get(dictionary().headword(word) or "", [])


def _word_relations(workspace: Workspace, headword: str, definition: str) -> pl.DataFrame:
    """The likeliest relation to the headword of each content word in the definition."""
    found = dict.fromkeys(word for word in tokens(definition) if is_content(word))
    vectors, classifier = english_vectors(), general_classifier(workspace)
    lemmas = {word: vectors.lemmas.get(word, word) for word in found if word in vectors and word != headword}
    rows = []
    for word, shares in zip(lemmas, classifier.probabilities([(headword, b) for b in lemmas.values()]), strict=True):
        label = classifier.labels[shares.argmax()]
        rows.append((word, label, float(shares.max()), SENTENCES[label].format(a=headword, b=lemmas[word])))
    schema = {"word": pl.String, "relation": pl.String, "probability": pl.Float64, "sentence": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


def candidate_table(results: Sequence[Generated]) -> pl.DataFrame:
    rows = [
        (result.model, rank, candidate.text, candidate.score, result.in_training)
        for result in results
        for rank, candidate in enumerate(result.candidates, 1)
    ]
    return pl.DataFrame(rows, ["model", "rank", "generated definition", "score", "word in training"], orient="row")
