"""English."""

from collections.abc import Iterator

from relata.core.lang.base import Language
from relata.core.patterns import LISTING_DEPS, Pattern
from relata.core.vectors import WordVectors

STOP_WORDS = frozenset(
    """
    ; , 's a about after against all also an and another any anything are as at be because been before being between
    both but by can could did do does during e.g. each either especially etc for from had has have having he her him
    his how i if in into is it its itself may might more most much must neither no nor not of off often on one oneself
    onto or other others our out over own s same she should so some somebody someone something such than that the their
    them then there these they this those through to too typically under up upon us usually very was we were what when
    where whether which while who whom whose will with within without would you your
    """.split()  # noqa: SIM905
)
_GLOSS_FRAMES = {
    "n": "The {} is {}.",
    "v": "To {} is to {}.",
    "a": "To be {} is to be {}.",
    "r": "The word {} means {}.",
}


def article_for(word: str) -> str:
    has_vowel = word.startswith((*"aeiou", "hour", "heir", "honest", "honor"))
    return "an" if has_vowel and not word.startswith(("eu", "ewe", "uk", "uni", "ura", "uri", "us", "ut")) else "a"


class English(Language):
    code = "en"
    name = "English"
    stop_words = STOP_WORDS
    leading_words = ("a", "an", "the", "to")
    leans_on_english = False

    def gloss_sentences(self, words: list[str], pos: str, gloss: str) -> Iterator[str]:
        if gloss := gloss.strip(" ;.").removeprefix("to " if pos == "v" else ""):
            yield _GLOSS_FRAMES[pos].format(words[0], gloss)

    def fill(self, pattern: Pattern, slots: dict[str, str], vectors: WordVectors) -> tuple[Pattern, list[str]]:
        _, words = super().fill(pattern, slots, vectors)
        for position, token in enumerate(pattern.tokens):
            if token.is_slot:
                words[position] = vectors.participles.get(words[position], {}).get(token.form, words[position])
        for position, token in enumerate(pattern.tokens[:-1]):
            if not token.is_slot and token.form in ("a", "an"):
                words[position] = article_for(words[position + 1])
        if len(words) == 2 and pattern.tokens[1].dep in LISTING_DEPS:
            words[0] += ","
        return pattern, words
