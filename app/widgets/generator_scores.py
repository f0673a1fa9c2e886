"""Table 4.7 and figure 4.4 of the thesis, for our runs."""

import polars as pl
import streamlit as st

from app.widgets.charts import BLUE, GREEN, ORANGE, PINK, SKY, chart
from app.widgets.inputs import switch
from app.widgets.jobs import workspace
from app.widgets.tables import download, html_table
from app.widgets.text import caption, captions, notice, tag
from precompute.definitions.generation import scores
from precompute.definitions.generation.models import GENERATORS
from precompute.recorded import published

_COLOURS = dict(zip(GENERATORS, (GREEN, ORANGE, BLUE, PINK, SKY), strict=True))
_TEST_SETS = {
    scores.PLAIN: "Noraset's {items:,} test words, each against all its definitions in WordNet and GCIDE. We rebuilt "
    "the training definitions, so they are not the thesis's.",
    scores.IN_CONTEXT: "{items:,} uses of those words in WordNet's examples and SemCor, each against the one "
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


def _table(table: pl.DataFrame, name: str) -> None:
    st.html(tag("div", html_table(table.columns, table.fill_null("–").iter_rows()), style="overflow-x: auto"))
    download(table, name)


def _figure(table: pl.DataFrame) -> None:
    traces = [
        {
            "type": "bar",
            "name": GENERATORS[model].title,
            "x": rows["content_words"].to_list(),
            "y": rows["bleu"].to_list(),
            "customdata": rows["items"].to_list(),
            "marker": {"color": _COLOURS[model]},
            "hovertemplate": "BLEU %{y:.1f} over %{customdata} items",
        }
        for (model,), rows in table.group_by("model", maintain_order=True)
    ]
    xaxis = {"title": "Mean content words in the dictionary's definitions"}
    chart(traces, table, "bleu-by-content-words", height=380, xaxis=xaxis, yaxis={"title": "BLEU"})


def generator_scores() -> None:
    benchmark = switch("Test set", list(_TEST_SETS), "test", format_func=str.capitalize)
    runs = [run for run in scores.recorded_runs() if run["benchmark"] == benchmark]
    notice(
        _TEST_SETS[benchmark].format(items=runs[0]["items"]),
        " This BLEU pays so well for short answers that always saying the same thing can beat every model, so read "
        "ROUGE-L and the shuffled score too.",
    )
    st.html(tag("p", "Recorded from our runs", cls="heading"))
    _table(scores.overview(runs, benchmark), "definition-scores")
    captions(_TERMS)
    if len(own := scores.overview(scores.workspace_runs(workspace()), benchmark)):
        st.html(tag("p", "Measured in this workspace", cls="heading"))
        _table(own, "definition-scores-here")
    st.html(tag("p", "Longer definitions are harder", cls="heading"))
    _figure(scores.by_content_words(runs, benchmark))
    st.html(tag("p", "Published", cls="heading"))
    caption(published("definitions")["setting"])
    _table(scores.published_overview(), "definition-scores-published")
