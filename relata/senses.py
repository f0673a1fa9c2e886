"""A word's neighbours and its senses."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import polars as pl

from relata.concepts import by_autoextend, by_gloss, named, senses_of
from relata.core.errors import UserError, check_choice, quoted
from relata.core.lang import language
from relata.core.projection import project
from relata.core.senses.space import KINDS, SENSE_LABEL, Item
from relata.core.text import normalise
from relata.core.unfit import is_unfit
from relata.core.wordnet import POS_NAMES
from relata.embedding import word_or_sense_model
from relata.precompute.catalogue import has_encoder, prepare
from relata.precompute.runner import is_current
from relata.precompute.senses import wordnet_jobs
from relata.resources.brought import check_language, lexicon_of, sense_languages
from relata.resources.models.base import Model
from relata.resources.models.gloss import GlossModel
from relata.resources.models.registry import AUTOEXTEND, answers_to, gloss_model, sense_model
from relata.resources.models.senses import SenseModel
from relata.resources.models.words import WordModel
from relata.resources.recorded import published, recorded
from relata.resources.sense_choice import sense_probabilities
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace
from relata.results import Ranked, Section, main_columns
from relata.words import nearest_words

LONGEST_CONTEXT = 2000
_MAP_POINTS = 30
_FEWEST_OF_A_SENSE = 2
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
    model: WordModel | SenseModel | GlossModel = field(repr=False)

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
        """The item's own, commonest first."""
        return self._described(senses_of(self._workspace, self.model.load(self._workspace), self.item))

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

    def by_sense(self, model: SenseModel | GlossModel, pos: Collection[str], senses: int, each: int) -> pl.DataFrame:
        """The concepts nearest to each of the item's commonest senses, which the column `sense` names."""
        return _by_sense(self._workspace, self.model, model, self.item, _pos_codes(pos), senses, each, "synset")


def _by_sense(
    workspace: Workspace,
    autoextend: SenseModel,
    model: SenseModel | GlossModel,
    item: Item,
    pos: Collection[str],
    senses: int,
    each: int,
    kind: str,
) -> pl.DataFrame:
    space = autoextend.load(workspace)
    nearest = partial(by_gloss, workspace) if isinstance(model, GlossModel) else by_autoextend
    listed = senses_of(workspace, space, item)[:senses]
    found = [
        (sense.synset, named(space, concept, kind), concept.synset, cosine)
        for sense, near in zip(listed, nearest(space, listed, each, pos), strict=True)
        for concept, cosine in near
    ]
    table = described(workspace, model.lang, (replace(near, synset=synset) for _, near, synset, _ in found))
    return table.with_columns(
        label=pl.Series([near.label for _, near, *_ in found], dtype=pl.String),
        score=pl.Series([cosine for *_, cosine in found], dtype=pl.Float64),
        sense=pl.Series([sense for sense, *_ in found], dtype=pl.String),
    )


@dataclass(frozen=True, eq=False)
class ConceptNeighbours(Neighbours):
    """Grouped by the sense that they are near."""

    glosses: dict[str, str] = field(repr=False)  # of those senses

    def sections(self) -> Iterator[Section]:
        for (sense,), items in self.items.group_by("sense", maintain_order=True):
            yield Section(f"{self.title}, as {sense}: {self.glosses[str(sense)]}", main_columns(items))


def concept_neighbours(
    workspace: Workspace, model: GlossModel, typed: str, kinds: Collection[str], pos: Collection[str], top: int
) -> ConceptNeighbours:
    """The commonest senses share the `top` rows."""
    kind = max((check_choice("kind", kind, KINDS) for kind in kinds or KINDS), key=KINDS.index)
    prepare(workspace, autoextend := sense_model(workspace, model.lang), *model.jobs)
    space = autoextend.load(workspace)
    item, notes = space.look_up(typed)
    senses = 1 if item.synset else len(space.lexemes(item.word))
    each = max(-(-top // senses), _FEWEST_OF_A_SENSE)
    shown = -(-top // each)
    items = _by_sense(workspace, autoextend, model, item, _pos_codes(pos), shown, each, kind).head(top)
    if shown < senses:
        notes.append(f"These are for {shown} of its {senses} senses. For all, ask for the top {senses * each}.")
    glosses = {sense: space.graph.wordnet.glosses[sense] for sense in items["sense"]}
    return ConceptNeighbours(f"Nearest to {item.label}", notes, items, item.label, model, glosses)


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


def context_accuracy(workspace: Workspace, model: Model) -> dict[str, Any]:
    """Of the ranking of senses, with the sentences that it was measured on. Empty if the wordnet has too few."""
    if isinstance(model, GlossModel):
        return recorded("gloss-scores")["context"][model.lang]
    found = workspace.summary_of(*model.jobs)["context"]
    return found and found | {"sentences": "the wordnet's own example sentences"}


def senses_in_context(
    workspace: Workspace, model: SenseModel | GlossModel, typed: str, sentence: str, top: int
) -> Neighbours:
    """The word's senses, likeliest first, each scored with its probability."""
    if len(sentence) > LONGEST_CONTEXT:
        raise UserError(f"That sentence has {len(sentence):,} characters. Keep it to {LONGEST_CONTEXT:,}.")
    if not sentence.strip():
        raise UserError("The sentence is missing. Type one that uses the word.")
    prepare(workspace, autoextend := sense_model(workspace, model.lang))
    space, sentence = autoextend.load(workspace), normalise(sentence)
    item, notes = space.look_up(typed)
    if not item.word:
        raise UserError("A synset is one sense already. Type a word.")
    if not space.language.uses(item.word, sentence):
        notes.append(f"The sentence does not have {quoted(item.word)} in it, so it only hints at a topic.")
    if isinstance(model, GlossModel) and not has_encoder(workspace, model):
        notes.append(f"This is AutoExtend's answer, which is wrong more often. {model.how_to_get()}")
        model = autoextend
    if isinstance(model, GlossModel):
        probabilities = sense_probabilities(workspace, model, item.word, sentence)
    else:
        probabilities = model.context_model(workspace).probabilities(space, item.word, sentence)
    table = described(workspace, model.lang, space.lexemes(item.word), score=probabilities.tolist())
    items = table.sort("score", descending=True, maintain_order=True).head(top)
    return Neighbours(f"Senses of {item.label} in that sentence", notes, items, item.label, model)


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
    glosses = gloss_model(lang)
    if not name and (wants_senses or language(lang).leans_on_english):
        name = glosses.name if glosses and (wants_senses or not kinds) else AUTOEXTEND.name
    model = glosses if glosses and name and answers_to(glosses, name) else word_or_sense_model(workspace, name, lang)
    if not isinstance(model, WordModel):
        if context is not None:
            return senses_in_context(workspace, model, typed, context, top)
        if isinstance(model, GlossModel):
            return concept_neighbours(workspace, model, typed, kinds, pos, top)
        return sense_neighbours(workspace, model, typed, kinds, pos, top)
    if wants_senses:
        raise UserError(f"{model.name} has only words. For senses, choose --model gloss or autoextend.")
    term, items = nearest_words(workspace, typed, model, top)
    items = items.with_columns(kind=pl.lit("word"), synset=None)
    return Neighbours(f"Nearest to {term.text} under {model.name}", list(term.notes), items, term.text, model)
