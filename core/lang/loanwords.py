"""Consonant skeletons, which a katakana loanword shares with its English source."""

import re

_KANA_ROWS = {
    "k": "カキクケコ",
    "g": "ガギグゲゴジヂ",
    "s": "サシスセソザズゼゾ",
    "t": "タチツテト",
    "d": "ダヅデド",
    "n": "ナニヌネノン",
    "h": "ハヒフヘホ",
    "b": "バビブベボヴ",
    "p": "パピプペポ",
    "m": "マミムメモ",
    "r": "ラリルレロ",
}
_CONSONANTS = {kana: consonant for consonant, row in _KANA_ROWS.items() for kana in row}
_ENGLISH_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("igh|[^a-z]", "i"),
        ("ti(?=[oa])|th|sh|c(?=[eiy])|z", "s"),
        ("ph|f", "h"),
        ("ch(?=[rlno])|c(?!h)|q", "k"),
        ("ch", "t"),
        ("x", "ks"),
        ("dg|j", "g"),
        ("v", "b"),
        ("m(?=[bp])", "n"),
        ("wh|(?<=[aeiou])r+(?![aeiouyr])|re$", "a"),
        (r"(.)\1", r"\1"),
        ("l", "r"),
        ("[aeiouwy]", ""),
    )
]


def katakana_skeleton(word: str) -> str:
    """Empty unless the word is in katakana.

    >>> katakana_skeleton("コンピューター"), english_skeleton("computer")
    ('knpt', 'knpt')
    """
    loan = re.fullmatch(r"([ァ-ヴー・ ]+)(?:する|な|に)?", word)
    return "".join(_CONSONANTS.get(kana, "") for kana in loan[1]) if loan else ""


def english_skeleton(word: str) -> str:
    word = word.lower()
    for spelling, sound in _ENGLISH_SOUNDS:
        word = spelling.sub(sound, word)
    return word
