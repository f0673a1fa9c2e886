"""Puts the two halves of the `fused` word model into words."""

from collections.abc import Mapping

RELATED_PERCENTILE = 95  # among random pairs
ONLY_RELATED = "related, but not similar"


def verdict(related_percentile: float, similar_cosine: float, synonyms: Mapping[str, float]) -> str:
    """`synonyms` has the cosines that the similar half gives to synonyms that it did not learn.

    >>> verdict(99, 0.1, {"lowest_tenth": 0.3, "median": 0.6})
    'related, but not similar'
    """
    is_related = related_percentile >= RELATED_PERCENTILE
    if similar_cosine < synonyms["lowest_tenth"]:
        return ONLY_RELATED if is_related else "neither closely related nor similar"
    similar = "similar" if similar_cosine >= synonyms["median"] else "partly similar"
    return f"related and {similar}" if is_related else similar
