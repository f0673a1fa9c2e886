"""Table 4.7 and figure 4.4 of the thesis, for our runs."""

from collections import defaultdict
from dataclasses import replace
from itertools import cycle

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import BLUE, GREEN, ORANGE, PINK, SKY, chart
from relata.app.widgets.inputs import switch
from relata.app.widgets.tables import download, html_table
from relata.app.widgets.text import captions, notice, tag

from relata.evaluation.definitions import TEST_SETS, DefinitionWriting
from relata.scores import Origin, score_table

_COLOURS = (ORANGE, BLUE, PINK, SKY, GREEN)
PLAIN, IN_CONTEXT = TEST_SETS
_TEST_SETS = {
    PLAIN: "Noraset's {items:,} test words, each against all its definitions in WordNet and GCIDE. We rebuilt "
    "the training definitions, so they are not the thesis's.",
    IN_CONTEXT: "{items:,} uses of those words in WordNet's examples and SemCor, each against the one "
    "definition that fits. The thesis used Oxford's dictionary, so its figures do not compare.",
}
_TERMS = (
    "BLEU and ROUGE-L measure the wording shared with a dictionary's definitions, out of 100. Brackets hold 95% "
    "intervals.",
    "Shuffled gives each word the definition written for another: a model has earned only what it scores above that.",
    "Perplexity is how surprised a model is by each word of the real definitions; lower is better. The LSTMs count "
    "every rare word as one, and flan-t5 spells them out, so compare it within a kind.",
    "No model was trained on a test word, but flan-t5 may have seen these words defined before we adapted it.",
)


def _figure(table: pl.DataFrame, titles: dict[str, str]) -> None:
    traces = [
        {
            "type": "bar",
            "name": titles[model],
            "x": rows["content_words"].to_list(),
            "y": rows["bleu"].to_list(),
            "customdata": rows["items"].to_list(),
            "marker": {"color": colour},
            "hovertemplate": "BLEU %{y:.1f} over %{customdata} items",
        }
        for ((model,), rows), colour in zip(table.group_by("model", maintain_order=True), cycle(_COLOURS))
    ]
    xaxis = {"title": "Mean content words in the dictionary's definitions"}
    chart(traces, table, "bleu-by-content-words", height=380, xaxis=xaxis, yaxis={"title": "BLEU"})


def generator_scores() -> None:
    test = switch("Test set", TEST_SETS, "test", format_func=str.capitalize)
    benchmark, titles = (
        lexicon().benchmark(DefinitionWriting),
        {model.name: model.title for model in lexicon().generators()},
    )
    by_origin = defaultdict(list)
    for score in benchmark.scores():
        if score.dataset == test or score.origin == "published":
            by_origin[score.origin].append(replace(score, model=titles.get(score.model, score.model)))

    def show(origin: Origin, heading: str, name: str) -> None:
        table = score_table(by_origin[origin], benchmark.across).fill_null("–")
        st.html(tag("p", heading, cls="heading"))
        st.html(tag("div", html_table(table.columns, table.iter_rows()), style="overflow-x: auto"))
        download(table, name)

    notice(
        _TEST_SETS[test].format(items=by_origin["recorded"][0].items),
        " This BLEU pays so well for short answers that always saying the same thing can beat every model, so read "
        "ROUGE-L and the shuffled score too.",
    )
    show("recorded", "Recorded from our runs", "definition-scores")
    captions(_TERMS)
    if by_origin["measured"]:
        show("measured", "Measured in this workspace", "definition-scores-here")
    st.html(tag("p", "Longer definitions are harder", cls="heading"))
    _figure(benchmark.by_content_words(test), titles)
    show("published", f"Published in {benchmark.setting}", "definition-scores-published")
