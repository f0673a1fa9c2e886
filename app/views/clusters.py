"""Clusters: the pairs of one domain on a map, by pair embedding and by word vectors alone."""

import polars as pl
import streamlit as st

from app.widgets.charts import RED, RELATION_MARKERS, Trace, chart, chart_text, pair_labels, scatter_trace
from app.widgets.inputs import choice, switch, text_box
from app.widgets.jobs import offer_upload, require, workspace
from app.widgets.tables import grid, listing
from app.widgets.text import caption, captions, notice, pair_link, showing_problems
from core.lookup import look_up_pair, split_pairs
from core.pairs.baselines import Pair
from core.pairs.domains import MAIN_RELATIONS
from precompute.english import english_vectors
from precompute.jobs import summary_of
from precompute.pairs.clusters import COMPARED_MODELS, DOMAINS, PROJECTIONS, ClusterMap, cluster_map, shared_patterns
from precompute.recorded import recorded

TITLES = {"nlra": "Pair embedding (NLRA)", "concat": "The two word vectors, [a; b]"}
RELATION_HELP = (
    "What the second word is to the first. Hypernym: its kind (owl, bird). Meronym: a part (owl, wing). Co-hyponym: "
    "a sibling (owl, crow)."
)
HIDDEN_AXIS = {"visible": False}


def mean_purities(summary: dict) -> str:
    return f"{summary['purity']['nlra']:.2f} for the pair embedding and {summary['purity']['concat']:.2f} for [a; b]"


def typed_pair(text: str) -> Pair | None:
    with showing_problems():
        if text.strip():
            pair, notes = look_up_pair(english_vectors(), *split_pairs(text, most=1)[0])
            captions(notes)
            return pair
    return None


def traces_of(clusters: ClusterMap, pair: Pair | None) -> list[Trace]:
    traces: list[Trace] = [
        scatter_trace(
            points,
            "x",
            "y",
            name=relation,
            text=pair_labels(points),
            customdata=points["row"].to_list(),
            marker=marker | {"size": 7, "opacity": 0.85},
            hovertemplate=f"%{{text}}<extra>{relation}</extra>",
        )
        for relation, marker in RELATION_MARKERS.items()
        if len(points := clusters.points.with_row_index("row").filter(pl.col("relation") == relation))
    ]
    if pair:
        x, y = clusters.place(workspace(), pair)
        star = {"symbol": "star", "size": 20, "color": RED, "line": {"color": "white", "width": 1}}
        label = chart_text(" : ".join(pair))
        traces.append(
            {
                "type": "scatter",
                "mode": "markers+text",
                "name": "your pair",
                "x": [x],
                "y": [y],
                "text": [label],
                "textposition": "top center",
                "marker": star,
                "hoverinfo": "text",
            }
        )
    return traces


def show_map(clusters: ClusterMap, pair: Pair | None, view: str) -> pl.DataFrame:
    """Returns the selected pairs."""
    purity = "not defined" if clusters.purity is None else f"{clusters.purity:.2f}"
    st.header(f"{TITLES[clusters.model]} · purity {purity}", anchor=False)
    name = f"map-{clusters.model}"
    points = chart(
        traces_of(clusters, pair),
        clusters.points,
        name,
        selectable=True,
        key=f"{name} {view}",
        xaxis=HIDDEN_AXIS,
        yaxis=HIDDEN_AXIS,
        dragmode="select",
        height=430,
    )
    return clusters.points[[point["customdata"] for point in points if "customdata" in point]]


def show_selection(selected: pl.DataFrame) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.header(f"{len(selected)} selected {'pair' if len(selected) == 1 else 'pairs'}", anchor=False)
        with st.container(height=420 if len(selected) > 10 else "content", border=False):
            listing(
                ["Pair", "Relation"],
                [(pair_link(a, b), relation) for a, b, relation in selected.iter_rows()],
                selected,
                "selected-pairs",
            )
    with right:
        st.header("Patterns that they share", anchor=False)
        shared = shared_patterns(workspace(), selected.select("a", "b").rows())
        rows = [(pattern, round(100 * share)) for pattern, share, _ in shared.iter_rows()]
        listing(
            ["X is the first word, Y the second", "% of pairs with it in their top ten"],
            rows,
            shared,
            "shared-patterns",
        )


st.title("Do relations form clusters?", anchor=False)
st.write(
    "Each point is a word pair. A good pair embedding gathers pairs by their relation, where word vectors alone "
    "gather them by their words."
)
require(DOMAINS)
summary = summary_of(workspace(), DOMAINS)
if summary["source"] != "BLESS":
    offer_upload(
        "bless",
        f"these domains are built from WordNet. On BLESS, our recorded purity is {mean_purities(recorded('clusters'))}",
    )

domains = list(summary["domains"])
with st.container(horizontal=True, vertical_alignment="bottom"):
    domain = choice(
        f"{summary['source']} domain", domains, "domain", index=domains.index("bird") if "bird" in domains else 0
    )
    method = switch("Map", list(PROJECTIONS), "map")
    typed = text_box("Place a pair of your own", "pair", placeholder="penguin : beak")
relations = st.pills(
    "Relations",
    summary["relations"],
    selection_mode="multi",
    default=MAIN_RELATIONS,
    key="relations",
    bind="query-params",
    help=RELATION_HELP,
)
own_pair = typed_pair(typed)
require(PROJECTIONS[method])
if not relations:
    notice("Choose at least one relation.")
    st.stop()

selections = []
for column, model in zip(st.columns(2, gap="large"), COMPARED_MODELS, strict=True):
    with column:
        with st.spinner(f"Running {method}…"):
            clusters = cluster_map(workspace(), domain, model, method, relations)
        selections.append(show_map(clusters, own_pair, f"{domain} {method} {relations}"))
selected = pl.concat(selections).select("a", "b", "relation").unique(maintain_order=True)
if len(selected):
    show_selection(selected)
else:
    notice("Drag over some points, or click one, to list the pairs and the patterns that they share.")

with st.expander("Purity in every domain"):
    unknown = (
        f" {summary['unknown_pairs']} pairs are left out because a word has no vector."
        if summary["unknown_pairs"]
        else ""
    )
    caption(
        "Purity is the share of a pair's five nearest pairs that have its relation, skipping pairs with the same "
        "first or second word. "
        f"Over hypernyms, meronyms and co-hyponyms, its mean is {mean_purities(summary)}. The model learned from "
        f"{summary['corpus']}.{unknown}"
    )
    grid(pl.DataFrame([{"domain": name, **scores} for name, scores in summary["domains"].items()]), "purity")
