"""Clusters: the pairs of one domain on a map, by pair embedding and by word vectors alone."""

from itertools import chain, cycle

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import (
    RED,
    RELATION_COLOURS,
    RELATION_MARKERS,
    Trace,
    chart,
    chart_text,
    pair_labels,
    scatter_trace,
)
from relata.app.widgets.inputs import choice, show_chosen_view, switch, text_box
from relata.app.widgets.jobs import offer_upload
from relata.app.widgets.pair_models import model_choice
from relata.app.widgets.tables import grid, left_out_rows, listing
from relata.app.widgets.text import caption, captions, notice, pair_link, plain, showing_problems, showing_progress
from relata.app.widgets.uploads import uploaded_table
from relata.core.errors import listed
from relata.core.io.layouts import MAPPED_PAIRS
from relata.core.lang import ENGLISH, JAPANESE, LANGUAGES, main_language
from relata.core.pairs.baselines import Pair
from relata.core.pairs.domains import MAIN_RELATIONS
from relata.core.relations.names import FAMILIES

from relata.clusters import MAP_METHODS, MOST_MAPPED_PAIRS, ClusterMap, opening_domain
from relata.evaluation.clusters import Purity
from relata.labelling import left_out_notes
from relata.types import PairModel

BASELINE = "concat"  # always shown beside the chosen model
RELATION_HELP = (
    "What the second word is to the first. Hypernym: its kind (owl, bird). Meronym: a part (owl, wing). Co-hyponym: "
    "a sibling (owl, crow)."
)
# Streamlit takes no clicks from a chart on which dragging selects.
SELECTING = {
    "Dragging": ("select", "Drag over some points"),
    "Clicking": ("pan", "Click a point, and more with Shift held,"),
}
LANGUAGE_CODES = {known.name: code for code, known in LANGUAGES.items()}
NAMED_EXAMPLES = {ENGLISH.code: "spade : dig", JAPANESE.code: "包丁：切る"}
OPENING_RELATIONS = ["kind", "part", "opposite", "purpose", "place", "capital"]
HIDDEN_AXIS = {"visible": False}


def can_be_mapped(model: PairModel) -> bool:
    return model.name != BASELINE and not model.is_sparse


def mean_purities(summary: dict) -> str:
    return listed(
        [f"{score:.2f} for {model}" for model, score in summary["purity"].items() if score is not None], "and"
    )


def markers_of(relations: list[str]) -> dict[str, dict[str, str]]:
    """A known relation keeps its colour, and a user's own labels take the rest."""
    known = {name: RELATION_MARKERS[name.lower()] for name in relations if name.lower() in RELATION_MARKERS}
    colours = [c for c in dict.fromkeys(RELATION_COLOURS.values()) if c not in [m["color"] for m in known.values()]]
    shapes = cycle(marker["symbol"] for marker in RELATION_MARKERS.values())
    spare = ({"color": colour, "symbol": next(shapes)} for colour in cycle(colours))
    order = [*RELATION_MARKERS, *relations]
    return {name: known.get(name) or next(spare) for name in sorted(relations, key=order.index)}


def typed_pair(text: str, clusters: ClusterMap) -> Pair | None:
    with showing_problems():
        if text.strip():
            pair, notes = clusters.look_up(text)
            captions(notes)
            return pair
    return None


def traces_of(clusters: ClusterMap, pair: Pair | None) -> list[Trace]:
    traces: list[Trace] = [
        scatter_trace(
            points,
            "x",
            "y",
            name=chart_text(relation),
            text=pair_labels(points),
            customdata=points["row"].to_list(),
            marker=marker | {"size": 7, "opacity": 0.85},
            hovertemplate="%{text}<extra>%{fullData.name}</extra>",
        )
        for relation, marker in markers_of(clusters.points["relation"].unique().sort().to_list()).items()
        for points in [clusters.points.with_row_index("row").filter(pl.col("relation") == relation)]
    ]
    if pair:
        x, y = clusters.place(pair)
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


def show_map(clusters: ClusterMap, pair: Pair | None, view: str, dragmode: str) -> pl.DataFrame:
    """Returns the selected pairs."""
    purity = "not defined" if clusters.purity is None else f"{clusters.purity:.2f}"
    title = (
        "The two word vectors, [a; b]" if clusters.model.name == BASELINE else f"Pair embedding ({clusters.model.name})"
    )
    st.header(f"{title} · purity {purity}", anchor=False)
    name = f"map-{clusters.model.name}"
    points = chart(
        traces_of(clusters, pair),
        clusters.points,
        name,
        selectable=True,
        key=f"{name} {view} {dragmode}",
        xaxis=HIDDEN_AXIS,
        yaxis=HIDDEN_AXIS,
        dragmode=dragmode,
        showlegend=True,
        height=430,
    )
    return clusters.points[[point["customdata"] for point in points if "customdata" in point]]


def explained_pattern(template: str) -> str:
    is_bare = sorted(template.replace(" ", "")) == ["X", "Y"]
    return f"{template} (side by side, as in a compound or a list)" if is_bare else template


def show_selection(selected: pl.DataFrame, clusters: ClusterMap) -> None:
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
        shared = clusters.shared_patterns(selected.select("a", "b").rows())
        rows = [(explained_pattern(pattern), round(100 * share)) for pattern, share, _ in shared.iter_rows()]
        listing(
            ["X is the first word, Y the second", "% of pairs with it in their top ten"],
            rows,
            shared,
            "shared-patterns",
        )


def show_maps(maps: list[ClusterMap], pair: Pair | None, view: str) -> None:
    columns = st.columns(2, gap="large")
    way, selections = switch("Select pairs by", list(SELECTING), "select"), []
    dragmode, hint = SELECTING[way]
    for column, clusters in zip(columns, maps, strict=True):
        with column:
            selections.append(show_map(clusters, pair, view, dragmode))
    selected = pl.concat(selections).select("a", "b", "relation").unique(maintain_order=True)
    if len(selected):
        show_selection(selected, maps[0])
    else:
        notice(hint, " to list the pairs and the patterns that they share.")


def show_purities(summary: dict) -> None:
    unknown = f" {summary['unknown_pairs']} pairs are left out because a word has no vector."
    with st.expander("Purity in every domain"):
        caption(
            "Purity is the share of a pair's five nearest pairs that have its relation, skipping pairs with the same "
            f"first or second word. Over hypernyms, meronyms and co-hyponyms, its mean is {mean_purities(summary)}.",
            unknown if summary["unknown_pairs"] else "",
        )
        grid(pl.DataFrame([{"domain": name, **scores} for name, scores in summary["domains"].items()]), "purity")


def domains() -> None:
    benchmark = lexicon().benchmark(Purity)
    summary = benchmark.summary()
    if summary["source"] != "BLESS":
        recorded_purity = mean_purities(benchmark.summary("recorded"))
        offer_upload(
            "bless", f"these domains are built from WordNet. On BLESS, our recorded purity is {recorded_purity}"
        )
    names = list(summary["domains"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        domain = choice(f"{summary['source']} domain", names, "domain", index=names.index(opening_domain(names)))
        model = model_choice(suits=can_be_mapped)
        method = switch("Map", MAP_METHODS, "map")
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
    if not relations:
        return notice("Choose at least one relation.")
    with st.spinner(f"Embedding the pairs and running {method}…"):
        maps = lexicon().domain_maps(domain, model.name, method, relations)
    show_maps(maps, typed_pair(typed, maps[0]), f"{domain} {method} {relations}")
    show_purities(summary)


def named_relations() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        lang = LANGUAGE_CODES[switch("Language", list(LANGUAGE_CODES), "language")]
        model = model_choice(lang, can_be_mapped)
        method = switch("Map", MAP_METHODS, "map")
        typed = text_box("Place a pair of your own", "pair", placeholder=NAMED_EXAMPLES[lang])
    shown = st.pills(
        "Relations", list(FAMILIES), selection_mode="multi", default=OPENING_RELATIONS, key="named", bind="query-params"
    )
    if not shown:
        return notice("Choose at least one relation.")
    with st.spinner(f"Embedding the pairs and running {method}…"):
        maps = [clusters.only(shown) for clusters in lexicon().named_maps(model.name, method)]
    show_maps(maps, typed_pair(typed, maps[0]), f"named {lang} {method} {shown}")
    caption("These pairs are model-labelled. They are the test pairs of the model that names relations.")


def own_pairs() -> None:
    label = (
        f"Two words and a label in each row, such as `dog,animal,is-a`. Up to {MOST_MAPPED_PAIRS:,} rows, in English "
        "or Japanese. The labels may be left out."
    )
    if not (table := uploaded_table(label, "labelled", MAPPED_PAIRS, lambda table: table)):
        return caption("Only you see your file, and it is forgotten when you leave.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = model_choice(main_language(" ".join(chain(*table.words()[:200]))), can_be_mapped)
        method = switch("Map", MAP_METHODS, "map")
    if st.session_state.get("own maps", [None])[0] != (table, model, method):
        with showing_progress(f"Running {method}"):
            st.session_state["own maps"] = (table, model, method), *lexicon().own_maps(table, model.name, method)
    _, maps, left_out = st.session_state["own maps"]
    captions([f"Pairs mapped: {len(maps[0].points):,} of {len(table.rows):,} rows.", *left_out_notes(left_out)])
    if not any(table.cells("label")):
        caption("The file has no labels, so the colours are the relations that Relata predicts.")
    left_out_rows(left_out)
    labels = maps[0].points["relation"].unique().sort().to_list()
    shown = st.pills("Labels", labels, selection_mode="multi", default=labels, format_func=plain)
    if not shown:
        return notice("Choose at least one label.")
    show_maps([clusters.only(shown) for clusters in maps], None, f"{table.name} {method} {shown}")


st.title("Do relations form clusters?", anchor=False)
st.write(
    "Each point is a word pair. A good pair embedding gathers pairs by their relation, where word vectors alone "
    "gather them by their words."
)
show_chosen_view({"Domains": domains, "Named relations": named_relations, "Your pairs": own_pairs})
