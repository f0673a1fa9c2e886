"""Suggestions for new words, which a lexicographer accepts or rejects."""

from typing import Any

import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.inputs import text_box, uploaded_table
from relata.app.widgets.senses import gloss_cell, sense_link
from relata.app.widgets.tables import download, grid
from relata.app.widgets.text import caption, problem, tag
from relata.core.senses.placing import NewWord

from relata.placing import MOST_NEW_WORDS, Placement

_EXAMPLES = {
    "ja": ("電動キックボード", "モーターで走る立ち乗りの乗り物"),
    "en": ("smartwatch", "a wristwatch that is also a small computer"),
}
_VERDICTS = {"Accept": True, "Reject": False}
_RELATIONS = {"join": "Join", "under": "Go under"}


def _decide(key: str, lang: str, new: NewWord, item: dict[str, Any]) -> None:
    if not lexicon().is_public:  # a browser can still send what a disabled button would
        lexicon().decisions(lang).decide(new, item["synset"], item["relation"], _VERDICTS.get(st.session_state[key]))


def _show_suggestion(lang: str, placement: Placement, item: dict[str, Any], made: dict[tuple[str, ...], bool]) -> None:
    stored = made.get((placement.new.word, item["synset"], item["relation"]))
    key = f"decide {lang} {placement.new.word} {item['synset']} {item['relation']}"
    st.session_state[key] = next((verdict for verdict, accepted in _VERDICTS.items() if accepted == stored), None)
    left, middle, right = st.columns([2, 6, 2], vertical_alignment="center")
    left.html(
        tag(
            "div",
            tag("strong", f"{item['score']:.0%} "),
            _RELATIONS[item["relation"]],
            tag("div", sense_link(lang, item["synset"]), cls="muted links"),
        )
    )
    middle.html(gloss_cell(item))
    right.segmented_control(
        "Decision",
        list(_VERDICTS),
        key=key,
        on_change=_decide,
        args=(key, lang, placement.new, item),
        disabled=lexicon().is_public,
        label_visibility="collapsed",
    )


def _chosen_placement(lang: str) -> Placement:
    default_word, default_gloss = _EXAMPLES.get(lang, ("", ""))
    with st.container(horizontal=True):
        word = text_box(
            "A word that the wordnet lacks",
            f"new-{lang}",
            default_word,
            on_change=lambda: st.session_state.update({f"gloss-{lang}": "", f"examples-{lang}": ""}),
        )
        gloss = text_box("Its gloss (optional)", f"gloss-{lang}", default_gloss)
        sentences = text_box("Example sentences (optional)", f"examples-{lang}")
    with st.expander("Or upload a list of words"):
        label = f"Up to {MOST_NEW_WORDS:,} rows, each with a word and, if you like, its gloss and examples."
        listed = uploaded_table(label, f"new words {lang}", 1, lambda table: lexicon().place(file=table, lang=lang))
    if listed:
        labels = [
            f"{number}. {p.new.word}{'' if p.is_good else ' (no good match)'}"
            for number, p in enumerate(listed.words, 1)
        ]
        download(listed.to_frame(), "all-suggestions", "Every word's suggestions as CSV")
        return listed.words[labels.index(st.selectbox("Word from your list", labels))]
    with st.spinner("Comparing with every synset…"):
        return lexicon().place(word, lang=lang, gloss=gloss, example=sentences).words[0]


def place_new_words(lang: str) -> None:
    placement = _chosen_placement(lang)
    for note in placement.notes:
        problem(note)
    caption(
        "A word can join a synset as a synonym, or go under it as a new, narrower concept. Each percentage is the "
        "chance that the suggestion is right.",
        " This server is shared, so it records no decisions." if lexicon().is_public else "",
    )
    decisions = lexicon().decisions(lang)
    made: dict[tuple[str, ...], bool] = {(d.word, d.synset, d.relation): d.accepted for d in decisions.made()}
    for item in placement.items.to_dicts():
        _show_suggestion(lang, placement, item, made)
    download(placement.items, "suggestions")
    if made:
        st.header("Decisions so far", anchor=False)
        grid(decisions.to_frame(), "decisions")
    if any(made.values()):
        st.download_button(
            "Accepted words as a WN-LMF extension",
            decisions.extension(),
            f"new-words-{lang}.xml",
            "application/xml",
            on_click="ignore",
        )
