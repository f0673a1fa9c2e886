"""Puts wordnets into `wn`, and reads each out once into tables that pages can share."""

import re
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
    return f"wordnet-{lang}-1"


def wordnet_folder(lang: str) -> Path:
    return cached(wordnet_cache_name(lang), partial(_prepare, lang))


def wordnet(lang: str) -> Wordnet:
    return load_wordnet(wordnet_folder(lang))


def english_wordnet() -> Wordnet:
    return wordnet(ENGLISH.code)


def _prepare(lang: str, target: Path) -> None:
    source = sources.manifest()[BUILT_IN[lang].wordnet]
    file = sources.fetch(source.name) / "lexicon"
    relations = english_wordnet().relations if language(lang).leans_on_english else None
    with FileLock(cache_folder() / "wn.lock"):
        _read_lexicon(file, source.lexicon or "", relations, cache_folder() / "wn").save(target)


def import_wordnet(name: str, target: Path) -> None:
    """A user's lexicon: a WN-LMF file, or one that `wn` can download, such as omw-fr:1.4."""
    import wn

    english_relations = english_wordnet().relations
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
            lexicon = _read_lexicon(file, specifier, english_relations, Path(scratch))
        except (wn.Error, StopIteration) as error:
            raise UserError(f"{name} is not a WN-LMF file, or a lexicon that wn can download ({error}).") from None
    if lexicon.senses["word"].n_unique() < _FEWEST_WORDS:
        raise UserError(f"{name} has fewer than {_FEWEST_WORDS} words. Give a whole lexicon.")
    lexicon.save(target)
    (target / "specifier").write_text(specifier, encoding="utf-8")


def _read_lexicon(file: Path, specifier: str, relations: pl.DataFrame | None, database: Path) -> Wordnet:
    """`relations` stands in if the lexicon has none of its own."""
    import wn

    wn.config.data_directory = database
    announce(f"Adding {specifier} to wn")
    wn.add(file, progress_handler=None)
    return _tables(wn.Wordnet(specifier, expand="", normalizer=None), relations)


def _label(wn_id: str) -> str:
    offset = re.search(r"\d{8}-[nvasr]$", wn_id)
    return offset[0].replace("s", "a") if offset else wn_id


def _tables(lexicon: "wn.Wordnet", borrowed_relations: pl.DataFrame | None) -> Wordnet:
    synsets, relations = [], []
    places: dict[str, tuple[str, int]] = {}
    for synset in Progress(lexicon.synsets(), desc="Reading synsets"):
        label = _label(synset.id)
        synsets.append(
            (label, (synset.pos or "u").replace("s", "a"), synset.definition() or "", synset.examples(), synset.id)
        )
        places |= {sense.id: (label, member) for member, sense in enumerate(synset.senses())}
        relations += [(label, name, _label(t.id)) for name, targets in synset.relations().items() for t in targets]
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
        own_relations if relations or borrowed_relations is None else borrowed_relations,
        table(antonyms, {"a": text, "b": text}).unique(maintain_order=True),
    )
