"""Label pairs: a relation for each pair of a user's file."""

import streamlit as st
from relata.app.server import lexicon
from relata.app.widgets.tables import grid, left_out_rows
from relata.app.widgets.text import caption, captions, notice
from relata.app.widgets.uploads import has_upload, uploaded_table
from relata.core.io.cells import MOST_ROWS
from relata.core.io.layouts import LABELLED_PAIRS, PAIRS
from relata.core.relations.labels import LABELS

ROWS_SHOWN = 1000


def label_own_pairs() -> None:
    left, right = st.columns(2, gap="large")
    with right:
        own = uploaded_table(
            "Optional: your own labelled pairs to train on, such as `dog,animal,is-a`",
            "training",
            LABELLED_PAIRS,
            lexicon().train_classifier,
        )
        if own:
            captions(own.notes)
            left_out_rows(own.left_out)
        else:
            caption(
                f"Without one, each pair gets its relation, and one of these labels: {', '.join(LABELS)}. "
                "A label says what the second word is to the first."
            )
    with left:
        label = f"Pairs to label, one in each row, such as `dog,animal`. Up to {MOST_ROWS:,} rows."
        labelled = uploaded_table(
            label, "pairs", PAIRS, lambda table: lexicon().classify(table, train=own), depends_on=own
        )
    if not labelled:
        return
    if has_upload("training") and not own:
        return notice("Your pairs will be labelled once the file to train on is mended or removed.")
    captions(note for note in labelled.notes if note not in [*labelled.table.notes, *(own.all_notes if own else [])])
    suffix = ".tsv" if labelled.table.separator == "\t" else ".csv"
    if labelled.table.name.lower().endswith(".xlsx"):
        suffix = ".xlsx"
    st.download_button(
        "Download your file with its labels",
        lambda: labelled.file_bytes(suffix),
        f"labelled{suffix}",
        type="primary",
        on_click="ignore",
    )
    if len(labelled.items) > ROWS_SHOWN:
        caption(f"The first {ROWS_SHOWN:,} of {len(labelled.items):,} rows.")
    grid(labelled.items.head(ROWS_SHOWN), "labelled-pairs")


st.title("How do your pairs relate?", anchor=False)
st.write("Bring a file of word pairs, in English or Japanese, and get it back with each pair's relation.")
label_own_pairs()
