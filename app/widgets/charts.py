"""The look of every chart, and one colour for each relation."""

from collections.abc import Sequence
from html import escape, unescape
from typing import Any

import numpy as np
import polars as pl
import streamlit as st
from relata.app.widgets.tables import download

# Okabe and Ito's colour-blind-safe palette, with shapes as a second cue.
BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY = "#1f83c4", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8c8c8c"
YELLOW, BROWN = "#D9CC2B", "#9c6b3c"
RELATION_MARKERS = {
    "hypernym": {"color": BLUE, "symbol": "circle"},
    "meronym": {"color": ORANGE, "symbol": "square"},
    "co-hyponym": {"color": GREEN, "symbol": "diamond"},
    "attribute": {"color": PINK, "symbol": "triangle-up"},
    "event": {"color": BROWN, "symbol": "triangle-down"},
    "unrelated": {"color": GREY, "symbol": "x"},
}
RELATION_COLOURS = {name: marker["color"] for name, marker in RELATION_MARKERS.items()}
RELATION_COLOURS |= {"hyponym": BLUE, "holonym": ORANGE, "synonym": YELLOW, "antonym": RED, "other": SKY}

_MODEL_COLOURS = {"vectors": GREY, "cpae": ORANGE, "cpae-pair": BLUE, "fused": GREEN}

Trace = dict[str, Any]


def model_colour(name: str) -> str:
    return _MODEL_COLOURS.get(name, PINK)


def chart_text(text: str) -> str:
    """Plotly reads labels as HTML, and %{…} in them as a field."""
    return escape(text, quote=False).replace("%{", "&#37;{")


def pair_labels(table: pl.DataFrame) -> list[str]:
    return [chart_text(f"{a} : {b}") for a, b in table.select("a", "b").iter_rows()]


def chart(
    traces: list[Trace], data: pl.DataFrame, name: str, selectable: bool = False, key: str | None = None, **layout: Any
) -> Any:
    """Draw the traces with a download of `data`, and return the selected points if asked to."""
    defaults = {
        "height": 420,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        # Below, where the toolbar cannot cover it. A click hides nothing, since the download could not know.
        "legend": {
            "orientation": "h",
            "yref": "container",
            "y": 0,
            "x": 0,
            "itemclick": False,
            "itemdoubleclick": False,
        },
    }
    figure: Any = {"data": traces, "layout": defaults | layout}
    config = {"displaylogo": False}
    points = None
    if selectable:
        points = st.plotly_chart(figure, key=key or name, on_select="rerun", config=config)["selection"]["points"]
    else:
        st.plotly_chart(figure, key=key or name, config=config)
    download(data, name)
    return points


def scatter_trace(points: pl.DataFrame, x: str, y: str, **options: Any) -> Trace:
    return {"type": "scatter", "mode": "markers", "x": points[x].to_list(), "y": points[y].to_list(), **options}


def interval_trace(name: str, table: pl.DataFrame, labels: str, measure: str, colour: str) -> Trace:
    """Dots with whiskers, one row each. `table` has the measure, and its _low and _high."""
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": table[measure].to_list(),
        "y": [chart_text(label) for label in table[labels]],
        "error_x": {
            "array": (table[f"{measure}_high"] - table[measure]).to_list(),
            "arrayminus": (table[measure] - table[f"{measure}_low"]).to_list(),
            "thickness": 1.5,
            "width": 0,
        },
        "marker": {"color": colour, "size": 10},
        "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
    }


def published_trace(table: pl.DataFrame, labels: str, measure: str) -> Trace:
    return scatter_trace(
        table,
        measure,
        labels,
        name="published",
        marker={"color": ORANGE, "size": 11, "symbol": "diamond-open", "line": {"width": 2}},
        hovertemplate="%{y}, published: %{x:.3f}<extra></extra>",
    )


def confusion_chart(classes: Sequence[str], matrix: np.ndarray, key: str | None = None) -> tuple[str, str] | None:
    """Shaded by each row's shares. With a `key`, returns the clicked cell's label and prediction."""
    cells = pl.DataFrame(
        [(gold, guess, int(matrix[g, p])) for g, gold in enumerate(classes) for p, guess in enumerate(classes)],
        ["label", "predicted", "pairs"],
        orient="row",
    )
    labels = [chart_text(name) for name in classes]
    shade = {
        "type": "heatmap",
        "x": labels,
        "y": labels,
        "z": (matrix / matrix.sum(axis=1, keepdims=True).clip(1)).tolist(),
    }
    shade |= {
        "colorscale": [[0, "rgba(61,155,217,0.06)"], [1, "rgba(61,155,217,0.75)"]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    # A heatmap's cells cannot be selected, so unseen markers carry the counts and take the clicks.
    counts = scatter_trace(
        cells.with_columns(pl.col("label", "predicted").replace(classes, labels)),
        "predicted",
        "label",
        mode="markers+text",
        text=[f"{count:,}" for count in cells["pairs"]],
        marker={"symbol": "square", "size": 300 / len(classes), "opacity": 0},
        unselected={"marker": {"opacity": 0}},
        selected={"marker": {"opacity": 0.3, "color": ORANGE}},
        hovertemplate="Labelled %{y}, predicted %{x}: %{text}<extra></extra>",
    )
    axes = {
        "xaxis": {"title": "Predicted", "fixedrange": True},
        "yaxis": {"title": "Labelled", "autorange": "reversed", "showgrid": False, "fixedrange": True},
    }
    points = chart([shade, counts], cells, "confusion", selectable=bool(key), key=key, height=440, **axes)
    return (unescape(points[0]["y"]), unescape(points[0]["x"])) if points else None
