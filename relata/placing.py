"""Suggests where words that the wordnet lacks belong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from relata.core.errors import UserError
from relata.core.io.tables import Table
from relata.core.lang import guess_language
from relata.core.senses.placing import GOOD_MATCH, NewWord
from relata.core.text import checked
from relata.core.unfit import is_unfit
from relata.inputs import table_facts
from relata.precompute.runner import ensure
from relata.precompute.senses import placing_job
from relata.resources.brought import lexicon_folder
from relata.resources.models.registry import sense_model
from relata.resources.unfit import unfit_in
from relata.resources.workspace import Workspace
from relata.results import Result, Section, main_columns
from relata.senses import LONGEST_CONTEXT, described, synset_item

MOST_NEW_WORDS = 5000
_UNFIT_SPARE = 30


@dataclass(frozen=True)
class Placement:
    new: NewWord
    is_listed: bool  # already in the wordnet, whose own synsets for it will then lead
    items: pl.DataFrame  # as `described`, with the relation and its confidence as the score

    @property
    def is_good(self) -> bool:
        return self.items["score"][0] >= GOOD_MATCH

    @property
    def notes(self) -> list[str]:
        notes = [f"{self.new.word} is already in this wordnet."] if self.is_listed else []
        if not self.is_good:
            notes.append(
                f"No good match for {self.new.word}: every suggestion is under {GOOD_MATCH:.0%}. A gloss may help."
            )
        return notes


@dataclass(frozen=True, eq=False)
class Placements(Result):
    lang: str
    words: list[Placement]
    table: Table | None = field(repr=False)

    @property
    def notes(self) -> list[str]:  # type: ignore[override]
        return self.table.notes if self.table else []

    def to_dict(self) -> dict[str, Any]:
        words = [{"word": p.new.word, "listed": p.is_listed, "good_match": p.is_good} for p in self.words]
        facts = table_facts(self.table) if self.table else {}
        return {"lang": self.lang, "notes": self.notes, "words": words, "items": self.to_frame().to_dicts()} | facts

    def to_frame(self) -> pl.DataFrame:
        return pl.concat(p.items.select(pl.lit(p.new.word).alias("word"), pl.all()) for p in self.words)

    def sections(self) -> Iterator[Section]:
        for placement in self.words:
            yield Section(" ".join([f"{placement.new.word}:", *placement.notes]), main_columns(placement.items))


def new_word(word: str, gloss: str = "", examples: str = "") -> NewWord:
    if max(len(gloss), len(examples)) > LONGEST_CONTEXT:
        raise UserError(f"Keep a gloss, and the examples, to {LONGEST_CONTEXT:,} characters each.")
    return NewWord(checked(word), *(" ".join(filter(str.isprintable, text.split())) for text in (gloss, examples)))


def new_words(table: Table) -> list[NewWord]:
    if len(table.rows) > MOST_NEW_WORDS:
        raise UserError(f"{table.name} has {len(table.rows):,} words. Give at most {MOST_NEW_WORDS:,}.")
    words = []
    for position, ((word,), *texts) in enumerate(
        zip(table.words(), table.cells("gloss"), table.cells("examples"), strict=True)
    ):
        try:
            words.append(new_word(word, *texts))
        except UserError as error:
            raise table.error(position, str(error)) from None
    return words


def place_words(
    workspace: Workspace, lang: str | None, words: Sequence[NewWord], top: int, table: Table | None = None
) -> Placements:
    model = sense_model(workspace, lang or guess_language(" ".join(new.word for new in words)))
    ensure(workspace, placing_job(model.lang))
    placer = model.placer(workspace)
    listed, placements = set(placer.graph.words), []
    unfit = unfit_in(lexicon_folder(workspace, model.lang))
    for new, ranked in zip(words, placer.place(words, top + _UNFIT_SPARE), strict=True):
        # Someone who places such a word needs its like.
        is_asked = is_unfit(new.word) or is_unfit(new.gloss)
        found = ([s for s in ranked if is_asked or s.synset not in unfit] or ranked)[:top]
        synsets = (synset_item(s.synset) for s in found)
        relations, scores = [s.relation for s in found], [s.confidence for s in found]
        items = described(workspace, model.lang, synsets, relation=relations, score=scores)
        placements.append(Placement(new, new.word in listed, items))
    return Placements(model.lang, placements, table)
