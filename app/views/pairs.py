"""Pairs: how two words relate, and search by relation."""

import polars as pl
import streamlit as st

from app.widgets.charts import RELATION_COLOURS
from app.widgets.inputs import choice, pair_examples, pair_input, show_chosen_view, switch, text_box
from app.widgets.jobs import ready, require, workspace
from app.widgets.pair_models import model_choice, offered_models
from app.widgets.phrases import phrase_text, predicted_phrases
from app.widgets.tables import download, listing
from app.widgets.text import caption, captions, notice, pair_link, showing_problems, tag
from core.lookup import split_pairs
from core.pairs.baselines import Pair
from core.senses.languages import guess_language
from precompute.corpus import corpus_language
from precompute.pairs.describe import PairReport, Search, analogy, describe_pair, slot_fillers
from precompute.pairs.evidence import EVIDENCE, SENTENCES_READ, evidence_for
from precompute.pairs.models import pattern_model
from precompute.pairs.similar import jobs_for, library_job, similar_pairs
from precompute.relations.naming import name_relation, wordnet_record

EXAMPLES = [
    "jacket : commodity",
    "goose : creature",
    "owl : rump",
    "mug : plastic",
    "carrot : beans",
    "cello : kazoo",
    "犬 : 動物",
]
NO_COMPARISON = "nothing"


def model_for(typed: str) -> str:
    """One of the language that was typed in."""
    return model_choice(guess_language(typed))


def show_answer(report: PairReport) -> None:
    relations = name_relation(workspace(), report.pair, report.vectors)
    recorded, record_sentence = wordnet_record(workspace(), report.pair, report.vectors.lang)
    if not len(relations):
        return notice(record_sentence)
    label, probability, sentence = relations.row(0)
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


def show_predicted(report: PairReport, model: str | None = None) -> None:
    st.header(f"Predicted by {model}" if model else "Predicted patterns", anchor=False)
    caption(report.seen_sentence, " Each pattern has its share of the model's belief, and its dependency path.")
    st.html(predicted_phrases(report.phrases))
    rows = [(p.phrase.text, p.score, " ".join(p.phrase.pattern.symbols)) for p in report.phrases]
    download(
        pl.DataFrame(rows, ["pattern", "score", "path"], orient="row"),
        f"predicted-patterns-{model}" if model else "predicted-patterns",
    )


def show_observed(report: PairReport) -> None:
    if report.vectors.lang != corpus_language(workspace()):
        return
    st.header("Observed patterns", anchor=False)
    if not ready(EVIDENCE):
        return
    evidence = evidence_for(workspace(), report.pair, report.vectors)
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
    if not ready(library_job(workspace(), model), *jobs_for(workspace(), model)):
        return
    with st.spinner("Comparing…"):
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
        model, lang = model_for(a + b), guess_language(a + b)
        rivals = [name for name in offered_models(lang) if name == pattern_model(name) != pattern_model(model)]
        rival = choice("Compare with", [NO_COMPARISON, *rivals], "against", width=150) if rivals else NO_COMPARISON
    pair_examples(*EXAMPLES)
    require(*jobs_for(workspace(), pattern_model(model)))
    report = describe_pair(workspace(), a, b, model)
    captions(report.notes)
    show_answer(report)
    if rival == NO_COMPARISON:
        left, right = st.columns([3, 2], gap="large")
        with left:
            show_predicted(report)
    else:
        left, other = st.columns(2, gap="large")
        with left:
            show_predicted(report, pattern_model(model))
        with other, showing_problems():
            show_predicted(describe_pair(workspace(), a, b, rival), rival)
        right = st.container(width=640)
    with right:
        show_similar(report.pair, model)
        show_observed(report)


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
        model = model_for(shown + word)
    require(*jobs_for(workspace(), model))
    search = analogy(workspace(), split_pairs(shown), word, model)
    show_search(search, [(search.word, other) for other, _ in search.items], "Score")


def fill_a_pattern() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pattern = text_box("A pattern in your own words, with X and Y", "pattern", "X is made of Y")
        word = text_box("One word", "given", "table")
        is_x = switch("It stands for", ["X", "Y"], "slot") == "X"
        lang = guess_language(pattern + word)
        model = model_choice(lang, [name for name in offered_models(lang) if name != pattern_model(name)])
    require(*jobs_for(workspace(), model))
    search = slot_fillers(workspace(), pattern, word, is_x, model)
    show_search(search, [(search.word, other) if is_x else (other, search.word) for other, _ in search.items], "Share")


VIEWS = {"Two words": two_words, "Complete an analogy": complete_an_analogy, "Fill a pattern": fill_a_pattern}

st.title("How do two words relate?", anchor=False)
st.write("Type two words and read the phrases that join them, even if no text ever put the two together.")
show_chosen_view(VIEWS)
