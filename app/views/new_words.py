"""New words: where each belongs in a wordnet."""

import streamlit as st
from relata.app.widgets.placing import place_new_words
from relata.app.widgets.senses import wordnet_choice

st.title("Where does a new word belong?", anchor=False)
st.write("Relata suggests the concepts that a word might join or go under. You decide, and export the result.")
place_new_words(wordnet_choice())
