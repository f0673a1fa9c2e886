"""Word: one word's senses, and the words that relate to the chosen one."""

import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.inputs import examples, text_box
from relata.app.widgets.related import group_lists, source_key, word_graph
from relata.app.widgets.tables import download
from relata.app.widgets.text import Html, caption, captions, link, notice, plain, separated, tag, word_link
from relata.core.errors import UserError
from relata.core.lang import language_name

from relata.exploring import WordReport

EXAMPLES = ["bicycle", "bee", "knife", "crane", "whistle", "polar bear", "犬", "自転車"]
SENSES_UNSCROLLED = 6
LONGEST_TRAIL = 8
LONGEST_GLOSS = 110
TRAIL_GAP = "|"


def start_afresh() -> None:
    for key in ("sense", "trail"):
        st.query_params.pop(key, None)


def explored(word: str) -> WordReport:
    """A link's sense may be one that the word, as it is looked up, does not have."""
    try:
        return lexicon().explore(word, sense=st.query_params.get("sense"))
    except UserError:
        return lexicon().explore(word)


def show_trail(earlier: list[str], word: str) -> None:
    steps = [word_link(each, trail=TRAIL_GAP.join(earlier[:place])) for place, each in enumerate(earlier)]
    st.html(tag("nav", *separated([*steps, word], " › "), cls="muted links", **{"aria-label": "Your trail"}))


def show_senses(report: WordReport, chosen: str) -> None:
    def shown(synset: str) -> str:
        sense = senses[synset]
        gloss = sense.gloss if len(sense.gloss) <= LONGEST_GLOSS else f"{sense.gloss[:LONGEST_GLOSS]}…"
        return f"*{sense.pos}* {plain(gloss)}"

    def choose() -> None:
        st.query_params["sense"] = st.session_state[key]

    # The key follows the address, so that Back moves the choice too.
    senses, key = {sense.synset: sense for sense in report.senses}, f"sense {report.word} {chosen}"
    caption(f"Its {len(senses)} senses, commonest first")
    with st.container(height=250 if len(senses) > SENSES_UNSCROLLED else "content", border=False):
        options = list(senses)
        st.radio("Sense", options, options.index(chosen), shown, key, on_change=choose, label_visibility="collapsed")


def definition_lines(report: WordReport) -> list[Html]:
    heading = tag("strong", report.word, f" ({report.reading})" if report.reading else "")
    if not report.sense:
        generated = ["See ", link("what the models take it to mean", "definitions", word=report.word), "."]
        lacking = tag("div", "The wordnet lacks this word. ", *([] if report.dictionary else generated), cls="links")
        return [tag("p", heading, ": " * bool(report.dictionary), report.dictionary, cls="lead"), lacking]
    lines = [tag("p", heading, " ", tag("em", report.sense.pos, cls="muted"), " ", report.definition, cls="lead")]
    return lines + ([tag("div", report.sense.english_gloss, cls="muted")] if report.sense.english_gloss else [])


def usage_lines(report: WordReport, trail: str) -> list[Html]:
    lines, synset = [], report.sense.synset if report.sense else ""
    if report.example:
        sentence, source = report.example
        badge = (
            tag("span", "your corpus", cls="badge good") if source == "corpus" else tag("span", "WordNet", cls="badge")
        )
        lines.append(tag("div", badge, f" “{sentence}”"))
    for lang, words in report.translations.items():
        links = separated(word_link(word, synset, trail=trail) for word in words)
        lines.append(tag("div", f"In {language_name(lang)}: ", *links, cls="links"))
    return lines


def show_related(report: WordReport, trail: str) -> None:
    if not report.groups:
        return notice("Relata is not sure enough of any word that relates to this one.")
    lists, graph = st.columns([6, 5], gap="large")
    with lists:
        st.html(source_key(report.groups))
        st.html(group_lists(report.groups, trail))
        download(report.to_frame(), "related-words")
    with graph:
        caption("Click a word to open it, or the dot on its edge to open the pair.")
        word_graph(report, trail)


st.title("What goes with this word?", anchor=False)
typed = text_box("A word or phrase, in English or Japanese", "word", EXAMPLES[0], on_change=start_afresh, width=420)
examples({word: {"word": word} for word in EXAMPLES}, then=start_afresh)
with st.spinner("Looking around…"):
    found = explored(typed)
before = [word for word in st.query_params.get("trail", "").split(TRAIL_GAP) if word][-LONGEST_TRAIL:]
before = before[: before.index(found.word)] if found.word in before else before
onward = TRAIL_GAP.join([*before, found.word])
if before:
    show_trail(before, found.word)
captions(found.notes)
if found.sense and len(found.senses) > 1:
    left, right = st.columns([6, 5], gap="large")
    answer = left.empty()
    with right:
        show_senses(found, found.sense.synset)
else:
    answer = st.empty()
answer.html(tag("div", tag("div", *definition_lines(found)), cls="answer"))
show_related(found, onward)
# Last, since the other language may have to be loaded.
answer.html(tag("div", tag("div", *definition_lines(found), *usage_lines(found, onward)), cls="answer"))
