"""Text on a page. Anything that came from a user or a corpus goes through here, never through Markdown."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from urllib.parse import urlencode

import streamlit as st
from relata.app.server import lexicon
from relata.core.errors import UserError, explained, is_disk_full
from relata.core.progress import reporting_to


class Html(str):
    """Markup that is already safe."""


def safe(text: object) -> Html:
    return text if isinstance(text, Html) else Html(escape(str(text)))


def tag(name: str, *content: object, **attributes: str) -> Html:
    """An element with its content escaped. `cls` stands for the attribute `class`."""
    written = "".join(f' {"class" if key == "cls" else key}="{escape(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{''.join(map(safe, content))}</{name}>")


def page_url(page: str, **state: str) -> str:
    return f"./{page}?{urlencode(state)}"


def link(label: str, page: str, **state: str) -> Html:
    return tag("a", label, href=page_url(page, **state), target="_self")


def word_link(word: str, sense: str = "", **state: str) -> Html:
    return link(word, "word", word=word, **({"sense": sense} if sense else {}), **state)


def separated(parts: Iterable[object], gap: str = ", ") -> list[object]:
    return [each for part in parts for each in (gap, part)][1:]


def pair_link(a: str, b: str) -> Html:
    return link(f"{a} : {b}", "pairs", a=a, b=b)


def word_model_title(name: str) -> str:
    return next(model.title or name for model in lexicon().word_models() if model.name == name)


def plain(text: str) -> str:
    """For the few labels that Streamlit insists on reading as Markdown."""
    return re.sub(r"[\\`*_\[\]<>$~#&|!]", r"\\\g<0>", text)


def notice(*content: object) -> None:
    st.html(tag("p", *content, cls="notice"))


def problem(*content: object) -> None:
    st.html(tag("p", *content, cls="notice problem", role="alert"))


def captions(lines: Iterable[object]) -> None:
    if lines := list(lines):
        st.html(tag("div", *(tag("div", line) for line in lines), cls="muted"))


def caption(*content: object) -> None:
    st.html(tag("div", *content, cls="muted"))


@contextmanager
def showing_problems() -> Iterator[None]:
    """Turn a user's mistake into one line, and carry on after the block."""
    try:
        yield
    except UserError as error:
        problem(lexicon().without_paths(str(error)))
    except Exception as error:
        if not is_disk_full(error):
            raise
        problem(explained(error))


@contextmanager
def showing_progress(step: str) -> Iterator[None]:
    """A bar that follows the work done in the block."""
    bar = st.progress(0.0, plain(step))

    def update(step: str, fraction: float | None) -> None:
        bar.progress(fraction or 0.0, plain(step))

    try:
        with reporting_to(update):
            yield
    finally:
        bar.empty()
