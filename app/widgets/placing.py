"""Suggestions for new words, which a lexicographer accepts or rejects."""

from dataclasses import replace
from typing import Any

import polars as pl
import streamlit as st

from app.widgets.inputs import text_box, uploaded_table
from app.widgets.jobs import require, workspace
from app.widgets.senses import gloss_cell, sense_link
from app.widgets.tables import download, grid
from app.widgets.text import caption, problem, tag
from db.senses import Decision, read_decisions, save_decision, withdraw_decision
from precompute.senses.jobs import placing_job
from precompute.senses.placing import (
    MOST_NEW_WORDS,
    Placement,
    decisions_table,
    extension,
    new_word,
    new_words,
    place_words,
)

_EXAMPLES = {
    "ja": ("電動キックボード", "モーターで走る立ち乗りの乗り物"),
    "en": ("smartwatch", "a wristwatch that is also a small computer"),
}
_VERDICTS = {"Accept": True, "Reject": False}
_RELATIONS = {"join": "Join", "under": "Go under"}


def _decide(key: str, decision: Decision) -> None:
    if workspace().is_public:  # a browser can still send what a disabled button would
        return
    if verdict := st.session_state[key]:
        save_decision(workspace().engine, replace(decision, accepted=_VERDICTS[verdict]))
    else:
        withdraw_decision(workspace().engine, decision)


def _show_suggestion(lang: str, placement: Placement, item: dict[str, Any], made: dict[tuple[str, ...], bool]) -> None:
    decision = Decision(lang, placement.new.word, item["synset"], item["relation"], True, placement.new.gloss)
    stored = made.get((decision.word, decision.synset, decision.relation))
    key = f"decide {lang} {decision.word} {decision.synset} {decision.relation}"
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
        args=(key, decision),
        disabled=workspace().is_public,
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
    require(placing_job(lang))
    with st.expander("Or upload a list of words"):
        label = f"Up to {MOST_NEW_WORDS:,} rows, each with a word and, if you like, its gloss and examples."
        listed = uploaded_table(
            label, f"new words {lang}", 1, lambda table: place_words(workspace(), lang, new_words(table))
        )
    if listed:
        labels = [
            f"{number}. {p.new.word}{'' if p.is_good else ' (no good match)'}" for number, p in enumerate(listed, 1)
        ]
        download(
            pl.concat(p.items.select(pl.lit(p.new.word).alias("word"), pl.all()) for p in listed),
            "all-suggestions",
            "Every word's suggestions as CSV",
        )
        return listed[labels.index(st.selectbox("Word from your list", labels))]
    with st.spinner("Comparing with every synset…"):
        return place_words(workspace(), lang, [new_word(word, gloss, sentences)])[0]


def place_new_words(lang: str) -> None:
    placement = _chosen_placement(lang)
    for note in placement.notes:
        problem(note)
    caption(
        "A word can join a synset as a synonym, or go under it as a new, narrower concept. Each percentage is the "
        "chance that the suggestion is right.",
        " This server is shared, so it records no decisions." if workspace().is_public else "",
    )
    decisions = read_decisions(workspace().engine, lang)
    made: dict[tuple[str, ...], bool] = {(d.word, d.synset, d.relation): d.accepted for d in decisions}
    for item in placement.items.to_dicts():
        _show_suggestion(lang, placement, item, made)
    download(placement.items, "suggestions")
    if decisions:
        st.header("Decisions so far", anchor=False)
        grid(decisions_table(workspace(), lang), "decisions")
    if any(made.values()):
        st.download_button(
            "Accepted words as a WN-LMF extension",
            extension(workspace(), lang),
            f"new-words-{lang}.xml",
            "application/xml",
            on_click="ignore",
        )
