"""What `--out` may replace."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from relata import assets
from relata.core.errors import UserError, listed
from relata.db.corpora import read_corpora
from relata.db.jobs import read_setting
from relata.resources.brought import BROUGHT_FILES, was_brought
from relata.resources.cache import cache_folder
from relata.resources.workspace import Workspace


def _files_in_use(workspace: Workspace) -> Iterator[Path]:
    """The user's own, which a later build reads again."""
    yield from (Path(file) for corpus in read_corpora(workspace.engine) for file, *_ in corpus.description["files"])
    yield from map(Path, read_setting(workspace.engine, BROUGHT_FILES) or [])


def _folders_in_use(workspace: Workspace) -> Iterator[Path]:
    yield from (workspace.home / name for name in ("jobs", "imports", "uploads"))
    yield from (cache_folder() / "sources", assets.FOLDER)
    yield from (Path(folder).expanduser() for folder in [os.environ.get("RELATA_SOURCES")] if folder)


def _why_kept(workspace: Workspace, out: Path) -> str | None:
    if not out.stat().st_mode & stat.S_IWUSR or not os.access(out, os.W_OK):
        return "is read-only"
    is_read = any(file.exists() and out.samefile(file) for file in _files_in_use(workspace))
    is_inside = any(out.resolve().is_relative_to(folder.resolve()) for folder in _folders_in_use(workspace))
    if is_read or is_inside or was_brought(workspace, out):
        return "is a file that this workspace reads"
    with out.open("rb") as file:
        return "is a whole lexicon" if re.search(rb"<Lexicon\s", file.read(1 << 16)) else None


def claim(workspace: Workspace, out: Path, formats: Sequence[str], inputs: Sequence[Path] = ()) -> list[str]:
    """Refuse a file that must not be written, before any long work. Returns the note to give once it has been."""
    if out.suffix.lower() not in formats:
        raise UserError(f"{out.name} has no format that Relata writes. End its name with {listed(list(formats))}.")
    if not out.parent.is_dir():
        raise UserError(f"There is no folder {out.parent}. Create it, or choose another place for --out.")
    if out.is_dir():
        raise UserError(f"{out} is a folder. Give --out the name of a file.")
    if not out.exists():
        return []
    if any(path.exists() and out.samefile(path) for path in inputs):
        raise UserError(f"--out would overwrite the input {out.name}. Choose another name.")
    if reason := _why_kept(workspace, out):
        raise UserError(f"--out would overwrite {out.name}, which {reason}. Choose another name.")
    return [f"Replaced {out}."]
