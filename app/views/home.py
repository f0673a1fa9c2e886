"""The landing view: the three main tasks, each with a live example."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import BLUE, RELATION_MARKERS, model_colour, pair_labels, scatter_trace
from relata.app.widgets.jobs import answering
from relata.app.widgets.phrases import phrase_text
from relata.app.widgets.text import Html, caption, link, tag, word_model_title

PAIR = ("mug", "plastic")
COMPARED = (("coffee", "cup"), ("buy", "purchase"))
OTHER_PAGES = {
    "Word": "starts from one word, and lets you wander.",
    "Label pairs": "names the relations in your own list.",
    "Definitions": "writes a definition for a word in context.",
    "Senses": "explores Japanese and English word senses.",
    "Workspace": "builds from your own corpus.",
}


@contextmanager
def task(title: str, about: str, page: str, action: str) -> Iterator[None]:
    """A card whose button is there before its example has loaded."""
    with st.container(border=True, height="stretch"):
        st.header(title, anchor=False)
        caption(about)
        example = st.container(height="stretch")
        with st.container(key=f"open-{page}"):
            st.page_link(f"views/{page}.py", label=action, icon=":material/arrow_forward:", icon_position="right")
    with example, answering(), st.spinner("Loading…"):
        yield


def measured(label: object, share: float, colour: str, figure: str) -> list[Html]:
    bar = tag("span", cls="bar", style=f"width: {max(share, 0):.0%}; background: {colour}")
    return [tag("span", label), bar, tag("span", figure, cls="muted")]


def show_patterns() -> None:
    phrases = lexicon().pair(*PAIR, top=7).patterns
    rows = (measured(phrase_text(p.phrase), p.score / phrases[0].score, BLUE, f"{p.score:.0%}") for p in phrases)
    st.html(tag("div", *(part for row in rows for part in row), cls="preview"))


def show_clusters() -> None:
    points = lexicon().domain_maps()[0].points
    traces = [
        scatter_trace(part, "x", "y", name=name, text=pair_labels(part), hoverinfo="text", marker=marker | {"size": 5})
        for name, marker in RELATION_MARKERS.items()
        if len(part := points.filter(relation=name))
    ]
    hidden = {"visible": False, "fixedrange": True}
    legend = {"orientation": "h", "y": 0, "yanchor": "top", "font": {"size": 11}, "itemwidth": 30}
    layout = {"height": 225, "margin": dict.fromkeys("lrtb", 0), "xaxis": hidden, "yaxis": hidden, "legend": legend}
    st.plotly_chart({"data": traces, "layout": layout}, config={"displayModeBar": False})


def show_similarities() -> None:
    parts = []
    for pair in COMPARED:
        scores = lexicon().similarity(*pair).scores.drop_nulls()
        parts.append(tag("span", " : ".join(pair), cls="slot whole-row"))
        for model, cosine in scores.select("model", "cosine").iter_rows():
            parts += measured(word_model_title(model), cosine, model_colour(model), f"{cosine:.2f}")
    st.html(tag("div", *parts, cls="preview compact"))


def search() -> None:
    with st.form("search", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Such as bicycle, 犬, or spade : dig"
        typed = st.text_input("A word, or a pair of words, in English or Japanese", placeholder=hint, max_chars=300)
        is_sent = st.form_submit_button("Explore", type="primary")
    if is_sent and typed.strip():
        with answering():
            words = lexicon().word_or_pair(typed)
            page, keys = ("word", ["word"]) if len(words) == 1 else ("pairs", ["a", "b"])
            st.switch_page(f"views/{page}.py", query_params=dict(zip(keys, words, strict=True)))


st.title("See how words relate", anchor=False)
st.write("Relata puts the relation between two words into language, even when no text ever held the two together.")
search()
first, second, third = st.columns(3)
about = "Type two words, and read the phrases that a model predicts would join them."
with first, task("Read a pair's patterns", about, "pairs", "Try your own pair"):
    show_patterns()
about = "Each point is a word pair, and pairs with the same relation gather together."
with second, task("Browse relation clusters", about, "clusters", "Explore a domain"):
    show_clusters()
about = "CPAE judges words by their definitions, and Fused also by their synonyms and opposites."
with third, task("Tell alike from related", about, "similarity", "Compare two words"):
    show_similarities()
others = (tag("div", link(name, name.lower().replace(" ", "_")), f" {does}") for name, does in OTHER_PAGES.items())
st.html(tag("div", *others, cls="facts links small"))
