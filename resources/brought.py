"""Each language's wordnet and word vectors: the built-in ones, or those that a user brought."""

import re
from collections.abc import Mapping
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
from relata.resources.wordnets import import_wordnet, load_wordnet, wordnet_folder
from relata.resources.workspace import Workspace

BROUGHT_FILES = "brought-files"  # a setting: where the user keeps them
_NOTES_FILE = "notes.txt"
_LEAST_COVERAGE = 0.1  # of the lexicon's words, or of the vectors' if they are fewer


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
    if path.is_dir():
        return save_spacy_vectors(path, target)
    vectors, notes = read_word2vec(path)
    vectors.save(target)
    (target / _NOTES_FILE).write_text("\n".join(notes), encoding="utf-8")


def _import_name(part: str, name: str) -> str:
    path = Path(name)
    return f"{part}-{digest((path.resolve().as_posix(), path.stat().st_mtime_ns) if path.exists() else name)}"


def was_brought(workspace: Workspace, file: Path) -> bool:
    return any((workspace.home / "imports" / _import_name(part, str(file))).is_dir() for part in ("lexicon", "vectors"))


def _check_coverage(workspace: Workspace, lang: str, chosen: Mapping[str, Any]) -> str:
    lexicon = load_wordnet(lexicon_folder(workspace, lang, chosen))
    words, surface = lexicon.senses["word"].unique(), _surface(workspace, lang, chosen)
    covered = sum(surface.whole_word_key(word) is not None for word in words)
    coverage = f"The vectors cover {covered:,} of the lexicon's {len(words):,} words."
    if covered < _LEAST_COVERAGE * min(len(words), len(surface.vectors.words)):
        raise UserError(f"{coverage} Check that both are in that language. The workspace keeps what it had.")
    return coverage


def bring(workspace: Workspace, lang: str, lexicon: str | None, vectors: str | None) -> list[str]:
    """Copy a lexicon, vectors or both into the workspace, and return notes. "default" goes back to the built-in one."""
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{1,8})*", lang):
        raise UserError(f"{quoted(lang)} is not a language code. Give one such as ja or fr.")
    chosen, notes = resources_of(workspace, lang), []
    files = set(read_setting(workspace.engine, BROUGHT_FILES) or [])
    for part, name, make in (("lexicon", lexicon, import_wordnet), ("vectors", vectors, _import_vectors)):
        if name == "default":
            chosen.pop(part, None)
        elif name:
            folder = cached(f"imports/{_import_name(part, name)}", partial(make, name), workspace.home)
            chosen[part] = {"name": Path(name).name, "folder": folder.name}
            if Path(name).is_file():
                files.add(str(Path(name).resolve()))
            if (folder / _NOTES_FILE).exists():
                notes += (folder / _NOTES_FILE).read_text(encoding="utf-8").splitlines()
    if lang not in BUILT_IN and len(chosen) < 2:
        raise UserError(f"Relata has nothing built in for {lang}. Give both --lexicon and --vectors.")
    if chosen:
        notes.append(_check_coverage(workspace, lang, chosen))
    save_setting(workspace.engine, BROUGHT_FILES, sorted(files))
    save_setting(workspace.engine, "senses", _brought(workspace) | {lang: chosen})
    return notes


def _imported(workspace: Workspace, chosen: Mapping[str, Any], part: str) -> Path | None:
    return workspace.home / "imports" / chosen[part]["folder"] if part in chosen else None


def lexicon_folder(workspace: Workspace, lang: str, chosen: Mapping[str, Any] | None = None) -> Path:
    chosen = resources_of(workspace, lang) if chosen is None else chosen
    return _imported(workspace, chosen, "lexicon") or wordnet_folder(lang)


def lexicon_of(workspace: Workspace, lang: str) -> Wordnet:
    return load_wordnet(lexicon_folder(workspace, lang))


def specifier_of(workspace: Workspace, lang: str) -> str:
    """The lexicon's id and version, as `wn` writes them."""
    folder = _imported(workspace, resources_of(workspace, lang), "lexicon")
    return (
        (folder / "specifier").read_text(encoding="utf-8")
        if folder
        else str(sources.manifest()[BUILT_IN[lang].wordnet].lexicon)
    )


def language_of(lang: str) -> Language:
    """With the dictionary forms that its built-in vectors know."""
    return built_in_surface(lang).language if lang in BUILT_IN else language(lang)


def _surface(workspace: Workspace, lang: str, chosen: Mapping[str, Any]) -> Surface:
    folder = _imported(workspace, chosen, "vectors")
    return Surface(language_of(lang), load_vectors(folder)) if folder else built_in_surface(lang)


def surface_of(workspace: Workspace, lang: str) -> Surface:
    return _surface(workspace, lang, resources_of(workspace, lang))
