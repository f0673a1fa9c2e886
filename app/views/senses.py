"""Senses: the gloss model beside AutoExtend, on a sense's neighbours and on the sense in a sentence."""

from typing import Any

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import BLUE, GREEN, ORANGE, RED, Trace, chart, chart_text, scatter_trace
from relata.app.widgets.inputs import examples, switch, text_box
from relata.app.widgets.jobs import answering, offer_upload
from relata.app.widgets.senses import gloss_cell, sense_link, wordnet_choice
from relata.app.widgets.tables import download, html_table, listing, score_grid
from relata.app.widgets.text import caption, captions, notice, tag
from relata.core.lang import language_name
from relata.core.senses.space import KINDS
from relata.core.wordnet import POS_NAMES

from relata.evaluation.glosses import Glosses
from relata.evaluation.senses import SenseSimilarity
from relata.senses import Neighbours, SenseNeighbours
from relata.verdict import UNSURE

EXAMPLES = {
    "ja": ["美味しい", "犬", "走る", "銀行", "おいしかった", "ガラス"],
    "en": ["bank", "delicious", "run", "crane"],
}
SENTENCES = {
    "ja": ("甘い", "あの先生は学生に甘いので、誰も宿題をしない。"),
    "en": ("bank", "We fished from the muddy bank of the river."),
}
SENSES_SHOWN, CONCEPTS_SHOWN, MOST_SENSES = 4, 4, 1000
KIND_MARKERS = {"word": (GREEN, "square"), "lexeme": (BLUE, "circle"), "synset": (ORANGE, "diamond")}


def show_items(lang: str, items: pl.DataFrame, measure: str, name: str) -> None:
    rows = [(sense_link(lang, item["label"]), gloss_cell(item, lang), item["score"]) for item in items.to_dicts()]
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
        (sense_link(lang, above["label"]) if above["linked"] else above["label"], gloss_cell(above, lang))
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


def show_concepts(lang: str, sense: dict[str, Any], tables: dict[str, pl.DataFrame]) -> None:
    st.html(tag("div", sense_link(lang, sense["label"]), " ", sense["gloss"], cls="notice"))
    for column, (title, table) in zip(st.columns(len(tables), gap="large"), tables.items(), strict=True):
        near = table.filter(sense=sense["synset"]).to_dicts()
        rows = [(gloss_cell(item, lang, with_english=False), item["score"]) for item in near]
        column.html(html_table([title, "Cosine"], rows))


def show_by_sense(lang: str, found: SenseNeighbours, pos: list[str]) -> None:
    senses = found.senses().to_dicts()
    tables = {
        model.title: found.by_sense(model, pos, len(senses), CONCEPTS_SHOWN) for model in lexicon().sense_models(lang)
    }
    st.html(tag("h2", "The concepts nearest to each sense, commonest sense first", cls="heading"))
    for sense in senses[:SENSES_SHOWN]:
        show_concepts(lang, sense, tables)
    if others := senses[SENSES_SHOWN:]:
        with st.expander(f"Its other senses: {len(others)}"):
            for sense in others:
                show_concepts(lang, sense, tables)
    download(pl.concat(table.with_columns(model=pl.lit(title)) for title, table in tables.items()), "concepts")


def nearest(lang: str) -> None:
    shown = EXAMPLES.get(lang) or [lexicon().most_ambiguous(lang)]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        typed = text_box("A word, lexeme or synset", f"word-{lang}", shown[0])
        pos = st.pills(
            "Part of speech", list(POS_NAMES.values()), selection_mode="multi", key="pos", bind="query-params"
        )
    examples({word: {f"word-{lang}": word} for word in shown})
    concepts = st.container()
    st.html(tag("h2", "AutoExtend's own list, as the paper shows it", cls="heading"))
    kinds = st.pills("Kind", KINDS, selection_mode="multi", default=KINDS[1:], key="kind", bind="query-params")
    with concepts, st.spinner("Loading the senses…"):
        found = lexicon().senses(typed, lang, kinds, pos)
        captions(found.notes)
        show_by_sense(lang, found, pos)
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


def show_likeliest(found: Neighbours) -> None:
    best = found.items.row(0, named=True)
    captions(found.notes)
    start = f"Here “{found.query}” {'most likely means' if best['score'] >= UNSURE else 'may mean'} "
    st.html(tag("p", start, tag("strong", best["gloss"]), ".", cls="lead"))


def show_ranking(lang: str, found: Neighbours) -> None:
    st.html(tag("h2", found.model.title, cls="heading"))
    if checked := lexicon().context_accuracy(found.model):
        caption(
            f"For {checked['examples']:,} words in {checked['sentences']}, its top sense is the one meant "
            f"{checked['accuracy']:.0%} of the time, and the first listed sense {checked['first_sense_accuracy']:.0%}."
        )
    show_items(lang, found.items, "Probability", f"senses-in-context-{found.model.name}")


def in_a_sentence(lang: str) -> None:
    default_word, default_sentence = SENTENCES.get(lang, ("", ""))
    with st.container(horizontal=True):
        word = text_box("Word", f"word-in-{lang}", default_word, width=200)
        sentence = text_box("Sentence", f"sentence-{lang}", default_sentence)
    models = lexicon().sense_models(lang)
    with st.spinner("Loading the senses…"):
        papers = lexicon().neighbours(word, lang=lang, model=models[-1].name, context=sentence, top=MOST_SENSES)
    answer, columns = st.container(), st.columns(len(models), gap="large")
    for model, column in zip(models, columns, strict=True):
        with column, answering(), st.spinner("Reading the sentence…"):
            found = (
                papers
                if model == models[-1]
                else lexicon().neighbours(word, lang=lang, context=sentence, top=MOST_SENSES)
            )
            if model == models[0]:
                with answer:
                    show_likeliest(found)
            if found.model == model:
                show_ranking(lang, found)


def scores(lang: str) -> None:
    st.html(tag("p", "The gloss model beside AutoExtend, from our runs", cls="heading"))
    score_grid(lexicon().benchmark(Glosses).scores(), Glosses.across, "gloss-scores")
    caption(
        "Each is a share of right answers, but for SCWS. A neighbour is right if fewer of WordNet's links lead from it "
        "to that sense than to any other of the word. Below are AutoExtend's own scores."
    )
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
    "Scores": scores,
}

st.title("Which sense of the word?", anchor=False)
st.write(
    "The gloss model reads what each sense means, and so keeps a word's senses apart. AutoExtend, the paper's model, "
    "splits one word vector among them. Click a sense's label to see its own neighbours."
)
with st.container(horizontal=True, horizontal_alignment="distribute"):
    view = switch("View", list(VIEWS), "view", label_visibility="collapsed")
    chosen = wordnet_choice()
VIEWS[view](chosen)
