"""Inputs whose values live in the URL, so that a link reproduces the view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from relata.app.widgets.text import plain


def text_box(label: str, key: str, default: str = "", **options: Any) -> str:
    return st.text_input(label, default, key=key, bind="query-params", **options)


def choice[T](label: str, options: Sequence[T], key: str, **more: Any) -> T:
    return st.selectbox(label, options, key=key, bind="query-params", **more)


def switch[T](label: str, options: Sequence[T], key: str, **more: Any) -> T:
    chosen = st.segmented_control(
        label, options, default=options[0], required=True, wrap=True, key=key, bind="query-params", **more
    )
    return options[0] if chosen is None else chosen


def show_chosen_view(views: Mapping[str, Callable[[], object]]) -> None:
    views[switch("View", list(views), "view", label_visibility="collapsed")]()


def set_state(**values: object) -> None:
    for key, value in values.items():
        st.session_state[key] = value


def examples(
    options: Mapping[str, Mapping[str, str]], key: str = "example", then: Callable[[], None] = lambda: None
) -> None:
    """A row of buttons, each of which fills in some inputs."""

    def choose() -> None:
        if chosen := st.session_state[key]:
            set_state(**options[chosen], **{key: None})
            then()

    st.pills("Examples", list(options), format_func=plain, key=key, on_change=choose, label_visibility="collapsed")


def pair_examples(*pairs: str) -> None:
    """Each is written "a : b"."""
    examples({pair: dict(zip("ab", pair.split(" : "), strict=True)) for pair in pairs})


def pair_input(default: tuple[str, str]) -> tuple[str, str]:
    """Two boxes and a swap button, side by side in the current container."""
    a = text_box("First word", "a", default[0])
    st.button(
        "Swap", icon=":material/swap_horiz:", on_click=lambda: set_state(a=st.session_state.b, b=st.session_state.a)
    )
    return a, text_box("Second word", "b", default[1])
