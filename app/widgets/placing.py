"""Suggestions for new words, which a lexicographer accepts or rejects."""

from typing import Any

import streamlit as st
from rapidfuzz import fuzz
from relata.app.server import lexicon
from relata.app.widgets.inputs import set_state, text_box
from relata.app.widgets.senses import gloss_cell, sense_link
from relata.app.widgets.tables import download, grid
from relata.app.widgets.text import caption, problem, showing_problems, tag
from relata.app.widgets.uploads import has_upload, uploaded_table
from relata.core.io.layouts import NEW_WORDS
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.senses.placing import NewWord
from relata.core.text import normalise

from relata.decisions import Decisions
from relata.placing import MOST_NEW_WORDS, Placement

_EXAMPLES = {
    JAPANESE.code: ("電動キックボード", "モーターで走る立ち乗りの乗り物"),
    ENGLISH.code: ("smartwatch", "a wristwatch that is also a small computer"),
}
_VERDICTS = {"Accept": True, "Reject": False}
_RELATIONS = {"join": "Join", "under": "Go under"}
_CORRECTION = 60  # how alike two spellings are, out of 100, if the second only mends the first


def _is_new_sense(word: str) -> bool:
    return st.session_state.get(f"another sense of {word}", False)


def _decide(lang: str, new: NewWord, is_typed: bool, item: dict[str, Any], accepted: bool | None) -> None:
    # A gloss typed with no Enter arrives with the click, and so is not yet in `new`.
    gloss = (is_typed and st.session_state[f"gloss-{lang}"].strip()) or new.gloss
    with showing_problems():
        decisions = lexicon().decisions(lang)
        decisions.decide(new.word, item["synset"], item["relation"], accepted, gloss, _is_new_sense(new.word))


def _show_suggestion(lang: str, new: NewWord, is_typed: bool, item: dict[str, Any]) -> None:
    left, middle, right = st.columns([2, 5, 3], vertical_alignment="center")
    score = item["score"]
    chance = "" if score is None else "<1% " if score < 0.01 else f"{score:.0%} "
    link = tag("div", sense_link(lang, item["synset"]), cls="muted links")
    left.html(tag("div", tag("strong", chance), _RELATIONS[item["relation"]], link))
    middle.html(gloss_cell(item, lang))
    # Buttons, since the second click of a double click would undo a switch.
    choices: dict[str, bool | None] = {**_VERDICTS} if item["accepted"] is None else {**_VERDICTS, "Undo": None}
    with right.container(horizontal=True, gap="small", wrap=False):
        for label, accepted in choices.items():
            is_chosen = accepted is not None and accepted == item["accepted"]
            st.button(
                f"{label}ed" if is_chosen else label,
                key=f"{label} {lang} {new.word} {item['synset']}",
                on_click=_decide,
                args=(lang, new, is_typed, item, accepted),
                type="primary" if is_chosen else "tertiary" if accepted is None else "secondary",
                disabled=lexicon().is_public,
                width=96 if accepted is not None else "content",
            )


def _word_changed(lang: str, before: str) -> None:
    """A gloss that is saved with the last word leaves with it. An unsaved one stays, as one does on a correction."""
    state, decisions = st.session_state, lexicon().decisions(lang)
    word, gloss = normalise(state[f"new-{lang}"]), " ".join(state[f"gloss-{lang}"].split())
    is_correction = fuzz.ratio(word, before) >= _CORRECTION
    if decisions.gloss_of(word) or (gloss == decisions.gloss_of(before) and not is_correction):
        set_state(**{f"gloss-{lang}": decisions.gloss_of(word), f"examples-{lang}": ""})


def _gloss_changed(lang: str) -> None:
    word = normalise(st.session_state[f"new-{lang}"])
    if word and not lexicon().is_public and not _is_new_sense(word):
        with showing_problems():
            lexicon().decisions(lang).describe(word, st.session_state[f"gloss-{lang}"])


def _typed_word(lang: str, decisions: Decisions) -> tuple[str, str, str]:
    example, example_gloss = _EXAMPLES.get(lang, ("", ""))
    before = normalise(st.session_state.get(f"new-{lang}", example))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = text_box(
            "A word that the wordnet lacks", f"new-{lang}", example, on_change=_word_changed, args=(lang, before)
        )
        # The box has no default, which would come back under any word whose link names no gloss.
        known = decisions.gloss_of(normalise(word)) or (example_gloss if word == example else "")
        gloss = text_box(
            "Its gloss (optional)", f"gloss-{lang}", placeholder=known, on_change=_gloss_changed, args=(lang,)
        )
        return word, gloss.strip() or known, text_box("Example sentences (optional)", f"examples-{lang}")


def _listed_word(lang: str) -> Placement | None:
    key, label = (
        f"new words {lang}",
        f"Up to {MOST_NEW_WORDS:,} rows, each with a word and, if you like, its gloss and examples.",
    )
    with st.expander("Or upload a list of words", expanded=has_upload(key)):
        listed = uploaded_table(label, key, NEW_WORDS, lambda table: lexicon().place(file=table, lang=lang))
    if not listed:
        return None
    download(listed.to_frame(), "all-suggestions", "Every word's suggestions as CSV")
    labels = [f"{n}. {p.new.word}{'' if p.is_good else ' (no good match)'}" for n, p in enumerate(listed.words, 1)]
    return listed.words[labels.index(st.selectbox("Word from your list", labels))]


def _show_decisions(lang: str, decisions: Decisions) -> None:
    if len(table := decisions.to_frame()):
        st.header("Decisions so far", anchor=False)
        for note in decisions.notes():
            problem(note)
        grid(table, "decisions")
    if any(made.accepted for made in decisions.made()):
        label, name = "Accepted words as a WN-LMF extension", f"new-words-{lang}.xml"
        st.download_button(label, decisions.extension, name, "application/xml", on_click="ignore")


def place_new_words(lang: str) -> None:
    decisions = lexicon().decisions(lang)
    word, gloss, sentences = _typed_word(lang, decisions)
    listed = _listed_word(lang)
    with st.spinner("Comparing with every synset…"):
        placement = listed or lexicon().place(word, lang=lang, gloss=gloss, example=sentences).words[0]
    for note in placement.notes:
        problem(note)
    caption(
        "A word can join a synset as a synonym, or go under it as a new, narrower concept. Each percentage is the "
        "chance that the suggestion is right.",
        " This server is shared, so it records no decisions." if lexicon().is_public else "",
    )
    rows = decisions.rows_for(placement)
    for item in rows.to_dicts():
        _show_suggestion(lang, placement.new, not listed, item)
    download(rows, "suggestions")
    if rows["accepted"].any() and not lexicon().is_public:
        about = "Otherwise a new gloss replaces the one that this word was accepted with."
        st.toggle(
            "The next gloss is for another sense of this word", key=f"another sense of {placement.new.word}", help=about
        )
    _show_decisions(lang, decisions)
