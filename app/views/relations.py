"""Relations: the LexNET family on four data sets, and labels for a user's own pairs."""

import numpy as np
import polars as pl
import streamlit as st

from app.widgets.charts import confusion_chart
from app.widgets.inputs import choice, show_chosen_view, switch, uploaded_table
from app.widgets.jobs import offer_upload, require, workspace
from app.widgets.tables import grid
from app.widgets.text import caption, captions, notice
from core.exports import table_bytes
from core.relations.datasets import DATASETS
from core.relations.labels import LABELS
from core.tables import MOST_ROWS
from precompute import sources
from precompute.english import VECTORS
from precompute.recorded import published
from precompute.relations import evaluation
from precompute.relations.evaluation import Summary
from precompute.relations.labelling import label_table, own_classifier
from precompute.relations.naming import general_classifier, general_scores

ORIGINS = {"recorded": "Our recorded run", "measured": "This workspace"}
ROWS_SHOWN = 1000


def chosen_run() -> tuple[str, Summary]:
    with st.container(horizontal=True, gap="large"):
        splits = {title: split for split, title in evaluation.SPLITS.items()}
        split = splits[switch("Splits", list(splits), "splits")]
        runs = {ORIGINS[origin]: summary for origin, summary in evaluation.summaries(workspace(), split).items()}
        return split, runs[switch("Scores from", list(runs), "scores") if len(runs) > 1 else ORIGINS["recorded"]]


def scores() -> None:
    split, summary = chosen_run()
    setting = published("relations").get(split, {}).get("setting")
    grid(evaluation.by_model(split, summary, "f1"), "relation-scores", height="content")
    caption(
        "Weighted F1 on the test pairs: the mean and standard deviation of three seeds, with paths from "
        f"{summary['corpus']}. ",
        f"Published rows: {setting}."
        if setting
        else "Here no test word occurs in training, so memorising words cannot help.",
        " The row fused is LexNET with a hidden layer and that pair embedding. fused-lm adds the vote of RoBERTa, "
        "tuned once on each set's training pairs; an empty cell was not run." * (split == "full"),
    )
    left, right = st.columns([5, 6], gap="medium")
    with left:
        st.header("How many pairs have a path?", anchor=False)
        grid(evaluation.coverage(split, summary).drop("train", "val", "test"), "path-coverage")
    with right:
        st.header("Related dev pairs without one", anchor=False)
        grid(evaluation.by_model(split, summary, "pathless_f1"), "pathless-scores")
    if split != "lexical":
        with st.expander("Without the test pairs that also occur in training"):
            grid(evaluation.by_model(split, summary, "f1_new_pairs"), "new-pair-scores")


def mistakes() -> None:
    split, summary = chosen_run()
    with st.container(horizontal=True):
        name = choice("Data set", list(DATASETS), "dataset", index=1)
        models = list(summary["datasets"][name]["models"])
        model = choice("Model", models, "model", index=len(models) - 1)
    results = summary["datasets"][name]
    classes, matrix = results["classes"], np.array(results["models"][model]["confusion"])
    left, right = st.columns(2, gap="large")
    with left:
        cell = confusion_chart(classes, matrix, f"{split} {name} {model}")
    with right:
        if not sources.is_fetched(evaluation.source_of(split)):
            return offer_upload(evaluation.source_of(split), "the pairs behind each cell cannot be listed")
        label, predicted = cell or (
            classes[i] for i in np.unravel_index((matrix - np.diag(matrix.diagonal())).argmax(), matrix.shape)
        )
        pairs = evaluation.predicted_pairs(split, summary, name, model).filter(label=label, predicted=predicted)
        notice(
            f"Labelled {label} and predicted {predicted}: {len(pairs):,} test pairs, from the first seed. Click a "
            "cell to see its pairs."
        )
        grid(pairs.select("a", "b"), "cell-pairs", height=360)


def general() -> None:
    measured = general_scores(workspace())
    notice(
        f"The classifier that leads the Pairs page learned from WordNet. On {measured['pairs']:,} pairs of words kept "
        "out of training, each in both orders, "
        f"its macro F1 is {measured['macro_f1']:.3f} and its probabilities are off by "
        f"{measured['calibration_error']:.1%} on average."
    )
    left, right = st.columns([2, 1], gap="large")
    with left:
        confusion_chart(LABELS, np.array(measured["confusion"]))
    with right:
        grid(pl.DataFrame(list(measured["f1"].items()), ["label", "F1"], orient="row"), "general-f1")


def label_own_pairs() -> None:
    require(VECTORS)
    left, right = st.columns(2, gap="large")
    with right:
        own = uploaded_table(
            "Optional: your own labelled pairs to train on, such as `dog,animal,is-a`",
            "training",
            2,
            lambda table: own_classifier(workspace(), table),
        )
        captions(
            own[1]
            if own
            else [f"Without one, the labels are {', '.join(LABELS)}. Each says what the second word is to the first."]
        )
    classifier = own[0] if own else general_classifier(workspace())
    with left:
        label = f"Pairs to label, one in each row, such as `dog,animal`. Up to {MOST_ROWS:,} rows."
        labelled = uploaded_table(
            label, "pairs", 2, lambda table: label_table(classifier, table), depends_on=classifier
        )
    if not labelled:
        return
    captions(labelled.notes)
    suffix = (
        ".xlsx"
        if labelled.table.name.lower().endswith(".xlsx")
        else ".tsv"
        if labelled.table.separator == "\t"
        else ".csv"
    )
    st.download_button(
        "Download your file with its labels",
        lambda: table_bytes(labelled.rows(), suffix, labelled.table.separator),
        f"labelled{suffix}",
        type="primary",
        on_click="ignore",
    )
    if len(labelled.results) > ROWS_SHOWN:
        caption(f"The first {ROWS_SHOWN:,} of {len(labelled.results):,} rows.")
    grid(labelled.results.head(ROWS_SHOWN), "labelled-pairs")


VIEWS = {"Scores": scores, "Mistakes": mistakes, "General classifier": general, "Label your pairs": label_own_pairs}

st.title("Can a model name the relation?", anchor=False)
st.write(
    "LexNET labels a pair from its two words and the dependency paths that join them in a corpus. LexNET_h adds a "
    "hidden layer, "
    "and LexNET_Pair adds the pair embedding, which helps most where there is no path. MLP sees only the word vectors."
)
show_chosen_view(VIEWS)
