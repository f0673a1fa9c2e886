"""Puts wordnets into `wn`, and reads each out once into tables that pages can share."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import polars as pl
from filelock import FileLock
from relata.core.errors import UserError
from relata.core.lang import ENGLISH, language
from relata.core.progress import Progress, announce
from relata.core.wordnet import Wordnet
from relata.resources import sources
from relata.resources.cache import cache_folder, cached
from relata.resources.languages import BUILT_IN
from relata.resources.loaded import loaded

if TYPE_CHECKING:
    import wn

_FEWEST_WORDS = 10

load_wordnet = loaded(megabytes=120)(Wordnet.load)


def wordnet_cache_name(lang: str) -> str:
    return f"wordnet-{lang}-{BUILT_IN[lang].wordnet_version}"


def wordnet_folder(lang: str) -> Path:
    return cached(wordnet_cache_name(lang), partial(_prepare, lang))


def wordnet(lang: str) -> Wordnet:
    return load_wordnet(wordnet_folder(lang))


def english_wordnet() -> Wordnet:
    return wordnet(ENGLISH.code)


def _prepare(lang: str, target: Path) -> None:
    source = sources.manifest()[BUILT_IN[lang].wordnet]
    file = sources.fetch(source.name) / "lexicon"
    english = english_wordnet() if language(lang).leans_on_english else None
    with FileLock(cache_folder() / "wn.lock"):
        opened = _opened(file, source.lexicon or "", cache_folder() / "wn")
        tables = _tables(opened, {synset.id: _offset(synset.id) or synset.id for synset in opened.synsets()}, english)
    (_in_fixed_order(tables) if english else tables).save(target)


def _in_fixed_order(tables: Wordnet) -> Wordnet:
    """The publisher's copy has no synsets without words, and lists senses in no order. Every copy is made alike."""
    place = pl.int_range(pl.len(), dtype=pl.Int32)
    senses = tables.senses.unique(["word", "synset"]).sort("synset", "word")
    senses = senses.with_columns(rank=place.over("word", "pos"), member=place.over("synset"))
    synsets = tables.synsets.filter(pl.col("synset").is_in(senses["synset"].implode())).sort("synset")
    return replace(tables, synsets=synsets, senses=senses)


def import_wordnet(name: str, target: Path) -> None:
    """A user's lexicon: a WN-LMF file, or one that `wn` can download, such as omw-fr:1.4."""
    import wn

    english = english_wordnet()
    # A database of its own, since wn would skip an edited file whose version it already has.
    with TemporaryDirectory(dir=target, ignore_cleanup_errors=True) as scratch:
        wn.config.data_directory = scratch
        try:
            file = Path(name) if Path(name).exists() else wn.download(name, add=False)
            first = next(
                found
                for package in wn.project.iterpackages(file)
                for found in wn.lmf.scan_lexicons(package.resource_file())
            )
            specifier = f"{first['id']}:{first['version']}"
            opened = _opened(file, specifier, Path(scratch))
            lexicon = _tables(opened, _matched_labels(opened, english), english)
        except (wn.Error, StopIteration) as error:
            raise UserError(f"{name} is not a WN-LMF file, or a lexicon that wn can download ({error}).") from None
    if lexicon.senses["word"].n_unique() < _FEWEST_WORDS:
        raise UserError(f"{name} has fewer than {_FEWEST_WORDS} words. Give a whole lexicon.")
    lexicon.save(target)
    (target / "specifier").write_text(specifier, encoding="utf-8")


def _opened(file: Path, specifier: str, database: Path) -> wn.Wordnet:
    import wn

    wn.config.data_directory = database
    announce(f"Adding {specifier} to wn")
    wn.add(file, progress_handler=None)
    return wn.Wordnet(specifier, expand="", normalizer=None)


def _offset(wn_id: str) -> str | None:
    found = re.search(r"\d{8}-[nvasr]$", wn_id)
    return found[0].replace("s", "a") if found else None


def interlingual_ids(english: Wordnet) -> dict[str, str]:
    """The ILI numbers WordNet 3.0's synsets from i1: adjectives, adverbs, verbs and nouns, each by offset."""
    ordered = sorted(english.synsets["synset"], key=lambda synset: ("arvn".index(synset[-1]), synset))
    return {f"i{number}": synset for number, synset in enumerate(ordered, 1)}


def _matched_labels(lexicon: wn.Wordnet, english: Wordnet) -> dict[str, str]:
    """For each synset's id, its label in WordNet 3.0, or else the id itself.

    Other wordnets have eight-digit ids of their own, so those count only where there is no ILI and they fit.
    """
    synsets, known = lexicon.synsets(), interlingual_ids(english)
    matched = {synset.id: known.pop(synset.ili) for synset in synsets if synset.ili in known}
    if not matched:
        offsets = {synset.id: offset for synset in synsets if (offset := _offset(synset.id))}
        if 2 * sum(offset in english.pos for offset in offsets.values()) > len(offsets):
            matched = offsets
    return {synset.id: matched.get(synset.id, synset.id) for synset in synsets}


def _tables(lexicon: wn.Wordnet, labels: Mapping[str, str], english: Wordnet | None) -> Wordnet:
    """The relations of `english` stand in if the lexicon has none of its own."""
    synsets, relations = [], []
    places: dict[str, tuple[str, int]] = {}
    for synset in Progress(lexicon.synsets(), desc="Reading synsets"):
        label, gloss = labels[synset.id], "; ".join(synset.definitions())
        synsets.append((label, (synset.pos or "u").replace("s", "a"), gloss, synset.examples(), synset.id))
        places |= {sense.id: (label, member) for member, sense in enumerate(synset.senses())}
        relations += [(label, name, labels[t.id]) for name, targets in synset.relations().items() for t in targets]
    senses, antonyms = [], []
    for word in Progress(lexicon.words(), desc="Reading words"):
        lemma = re.sub(r"\+(?=[ぁ-ん]+$)", "", str(word.lemma()))  # Japanese WordNet writes 勉強+する
        for rank, sense in enumerate(word.senses()):
            label, member = places[sense.id]
            senses.append((lemma, label, word.pos.replace("s", "a"), rank, member))
            antonyms += [(lemma, str(other.word().lemma())) for other in sense.get_related("antonym")]
    text, table = pl.String, partial(pl.DataFrame, orient="row")
    own_relations = table(relations, {"source": text, "relation": text, "target": text})
    return Wordnet(
        table(synsets, {"synset": text, "pos": text, "gloss": text, "examples": pl.List(text), "wn_id": text}),
        table(senses, {"word": text, "synset": text, "pos": text, "rank": pl.Int32, "member": pl.Int32}),
        own_relations if relations or english is None else english.relations,
        table(antonyms, {"a": text, "b": text}).unique(maintain_order=True),
    )
