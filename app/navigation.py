"""The script that Streamlit runs: the pages, and what they all share."""

import streamlit as st
from relata.app.visitors import page_turns, returning_memory
from relata.app.widgets.glossary import glossary
from relata.app.widgets.jobs import answering

from relata import assets

RELATIONS = ("Hypernym", "Meronym", "Co-hyponym")
PAIR_MODELS = ("Pair embedding", "NLRA", "LRA", "VecOff", "Fused")
# The navigation's groups, and in each its pages with the terms that they use.
GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "": {"Home": ("Pattern", *RELATIONS, "CPAE", "CPAE w/ Pair", "Fused", "Cosine")},
    "Explore": {
        "Word": ("WordNet", "Gloss", "Corpus"),
        "Pairs": ("Pattern", *RELATIONS, *PAIR_MODELS, "Cosine", "Corpus", "WordNet", "BLESS"),
        "Clusters": ("BLESS", *RELATIONS, "Pair embedding", "NLRA", "Fused", "t-SNE, UMAP", "Pattern"),
        "Similarity": ("CPAE", "CPAE w/ Pair", "Fused", "Gloss model", "Cosine", "Spearman", "WordNet"),
        "Definitions": ("Pair embedding", "NLRA", "WordNet", "Gloss", "Loss"),
        "Senses": ("Gloss model", "AutoExtend", "WordNet", "Synset", "Lexeme", "Gloss", "Cosine", "Spearman"),
    },
    "Your words": {
        "Label pairs": RELATIONS,
        "New words": ("WordNet", "Synset", "Gloss"),
        "Workspace": ("Job", "Corpus", "Loss", "NLRA", "LRA", "CPAE", "LexNET"),
    },
    "Models": {
        "SemEval": (*PAIR_MODELS, "Spearman", "Pattern"),
        "Relations": ("LexNET", "Pair embedding", "Fused", "F1", *RELATIONS, "BLESS"),
    },
}
PAGE_TERMS = {title: terms for group in GROUPS.values() for title, terms in group.items()}
# Released addresses of views that are now pages.
MOVED = {("Relations", "Label your pairs"): "Label pairs", ("Senses", "Place new words"): "New words"}

st.set_page_config(page_title="Relata", page_icon=str(assets.FOLDER / "icon.svg"), layout="wide")
st.html(assets.FOLDER / "style.css")
st.logo(str(assets.FOLDER / "logo.svg"), size="large")
pages = {
    title: st.Page(f"views/{title.lower().replace(' ', '_')}.py", title=title, default=title == "Home")
    for title in PAGE_TERMS
}
page = st.navigation({name: [pages[title] for title in group] for name, group in GROUPS.items()}, position="top")
state = st.query_params.to_dict()
if page.title == "Home" and {"a", "b"} <= state.keys():  # the short link to a pair
    st.switch_page(pages["Pairs"], query_params=state)
if moved_to := MOVED.get((page.title, state.pop("view", ""))):
    st.switch_page(pages[moved_to], query_params=state)
st.set_page_config(page_title=f"{page.title} · Relata")
with page_turns.taking_one(), returning_memory(), answering():
    page.run()
glossary(PAGE_TERMS[page.title])
