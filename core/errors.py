"""The one exception that pages and commands show without a traceback."""

from collections.abc import Iterable


class UserError(Exception):
    """A problem that the user can fix. Its message names the cause and the remedy."""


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
