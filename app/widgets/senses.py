"""How a lexeme or synset appears in a table."""

from typing import Any

from relata.app.widgets.text import Html, link, tag
from relata.core.lang import language_name

_WORDS_SHOWN = 6


def sense_link(lang: str, label: str, text: str | None = None) -> Html:
    return tag(
        "span",
        link(text or label, "senses", lang=language_name(lang), **{f"word-{lang}": label}),
        cls="" if text else "label",
    )


def gloss_cell(item: dict[str, Any]) -> Html:
    """From a row of `described`."""
    words = item["words"].split(", ")
    shown = ", ".join(words[:_WORDS_SHOWN]) + ("…" if len(words) > _WORDS_SHOWN else "")
    glosses = (tag("div", gloss, cls="muted") for gloss in (item["gloss"], item["english_gloss"]) if gloss)
    return tag("div", shown, *glosses)
