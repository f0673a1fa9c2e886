"""Definitions: generated for any word, with or without a sentence."""

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.generated import generated_card, gloss_listing, relation_listing
from relata.app.widgets.generator_scores import generator_scores
from relata.app.widgets.inputs import examples, show_chosen_view, text_box
from relata.app.widgets.jobs import answering
from relata.app.widgets.tables import download, listing
from relata.app.widgets.text import caption, captions, link, notice, showing_problems, showing_progress, tag, word_link
from streamlit.delta_generator import DeltaGenerator

from relata.definitions import Definitions
from relata.entries import DictionaryEntry
from relata.types import GeneratorModel

EXAMPLES = {
    **{word: {"word": word, "sentence": ""} for word in ("academician", "artist", "adolescence", "弁当")},
    "base, of a mountain": {"word": "base", "sentence": "They camped at the base of the mountain."},
    "base, in baseball": {"word": "base", "sentence": "The runner slid into second base before the pitcher threw."},
}
CARD_HEIGHT = 215
# For the LSTMs that cannot read a sentence, and for those that can.
ROWS = {
    False: "The thesis's LSTM for a word alone reads its vector (S, G), its spelling (CH) and what it is a kind of "
    "(HE). With L_rel, it also learned to foresee how each word that it writes relates to the word defined.",
    True: "The thesis's LSTM for a word in a sentence lets the sentence choose which parts of the word's vector count "
    "(I-Attention).",
}


def offer_flan(model: GeneratorModel) -> None:
    if lexicon().is_public:
        notice("flan-t5 is not installed on this server. The thesis's LSTMs follow.")
        return
    notice("A fifth model, the pretrained flan-t5, needs a download of 1 GB, once. The thesis's LSTMs below need none.")
    if st.button("Download flan-t5", icon=":material/download:"):
        with showing_problems():
            with showing_progress("Downloading flan-t5"):
                lexicon().download(model)
            st.rerun()


def show_models(found: Definitions) -> None:
    """A pretrained model stands first but writes last, so that the LSTMs' answers need not wait for it."""
    for model in found.left_out:
        offer_flan(model)
    slow = {model: st.container() for model in found.models if model.download}
    waiting = {}
    for model, place in slow.items():
        with place:
            caption(
                model.download,
                " is a pretrained language model, so it may have met the word even where we did not train it.",
            )
            waiting[model] = st.empty()
        with waiting[model].container(border=True, height=CARD_HEIGHT):
            caption(f"{model.download} is writing…")
    places: dict[GeneratorModel, DeltaGenerator] = {}
    for reads_context, about in ROWS.items():
        caption(about)
        models = [model for model in found.models if model not in slow and model.reads_context == reads_context]
        places |= zip(models, st.columns(len(models)), strict=True)
    for model, place in (places | waiting).items():
        written = found.by(model)
        with place:
            generated_card(written, bool(found.question.context))


def show_wordnet(found: Definitions) -> None:
    st.html(tag("p", "What WordNet says of ", word_link(found.question.word), cls="heading links"))
    if found.wordnet:
        gloss_listing(found.wordnet)
    else:
        caption("WordNet does not define it.")


def show_entry(entry: DictionaryEntry) -> None:
    captions(entry.notes)
    st.html(tag("p", tag("strong", link(entry.heading, "word", word=entry.word)), cls="lead links"))
    if entry.sentence:
        st.html(tag("div", tag("span", "your corpus", cls="badge good"), " ", entry.sentence))
    if not len(entry.glosses):
        return caption("No dictionary has this word.")
    rows = [
        (tag("div", definition or english, tag("div", english if definition else reading, cls="muted")), source)
        for source, reading, definition, english in entry.glosses.iter_rows()
    ]
    with st.container(width=800):
        listing(["Definition", "From"], rows, entry.glosses, "definitions")


def define_a_word() -> None:
    left, right = st.columns([1, 3])
    with left:
        word = text_box("Word", "word", "academician")
    with right:
        sentence = text_box("In a sentence (optional)", "sentence", placeholder="A sentence picks one of its senses")
    examples(EXAMPLES)
    found = lexicon().define(word, context=sentence)
    if isinstance(found, DictionaryEntry):
        return show_entry(found)
    captions(found.question.notes)
    generated, reference = st.columns([2, 1], gap="large")
    with reference, answering():
        show_wordnet(found)
    with generated:
        show_models(found)
        download(found.to_frame(), "generated-definitions", "Generated definitions as CSV")
    with reference:
        st.html(tag("p", "The underlined words", cls="heading"))
        caption("Their relation to the word defined, as the Pairs page names it.")
        relations = pl.concat(found.by(model).relations for model in found.models)
        relation_listing(found.question.word, relations.unique("word", maintain_order=True))


st.title("What might this word mean?", anchor=False)
st.write(
    "Several models each write a definition, without looking the word up. Generated text can be fluent and wrong, so "
    "compare it with WordNet's, and see how a sentence changes it."
)
show_chosen_view({"Define a word": define_a_word, "Scores": generator_scores})
