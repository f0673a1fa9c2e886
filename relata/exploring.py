"""One word: its senses, and the words that relate to one of them."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from relata.core.errors import UserError, quoted
from relata.core.exploring.finder import Claim, Finder
from relata.core.exploring.groups import Group, Stated, grouped, translated
from relata.core.lang import ENGLISH, language, script_language
from relata.core.lookup import find, split_pairs
from relata.core.relations.names import Reading
from relata.core.text import QUOTES, Term, checked, normalise
from relata.core.unfit import is_unfit
from relata.core.wordnet import POS_NAMES
from relata.naming import naming_of, pair_finder, spelling_notes
from relata.precompute.fetching import VECTOR_JOBS, VECTORS, WORDNET
from relata.precompute.runner import ensure, is_current
from relata.resources.corpora import sentences_with_term
from relata.resources.languages import built_in
from relata.resources.models.finder import inventory
from relata.resources.models.pair_weights import corpus_vectors
from relata.resources.models.registry import FINDER
from relata.resources.sense_choice import commonest_first
from relata.resources.statements import stated_of
from relata.resources.unfit import unfit_in
from relata.resources.vectors import vectors_for_pairs
from relata.resources.wordnets import wordnet_folder
from relata.resources.workspace import Workspace
from relata.results import Result, Section

_SENTENCES_COMPARED = 20
_TRANSLATIONS = 3
_ITEMS = pl.Schema(
    {"heading": str, "label": str, "source": str, "probability": float, "relation": str, "reversed": bool}
    | {"synset": str, "sentence": str}
)


@dataclass(frozen=True)
class WordSense:
    synset: str
    pos: str
    gloss: str
    english_gloss: str  # if `gloss` is in another language


@dataclass(frozen=True, eq=False)
class WordReport(Result):
    word: str
    lang: str
    reading: str  # in kana; empty unless the word has kanji
    senses: list[WordSense]  # commonest first
    sense: WordSense | None  # the one that the groups are of
    groups: list[Group]
    dictionary: str  # JMdict's gloss, for a Japanese word
    suggestions: list[str]  # what a likely typing mistake was meant for
    notes: list[str]
    _term: str = field(repr=False)
    _finder: Finder = field(repr=False)
    _workspace: Workspace = field(repr=False)

    @property
    def definition(self) -> str:
        return self.sense.gloss if self.sense else self.dictionary

    @cached_property
    def translations(self) -> dict[str, list[str]]:
        """The sense's words in each other language that is ready."""
        ready = [code for code, job in VECTOR_JOBS.items() if code != self.lang and is_current(self._workspace, job)]
        if not self.sense:
            meant = self._finder.inventory.in_english(self._term) if self.dictionary else []
            return {ENGLISH.code: meant} if meant else {}
        found = {code: inventory(vectors_for_pairs(code)).words(self.sense.synset)[:_TRANSLATIONS] for code in ready}
        return {code: words for code, words in found.items() if words}

    @cached_property
    def example(self) -> tuple[str, str] | None:
        """A sentence and its source: the user's corpus, or else the wordnet's own example of the sense."""
        words = self._finder.inventory
        found = sentences_with_term(self._workspace, words.vectors, self._term, _SENTENCES_COMPARED)
        if found := [sentence for sentence in found if self._may_mean_it(sentence)]:
            return min(found, key=lambda sentence: abs(len(sentence) - 90)), "corpus"
        listed = words.wordnet.synsets.filter(synset=self.sense.synset)["examples"].to_list() if self.sense else []
        examples = [example for each in listed for example in each if self._has_it(example) and not is_unfit(example)]
        return (examples[0], "recorded") if examples else None

    def _has_it(self, sentence: str) -> bool:
        return language(self.lang).with_lemmas(self._finder.inventory.vectors.lemmas).uses(self.word, sentence)

    def _may_mean_it(self, sentence: str) -> bool:
        """Whether the sense is the usual one, or the one that another word of the sentence suits best."""
        if not self.sense or self.sense == self.senses[0]:
            return self._has_it(sentence)
        others = [token for token in language(self.lang).tokens(sentence) if token in self._finder.inventory.vectors]
        others = [
            other for other in others if self._finder.inventory.stem(other) != self._finder.inventory.stem(self._term)
        ]
        meant = self._finder.senses.senses_meant(self._term, others)
        return self._has_it(sentence) and bool(meant) and max(meant, key=meant.count) == self.sense.synset

    def to_frame(self) -> pl.DataFrame:
        rows = [
            (group.heading, item.label, item.source, item.probability, *group.reading, item.synset, item.sentence)
            for group in self.groups
            for item in group.items
        ]
        return pl.DataFrame(rows, _ITEMS, orient="row")

    def to_dict(self) -> dict[str, Any]:
        groups = [
            {"relation": group.reading.name, "reversed": group.reading.reversed, "heading": group.heading}
            | {"items": [asdict(item) for item in group.items]}
            for group in self.groups
        ]
        return {
            "word": self.word,
            "lang": self.lang,
            "reading": self.reading,
            "notes": self.notes,
            "suggestions": self.suggestions,
            "senses": [asdict(sense) for sense in self.senses],
            "sense": self.sense and self.sense.synset,
            "definition": self.definition,
            "example": self.example and dict(zip(("sentence", "source"), self.example, strict=True)),
            "translations": self.translations,
            "groups": groups,
        }

    def sections(self) -> Iterator[Section]:
        lines = [f"{self.word}: {self.definition or 'no dictionary here has it'}"]
        lines += [f"“{self.example[0]}”"] if self.example else []
        lines += [f"In {language(code).name}: {', '.join(words)}" for code, words in self.translations.items()]
        yield Section("\n".join([*lines, ""]))
        marks = {
            "recorded": "{0.label}",
            "corpus": "{0.label} (corpus)",
            "predicted": "{0.label} ({0.probability:.0%})",
        }
        rows = [(g.heading, ", ".join(marks[item.source].format(item) for item in g.items)) for g in self.groups]
        if rows:
            title = "Related words. Those with a percentage are predicted, and unmarked ones recorded"
            yield Section(title, pl.DataFrame(rows, ["relation", "words"], orient="row"))
        else:
            yield Section("Relata is not sure of any related word.")
        if len(self.senses) > 1:
            listed = [(number, sense.pos, sense.gloss) for number, sense in enumerate(self.senses, 1)]
            yield Section(
                "Its senses. Choose one with --sense", pl.DataFrame(listed, ["sense", "pos", "gloss"], orient="row")
            )


def _looked_up(workspace: Workspace, finder: Finder, typed: str) -> Term:
    """What the wordnet lists stays as it is, even if it looks inflected or has no vector."""
    text = checked(typed).strip(QUOTES).lower()
    if not finder.inventory.is_translated and finder.inventory.senses(text):
        return Term(finder.inventory.term(text) or text)
    return pair_finder(workspace, finder.inventory.vectors).term(typed)


def _senses(workspace: Workspace, finder: Finder, term: str) -> list[WordSense]:
    """Unfit ones come last."""
    words, unfit = finder.inventory, unfit_in(wordnet_folder(finder.inventory.vectors.lang))
    synsets = sorted(commonest_first(workspace, words, term), key=unfit.__contains__)
    english = words.english.glosses if words.is_translated else {}
    return [WordSense(s, POS_NAMES[s[-1]], words.wordnet.glosses[s], english.get(s, "")) for s in synsets]


def _chosen(word: str, senses: list[WordSense], wanted: str | int | None) -> WordSense | None:
    if wanted in (None, ""):
        return next(iter(senses), None)
    for number, sense in enumerate(senses, 1):
        if str(wanted).strip() in (str(number), sense.synset):
            return sense
    choices = f"Give a number from 1 to {len(senses)}, or one of its synsets." if senses else "The wordnet lacks it."
    raise UserError(f"{quoted(word)} has no sense {quoted(str(wanted))}. {choices}")


def _stated(workspace: Workspace, finder: Finder, term: str, rarer_sense: str | None) -> list[Stated]:
    """What the corpus says of the word. A rarer sense has only what suits it best."""
    vectors = finder.inventory.vectors
    found = [
        Stated(other, Reading(each.relation, each.reversed), each.sentence)
        for key, each in stated_of(workspace, term, vectors.lang)
        if (other := find(vectors, key, lemmatise=False))
    ]
    if not rarer_sense:
        return found
    meant = finder.senses.senses_meant(term, [each.term for each in found])
    return [each for each, sense in zip(found, meant, strict=True) if sense == rarer_sense]


def _through_english(
    workspace: Workspace, finder: Finder, term: str, synset: str | None, top: int
) -> dict[Claim, float]:
    """The finder knows English words far better than their translations."""
    naming = naming_of(workspace, ENGLISH.code)
    english, meant = FINDER.load(workspace, naming.vectors), finder.inventory.in_english(term)
    if synset:
        names = [word.lower() for word in english.inventory.words(synset)]
        meant = [word for word in meant if word in names] + names
    if not meant or not (name := english.inventory.term(meant[0])):
        return {}
    senses = dict(english.inventory.senses(name))
    sense = synset if synset in senses else next(iter(senses), None)
    groups = grouped(english, name, sense, naming.probabilities, top, ())
    return translated(groups, english.inventory, finder.inventory, sense[-1] if sense else "n")


def explore(workspace: Workspace, typed: str, lang: str, sense: str | int | None, top: int) -> WordReport:
    built_in(lang)
    ensure(workspace, VECTOR_JOBS[lang], WORDNET)
    naming = naming_of(workspace, lang)
    finder = FINDER.load(workspace, naming.vectors)
    term = _looked_up(workspace, finder, typed)
    word, senses = finder.inventory.written(term.text), _senses(workspace, finder, term.text)
    chosen = _chosen(word, senses, sense)
    suggestions = {} if senses else naming.suggestions([term.text])
    synset, unfit = chosen.synset if chosen else None, () if is_unfit(word) else unfit_in(wordnet_folder(lang))
    stated = _stated(workspace, finder, term.text, synset if chosen in senses[1:] else None)
    borrowed = _through_english(workspace, finder, term.text, synset, top) if finder.inventory.is_translated else {}
    groups = grouped(finder, term.text, synset, naming.probabilities, top, unfit, stated, borrowed)
    meaning = naming.meaning(term.text)
    return WordReport(
        word,
        lang,
        meaning.reading if meaning else "",
        senses,
        chosen,
        groups,
        meaning.gloss if meaning else "",
        [meant for each in suggestions.values() for meant in each],
        [*term.notes, *spelling_notes(suggestions)],
        term.text,
        finder,
        workspace,
    )


def word_or_pair(workspace: Workspace, typed: str) -> tuple[str, ...]:
    """Two words with only a space between are a pair, unless the wordnet or the corpus has them as one term."""
    text = normalise(typed)
    if re.search("[:,;、]", text):
        return split_pairs(text, most=1)[0]
    words = text.split()
    if len(words) != 2 or words[0].lower() in ENGLISH.leading_words or text[0] in QUOTES:
        return (text,)
    if script_language(text):
        return tuple(words)
    ensure(workspace, VECTORS, WORDNET)
    vectors = corpus_vectors(workspace)
    terms = {text.lower(), find(vectors, text) or text}
    is_term = any(inventory(vectors).senses(term) or stated_of(workspace, term, vectors.lang) for term in terms)
    return (text,) if is_term else tuple(words)
