"""The one exception that pages and commands show without a traceback."""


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
