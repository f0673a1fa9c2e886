"""Each language's wordnet and word vectors: the built-in ones, or those that a user brought."""

import re
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from core.errors import UserError, listed, quoted
from core.senses.languages import Language, japanese
from core.senses.surface import Surface
from core.vectors import WordVectors
from core.word2vec import read_word2vec
from core.wordnet import Wordnet
from db.jobs import read_setting, save_setting
from precompute import sources
from precompute.cache import cached
from precompute.english import english_vectors
from precompute.jobs import digest
from precompute.wordnets import import_wordnet, wordnet
from precompute.workspace import Workspace

BUILT_IN = {"ja": "Japanese", "en": "English"}
JAPANESE_VECTORS = "vectors-ja-1"

_load_vectors = lru_cache(maxsize=4)(WordVectors.load)
_load_wordnet = lru_cache(maxsize=4)(Wordnet.load)


def _brought(workspace: Workspace) -> dict[str, dict[str, Any]]:
    return read_setting(workspace.engine, "senses") or {}


def languages(workspace: Workspace) -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *_brought(workspace)]))


def language_name(lang: str) -> str:
    return BUILT_IN.get(lang, lang)


def check_language(workspace: Workspace, lang: str) -> None:
    if lang not in languages(workspace):
        raise UserError(
            f"There is no wordnet for {quoted(lang)}. Choose {listed(languages(workspace))}, "
            "or add one with relata build --lang, --lexicon and --vectors."
        )


def resources_of(workspace: Workspace, lang: str) -> dict[str, Any]:
    """What the user brought for this language: for `lexicon` and `vectors`, its name and its folder."""
    return _brought(workspace).get(lang, {})


def _spacy_vectors(folder: Path, target: Path) -> None:
    from spacy.vocab import Vocab

    from core.spacy_vectors import vectors_of

    found = [keys.parent for pattern in ("vocab/key2row", "*/vocab/key2row") for keys in folder.glob(pattern)]
    if not found or not (vectors := vectors_of(Vocab().from_disk(found[0]))).words:
        raise UserError(f"{folder} is not a spaCy model with word vectors. Choose an md or lg model.")
    vectors.save(target)


def _import_vectors(name: str, target: Path) -> None:
    path = Path(name)
    if not path.exists() and name.isidentifier() and (package := find_spec(name)) and package.origin:
        path = Path(package.origin).parent
    if not path.exists():
        raise UserError(f"There is no file, folder or installed spaCy model {name}. Check the name.")
    return _spacy_vectors(path, target) if path.is_dir() else read_word2vec(path).save(target)


def bring(workspace: Workspace, lang: str, lexicon: str | None, vectors: str | None) -> None:
    """Copy a lexicon, vectors or both into the workspace. "default" goes back to the built-in one."""
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{1,8})*", lang):
        raise UserError(f"{quoted(lang)} is not a language code. Give one such as ja or fr.")
    chosen = resources_of(workspace, lang)
    for part, name, make in (("lexicon", lexicon, import_wordnet), ("vectors", vectors, _import_vectors)):
        if name == "default":
            chosen.pop(part, None)
        elif name:
            stamp = (Path(name).resolve().as_posix(), Path(name).stat().st_mtime_ns) if Path(name).exists() else name
            folder = cached(f"imports/{part}-{digest(stamp)}", partial(make, name), workspace.home)
            chosen[part] = {"name": Path(name).name, "folder": folder.name}
    if lang not in BUILT_IN and len(chosen) < 2:
        raise UserError(f"Relata has nothing built in for {lang}. Give both --lexicon and --vectors.")
    save_setting(workspace.engine, "senses", _brought(workspace) | {lang: chosen})


def _imported(workspace: Workspace, lang: str, part: str) -> Path | None:
    brought = resources_of(workspace, lang).get(part)
    return workspace.home / "imports" / brought["folder"] if brought else None


def lexicon_of(workspace: Workspace, lang: str) -> Wordnet:
    return _load_wordnet(folder) if (folder := _imported(workspace, lang, "lexicon")) else wordnet(lang)


def specifier_of(workspace: Workspace, lang: str) -> str:
    """The lexicon's id and version, as `wn` writes them."""
    folder = _imported(workspace, lang, "lexicon")
    return (folder / "specifier").read_text(encoding="utf-8") if folder else f"omw-{lang}:1.4"


def language_of(lang: str) -> Language:
    return japanese() if lang == "ja" else Language.english(english_vectors().lemmas) if lang == "en" else Language()


def built_in_surface(lang: str) -> Surface:
    if lang == "en":
        return Surface(language_of(lang), english_vectors())
    folder = cached(JAPANESE_VECTORS, lambda target: _spacy_vectors(sources.fetch("ja_core_news_md"), target))
    return Surface(language_of(lang), _load_vectors(folder))


def surface_of(workspace: Workspace, lang: str) -> Surface:
    folder = _imported(workspace, lang, "vectors")
    return Surface(language_of(lang), _load_vectors(folder)) if folder else built_in_surface(lang)
