"""The script that Streamlit runs: the pages, and what they all share."""

import streamlit as st

import assets
from app.widgets.text import showing_problems

st.set_page_config(page_title="Relata", page_icon=str(assets.FOLDER / "icon.svg"), layout="wide")
st.html(assets.FOLDER / "style.css")
st.logo(str(assets.FOLDER / "logo.svg"), size="large")
page = st.navigation(
    [
        st.Page("views/pairs.py", title="Pairs", default=True),
        st.Page("views/clusters.py", title="Clusters"),
        st.Page("views/semeval.py", title="SemEval"),
        st.Page("views/relations.py", title="Relations"),
        st.Page("views/similarity.py", title="Similarity"),
        st.Page("views/definitions.py", title="Definitions"),
        st.Page("views/senses.py", title="Senses"),
    ],
    position="top",
)
with showing_problems():
    page.run()
