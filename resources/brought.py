"""Each language's wordnet and word vectors: the built-in ones, or those that a user brought."""

import re
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from relata.core.errors import UserError, listed, quoted
from relata.core.io.word2vec import read_word2vec
from relata.core.lang import language
from relata.core.lang.base import Language
from relata.core.senses.surface import Surface
from relata.core.wordnet import Wordnet
from relata.db.jobs import read_setting, save_setting
from relata.resources import sources
from relata.resources.cache import cached, digest
from relata.resources.languages import BUILT_IN
from relata.resources.vectors import built_in_surface, load_vectors, save_spacy_vectors
from relata.resources.wordnets import import_wordnet, load_wordnet, wordnet
from relata.resources.workspace import Workspace


def _brought(workspace: Workspace) -> dict[str, dict[str, Any]]:
    return read_setting(workspace.engine, "senses") or {}


def sense_languages(workspace: Workspace) -> list[str]:
    return list(dict.fromkeys([*reversed(BUILT_IN), *_brought(workspace)]))


def check_language(workspace: Workspace, lang: str) -> None:
    if lang not in sense_languages(workspace):
        raise UserError(
            f"There is no wordnet for {quoted(lang)}. Choose {listed(sense_languages(workspace))}, "
            "or add one with relata build --lang, --lexicon and --vectors."
        )


def resources_of(workspace: Workspace, lang: str) -> dict[str, Any]:
    """What the user brought for this language: for `lexicon` and `vectors`, its name and its folder."""
    return _brought(workspace).get(lang, {})


def _import_vectors(name: str, target: Path) -> None:
    path = Path(name)
    if not path.exists() and name.isidentifier() and (package := find_spec(name)) and package.origin:
        path = Path(package.origin).parent
    if not path.exists():
        raise UserError(f"There is no file, folder or installed spaCy model {name}. Check the name.")
    return save_spacy_vectors(path, target) if path.is_dir() else read_word2vec(path).save(target)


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
    return load_wordnet(folder) if (folder := _imported(workspace, lang, "lexicon")) else wordnet(lang)


def specifier_of(workspace: Workspace, lang: str) -> str:
    """The lexicon's id and version, as `wn` writes them."""
    folder = _imported(workspace, lang, "lexicon")
    return (
        (folder / "specifier").read_text(encoding="utf-8")
        if folder
        else str(sources.manifest()[BUILT_IN[lang].wordnet].lexicon)
    )


def language_of(lang: str) -> Language:
    """With the dictionary forms that its built-in vectors know."""
    return built_in_surface(lang).language if lang in BUILT_IN else language(lang)


def surface_of(workspace: Workspace, lang: str) -> Surface:
    folder = _imported(workspace, lang, "vectors")
    return Surface(language_of(lang), load_vectors(folder)) if folder else built_in_surface(lang)
