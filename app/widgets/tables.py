"""Tables, each with a CSV download."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl
import streamlit as st
from relata.app.widgets.text import Html, page_url, tag
from relata.core.io.exports import to_csv

from relata.scores import Score, score_table


def download(data: pl.DataFrame, name: str, label: str = "CSV") -> None:
    st.download_button(
        label,
        lambda: to_csv(data),
        f"{name}.csv",
        "text/csv",
        key=f"download {name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def html_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    def cell(kind: str, value: object, is_number: bool) -> Html:
        return tag(kind, f"{value:.2f}" if isinstance(value, float) else value, cls="number" if is_number else "")

    rows = list(rows)
    numeric = [isinstance(value, int | float) for value in rows[0]] if rows else [False] * len(headings)
    lines = [("th", headings), *(("td", row) for row in rows)]
    body = (tag("tr", *(cell(kind, *parts) for parts in zip(values, numeric, strict=True))) for kind, values in lines)
    return tag("table", *body, cls="listing")


def listing(headings: Sequence[str], rows: Iterable[Sequence[object]], data: pl.DataFrame, name: str) -> None:
    """A short table whose cells may hold links. `data` is what it downloads as."""
    st.html(html_table(headings, rows))
    download(data, name)


def score_grid(scores: Sequence[Score], across: str, name: str) -> None:
    grid(score_table(scores, across), name, height="content")


def grid(data: pl.DataFrame, name: str, **options: Any) -> None:
    """A table that sorts and scrolls. Rows with columns a and b lead to the Pairs page."""
    columns: dict[str, Any] = {
        column: st.column_config.NumberColumn(format="%.3f") for column, kind in data.schema.items() if kind.is_float()
    }
    shown = data
    if {"a", "b"} <= set(data.columns):
        shown = data.with_columns(
            pl.Series(" ", [page_url("pairs", a=a, b=b) for a, b in data.select("a", "b").iter_rows()], pl.String)
        )
        columns[" "] = st.column_config.LinkColumn(display_text="Open")
    st.dataframe(shown, hide_index=True, placeholder="–", column_config=columns | options.pop("columns", {}), **options)
    download(data, name)


def left_out_rows(rows: pl.DataFrame) -> None:
    if len(rows):
        with st.expander(f"Every row that was left out, with its reason: {len(rows):,}"):
            grid(rows, "left-out")
