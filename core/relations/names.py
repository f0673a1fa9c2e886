"""The relations that Relata names, and the family of each."""

import re
from typing import NamedTuple

import numpy as np
from relata.core.lang import script_language
from relata.core.relations.labels import LABELS, inverse
from relata.core.text import normalise

# What B is to A, when the relation reads from A to B.
FAMILIES = {
    **dict.fromkeys(("kind", "instance"), "hypernym"),
    "sibling": "co-hyponym",
    **dict.fromkeys(("part", "member", "material"), "meronym"),
    **dict.fromkeys(("synonym", "degree"), "synonym"),
    "opposite": "antonym",
    **dict.fromkeys(("purpose", "tool", "place", "action", "object", "property", "cause", "product"), "other"),
    **dict.fromkeys(("food", "topic", "young", "female", "capital", "form", "associated"), "other"),
    "unrelated": "unrelated",
}
SYMMETRIC = ("sibling", "synonym", "opposite", "associated", "unrelated")


class Reading(NamedTuple):
    name: str
    reversed: bool = False  # whether it holds from B to A

    @property
    def label(self) -> str:
        return inverse(FAMILIES[self.name]) if self.reversed else FAMILIES[self.name]

    @property
    def swapped(self) -> Reading:
        return Reading(self.name, self.name not in SYMMETRIC and not self.reversed)


READINGS = tuple(dict.fromkeys(form for name in FAMILIES for form in (Reading(name), Reading(name).swapped)))
SWAPPED = [READINGS.index(reading.swapped) for reading in READINGS]
LABEL_OF = np.array([LABELS.index(reading.label) for reading in READINGS])


def label_shares(probabilities: np.ndarray) -> np.ndarray:
    """(pairs, readings) summed to (pairs, labels)."""
    return probabilities @ np.eye(len(LABELS))[LABEL_OF]


def verdicts(probabilities: np.ndarray) -> np.ndarray:
    """For each pair, the likeliest reading of its likeliest label, so that the two never disagree."""
    in_family = label_shares(probabilities).argmax(axis=1)[:, None] == LABEL_OF
    return np.where(in_family, probabilities, -1).argmax(axis=1)


# Typed patterns that plainly ask for a relation from X to Y.
_ASKING = {
    "opposite": "X (is )?(the |an )?(opposite|antonym) (of|to) Y",
    "synonym": "X (means|(is )?(a )?synonym (of|for)|(is )?another word for|(is )?the same as) Y",
    "kind instance": "X is (an? )?((kind|type|sort) of (an? )?)Y|X is an? Y|Y such as X",
    "part member": "Y is (a )?(part|member) of (an? |the )?X|X has an? Y",
    "material": "X is made (of|from) Y",
    "purpose": "X is used (to|for) Y",
    "place": "X (lives|works|is found|is kept) in (an? |the )?Y",
    "cause": "X causes Y",
    "food": "X (eats|feeds on) Y",
    "young": "Y is a (young|baby) X",
    "capital": "Y is the capital of X",
}
_ASKING_IN_JAPANESE = {
    "opposite": "XはYの(反対|反対語|対義語|逆)|Xの(反対|反対語|対義語|逆)はY",
    "synonym": "XはYと同じ意味|XはYの(同義語|類義語)|X、?(つまり|すなわち)Y",
    "kind instance": "XはY(の一種|の一つ)?|X(など|のような)の?Y",
    "part member": "YはXの(一部|部分|一員)|X(には|に)Yがある|XはYを持つ",
    "material": "XはY(でできている|で出来ている|でできる|(で|から)作られる)|Yで(できた|作られた)X",
    "purpose": "XはY(の|の?ため)?に使(う|われる)",
    "place": "XはYに(いる|ある|住む|すむ)",
    "cause": "XはY(を引き起こす|の原因)",
    "food": "XはYを食べる",
    "young": "YはXの(子|子供|子ども)",
    "capital": "YはXの首都|Xの首都はY",
}


def readings_of_pattern(pattern: str) -> list[Reading]:
    """
    >>> readings_of_pattern("Y is made of X"), readings_of_pattern("X and Y")
    ([Reading(name='material', reversed=True)], [])
    >>> readings_of_pattern("Ｘは Ｙの反対です。")
    [Reading(name='opposite', reversed=False)]
    """
    text = re.sub("^(an?|the) |(だ|です|である)?[.。]*$", "", normalise(pattern[:1000]).lower())
    text = text.replace(" ", "") if script_language(text) else text
    for names, asking in (*_ASKING.items(), *_ASKING_IN_JAPANESE.items()):
        readings = [Reading(name) for name in names.split()]
        if re.fullmatch(asking.lower(), text):
            return readings
        if re.fullmatch(asking.translate(str.maketrans("XY", "yx")), text):
            return [reading.swapped for reading in readings]
    return []
