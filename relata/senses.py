"""A word's neighbours and its senses."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from relata.core.errors import UserError, check_choice
from relata.core.lang import language
from relata.core.projection import project
from relata.core.senses.space import KINDS, SENSE_LABEL, Item
from relata.core.unfit import is_unfit
from relata.core.wordnet import POS_NAMES
from relata.embedding import word_or_sense_model
from relata.precompute.catalogue import prepare
from relata.precompute.runner import is_current
from relata.precompute.senses import wordnet_jobs
from relata.resources.brought import check_language, lexicon_of, sense_languages
from relata.resources.models.registry import AUTOEXTEND
from relata.resources.models.senses import SenseModel
from relata.resources.models.words import WordModel
from relata.resources.recorded import published
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace
from relata.results import Ranked
from relata.words import nearest_words

LONGEST_CONTEXT = 2000
_MAP_POINTS = 30
_DESCRIBED = dict.fromkeys(("kind", "label", "synset", "words", "gloss", "english_gloss"), pl.String)


def _fit(words: list[str], typed: str = "") -> list[str]:
    return [word for word in words if word == typed or not is_unfit(word)]


def described(workspace: Workspace, lang: str, items: Iterable[Item], **columns: Iterable[object]) -> pl.DataFrame:
    """Each item with its synset's words and glosses, and any further columns."""
    lexicon, english = lexicon_of(workspace, lang), english_wordnet()
    rows = [
        (
            item.kind,
            item.label,
            item.synset or None,
            ", ".join(_fit(lexicon.members[item.synset] or english.members[item.synset], item.word)),
            lexicon.glosses.get(item.synset, ""),
            english.glosses.get(item.synset, "") if language(lang).leans_on_english else "",
        )
        for item in items
    ]
    return pl.DataFrame(rows, _DESCRIBED, orient="row").with_columns(
        pl.Series(name, list(values)) for name, values in columns.items()
    )


def synset_item(synset: str) -> Item:
    """For describing a synset that may have no row in the space."""
    return Item(-1, "synset", "", synset)


def _pos_codes(chosen: Collection[str]) -> list[str]:
    codes = {name: code for code, name in POS_NAMES.items()}
    return [codes[check_choice("part of speech", POS_NAMES.get(given, given), codes)] for given in chosen]


@dataclass(frozen=True, eq=False)
class Neighbours(Ranked):
    query: str  # the label of what was looked up
    model: WordModel | SenseModel = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {"query": self.query, "lang": self.model.lang, "model": self.model.name} | super().to_dict()


@dataclass(frozen=True, eq=False)
class SenseNeighbours(Neighbours):
    """Its tables have each item's synset, with that synset's words and glosses."""

    model: SenseModel = field(repr=False)
    item: Item
    _workspace: Workspace = field(repr=False)

    def _described(self, items: Iterable[Item], **columns: Iterable[object]) -> pl.DataFrame:
        return described(self._workspace, self.model.lang, items, **columns)

    def senses(self) -> pl.DataFrame:
        return self._described(self.model.load(self._workspace).lexemes(self.item.word))

    def map(self, kinds: Collection[str] = (), pos: Collection[str] = ()) -> pl.DataFrame:
        """The item itself comes first."""
        space = self.model.load(self._workspace)
        nearest = space.neighbours(self.item, _MAP_POINTS, kinds or KINDS[1:], _pos_codes(pos))
        items = [self.item, *(near for near, _ in nearest)]
        x, y = project(space.matrix[[near.row for near in items]], "t-SNE").T
        return self._described(items, word=(near.word for near in items), x=x.tolist(), y=y.tolist())

    def hypernyms(self) -> pl.DataFrame:
        """From the synset up to the top. `linked` is false for one that has no word in this language."""
        lexicon, chain = lexicon_of(self._workspace, self.model.lang), [self.item.synset]
        while (above := lexicon.hypernyms[chain[-1]]) and above[0] not in chain:
            chain.append(above[0])
        return self._described(map(synset_item, chain), linked=(bool(lexicon.members[s]) for s in chain))

    def translations(self) -> dict[str, list[str]]:
        """The synset's words in each other language that is ready."""
        found = {}
        for lang in sense_languages(self._workspace):
            is_ready = lang != self.model.lang and all(is_current(self._workspace, job) for job in wordnet_jobs(lang))
            if is_ready and (words := _fit(lexicon_of(self._workspace, lang).members[self.item.synset])):
                found[lang] = words
        return found

    def published(self) -> tuple[str, pl.DataFrame] | None:
        """For the paper's own word: where its list is from, and the list, with whether each item is among our ten."""
        paper = published("senses")
        if self.query != paper["word"]:
            return None
        ours = set(sense_neighbours(self._workspace, self.model, self.query, (), (), 10).items["label"])
        items = [Item(-1, "lexeme" if label[:-11] else "synset", label[:-11], label[-10:]) for label in paper["items"]]
        return paper["setting"], self._described(items, found=(label in ours for label in paper["items"]))

    def context_accuracy(self) -> dict[str, float]:
        """Of the ranking of senses, on the wordnet's own example sentences, if it has enough."""
        return self._workspace.summary_of(*self.model.jobs)["context"]


def sense_neighbours(
    workspace: Workspace, model: SenseModel, typed: str, kinds: Collection[str], pos: Collection[str], top: int
) -> SenseNeighbours:
    kinds, pos = [check_choice("kind", kind, KINDS) for kind in kinds], _pos_codes(pos)
    prepare(workspace, model)
    space = model.load(workspace)
    item, notes = space.look_up(typed)
    found = space.neighbours(item, top, kinds or KINDS[1:], pos)
    items = described(workspace, model.lang, (near for near, _ in found), score=(score for _, score in found))
    title = f"Nearest to {item.label} under {model.name}"
    return SenseNeighbours(title, notes, items, item.label, model, item, workspace)


def senses_in_context(workspace: Workspace, model: SenseModel, typed: str, sentence: str, top: int) -> SenseNeighbours:
    """The word's senses, likeliest first, each scored with its probability."""
    if len(sentence) > LONGEST_CONTEXT:
        raise UserError(f"That sentence has {len(sentence):,} characters. Keep it to {LONGEST_CONTEXT:,}.")
    if not sentence.strip():
        raise UserError("The sentence is missing. Type one that uses the word.")
    prepare(workspace, model)
    space = model.load(workspace)
    item, notes = space.look_up(typed)
    if not item.word:
        raise UserError("A synset is one sense already. Type a word.")
    probabilities = model.context_model(workspace).probabilities(space, item.word, sentence)
    table = described(workspace, model.lang, space.lexemes(item.word), score=probabilities.tolist())
    items = table.sort("score", descending=True, maintain_order=True).head(top)
    return SenseNeighbours(f"Senses of {item.label} in that sentence", notes, items, item.label, model, item, workspace)


def neighbours(
    workspace: Workspace,
    typed: str,
    lang: str,
    kinds: Collection[str],
    pos: Collection[str],
    name: str | None,
    context: str | None,
    top: int,
) -> Neighbours:
    check_language(workspace, lang)
    wants_senses = pos or context is not None or set(kinds) - {"word"} or SENSE_LABEL.fullmatch(typed)
    by_default = AUTOEXTEND.name if wants_senses or language(lang).leans_on_english else None
    model = word_or_sense_model(workspace, name or by_default, lang)
    if isinstance(model, SenseModel):
        if context is None:
            return sense_neighbours(workspace, model, typed, kinds, pos, top)
        return senses_in_context(workspace, model, typed, context, top)
    if wants_senses:
        raise UserError(f"{model.name} has only words. For senses, choose --model autoextend.")
    term, items = nearest_words(workspace, typed, model, top)
    items = items.with_columns(kind=pl.lit("word"), synset=None)
    return Neighbours(f"Nearest to {term.text} under {model.name}", list(term.notes), items, term.text, model)
