"""Pairs: how two words relate, and search by relation."""

import polars as pl
import streamlit as st

from app.widgets.charts import RELATION_COLOURS
from app.widgets.inputs import choice, pair_examples, pair_input, show_chosen_view, switch, text_box
from app.widgets.jobs import ready, require, workspace
from app.widgets.phrases import phrase_text, predicted_phrases
from app.widgets.tables import download, listing
from app.widgets.text import caption, captions, pair_link, tag
from core.lookup import split_pairs
from core.pairs.baselines import Pair
from precompute.english import VECTORS
from precompute.pairs.describe import PairReport, Search, analogy, describe_pair, jobs_for, slot_fillers
from precompute.pairs.evidence import EVIDENCE, SENTENCES_READ, evidence_for
from precompute.pairs.library import LIBRARY, similar_pairs
from precompute.pairs.models import model_names
from precompute.relations.naming import name_relation, wordnet_record

THESIS_EXAMPLES = [
    "jacket : commodity",
    "goose : creature",
    "owl : rump",
    "mug : plastic",
    "carrot : beans",
    "cello : kazoo",
]
MODEL_HELP = (
    "**nlra** (Neural Latent Relational Analysis) learns from a corpus which patterns join two words. "
    "**vecoff** subtracts one word's vector from the other's, and **concat** joins the two. "
    "**lra** (Latent Relational Analysis) counts patterns, so it knows only pairs that occur in this workspace's "
    "corpus."
)


def model_choice() -> str:
    return choice("Model", model_names(workspace()), "model", help=MODEL_HELP, width=170)


def show_answer(pair: Pair) -> None:
    relations = name_relation(workspace(), pair)
    label, probability, sentence = relations.row(0)
    recorded, record_sentence = wordnet_record(workspace(), pair)
    is_disputed = bool(recorded and label not in recorded)
    hedge = "Most likely" if probability >= 0.5 and not is_disputed else "Perhaps"
    lead = tag("p", f"{hedge}, ", tag("strong", sentence), ".", cls="lead")
    odds = (
        part
        for name, share, _ in relations.head(3).iter_rows()
        for part in (
            tag("span", name),
            tag("span", cls="bar", style=f"width: {share:.0%}; background: {RELATION_COLOURS[name]}"),
            tag("span", f"{share:.0%}"),
        )
    )
    record = tag("div", record_sentence, cls="" if is_disputed else "muted")
    st.html(
        tag(
            "div",
            tag("div", lead, record),
            tag("div", *odds, cls="odds", title="What the second word is to the first"),
            cls="answer",
        )
    )


def show_predicted(report: PairReport) -> None:
    st.header("Predicted patterns", anchor=False)
    caption(report.seen_sentence, " Each pattern has its share of the model's belief, and its dependency path.")
    st.html(predicted_phrases(report.phrases))
    rows = [(p.phrase.text, p.score, " ".join(p.phrase.pattern.symbols)) for p in report.phrases]
    download(pl.DataFrame(rows, ["pattern", "score", "path"], orient="row"), "predicted-patterns")


def show_observed(pair: Pair) -> None:
    st.header("Observed patterns", anchor=False)
    if not ready(EVIDENCE):
        return
    evidence = evidence_for(workspace(), pair)
    if not evidence.patterns:
        return caption(f"Nothing links these two words in {evidence.corpus}, this workspace's corpus.")
    sample = (
        f", in the first {SENTENCES_READ} of {evidence.sentences:,} sentences with both words"
        if evidence.sentences > SENTENCES_READ
        else ""
    )
    caption(f"What really joins them in {evidence.corpus}, this workspace's corpus{sample}.")
    rows = [
        (tag("div", phrase_text(phrase), tag("div", sentences[0], cls="muted")), count)
        for phrase, count, sentences in evidence.patterns[:5]
    ]
    everything = [
        (phrase.text, count, sentence) for phrase, count, sentences in evidence.patterns for sentence in sentences
    ]
    listing(
        ["Pattern, with a sentence", "Count"],
        rows,
        pl.DataFrame(everything, ["pattern", "count", "sentence"], orient="row"),
        "observed-patterns",
    )


def show_similar(pair: Pair, model: str) -> None:
    st.header("Similar pairs", anchor=False)
    if not ready(LIBRARY, *jobs_for(model)):
        return
    similar = similar_pairs(workspace(), pair, model, top=10)
    if similar is None:
        return caption(
            f"{model} has no vector for this pair: none of its patterns joins the two words in this workspace's corpus."
        )
    caption("Other words that relate in the same way.")
    rows = [(pair_link(a, b), tag("span", origin, cls="muted"), score) for a, b, score, origin in similar.iter_rows()]
    listing(["Pair", "From", "Cosine"], rows, similar, "similar-pairs")


def two_words() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a, b = pair_input(("mug", "plastic"))
        model = model_choice()
    pair_examples(*THESIS_EXAMPLES)
    require(VECTORS)
    report = describe_pair(workspace(), a, b, model)
    captions(report.notes)
    show_answer(report.pair)
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_predicted(report)
    with right:
        show_similar(report.pair, model)
        show_observed(report.pair)


def show_search(search: Search, pairs: list[Pair], measure: str) -> None:
    captions(search.notes)
    rows = [
        (tag("strong", word), pair_link(*pair), score) for (word, score), pair in zip(search.items, pairs, strict=True)
    ]
    with st.container(width=560):
        listing(["Word", "Pair", measure], rows, pl.DataFrame(search.items, ["word", "score"], orient="row"), "search")


def complete_an_analogy() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = text_box("Example pairs, with commas between", "like", "bird : nest, bee : hive")
        word = text_box("Find the partner of", "word", "spider")
        model = model_choice()
    require(*jobs_for(model))
    search = analogy(workspace(), split_pairs(shown), word, model)
    show_search(search, [(search.word, other) for other, _ in search.items], "Score")


def fill_a_pattern() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pattern = text_box("A pattern in your own words, with X and Y", "pattern", "X is made of Y")
        word = text_box("One word", "given", "table")
        is_x = switch("It stands for", ["X", "Y"], "slot") == "X"
    require(VECTORS)
    search = slot_fillers(workspace(), pattern, word, is_x)
    show_search(search, [(search.word, other) if is_x else (other, search.word) for other, _ in search.items], "Share")


VIEWS = {"Two words": two_words, "Complete an analogy": complete_an_analogy, "Fill a pattern": fill_a_pattern}

st.title("How do two words relate?", anchor=False)
st.write("Type two words and read the phrases that join them, even if no text ever put the two together.")
show_chosen_view(VIEWS)
