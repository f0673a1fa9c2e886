"""The word models against people's ratings: the benchmarks', or a user's own."""

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import BLUE, ORANGE, PINK, chart, model_colour, pair_labels, scatter_trace
from relata.app.widgets.inputs import choice, switch
from relata.app.widgets.jobs import offer_upload
from relata.app.widgets.tables import grid, score_grid
from relata.app.widgets.text import caption, word_model_title
from relata.app.widgets.uploads import uploaded_table
from relata.core.io.layouts import RATED_PAIRS
from relata.core.io.tables import Table
from relata.core.words.ratings import MOST_RATED_PAIRS

from relata.evaluation.jwsan import JapaneseSimilarity
from relata.evaluation.similarity import WordSimilarity, by_disagreement, unknown_pairs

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
    table = lexicon().benchmark(WordSimilarity).ingredients()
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


def _show_scores(benchmark: WordSimilarity) -> None:
    score_grid(benchmark.scores(), benchmark.across, "similarity-scores")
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
            marker={"color": model_colour(model), "size": 6, "opacity": 0.6},
            hovertemplate="%{text}<br>people %{x}, model %{y:.2f}<extra></extra>",
        )
        sampled = f", for a sample of {_MOST_POINTS:,} pairs" if len(points) < len(table) else ""
        chart(
            [trace],
            table,
            "similarity-scatter",
            xaxis={"title": f"People's rating{sampled}"},
            yaxis={"title": f"Cosine under {word_model_title(model)}"},
        )
    with right:
        grid(
            by_disagreement(table),
            "similarity-pairs",
            height=420,
            columns={"human": st.column_config.NumberColumn(format="%g")},
        )
        if "cpae" in table.columns:
            caption("Disagreement is how many percentiles higher CPAE w/ Pair ranks the pair than CPAE does.")
    unknown = unknown_pairs(table)
    if len(unknown):
        with st.expander(f"Pairs with a word that has no vector, or no definition in WordNet: {len(unknown):,}"):
            grid(unknown, "unknown-pairs")


def _model_switch(lang: str) -> str:
    names = {model.title or model.name: model.name for model in reversed(lexicon().word_models(lang))}
    return names[switch("Scatter", list(names), "scatter")]


def benchmark_scores() -> None:
    benchmark = lexicon().benchmark(WordSimilarity)
    for name in benchmark.source_names:
        if lexicon().missing_source(name):
            offer_upload(name, "these are our recorded scores, without those pairs")
    benchmark.run()
    _show_scores(benchmark)
    caption(f"Published columns are from {benchmark.setting}. Settings were chosen on the two dev sets.")
    if names := list(benchmark.datasets()):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name, model = choice("Benchmark", names, "benchmark"), _model_switch(benchmark.lang)
        _show_pairs(benchmark.pairs(name), model)
    st.subheader("Japanese", anchor=False)
    japanese = lexicon().benchmark(JapaneseSimilarity)
    score_grid(japanese.scores(), japanese.across, "jwsan-scores")


def own_ratings() -> None:
    def score(table: Table) -> WordSimilarity:
        benchmark = lexicon().benchmark(WordSimilarity, file=table)
        benchmark.scores()
        return benchmark

    label = (
        f"A file with two words and a rating in each row, such as `tiger,cat,7.35`. Up to {MOST_RATED_PAIRS:,} rows."
    )
    if benchmark := uploaded_table(label, "ratings", RATED_PAIRS, score):
        _show_scores(benchmark)
        _show_pairs(benchmark.pairs(), _model_switch(benchmark.lang))
