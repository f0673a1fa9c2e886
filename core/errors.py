"""The one exception that pages and commands show without a traceback."""

import re
from collections.abc import Iterable

_DISK_FULL = re.compile(r"No space left|disk is full|Disk quota exceeded|\d+ requested and \d+ written")


class UserError(Exception):
    """A problem that the user can fix. Its message names the cause and the remedy."""


def is_disk_full(error: BaseException | None) -> bool:
    """SQLite, numpy, polars and torch each report it with an exception of their own."""
    return error is not None and (bool(_DISK_FULL.search(str(error))) or is_disk_full(error.__context__))


def explained(error: Exception) -> str:
    """Any failure, in one line."""
    if isinstance(error, UserError):
        return str(error)
    if is_disk_full(error):
        return (
            "The disk is full. Free some space, or set RELATA_HOME and RELATA_CACHE to folders on another disk, and "
            "try again. Nothing that was saved is lost."
        )
    if isinstance(error, OSError):
        return f"{error.strerror or error}: {error.filename or 'check the disk'}. Fix that and try again."
    return str(error).partition("\n")[0] or repr(error)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, cut to fit in a one-line message."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]}…"'


def listed(items: list[str], conjunction: str = "or") -> str:
    """
    >>> listed(["goose", "gorse", "gosh"])
    'goose, gorse or gosh'
    """
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def check_choice(what: str, given: str, options: Iterable[str]) -> str:
    """The option that was meant, whatever its letter case."""
    options = list(options)
    for option in options:
        if option.casefold() == given.casefold():
            return option
    raise UserError(f"There is no {what} {quoted(given)}. Choose {listed(options)}.")
