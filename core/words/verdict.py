"""Puts the two halves of the `fused` word model into words."""

from collections.abc import Mapping, Sequence

RELATED_PERCENTILE = 95  # among random pairs
ONLY_RELATED = "related, but not similar"
NEITHER = "neither closely related nor similar"


def verdict(related_percentile: float, similar_cosine: float, synonyms: Mapping[str, float]) -> str:
    """`synonyms` has the cosines that the similar half gives to synonyms that it did not learn.

    >>> verdict(99, 0.1, {"lowest_tenth": 0.3, "median": 0.6})
    'related, but not similar'
    """
    is_related = related_percentile >= RELATED_PERCENTILE
    if similar_cosine < synonyms["lowest_tenth"]:
        return ONLY_RELATED if is_related else NEITHER
    similar = "similar" if similar_cosine >= synonyms["median"] else "partly similar"
    return f"related and {similar}" if is_related else similar


def reconciled(in_words: str, labels: Sequence[str]) -> str:
    """So that it does not contradict the relation that the pair is given, or a second reading as opposites.

    >>> reconciled("related and similar", ["co-hyponym", "antonym"])
    'related, but not similar'
    """
    label, is_dissimilar = labels[0], in_words in (ONLY_RELATED, NEITHER) or "antonym" in labels
    if label == "unrelated":
        return NEITHER
    if label == "synonym":
        return "related and similar"
    if label in ("hypernym", "hyponym", "co-hyponym") and not is_dissimilar:
        return "related and partly similar"
    return ONLY_RELATED
