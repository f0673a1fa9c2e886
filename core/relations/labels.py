"""The nine families of relations. Each says what B is to A."""

SENTENCES = {
    "hypernym": "{a} is a kind of {b}",
    "hyponym": "{b} is a kind of {a}",
    "co-hyponym": "{a} and {b} are two kinds of the same thing",
    "meronym": "{b} is a part, member or material of {a}",
    "holonym": "{a} is a part, member or material of {b}",
    "synonym": "{a} and {b} mean much the same",
    "antonym": "{a} and {b} are opposites",
    "unrelated": "{a} and {b} are unrelated",
    "other": "{a} and {b} go together, but not as kinds, parts, synonyms or opposites",
}
LABELS = tuple(SENTENCES)

_INVERSES = {"hypernym": "hyponym", "hyponym": "hypernym", "meronym": "holonym", "holonym": "meronym"}


def inverse(label: str) -> str:
    """The label of the same pair the other way round."""
    return _INVERSES.get(label, label)
