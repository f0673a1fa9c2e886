"""How a lexeme or synset appears in a table."""

from typing import Any

from relata.app.server import lexicon
from relata.app.widgets.inputs import switch
from relata.app.widgets.text import Html, link, separated, tag, word_link
from relata.core.lang import language_name

_WORDS_SHOWN = 6


def wordnet_choice() -> str:
    return switch(
        "Language", lexicon().sense_languages(), "lang", format_func=language_name, label_visibility="collapsed"
    )


def sense_link(lang: str, label: str, text: str | None = None) -> Html:
    return tag(
        "span",
        link(text or label, "senses", lang=language_name(lang), **{f"word-{lang}": label}),
        cls="" if text else "label",
    )


def gloss_cell(item: dict[str, Any], lang: str, with_english: bool = True) -> Html:
    """From a row of `described`. The Word page takes only the built-in languages."""
    words, has_pages = item["words"].split(", "), len(lexicon().sense_models(lang)) > 1
    shown = separated(word_link(word, item["synset"] or "") if has_pages else word for word in words[:_WORDS_SHOWN])
    glosses = (item["gloss"], item["english_gloss"] if with_english else "")
    more = "…" if len(words) > _WORDS_SHOWN else ""
    return tag("div", *shown, more, *(tag("div", gloss, cls="muted") for gloss in glosses if gloss), cls="links")
