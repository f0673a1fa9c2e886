"""What Relata does not offer unasked, because it is used in classes: obscenities, pornography and slurs.

Filter what is listed with these, never what the user typed.
"""

import re
import unicodedata
from collections import defaultdict

import polars as pl
from relata.assets import FOLDER
from relata.core.wordnet import Wordnet

# Japanese has no spaces, so a word is taken to end where the script changes.
_TOKEN = re.compile(r"[ぁ-ゖ]+|[ァ-ヺー]+|[一-鿿々]+|[^\W_ぁ-ゖァ-ヺー一-鿿々]+")

_UNFIT_USAGES = ("07124340-n", "06718862-n")  # obscenity, ethnic slur
# The "disparagement" domain also holds "tree hugger" and "suit", so its slurs are told by their glosses.
_UNFIT_GLOSS = (
    r"\b(offensive|obscene|vulgar) (term|name|word|slang)s? for"
    r"|\b(derogatory|disparaging) (term|name)s? (for a (white|British|Jew|member)|used by)"
    r"|\bsexual (intercourse|pleasure|gratification|arousal|excitement|stimulation|desire)"
    r"|\bsexually (arous|excit|stimulat)|\b(prostitut|brothel|penis|genitals|masturbat|pornograph|erotic|orgasm)"
)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())


def _plural(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + "s"


def _read_lists() -> dict[str, list[str]]:
    """The entries under each heading of every language's file, with a space between their tokens."""
    sections: dict[str, list[str]] = defaultdict(list)
    for file in sorted((FOLDER / "unfit").glob("*.txt")):
        heading = ""
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                heading = line.strip("[]")
            elif line and not line.startswith("#"):
                sections[heading] += [" ".join(_tokens(entry)) for entry in line.split(",")]
    return sections


_LISTS = _read_lists()
UNFIT_RULES = (_LISTS, _UNFIT_USAGES, _UNFIT_GLOSS)  # what is made from them is kept until they change
_STEM = re.compile("|".join(map(re.escape, _LISTS["stems"])))
_WORDS = {*_LISTS["words"], *map(_plural, _LISTS["words"])}
_ALONE = {*_LISTS["alone"], *map(_plural, _LISTS["alone"])}
_LONGEST_PHRASE = max(len(entry.split()) for entry in _WORDS)


def _holds_unfit_word(tokens: list[str]) -> bool:
    phrases = (
        " ".join(tokens[start : start + length])
        for start in range(len(tokens))
        for length in range(1, _LONGEST_PHRASE + 1)
    )
    return not _WORDS.isdisjoint(phrases) or bool(_STEM.search(" ".join(tokens)))


def is_unfit(text: str) -> bool:
    """Whether a word, a phrase or a short text, in either language, should be kept off a classroom's screen.

    >>> is_unfit("Wankers"), is_unfit("a cocktail in Scunthorpe")
    (True, False)
    """
    tokens = _tokens(text)
    return " ".join(tokens) in _ALONE or _holds_unfit_word(tokens)


def unfit_synsets(wordnet: Wordnet, english: Wordnet) -> set[str]:
    """The synsets of `wordnet` that are not to be offered. `english` speaks for those whose ids it shares.

    A fit synset may still have an unfit word, as "buttocks" has, so filter the words shown with it too.
    """
    usages = english.related("is_exemplified_by")
    unfit = {synset for usage in _UNFIT_USAGES for synset in usages[usage]}
    unfit.update(english.synsets.filter(pl.col("gloss").str.contains(_UNFIT_GLOSS))["synset"])
    # The first word names the concept. The others may be rude words for a harmless thing.
    names = english.senses.filter(member=0).select("synset", "word")
    unfit.update(synset for synset, word in names.iter_rows() if _holds_unfit_word(_tokens(word)))
    for synset, words in wordnet.members.items():
        if words and is_unfit(words[0]) and 2 * sum(map(is_unfit, words)) > len(words):
            unfit.add(synset)
    return unfit & wordnet.glosses.keys()
