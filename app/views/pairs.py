"""Pairs: how two words relate, and search by relation."""

from itertools import chain

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import RELATION_COLOURS
from relata.app.widgets.inputs import choice, pair_examples, pair_input, show_chosen_view, switch, text_box
from relata.app.widgets.jobs import answering
from relata.app.widgets.pair_models import model_choice
from relata.app.widgets.phrases import phrase_text, predicted_phrases
from relata.app.widgets.tables import download, listing
from relata.app.widgets.text import (
    Html,
    caption,
    captions,
    link,
    pair_link,
    plain,
    separated,
    showing_problems,
    tag,
    word_link,
)
from relata.core.errors import quoted
from relata.core.lang import guess_language, language, pair_language
from relata.core.lookup import split_pairs
from relata.core.pairs.baselines import Pair

from relata.analogies import Partners
from relata.pairs import LONGEST_DESCRIPTION, PairReport, Step
from relata.verdict import Relation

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


def odds(relation: Relation) -> tuple[Html, ...]:
    share, colour = relation.probability, RELATION_COLOURS[relation.label]
    bar = tag("span", cls="bar", style=f"width: {share:.0%}; background: {colour}")
    return tag("span", relation.name), bar, tag("span", f"{min(share, 0.99):.0%}")


def show_answer(report: PairReport) -> None:
    best = report.relation
    lines = [tag("p", f"{best.hedged} ", tag("strong", best.sentence), best.stop, cls="lead")]
    if best.english:
        lines.append(tag("div", f"That is, {best.english}."))
    if second := report.second_reading:
        lines.append(tag("div", "Another reading: ", tag("strong", second.sentence), second.stop))
    lines += [tag("div", meaning.text, cls="muted") for meaning in report.meanings]
    for each in report.grounds:
        badge = (tag("span", "your corpus", cls="badge good"), " ") if each.source == "corpus" else ()
        lines.append(tag("div", *badge, each.text, cls="muted"))
    words = dict.fromkeys((report.a, report.b))
    lines.append(tag("div", "More about ", *separated(map(word_link, words), " and "), cls="links small"))
    shares = tag("div", *odds(best), *(odds(second) if second else ()), cls="odds", title="The relation's probability")
    st.html(tag("div", tag("div", *lines), shares, cls="answer"))


def show_chain(steps: list[Step]) -> None:
    way = separated((word_link(word) for word in (steps[0].a, *(step.b for step in steps))), " → ")
    st.html(tag("h2", "A way between them: ", *way, cls="heading links"))
    rows = [
        (link(step.relation.sentence, "pairs", a=step.a, b=step.b), min(step.relation.probability, 0.99))
        for step in steps
    ]
    table = pl.DataFrame(
        [(step.a, step.b, step.relation.sentence, step.relation.probability) for step in steps],
        ["a", "b", "sentence", "probability"],
        orient="row",
    )
    with st.container(width=560):
        listing(["Predicted step", "Probability"], rows, table, "chain")


def show_predicted(report: PairReport, model: str | None = None) -> None:
    if not report.is_unrelated:
        return show_patterns(report, model)
    caption("The model can join any two words with a phrase. For unrelated words, such a phrase is no finding.")
    with st.expander("Show the phrases anyway"):
        show_patterns(report, model)


def show_patterns(report: PairReport, model: str | None) -> None:
    st.header(f"Predicted by {model}" if model else "Predicted patterns", anchor=False)
    weighed = (
        " Those that contradict the answer above are ranked down." if language(report.model.lang).weighs_phrases else ""
    )
    caption(
        report.seen_sentence, " Each pattern has its share of the model's belief, and its dependency path.", weighed
    )
    st.html(predicted_phrases(report.patterns))
    rows = [(p.phrase.text, p.score, " ".join(p.phrase.pattern.symbols)) for p in report.patterns]
    download(
        pl.DataFrame(rows, ["pattern", "score", "path"], orient="row"),
        f"predicted-patterns-{model}" if model else "predicted-patterns",
    )


def show_observed(report: PairReport) -> None:
    st.header("Observed patterns", anchor=False)
    evidence = report.observe()
    if not evidence.patterns:
        where = f"{evidence.corpus}, this workspace's corpus"
        if not evidence.sentences:
            return caption(f"No sentence holds both words in {where}.")
        return caption(f"No short pattern was found between them in {where}.")
    sample = (
        f", in the first {evidence.sentences_read} of {evidence.sentences:,} sentences with both words"
        if evidence.sentences > evidence.sentences_read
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


def show_similar(report: PairReport) -> None:
    st.header("Similar pairs", anchor=False)
    with st.spinner("Comparing…"):
        similar = report.similar
    if similar is None:
        return caption(report.no_vector_sentence)
    caption("Other words that relate in the same way.")
    rows = [(pair_link(a, b), tag("span", origin, cls="muted"), score) for a, b, score, origin in similar.iter_rows()]
    listing(["Pair", "From", "Cosine"], rows, similar, "similar-pairs")


def new_word_text(a: str, b: str, model: str) -> str:
    """Asked for only while a word has no vector of its own."""
    if not (word := lexicon().new_word(a, b, model)):
        return ""
    label = f"If {plain(quoted(word))} is a new word, say what it means or use it in a sentence"
    return text_box(label, "gloss", max_chars=LONGEST_DESCRIPTION)


def two_words() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a, b = pair_input(("mug", "plastic"))
        model = model_choice(pair_language(a, b))
        others = (other for other in lexicon().pair_models(model.lang) if other.name != model.predictor_name)
        rivals = [other.name for other in others if other.predicts_patterns]
        rival = choice("Compare with", [NO_COMPARISON, *rivals], "against", width=150) if rivals else NO_COMPARISON
    pair_examples(*EXAMPLES)
    gloss = new_word_text(a, b, model.name)
    report = lexicon().pair(a, b, model=model.name, gloss=gloss)
    captions(report.notes)
    show_answer(report)
    if report.is_translation:
        return
    chain_place = st.container()
    if rival == NO_COMPARISON:
        left, right = st.columns([3, 2], gap="large")
        with left:
            show_predicted(report)
    else:
        left, other = st.columns(2, gap="large")
        with left:
            show_predicted(report, model.predictor_name)
        with other, showing_problems():
            show_predicted(lexicon().pair(a, b, model=rival, gloss=gloss), rival)
        right = st.container(width=640)
    with right:
        if not report.is_unrelated:
            with answering():
                show_similar(report)
        if report.can_observe:
            with answering():
                show_observed(report)
    if report.chain:  # last, so that the rest need not wait for it
        with chain_place:
            show_chain(report.chain)


def show_search(search: Partners, pairs: list[Pair], measure: str) -> None:
    captions(search.notes)
    rows = [
        (tag("strong", word_link(word)), pair_link(*pair), score)
        for (word, score), pair in zip(search.items.rows(), pairs, strict=True)
    ]
    with st.container(width=560):
        listing(["Word", "Pair", measure], rows, search.items.rename({"label": "word"}), "search")


def complete_an_analogy() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = text_box("Example pairs, with commas between", "like", "cow : milk, hen : egg")
        word = text_box("Find the partner of", "word", "bee")
        model = model_choice(guess_language(shown + word))
    search = lexicon().analogy(*chain(*split_pairs(shown)), word, model=model.name)
    show_search(search, [(search.word, other) for other in search.items["label"]], "Score")


def fill_a_pattern() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pattern = text_box("A pattern in your own words, with X and Y", "pattern", "X is made of Y")
        word = text_box("One word", "given", "table")
        is_x = switch("It stands for", ["X", "Y"], "slot") == "X"
        model = model_choice(guess_language(pattern + word), lambda offered: offered.predicts_patterns)
    search = lexicon().analogy(word, pattern=pattern, slot="X" if is_x else "Y", model=model.name)
    show_search(
        search, [(search.word, other) if is_x else (other, search.word) for other in search.items["label"]], "Share"
    )


VIEWS = {"Two words": two_words, "Complete an analogy": complete_an_analogy, "Fill a pattern": fill_a_pattern}

st.title("How do two words relate?", anchor=False)
st.write(
    "Type two words and read their relation and the phrases that join them, even if no text ever put the two together."
)
show_chosen_view(VIEWS)
