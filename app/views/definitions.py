"""Definitions: generated for any word, with or without a sentence."""

import streamlit as st

from app.widgets.generated import generated_card, gloss_listing, relation_listing
from app.widgets.generator_scores import generator_scores
from app.widgets.inputs import examples, show_chosen_view, text_box
from app.widgets.jobs import ready, require, workspace
from app.widgets.tables import download
from app.widgets.text import caption, captions, notice, showing_problems, showing_progress, tag
from precompute.definitions.define import candidate_table, define, read_question, word_relations, wordnet_definitions
from precompute.definitions.generator_models import available_generators, fetch_flan
from precompute.definitions.generator_training import FLAN
from precompute.english import VECTORS
from precompute.wordnets import WORDNET

EXAMPLES = {
    **{word: {"word": word, "sentence": ""} for word in ("academician", "artist", "adolescence")},
    "base, of a mountain": {"word": "base", "sentence": "They camped at the base of the mountain."},
    "base, in baseball": {"word": "base", "sentence": "The runner slid into second base before the pitcher threw."},
}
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
    with showing_progress("Writing definitions"):
        results = {model: define(workspace(), question, model) for model in available_generators()}
    best = [result.candidates[0].text for result in results.values() if result.candidates]
    relations = word_relations(workspace(), question.word, best)

    generated, reference = st.columns([2, 1], gap="large")
    with generated:
        if FLAN in results:
            caption(
                "flan-t5 is a pretrained language model, so it may have met the word even where we did not train it."
            )
            generated_card(results[FLAN], relations, bool(question.context))
        else:
            offer_flan()
        for about, models in ROWS.items():
            caption(about)
            for column, model in zip(st.columns(len(models)), models, strict=True):
                with column:
                    generated_card(results[model], relations, bool(question.context))
        download(candidate_table(list(results.values())), "generated-definitions", "Generated definitions as CSV")
    with reference:
        st.html(tag("p", "The underlined words", cls="heading"))
        caption("Their relation to the word defined, as predicted by the classifier of the Relations page.")
        relation_listing(question.word, relations)
        st.html(tag("p", "What WordNet says", cls="heading"))
        if ready(WORDNET):
            if glosses := wordnet_definitions(question.word):
                gloss_listing(glosses)
            else:
                caption("WordNet does not define it.")


st.title("What might this word mean?", anchor=False)
st.write(
    "Several models each write a definition, without looking the word up. Generated text can be fluent and wrong, so "
    "compare it with WordNet's, and see how a sentence changes it."
)
show_chosen_view({"Define a word": define_a_word, "Scores": generator_scores})
