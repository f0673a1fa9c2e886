"""Relations: the LexNET family on four data sets, and the namer's scores."""

from typing import Any

import numpy as np
import polars as pl
import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.charts import confusion_chart
from relata.app.widgets.inputs import choice, show_chosen_view, switch
from relata.app.widgets.jobs import answering, offer_upload
from relata.app.widgets.tables import grid, score_grid
from relata.app.widgets.text import caption, notice
from relata.core.relations.datasets import DATASETS
from relata.core.relations.labels import LABELS

from relata.evaluation.relations import RelationSets, coverage, f1_scores
from relata.scores import Origin

ORIGINS = {"recorded": "Our recorded run", "measured": "This workspace"}

benchmark = lexicon().benchmark(RelationSets)


def chosen_run() -> tuple[str, Origin, dict[str, Any]]:
    with st.container(horizontal=True, gap="large"):
        splits = {title: split for split, title in benchmark.splits.items()}
        split = splits[switch("Splits", list(splits), "splits")]
        runs = benchmark.summaries(split)
        origins = {ORIGINS[origin]: origin for origin in runs}
        origin = origins[switch("Scores from", list(origins), "scores")] if len(runs) > 1 else "recorded"
        return split, origin, runs[origin]


def scores() -> None:
    split, origin, summary = chosen_run()
    setting = benchmark.setting_of(split)
    score_grid(f1_scores(split, summary, origin, "f1"), benchmark.across, "relation-scores")
    caption(
        "Weighted F1 on the test pairs: the mean and standard deviation of three seeds, with paths from "
        f"{summary['corpus']}. ",
        f"Published rows: {setting}."
        if setting
        else "Here no test word occurs in training, so memorising words cannot help.",
        " The row fused is LexNET with a hidden layer and that pair embedding. fused-lm adds the vote of RoBERTa, "
        "tuned once on each set's training pairs; an empty cell was not run."
        if split == "full"
        else "",
    )
    left, right = st.columns([5, 6], gap="medium")
    with left:
        st.header("How many pairs have a path?", anchor=False)
        grid(coverage(split, summary).drop("train", "val", "test"), "path-coverage")
    with right:
        st.header("Related dev pairs without one", anchor=False)
        score_grid(f1_scores(split, summary, origin, "pathless_f1"), benchmark.across, "pathless-scores")
    if split != "lexical":
        with st.expander("Without the test pairs that also occur in training"):
            score_grid(f1_scores(split, summary, origin, "f1_new_pairs"), benchmark.across, "new-pair-scores")


def mistakes() -> None:
    split, _, summary = chosen_run()
    with st.container(horizontal=True):
        name = choice("Data set", list(DATASETS), "dataset", index=1)
        models = list(summary["datasets"][name]["models"])
        model = choice("Model", models, "model", index=len(models) - 1)
    results = summary["datasets"][name]
    classes, matrix = results["classes"], np.array(results["models"][model]["confusion"])
    left, right = st.columns(2, gap="large")
    with left:
        cell = confusion_chart(classes, matrix, f"{split} {name} {model}")
    with right, answering():
        if lexicon().missing_source(benchmark.source_of(split)):
            return offer_upload(benchmark.source_of(split), "the pairs behind each cell cannot be listed")
        label, predicted = cell or (
            classes[i] for i in np.unravel_index((matrix - np.diag(matrix.diagonal())).argmax(), matrix.shape)
        )
        pairs = benchmark.predicted_pairs(split, summary, name, model).filter(label=label, predicted=predicted)
        notice(
            f"Labelled {label} and predicted {predicted}: {len(pairs):,} test pairs, from the first seed. Click a "
            "cell to see its pairs."
        )
        grid(pairs.select("a", "b"), "cell-pairs", height=360)


def general() -> None:
    measured = benchmark.general()
    labelled = measured["labelled"]
    notice(
        f"The classifier that leads the Pairs page gives {labelled['relation']:.0%} of {labelled['pairs']:,} "
        f"model-labelled test pairs the right relation and direction, and {labelled['family']:.0%} the right family. "
        f"Always giving the commonest gets {labelled['commonest_relation']:.0%} and {labelled['commonest_family']:.0%}."
    )
    with st.expander("Each relation"):
        grid(pl.DataFrame(list(labelled["by_relation"].items()), ["relation", "right"], orient="row"), "by-relation")
    caption(
        f"A harder test hides WordNet's evidence. On {measured['pairs']:,} of WordNet's pairs whose words were kept "
        f"out of training, each in both orders, its macro F1 is {measured['macro_f1']:.3f} over the nine families."
    )
    left, right = st.columns([2, 1], gap="large")
    with left:
        confusion_chart(LABELS, np.array(measured["confusion"]))
    with right:
        grid(pl.DataFrame(list(measured["f1"].items()), ["label", "F1"], orient="row"), "general-f1")


VIEWS = {"Scores": scores, "Mistakes": mistakes, "General classifier": general}

st.title("Can a model name the relation?", anchor=False)
st.write(
    "LexNET labels a pair from its two words and the dependency paths that join them in a corpus. LexNET_h adds a "
    "hidden layer, "
    "and LexNET_Pair adds the pair embedding, which helps most where there is no path. MLP sees only the word vectors."
)
show_chosen_view(VIEWS)
