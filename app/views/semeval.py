"""SemEval: how well each model agrees with people about which pairs are typical of a relation."""

from typing import Any

import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import (
    BLUE,
    ORANGE,
    Trace,
    chart,
    interval_trace,
    pair_labels,
    published_trace,
    scatter_trace,
)
from relata.app.widgets.inputs import choice, switch
from relata.app.widgets.jobs import offer_upload
from relata.app.widgets.tables import grid, score_grid
from relata.app.widgets.text import caption, notice, pair_link, separated, tag

from relata.evaluation.ablation import Ablation
from relata.evaluation.semeval import (
    SemEval,
    by_category,
    by_relation,
    overview,
    published_overview,
    run_label,
    scores_of,
    spearman_on,
)

MAIN_MODELS = ("own", "fused", "fused-lm", "nlra", "vecoff", "lra")
INGREDIENTS = "What each part adds"
MEASURES = {
    "SemEval test": "test",
    "SemEval dev": "dev",
    "Contrast": "Contrast",
    "Non-Attribute": "Non-Attribute",
    "Cluster purity": "purity",
}
RECORDED, MEASURED = "Our recorded runs", "This workspace"

benchmark = lexicon().benchmark(SemEval)
Run = dict[str, Any]


def main_runs(runs: list[Run]) -> list[Run]:
    return [
        next(run for run in runs if run["model"] == model)
        for model in MAIN_MODELS
        if any(run["model"] == model for run in runs)
    ]


def show_overview(runs: list[Run]) -> None:
    table = overview(runs)
    traces = [
        interval_trace("ours, with a 95% interval", table, "model", "spearman", BLUE),
        published_trace(table, "model", "published_spearman"),
    ]
    chart(
        traces,
        table,
        "semeval-chart",
        height=110 + 26 * len(table),
        xaxis={"title": "Mean Spearman correlation with people, over the 69 test relations", "showgrid": True},
        yaxis={"autorange": "reversed"},
    )
    score_grid(scores_of(runs, "recorded"), benchmark.across, "semeval-scores")
    caption(
        "MaxDiff accuracy is how often a model picks the most and the least typical of four pairs as people did. "
        "Dev is the mean over the 10 relations on which settings were chosen. "
        f"Seen and unseen split each test relation by whether a pair is linked in {runs[0]['seen_in']}. "
        f"Of the {runs[0]['pairs']:,} test pairs, those with no vector score 0. "
        "A model named with a section, such as nlra-3.5, follows that section's recipe in the thesis. Minutes are "
        "training time."
    )
    with st.expander("Published figures, with their settings"):
        grid(published_overview(), "semeval-published")


def show_categories(runs: list[Run]) -> None:
    caption(f"Mean Spearman correlation in each category. Published columns are from {benchmark.setting}.")
    grid(by_category(main_runs(runs)), "semeval-categories", height="content")
    with st.expander("Every model"):
        grid(by_category(runs), "semeval-categories-all", height="content")


def scatter(table: pl.DataFrame, model: str, seen: bool) -> Trace:
    points = table.filter(pl.col("seen") == seen)
    return scatter_trace(
        points,
        "human",
        model,
        name="seen in the corpus" if seen else "unseen",
        text=pair_labels(points),
        marker={"color": BLUE if seen else ORANGE, "symbol": "circle" if seen else "diamond", "size": 9},
        hovertemplate="%{text}<br>people %{x}, model %{y:.2f}<extra></extra>",
    )


def show_relation(runs: list[Run]) -> None:
    relations = {f"{r.id} {r.category}: {r.name}": r for r in benchmark.relations()}
    labelled = {run_label(run): run for run in [*main_runs(runs), *runs]}
    with st.container(horizontal=True):
        opening = next((place for place, relation in enumerate(relations.values()) if relation.id == "10b"), 0)
        relation = relations[choice("Relation", list(relations), "relation", index=opening)]
        model = choice("Model", list(labelled), "model", width=240)
    scores = labelled[model]["relations"][relation.id]
    result = "no score"
    if spearman_on(labelled[model], relation) is not None:
        result = f"Spearman {scores['spearman']:.3f} and MaxDiff accuracy {scores['maxdiff']:.1%}"
    paradigms = separated(pair_link(*pair) for pair in relation.paradigms)
    notice(
        tag("strong", relation.definition),
        ", as in ",
        *paradigms,
        f". On this {'dev' if relation.is_dev else 'test'} relation {model} has {result}.",
    )
    shown = {run_label(run): run for run in [labelled[model], *main_runs(runs)]}
    table = benchmark.by_pair(relation, list(shown.values()))
    left, right = st.columns([2, 3], gap="large")
    with left:
        chart(
            [scatter(table, model, seen) for seen in (True, False)],
            table,
            "semeval-scatter",
            xaxis={"title": "How typical people found the pair"},
            yaxis={"title": "Mean cosine to the examples"},
        )
    with right:
        grid(table, "semeval-pairs", height=420, columns={"human": st.column_config.NumberColumn(format="%.0f")})
    if "lra" in shown:
        missed = [f"{a} : {b}" for a, b in table.filter(pl.col("lra").is_null()).select("a", "b").iter_rows()]
        caption(
            f"LRA has no score for {len(missed)} of these {len(table)} pairs, having no pattern for them or for the "
            f"examples in {shown['lra']['corpus']}",
            f": {', '.join(missed)}." if missed else ".",
        )
    with st.expander(f"All {len(relations)} relations"):
        grid(by_relation(list(shown.values())), "semeval-relations")


def show_ingredients() -> None:
    ablation = lexicon().benchmark(Ablation)
    table = ablation.table()
    measure = MEASURES[switch("Measure", list(MEASURES), "measure")]
    reference = table[measure][0]
    changes = table[1:].select("setting", "value", score=measure, change=pl.col(measure) - reference)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": changes["change"].to_list(),
        "y": [f"{setting}: {value}" for setting, value, *_ in changes.iter_rows()],
        "text": [f"{score:.3f}" for score in changes["score"]],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": [BLUE if change > 0 else ORANGE for change in changes["change"]]},
        "hovertemplate": "%{y}: %{x:+.3f}<extra></extra>",
    }
    axis = {"title": f"Change from a model that learns patterns alone, which scores {reference:.3f}", "showgrid": True}
    chart([bars], table, "ingredients", height=120 + 30 * len(changes), xaxis=axis, yaxis={"autorange": "reversed"})
    caption(
        f"Each bar is one short recorded training on {ablation.corpus}, with one seed and one thing changed, so gaps "
        "of "
        "about 0.02 may be chance. The reference has all the corpus, width 1,024, every kind of pattern and a softmax "
        "loss. The teacher is RoBERTa, whose view of a pair the model learns to imitate."
    )
    with st.expander("Every figure"):
        grid(table, "ingredient-scores", height="content")


VIEWS = {"Models": show_overview, "Categories": show_categories, "Relations": show_relation}

st.title("Which model agrees with people?", anchor=False)
st.write(
    "In SemEval-2012 Task 2, people ranked word pairs by how typical they are of a relation, and a model ranks them "
    "by their likeness to three examples. "
    "NLRA predicts a pair's patterns, LRA counts them, and VecOff subtracts word vectors. "
    "fused also learns from WordNet and from a language model, which fused-lm runs live."
)
if benchmark.is_at_hand:
    with st.container(horizontal=True, gap="large"):
        view = switch("Show", [*VIEWS, INGREDIENTS], "view")
        origin = RECORDED if view == INGREDIENTS else switch("Scores from", [RECORDED, MEASURED], "scores")
else:
    offer_upload(benchmark.source_names[0], "these are our recorded scores, without the pairs behind them")
    view, origin = switch("Show", [*list(VIEWS)[:2], INGREDIENTS], "view"), RECORDED
if view == INGREDIENTS:
    show_ingredients()
elif origin == RECORDED:
    VIEWS[view](benchmark.runs("recorded"))
else:
    benchmark.run()
    VIEWS[view](benchmark.runs("measured"))
    benchmark.run("lra")
