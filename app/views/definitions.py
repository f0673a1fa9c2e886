"""Definitions: generated for any word, with or without a sentence."""

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.widgets.generated import generated_card, gloss_listing, relation_listing
from app.widgets.generator_scores import generator_scores
from app.widgets.inputs import examples, show_chosen_view, text_box
from app.widgets.jobs import ready, require, workspace
from app.widgets.tables import download
from app.widgets.text import caption, captions, notice, showing_problems, showing_progress, tag
from precompute.definitions.generation.define import (
    Generated,
    Question,
    candidate_table,
    define,
    read_question,
    wordnet_definitions,
)
from precompute.definitions.generation.models import available_generators, fetch_flan
from precompute.definitions.generation.training import FLAN
from precompute.english import VECTORS
from precompute.wordnets import WORDNET

EXAMPLES = {
    **{word: {"word": word, "sentence": ""} for word in ("academician", "artist", "adolescence")},
    "base, of a mountain": {"word": "base", "sentence": "They camped at the base of the mountain."},
    "base, in baseball": {"word": "base", "sentence": "The runner slid into second base before the pitcher threw."},
}
CARD_HEIGHT = 215
ROWS = {
    "The thesis's LSTM for a word alone reads its vector (S, G), its spelling (CH) and what it is a kind of (HE). "
    "With L_rel, it also learned to foresee how each word that it writes relates to the word defined.": (
        "define-lstm",
        "define-lstm-rel",
    ),
    "The thesis's LSTM for a word in a sentence lets the sentence choose which parts of the word's vector count "
    "(I-Attention).": ("define-context", "define-context-rel"),
}


def offer_flan() -> None:
    if workspace().is_public:
        notice("flan-t5 is not installed on this server. The thesis's LSTMs follow.")
        return
    notice("A fifth model, the pretrained flan-t5, needs a download of 1 GB, once. The thesis's LSTMs below need none.")
    if st.button("Download flan-t5", icon=":material/download:"):
        with showing_problems():
            with showing_progress("Downloading flan-t5"):
                fetch_flan()
            st.rerun()


def show_model(question: Question, model: str, place: DeltaGenerator) -> Generated:
    result = define(workspace(), question, model)
    with place:
        generated_card(result, bool(question.context))
    return result


def show_models(question: Question) -> list[Generated]:
    """flan-t5 stands first but writes last, so that the LSTMs' answers need not wait for it."""
    flan = None
    if FLAN in available_generators():
        caption("flan-t5 is a pretrained language model, so it may have met the word even where we did not train it.")
        with (flan := st.empty()).container(border=True, height=CARD_HEIGHT):
            caption("flan-t5 is writing…")
    else:
        offer_flan()
    results = []
    for about, models in ROWS.items():
        caption(about)
        results += [show_model(question, *placed) for placed in zip(models, st.columns(len(models)), strict=True)]
    return [show_model(question, FLAN, flan), *results] if flan else results


def show_wordnet(word: str) -> None:
    st.html(tag("p", "What WordNet says", cls="heading"))
    if ready(WORDNET):
        if glosses := wordnet_definitions(word):
            gloss_listing(glosses)
        else:
            caption("WordNet does not define it.")


def define_a_word() -> None:
    left, right = st.columns([1, 3])
    with left:
        word = text_box("Word", "word", "academician")
    with right:
        sentence = text_box("In a sentence (optional)", "sentence", placeholder="A sentence picks one of its senses")
    examples(EXAMPLES)
    require(VECTORS)
    question = read_question(word, sentence)
    captions(question.notes)
    generated, reference = st.columns([2, 1], gap="large")
    with reference:
        show_wordnet(question.word)
    with generated:
        results = show_models(question)
        download(candidate_table(results), "generated-definitions", "Generated definitions as CSV")
    with reference:
        st.html(tag("p", "The underlined words", cls="heading"))
        caption("Their relation to the word defined, as predicted by the classifier of the Relations page.")
        relation_listing(question.word, pl.concat(r.relations for r in results).unique("word", maintain_order=True))


st.title("What might this word mean?", anchor=False)
st.write(
    "Several models each write a definition, without looking the word up. Generated text can be fluent and wrong, so "
    "compare it with WordNet's, and see how a sentence changes it."
)
show_chosen_view({"Define a word": define_a_word, "Scores": generator_scores})
