"""Senses: AutoExtend's lexemes and synsets, senses in a sentence, and placing new words."""

import polars as pl
import streamlit as st

from app.widgets.charts import BLUE, GREEN, ORANGE, RED, Trace, chart, chart_text, scatter_trace
from app.widgets.inputs import examples, switch, text_box
from app.widgets.jobs import offer_upload, require, workspace
from app.widgets.placing import place_new_words
from app.widgets.senses import gloss_cell, sense_link
from app.widgets.tables import grid, listing
from app.widgets.text import caption, captions, notice, tag
from core.senses.space import KINDS, Item
from core.wordnet import POS_NAMES
from precompute import sources
from precompute.jobs import summary_of
from precompute.recorded import published
from precompute.senses import explore
from precompute.senses.jobs import BENCHMARKS, placing_job, senses_job
from precompute.senses.resources import language_name, languages, lexicon_of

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


def show_map(lang: str, item: Item, kinds: list[str], pos: list[str]) -> None:
    table = explore.neighbourhood_map(workspace(), lang, item, kinds, pos)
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


def show_synset(lang: str, synset: str) -> None:
    chain = explore.hypernym_chain(workspace(), lang, synset)
    st.header("This sense, and what it is a kind of", anchor=False)
    rows = [
        (sense_link(lang, above["label"]) if above["linked"] else above["label"], gloss_cell(above))
        for above in chain.to_dicts()
    ]
    listing(["Synset", ""], rows, chain, "hypernyms")
    for other, words in explore.translations(workspace(), lang, synset).items():
        notice(f"In {language_name(other)}: ", sense_link(other, synset, ", ".join(words)))


def show_paper() -> None:
    table = explore.paper_items(workspace())
    st.header("The paper's ten, as published", anchor=False)
    caption(f"{published('senses')['setting']}, from other word vectors. Our ten have {table['found'].sum()} of them.")
    rows = [
        (sense_link("ja", item["label"]), tag("span", item["gloss"], cls="muted"), "✓" if item["found"] else "")
        for item in table.to_dicts()
    ]
    listing(["Item", "Gloss", "Ours too"], rows, table, "published-senses")


def nearest(lang: str) -> None:
    shown = EXAMPLES.get(lang) or lexicon_of(workspace(), lang).senses["word"].mode().sort().head(1).to_list()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        typed = text_box("A word, lexeme or synset", f"word-{lang}", shown[0])
        kinds = st.pills("Kind", KINDS, selection_mode="multi", default=KINDS[1:], key="kind", bind="query-params")
        pos = st.pills(
            "Part of speech", list(POS_NAMES.values()), selection_mode="multi", key="pos", bind="query-params"
        )
    examples({word: {f"word-{lang}": word} for word in shown})
    require(senses_job(lang))
    with st.spinner("Loading the senses…"):
        found = explore.sense_neighbours(workspace(), lang, typed, kinds, pos)
    captions(found.notes)
    left, right = st.columns([6, 5], gap="large")
    with left:
        st.html(tag("h2", f"Nearest to {found.item.label}", cls="heading"))
        show_items(lang, found.items, "Cosine", "sense-neighbours")
    with right:
        if found.item.synset:
            show_synset(lang, found.item.synset)
        elif lang == "ja" and found.item.word == published("senses")["word"]:
            show_paper()
        if len(found.items):
            show_map(lang, found.item, kinds, pos)
    if found.item.word:
        senses = explore.senses_of(workspace(), lang, found.item)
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
    require(senses_job(lang))
    with st.spinner("Loading the senses…"):
        found = explore.senses_in_context(workspace(), lang, word, sentence)
    captions(found.notes)
    show_items(lang, found.items, "Probability", "senses-in-context")
    if checked := summary_of(workspace(), senses_job(lang))["context"]:
        caption(
            f"On {checked['examples']:,} of the wordnet's own example sentences, the top sense is the one meant "
            f"{checked['accuracy']:.0%} of the time."
        )


def scores(lang: str) -> None:
    if lang in BENCHMARKS and not sources.is_fetched(BENCHMARKS[lang]):
        offer_upload(BENCHMARKS[lang], "its scores are from our recorded run")
    grid(explore.sense_scores(workspace()), "sense-scores", height="content")
    caption(
        "Spearman correlation with people's ratings, with 95% bootstrap intervals. A pair with an unknown word gets "
        "the median score."
    )
    require(placing_job(lang))
    placing = summary_of(workspace(), placing_job(lang))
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
    chosen = switch("Language", languages(workspace()), "lang", format_func=language_name, label_visibility="collapsed")
VIEWS[view](chosen)
