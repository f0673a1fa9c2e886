"""The terms that the pages use, each explained once."""

from collections.abc import Iterable

import streamlit as st
from relata.app.widgets.text import tag

TERMS = {
    "Pattern": "The words and grammar that join two words in a sentence, as in “X is made of Y”.",
    "Pair embedding": "A vector for the relation between two words. Pairs that relate alike have similar ones.",
    "NLRA": "Neural Latent Relational Analysis: a network that learns pair embeddings by predicting patterns.",
    "LRA": "Latent Relational Analysis: counts a pair's patterns, so it knows only pairs that the corpus holds.",
    "VecOff": "Vector offset: one word's vector minus the other's.",
    "Fused": "Relata's own models. For pairs it adds WordNet and a language model to NLRA, and for words it adds "
    "WordNet's synonyms and antonyms to CPAE.",
    "Cosine": "How closely two vectors point the same way, from −1 to 1.",
    "Hypernym": "A broader word: animal, for dog. A hyponym is a narrower one.",
    "Meronym": "A part or material: wing, for bird. A holonym is the whole.",
    "Co-hyponym": "A word of the same kind: cat, for dog.",
    "BLESS": "A data set of nouns in 17 domains, each with related words labelled by relation.",
    "t-SNE, UMAP": "Two ways to flatten vectors onto a map. Nearness means much on it, and long distances little.",
    "Spearman": "How well two rankings agree, from −1 to 1.",
    "LexNET": "A classifier that names a pair's relation from its words and the paths that join them in a corpus.",
    "F1": "A score from 0 to 1 that is high only when a label is both found and rightly given.",
    "CPAE": "Consistency Penalized AutoEncoder: makes a word's vector from its dictionary definition.",
    "CPAE w/ Pair": "CPAE that also reads how each word of the definition relates to the word defined.",
    "WordNet": "A dictionary that groups words by meaning, and links the groups.",
    "Synset": "One meaning in WordNet, with all the words that have it.",
    "Lexeme": "One word in one of its meanings.",
    "Gloss": "A synset's definition.",
    "Gloss model": "Relata's own model of senses. It reads each synset's gloss and its place in WordNet.",
    "AutoExtend": "Splits each word's vector among its lexemes, and sums those into synsets.",
    "Corpus": "The collection of text that a model learns from.",
    "Job": "One step of preparing the pages. It runs again only when its inputs change.",
    "Loss": "How wrong a model is on its training data. It should fall as training goes on.",
}


def glossary(terms: Iterable[str]) -> None:
    entries = (tag("div", tag("dt", term), tag("dd", TERMS[term])) for term in terms)
    with st.expander("Terms on this page", icon=":material/menu_book:"):
        st.html(tag("dl", *entries, cls="terms"))
