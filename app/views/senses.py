"""Senses: AutoExtend's lexemes and synsets, senses in a sentence, and placing new words."""

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import BLUE, GREEN, ORANGE, RED, Trace, chart, chart_text, scatter_trace
from relata.app.widgets.inputs import examples, switch, text_box
from relata.app.widgets.jobs import offer_upload
from relata.app.widgets.placing import place_new_words
from relata.app.widgets.senses import gloss_cell, sense_link
from relata.app.widgets.tables import listing, score_grid
from relata.app.widgets.text import caption, captions, notice, tag
from relata.core.lang import language_name
from relata.core.senses.space import KINDS
from relata.core.wordnet import POS_NAMES

from relata.evaluation.senses import SenseSimilarity
from relata.senses import SenseNeighbours

EXAMPLES = {
    "ja": ["美味しい", "犬", "走る", "銀行", "おいしかった", "ガラス"],
    "en": ["bank", "delicious", "run", "crane"],
}
SENTENCES = {
    "ja": ("甘い", "あの先生は学生に甘いので、誰も宿題をしない。"),
    "en": ("bank", "We fished from the muddy bank of the river."),
}
KIND_MARKERS = {"word": (GREEN, "square"), "lexeme": (BLUE, "circle"), "synset": (ORANGE, "diamond")}


def show_items(lang: str, items: pl.DataFrame, measure: str, name: str) -> None:
    rows = [(sense_link(lang, item["label"]), gloss_cell(item), item["score"]) for item in items.to_dicts()]
    listing(["Item", "Its synset", measure], rows, items, name)


def show_map(found: SenseNeighbours, kinds: list[str], pos: list[str]) -> None:
    table = found.map(kinds, pos)
    groups = [
        ("you are here", table[:1], RED, "star"),
        *((kind, table[1:].filter(kind=kind), *KIND_MARKERS[kind]) for kind in KINDS),
    ]
    traces: list[Trace] = [
        scatter_trace(
            points,
            "x",
            "y",
            mode="markers+text",
            name=name,
            text=[chart_text(point["word"] or point["words"].split(",")[0]) for point in points.to_dicts()],
            hovertext=[chart_text(f"{point['label']}: {point['gloss'][:60]}") for point in points.to_dicts()],
            hoverinfo="text",
            textposition="top center",
            cliponaxis=False,
            marker={"color": colour, "symbol": symbol, "size": 16 if symbol == "star" else 9},
        )
        for name, points, colour, symbol in groups
        if len(points)
    ]
    st.header("The neighbourhood", anchor=False)
    chart(traces, table, "sense-map", xaxis={"visible": False}, yaxis={"visible": False}, height=380)


def show_synset(lang: str, found: SenseNeighbours) -> None:
    chain = found.hypernyms()
    st.header("This sense, and what it is a kind of", anchor=False)
    rows = [
        (sense_link(lang, above["label"]) if above["linked"] else above["label"], gloss_cell(above))
        for above in chain.to_dicts()
    ]
    listing(["Synset", ""], rows, chain, "hypernyms")
    for other, words in found.translations().items():
        notice(f"In {language_name(other)}: ", sense_link(other, found.item.synset, ", ".join(words)))


def show_paper(lang: str, setting: str, table: pl.DataFrame) -> None:
    st.header("The paper's ten, as published", anchor=False)
    caption(f"{setting}, from other word vectors. Our ten have {table['found'].sum()} of them.")
    rows = [
        (sense_link(lang, item["label"]), tag("span", item["gloss"], cls="muted"), "✓" if item["found"] else "")
        for item in table.to_dicts()
    ]
    listing(["Item", "Gloss", "Ours too"], rows, table, "published-senses")


def nearest(lang: str) -> None:
    shown = EXAMPLES.get(lang) or [lexicon().most_ambiguous(lang)]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        typed = text_box("A word, lexeme or synset", f"word-{lang}", shown[0])
        kinds = st.pills("Kind", KINDS, selection_mode="multi", default=KINDS[1:], key="kind", bind="query-params")
        pos = st.pills(
            "Part of speech", list(POS_NAMES.values()), selection_mode="multi", key="pos", bind="query-params"
        )
    examples({word: {f"word-{lang}": word} for word in shown})
    with st.spinner("Loading the senses…"):
        found = lexicon().senses(typed, lang, kinds, pos)
    captions(found.notes)
    left, right = st.columns([6, 5], gap="large")
    with left:
        st.html(tag("h2", f"Nearest to {found.item.label}", cls="heading"))
        show_items(lang, found.items, "Cosine", "sense-neighbours")
    with right:
        if found.item.synset:
            show_synset(lang, found)
        elif paper := found.published():
            show_paper(lang, *paper)
        if len(found.items):
            show_map(found, kinds, pos)
    if found.item.word:
        senses = found.senses()
        with st.expander(f"This word's own senses: {len(senses)}"):
            listing(
                ["Lexeme", "Its synset"],
                [(sense_link(lang, s["label"]), gloss_cell(s)) for s in senses.to_dicts()],
                senses,
                "senses",
            )


def in_a_sentence(lang: str) -> None:
    default_word, default_sentence = SENTENCES.get(lang, ("", ""))
    with st.container(horizontal=True):
        word = text_box("Word", f"word-in-{lang}", default_word, width=200)
        sentence = text_box("Sentence", f"sentence-{lang}", default_sentence)
    with st.spinner("Loading the senses…"):
        found = lexicon().senses(word, lang, context=sentence)
    captions(found.notes)
    show_items(lang, found.items, "Probability", "senses-in-context")
    if checked := found.context_accuracy():
        caption(
            f"On {checked['examples']:,} of the wordnet's own example sentences, the top sense is the one meant "
            f"{checked['accuracy']:.0%} of the time."
        )


def scores(lang: str) -> None:
    benchmark = lexicon().benchmark(SenseSimilarity, lang=lang)
    if source := benchmark.missing_source():
        offer_upload(source, "its scores are from our recorded run")
    correlations = benchmark.correlations(lang)
    for origin, title in (("measured", "Measured in this workspace"), ("recorded", "Recorded from our runs")):
        if found := [score for score in correlations if score.origin == origin]:
            # The grid has no column for what all its rows share.
            names = [{score.model for score in found}, {score.dataset for score in found}]
            st.html(tag("p", title, *(f" · {min(each)}" for each in names if len(each) == 1), cls="heading"))
            score_grid(found, benchmark.across, f"sense-scores-{origin}")
    caption(
        "Spearman correlation with people's ratings, with 95% bootstrap intervals. A pair with an unknown word gets "
        "the median score."
        if correlations
        else "Relata has no benchmark of people's ratings in this language."
    )
    placing = benchmark.placing(lang)
    notice(
        f"Of {placing['words']:,} words taken out of this wordnet and placed again with no gloss, "
        f"{placing['hits_at_10']:.1%} had a synset of their own in the top ten, "
        f"and {placing['hits_at_1']:.1%} had it first. The top suggestion's confidence was off by "
        f"{placing['calibration_error']:.1%} on average."
    )


VIEWS = {
    "Nearest senses": nearest,
    "In a sentence": in_a_sentence,
    "Place new words": place_new_words,
    "Scores": scores,
}

st.title("Which sense of the word?", anchor=False)
st.write(
    "AutoExtend splits each word's vector among its senses (*lexemes*) and sums those into concepts (*synsets*), all "
    "in one space. "
    "Click any of them to see its own neighbours."
)
with st.container(horizontal=True, horizontal_alignment="distribute"):
    view = switch("View", list(VIEWS), "view", label_visibility="collapsed")
    chosen = switch(
        "Language", lexicon().sense_languages(), "lang", format_func=language_name, label_visibility="collapsed"
    )
VIEWS[view](chosen)
