"""What the dictionaries and the user's corpus say of a Japanese word."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from relata.core.lang import JAPANESE
from relata.core.lookup import look_up
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.corpora import sentences_with_term
from relata.resources.models.pair_weights import corpus_vectors
from relata.resources.translation import translator
from relata.resources.wordnets import english_wordnet, wordnet
from relata.resources.workspace import Workspace
from relata.results import Result, Section

NOTHING_GENERATED = "Nothing is generated for a Japanese word. These definitions were written by people."

_GLOSSES = pl.Schema(dict.fromkeys(("source", "reading", "definition", "english"), pl.String))


@dataclass(frozen=True, eq=False)
class DictionaryEntry(Result):
    word: str
    reading: str  # in kana; empty for a word that is written so
    glosses: pl.DataFrame  # source, reading, definition, english
    sentence: str  # from the workspace's corpus, if that is Japanese and has the word
    notes: list[str]

    @property
    def heading(self) -> str:
        return f"{self.word} ({self.reading})" if self.reading else self.word

    def to_dict(self) -> dict[str, Any]:
        facts = {"reading": self.reading, "glosses": self.glosses.to_dicts(), "sentence": self.sentence}
        recorded = self.glosses.filter(source="Japanese WordNet")["definition"].to_list()
        return {"word": self.word, "notes": self.notes, "definitions": [], "wordnet": recorded} | facts

    def to_frame(self) -> pl.DataFrame:
        return self.glosses

    def sections(self) -> Iterator[Section]:
        yield (
            Section(self.heading, self.glosses) if len(self.glosses) else Section(f"No dictionary has {self.heading}.")
        )
        if self.sentence:
            yield Section(f"The corpus says: {self.sentence}")


def japanese_entry(workspace: Workspace, typed: str) -> DictionaryEntry:
    ensure(workspace, VECTOR_JOBS[JAPANESE.code])
    vectors = corpus_vectors(workspace, JAPANESE.code)
    term = look_up(vectors, typed)
    word, text = translator(vectors).word(term.text), JAPANESE.written(term.text)
    japanese, english = wordnet(JAPANESE.code).glosses, english_wordnet().glosses
    rows = [("JMdict", entry.reading, "", gloss) for entry in word.entries for gloss in entry.glosses]
    rows += [("Japanese WordNet", "", japanese.get(s, ""), english.get(s, "")) for s in sorted(word.synsets)]
    reading = JAPANESE.reading(text, word.entries[0].reading if word.entries else "")
    sentence = next(iter(sentences_with_term(workspace, vectors, term.text, 1)), "")
    glosses = pl.DataFrame(rows, _GLOSSES, orient="row")
    return DictionaryEntry(text, reading, glosses, sentence, [*term.notes, NOTHING_GENERATED])
