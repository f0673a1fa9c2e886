"""The word models against people's ratings: the benchmarks', or a user's own."""

import polars as pl
import streamlit as st

from app.widgets.charts import BLUE, MODEL_COLOURS, ORANGE, PINK, chart, pair_labels, scatter_trace
from app.widgets.inputs import choice, switch, uploaded_table
from app.widgets.jobs import offer_upload, ready, require, workspace
from app.widgets.tables import grid
from app.widgets.text import caption
from core.definitions.benchmarks import MOST_RATED_PAIRS, rated_pairs
from core.tables import Table
from precompute import sources
from precompute.catalogue import BENCHMARKS
from precompute.definitions import evaluation
from precompute.definitions.models import WORD_MODELS
from precompute.jobs import summary_of
from precompute.recorded import published, recorded

ABOUT_CPAE = (
    "CPAE (Consistency Penalized AutoEncoder) embeds a word by reading its dictionary definition. CPAE w/ Pair also "
    "knows how each word of the definition relates to the word defined."
)

_MOST_POINTS = 5000
_ABLATION = {
    "MEN-test": ("how related", ORANGE, "square"),
    "SimLex-999": ("how similar", BLUE, "circle"),
    "SimVerb-test": ("how similar, verbs", PINK, "diamond"),
}


def ablation_chart() -> None:
    table = evaluation.ablation(workspace())
    traces = [
        scatter_trace(
            table.filter(benchmark=name),
            "ingredients",
            "spearman",
            mode="lines+markers",
            name=f"{name}: {question}",
            marker={"color": colour, "symbol": symbol, "size": 9},
            customdata=table.filter(benchmark=name).select("spearman_low", "spearman_high").rows(),
            hovertemplate=f"{name}: %{{y:.1f}} (%{{customdata[0]:.1f}} to %{{customdata[1]:.1f}})<extra></extra>",
        )
        for name, (question, colour, symbol) in _ABLATION.items()
    ]
    st.subheader("What each ingredient adds", anchor=False)
    caption(
        "How well the fused model ranks word pairs as people do, on three benchmarks, recorded when it was trained. "
        "No benchmark's pair was among the synonyms or antonyms that it learned."
    )
    chart(traces, table, "fused-ablation", yaxis={"title": "Spearman × 100"}, height=320)


def _show_scores(scores: dict[str, evaluation.Scores]) -> None:
    grid(evaluation.readable_overview(scores), "similarity-scores", height="content")
    caption(
        f"{ABOUT_CPAE} Scores are Spearman correlations with people × 100, with 95% bootstrap intervals. The "
        "difference between the two CPAEs "
        "is paired. "
        "A pair with an unknown word is not dropped: it gets the model's median score."
    )


def _show_pairs(table: pl.DataFrame, model: str) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        points = table.sample(min(len(table), _MOST_POINTS), seed=0)
        trace = scatter_trace(
            points,
            "human",
            model,
            text=pair_labels(points),
            marker={"color": MODEL_COLOURS[model], "size": 6, "opacity": 0.6},
            hovertemplate="%{text}<br>people %{x}, model %{y:.2f}<extra></extra>",
        )
        sampled = f", for a sample of {_MOST_POINTS:,} pairs" if len(points) < len(table) else ""
        chart(
            [trace],
            table,
            "similarity-scatter",
            xaxis={"title": f"People's rating{sampled}"},
            yaxis={"title": f"Cosine under {WORD_MODELS[model]}"},
        )
    with right:
        grid(
            evaluation.by_disagreement(table),
            "similarity-pairs",
            height=420,
            columns={"human": st.column_config.NumberColumn(format="%g")},
        )
        caption("Disagreement is how many percentiles higher CPAE w/ Pair ranks the pair than CPAE does.")
    unknown = evaluation.unknown_pairs(table)
    if len(unknown):
        with st.expander(f"Pairs with a word that has no vector, or no definition in WordNet: {len(unknown):,}"):
            grid(unknown, "unknown-pairs")


def _model_switch() -> str:
    names = {title: model for model, title in reversed(WORD_MODELS.items())}
    return names[switch("Scatter", list(names), "scatter")]


def benchmark_scores() -> None:
    missing = [name for name in evaluation.SOURCES if not sources.is_fetched(name)]
    if missing and not ready(BENCHMARKS):
        return
    for name in missing:
        offer_upload(name, "these are our recorded scores, without those pairs")
    if missing != list(evaluation.SOURCES):
        require(evaluation.SIMILARITY)
    _show_scores((recorded("similarity") if missing else summary_of(workspace(), evaluation.SIMILARITY))["benchmarks"])
    caption(
        f"Published columns are from {published('similarity')['setting']}. Settings were chosen on the two dev sets."
    )
    if names := list(evaluation.benchmarks()):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name, model = choice("Benchmark", names, "benchmark"), _model_switch()
        _show_pairs(evaluation.benchmark_pairs(workspace(), name), model)


def own_ratings() -> None:
    def score(table: Table) -> tuple[pl.DataFrame, evaluation.Scores]:
        scored = evaluation.with_cosines(workspace(), rated_pairs(table))
        return scored, evaluation.scores_of(scored)

    require(*evaluation.SIMILARITY.needed(workspace()))
    label = (
        f"A file with two words and a rating in each row, such as `tiger,cat,7.35`. Up to {MOST_RATED_PAIRS:,} rows."
    )
    if result := uploaded_table(label, "ratings", 2, score):
        _show_scores({"your file": result[1]})
        _show_pairs(result[0], _model_switch())
