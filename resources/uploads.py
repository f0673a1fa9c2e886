"""Turns what the Workspace page is given, a path or uploaded files, into a corpus that `relata build` takes."""

import hashlib
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from relata.core.corpus.files import corpus_files
from relata.core.errors import UserError, quoted
from relata.resources.cache import cached
from relata.resources.workspace import Workspace

MOST_FILES = 200

_LONGEST_PATH = 4000
_LONGEST_NAME = 200  # bytes


def typed_corpus(workspace: Workspace, typed: str) -> Path:
    """A file or folder on this machine. File managers copy a path with quotes round it."""
    workspace.check_writable()
    if len(typed) > _LONGEST_PATH:
        raise UserError(f"That path is over {_LONGEST_PATH:,} characters long. Give one file or folder.")
    try:
        path = Path(typed.strip().strip("\"'")).expanduser().resolve()
        corpus_files([path])
    except OSError, ValueError, RuntimeError:
        raise UserError(f"{quoted(typed)} cannot be read. Check the path and its permissions.") from None
    return path


def _file_name(given: str) -> str:
    name = PurePosixPath(given.replace("\\", "/")).name.lstrip(".")
    if not name or not name.isprintable() or len(name.encode()) > _LONGEST_NAME:
        raise UserError(f"{quoted(given)} cannot be a file's name here. Rename the file.")
    return name


def uploaded_corpus(workspace: Workspace, uploads: Sequence[tuple[str, bytes]]) -> Path:
    """Keeps the files, each a name and its content, in the workspace. The same files are kept once."""
    workspace.check_writable()
    if len(uploads) > MOST_FILES:
        raise UserError(f"That is over {MOST_FILES} files. Put them in a folder, and give its path instead.")
    files = {_file_name(name): content for name, content in uploads}
    if len(files) < len(uploads):
        raise UserError("Two of the files have the same name. Rename one, or remove it.")
    first, digest = min(files), hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    title = first if len(files) == 1 else f"{first} and {len(files) - 1} more"  # which pages then call the corpus

    def write(target: Path) -> None:
        folder = target if len(files) == 1 else target / title
        folder.mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        if len(files) > 1 and (skipped := files.keys() - {file.name for file in corpus_files([folder])}):
            raise UserError(f"{quoted(min(skipped))} is not named as a corpus file is. Remove it, or end it in .txt.")

    return cached(f"uploads/{digest.hexdigest()[:16]}", write, workspace.home) / title
