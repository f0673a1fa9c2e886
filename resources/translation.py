"""Japanese words in English."""

from relata.core.lang import JAPANESE
from relata.core.lookup import PairFinder
from relata.core.translation import Translator
from relata.core.vectors import WordVectors
from relata.resources.japanese import jmdict
from relata.resources.loaded import loaded
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet, wordnet


@loaded(megabytes=60)
def translator(japanese: WordVectors) -> Translator:
    english = english_wordnet()
    return Translator(jmdict(), japanese, wordnet(JAPANESE.code), PairFinder(english_vectors(), english.names), english)
