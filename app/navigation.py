"""The script that Streamlit runs: the pages, and what they all share."""

import streamlit as st
from relata.app.visitors import page_turns, returning_memory
from relata.app.widgets.glossary import glossary
from relata.app.widgets.jobs import answering

from relata import assets

RELATIONS = ("Hypernym", "Meronym", "Co-hyponym")
PAIR_MODELS = ("Pair embedding", "NLRA", "LRA", "VecOff", "Fused")
PAGE_TERMS = {
    "Home": ("Pattern", *RELATIONS, "CPAE", "CPAE w/ Pair", "Fused", "Cosine"),
    "Pairs": ("Pattern", *RELATIONS, *PAIR_MODELS, "Cosine", "Corpus", "WordNet", "BLESS"),
    "Clusters": ("BLESS", *RELATIONS, "Pair embedding", "NLRA", "Fused", "t-SNE, UMAP", "Pattern"),
    "SemEval": (*PAIR_MODELS, "Spearman", "Pattern"),
    "Relations": ("LexNET", "Pair embedding", "Fused", "F1", *RELATIONS, "BLESS"),
    "Similarity": ("CPAE", "CPAE w/ Pair", "Fused", "Cosine", "Spearman", "WordNet"),
    "Definitions": ("Pair embedding", "NLRA", "WordNet", "Gloss", "Loss"),
    "Senses": ("AutoExtend", "WordNet", "Synset", "Lexeme", "Gloss", "Cosine", "Spearman"),
    "Workspace": ("Job", "Corpus", "Loss", "NLRA", "LRA", "CPAE", "LexNET"),
}

st.set_page_config(page_title="Relata", page_icon=str(assets.FOLDER / "icon.svg"), layout="wide")
st.html(assets.FOLDER / "style.css")
st.logo(str(assets.FOLDER / "logo.svg"), size="large")
pages = {title: st.Page(f"views/{title.lower()}.py", title=title, default=title == "Home") for title in PAGE_TERMS}
page = st.navigation(list(pages.values()), position="top")
if page.title == "Home" and {"a", "b"} <= st.query_params.keys():  # the short link to a pair
    st.switch_page(pages["Pairs"], query_params=st.query_params.to_dict())
st.set_page_config(page_title=f"{page.title} · Relata")
with page_turns.taking_one(), returning_memory(), answering():
    page.run()
glossary(PAGE_TERMS[page.title])
